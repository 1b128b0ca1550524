// Sorts a page of objects into buckets, by who sees them and at which detail, and fills in a draw
// command for each bucket. With REVEALS it is the second phase of occlusion culling.
//
// Objects are counted into place rather than appended, so their order never depends on timing.
// Otherwise surfaces that coincide would flicker, and a replay would not give the same picture.
const uint lane_count = 128;
layout(local_size_x = lane_count) in;

#include "frame.glsl"
#include "instances.glsl"
#include "workgroups.glsl"

// Not a uniform block: lavapipe would compile the shader anew for the values that it branches on.
layout(binding = 3) readonly buffer Rules {
    vec4 planes[4][6];
    uint job_count;
    uint volume_count;
    uint view_count;
    uint repeats;
    float detail_tolerance;
    float hysteresis;
    bool trusts_verdicts;
    bool is_for_shadow;
    // For the second phase.
    float depth_step;
    uint view_stride;  // Between one view's pyramid and the next.
    uint level_starts[16];
}
rules;

#ifdef REVEALS
#include "occlusion.glsl"
#endif

struct Level {
    uint first;
    uint count;
    uint triangles;
    float error;
};

struct Page {
    vec4 sphere;
    vec3 box_center;
    uint first_vertex;
    vec3 box_half_size;
    uint level_count;
    uint first_object;
    uint object_count;
    uint first_chosen;
    uint first_command;
    uint command_stride;
    uint first_audience;  // 0 is every view, and v + 1 is view v alone.
    uint audience_count;
};

struct Job {
    Page page;
    Level levels[12];
};

layout(binding = 4) readonly buffer Jobs {
    Job jobs[];
};
layout(binding = 5) buffer Verdicts {
    uint verdicts[];
};
layout(binding = 6) writeonly buffer Chosen {
    uint chosen[];
};
layout(binding = 7) writeonly buffer Commands {
    uint commands[][5];
};
layout(binding = 8) buffer Counts {
    uint triangle_counts[4];
};

const uint in_view = 0, in_shadows = 1, tested = 2, hidden = 3;
const uint level_bits = 15, hidden_bit = 16;
const uint only_view_shift = 28;
const uint most_buckets = 30;

// For each bucket and lane, a bit for each of the lane's 16 objects, under the count of those in
// earlier lanes. The odd width spreads a column over the memory banks.
shared uint members[most_buckets][lane_count + 1];
shared uint totals[most_buckets];
shared uint page_triangles[2];  // Those in view, and the hidden among them.

Page page;

// As `world_bounds` in C++.
float stretch_of(Instance node) {
    vec3 across = abs(vec3(dot(node.x, node.y), dot(node.y, node.z), dot(node.z, node.x)));
    vec3 sums =
        vec3(dot(node.x, node.x), dot(node.y, node.y), dot(node.z, node.z)) + across + across.zxy;
    return sqrt(max(sums.x, max(sums.y, sums.z)));
}

uint views_that_see(vec3 center, float radius) {
    uint views = 0;
    for (uint view = 0; view < rules.volume_count; ++view) {
        bool is_inside = true;
        for (uint i = 0; i < 6; ++i)
            is_inside = is_inside && dot(rules.planes[view][i], vec4(center, 1)) >= -radius;
        views |= uint(is_inside) << view;
    }
    return views;
}

// By the rule of src/stereo/detail.cpp.
uint level_for(float from_head, float radius, uint last_level) {
    float allowed = rules.detail_tolerance * (from_head - radius);
    float allowed_anew = rules.detail_tolerance * (from_head / rules.hysteresis - radius);
    uint finest = 0, coarsest = 0;
    for (uint level = 1; level < page.level_count; ++level) {
        float error = jobs[workgroup()].levels[level].error * radius;
        finest += uint(error < allowed_anew);
        coarsest += uint(error < allowed);
    }
    return clamp(last_level, finest, coarsest);
}

// Returns false if no view has the object.
bool find_bucket(Instance node, inout uint verdict, out uint audience, out uint level) {
    audience = level = 0;
    if (rules.volume_count == 0) return true;
    vec3 center =
        page.sphere.xyz * from_rows(node.x, node.y, node.z) + (node.position - frame.origin);
    float radius = page.sphere.w * stretch_of(node);
    uint views = views_that_see(center, radius);
    if (views == 0) return false;
    if (page.audience_count > 1 && bitCount(views) == 1) audience = findLSB(views) + 1;
    level = level_for(length(center), radius, verdict & level_bits);
    verdict = verdict & hidden_bit | level;
    return true;
}

void sort_own_objects(uint lane) {
    uvec2 triangles = uvec2(0);
    for (uint turn = 0; turn * lane_count + lane < page.object_count; ++turn) {
        uint object = objects[page.first_object + turn * lane_count + lane];
        Instance node = instances[object];
        uint verdict = verdicts[object], audience, level;
        bool was_hidden = (verdict & hidden_bit) != 0;
        bool is_inside = find_bucket(node, verdict, audience, level);
#ifdef REVEALS
        bool is_hidden = !is_inside || !is_seen(node, page.box_center, page.box_half_size);
        bool draws = was_hidden && !is_hidden;
        verdict = verdict & level_bits | (is_hidden ? hidden_bit : 0);
#else
        bool is_hidden = false;
        bool draws = is_inside && !(was_hidden && rules.trusts_verdicts);
#endif
        verdicts[object] = verdict;
        if (draws) members[audience * page.level_count + level][lane] |= 1 << turn;
        if (!is_inside) continue;
        uint views = page.first_audience + audience == 0 ? rules.view_count : 1;
        triangles += jobs[workgroup()].levels[level].triangles * views * uvec2(1, is_hidden);
    }
    atomicAdd(page_triangles[0], triangles.x);
    atomicAdd(page_triangles[1], triangles.y);
}

void count_bucket(uint bucket) {
    uint sum = 0;
    for (uint lane = 0; lane < min(page.object_count, lane_count); ++lane) {
        uint bits = members[bucket][lane];
        members[bucket][lane] = bits | sum << 16;
        sum += bitCount(bits);
    }
    totals[bucket] = sum;
}

// As `command_for` and `instances_of` in C++.
void write_command(uint bucket, uint first, uint count) {
    Level level = jobs[workgroup()].levels[bucket % page.level_count];
    uint audience = page.first_audience + bucket / page.level_count;
    bool is_for_one = rules.repeats > 1 && audience != 0;
    uint first_instance = is_for_one ? first | audience << only_view_shift : first * rules.repeats;
    bool is_indexed = page.first_vertex != ~0u;
    commands[page.first_command + bucket * page.command_stride] =
        uint[5](level.count, is_for_one ? count : count * rules.repeats, level.first,
                is_indexed ? page.first_vertex : first_instance, first_instance);
}

void report_triangles() {
#ifdef REVEALS
    atomicAdd(triangle_counts[tested], page_triangles[0]);
    atomicAdd(triangle_counts[hidden], page_triangles[1]);
#else
    if (rules.volume_count == 0) return;
    atomicAdd(triangle_counts[rules.is_for_shadow ? in_shadows : in_view], page_triangles[0]);
#endif
}

void main() {
    if (workgroup() >= rules.job_count) return;
    page = jobs[workgroup()].page;
    uint lane = gl_LocalInvocationIndex;
    uint buckets = page.level_count * page.audience_count;
    for (uint bucket = 0; bucket < buckets; ++bucket) members[bucket][lane] = 0;
    if (lane < 2) page_triangles[lane] = 0;
    barrier();
    sort_own_objects(lane);
    barrier();
    if (lane < buckets) count_bucket(lane);
    barrier();

    uint first = page.first_chosen, own_first = 0;
    for (uint bucket = 0; bucket < buckets; ++bucket) {
        uint at = first + (members[bucket][lane] >> 16);
        for (uint bits = members[bucket][lane] & 0xFFFF; bits != 0; bits &= bits - 1) {
            chosen[at++] = objects[page.first_object + findLSB(bits) * lane_count + lane];
        }
        if (lane == bucket) own_first = first;
        first += totals[bucket];
    }
    if (lane < buckets) write_command(lane, own_first, totals[lane]);
    if (lane == 0) report_triangles();
}
