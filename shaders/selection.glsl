// Sorts a page of objects into buckets, by who sees them and at which detail, and fills in a draw
// command for each bucket. Whoever includes this defines `sort_own_objects`.
//
// Objects are counted into place rather than appended, so their order never depends on timing.
// Otherwise surfaces that coincide would flicker, and a replay would not give the same picture.
const uint lane_count = 128;
layout(local_size_x = lane_count) in;

#include "frame.glsl"
#include "instances.glsl"
#include "workgroups.glsl"

const uint most_views = 4, most_levels = 12, most_buckets = 30;

// Not a uniform block: lavapipe would compile the shader anew for the values that it branches on.
layout(binding = 3) readonly buffer Rules {
    vec4 planes[most_views * 6];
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
    float sample_inset;  // No sample is nearer than this to its pixel's edge.
    int cell_shift;      // A cell of the pyramid's first level is 2 to this power pixels wide.
    uint view_stride;    // Between one view's pyramid and the next.
    uint level_starts[16];
}
rules;

struct Level {
    uint first;
    uint count;
    uint triangles;
    float error;  // Negative for a repeat of the full mesh, which starts that many radii away.
    uint command;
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
    float spill;  // How many pixels beyond its vertices the mesh may be drawn.
};

struct Job {
    Page page;
    Level levels[most_levels];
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
const uint only_view_shift = 28;

// What is remembered of an object. Views are sets of bits.
struct Verdict {
    uint level;
    uint views;  // Whose frustum it is in.
    uint hidden_views;
};

Verdict unpack_verdict(uint bits) {
    return Verdict(bits & 15, bits >> 4 & 15, bits >> 8);
}

uint pack_verdict(Verdict verdict) {
    return verdict.level | verdict.views << 4 | verdict.hidden_views << 8;
}

// For each bucket and lane, a bit for each of the lane's 16 objects, under the count of those in
// earlier lanes. The odd width spreads a column over the memory banks.
shared uint members[most_buckets][lane_count + 1];
shared uint totals[most_buckets];
shared uint firsts[most_buckets];
shared uint page_triangles[4];

// Copied once, since lavapipe reads a buffer lane by lane inside a loop.
Page page;
uint view_count;

uint own_buckets = 0;

uint own_object(uint turn) {
    return objects[page.first_object + turn * lane_count + gl_LocalInvocationIndex];
}

uint own_object_count() {
    return (page.object_count + lane_count - 1 - gl_LocalInvocationIndex) / lane_count;
}

// As `world_bounds` in C++.
float stretch_of(Instance node) {
    vec3 across = abs(vec3(dot(node.x, node.y), dot(node.y, node.z), dot(node.z, node.x)));
    vec3 sums =
        vec3(dot(node.x, node.x), dot(node.y, node.y), dot(node.z, node.z)) + across + across.zxy;
    return sqrt(max(sums.x, max(sums.y, sums.z)));
}

uint audience_for(uint views) {
    return page.audience_count > 1 && bitCount(views) == 1 ? findLSB(views) + 1 : 0;
}

uint triangles_for(uint views, uint level) {
    if (views == 0) return 0;
    uint copies = page.first_audience + audience_for(views) == 0 ? view_count : 1;
    return jobs[workgroup()].levels[level].triangles * copies;
}

void draw_for(uint views, uint level, uint turn) {
    if (views == 0) return;
    uint bucket = audience_for(views) * page.level_count + level;
    members[bucket][gl_LocalInvocationIndex] |= 1 << turn;
    own_buckets |= 1 << bucket;
}

void sort_own_objects();

void count_bucket(uint bucket) {
    uint sum = 0;
    for (uint lane = 0; lane < min(page.object_count, lane_count); ++lane) {
        uint bits = members[bucket][lane];
        if (bits != 0) members[bucket][lane] = bits | sum << 16;
        sum += bitCount(bits);
    }
    totals[bucket] = sum;
}

// As `command_for` and `instances_of` in C++.
void write_command(uint bucket) {
    uint first = page.first_chosen, count = totals[bucket];
    for (uint earlier = 0; earlier < bucket; ++earlier) first += totals[earlier];
    firsts[bucket] = first;
    Level level = jobs[workgroup()].levels[bucket % page.level_count];
    uint audience = page.first_audience + bucket / page.level_count;
    bool is_for_one = rules.repeats > 1 && audience != 0;
    uint first_instance = is_for_one ? first | audience << only_view_shift : first * rules.repeats;
    bool is_indexed = page.first_vertex != ~0u;
    commands[page.first_command + bucket / page.level_count * page.command_stride + level.command] =
        uint[5](level.count, is_for_one ? count : count * rules.repeats, level.first,
                is_indexed ? page.first_vertex : first_instance, first_instance);
}

void write_own_objects(uint lane) {
    for (; own_buckets != 0; own_buckets &= own_buckets - 1) {
        uint bucket = findLSB(own_buckets), entry = members[bucket][lane];
        uint at = firsts[bucket] + (entry >> 16);
        for (uint turns = entry & 0xFFFF; turns != 0; turns &= turns - 1)
            chosen[at++] = own_object(findLSB(turns));
    }
}

void main() {
    page = jobs[min(workgroup(), rules.job_count - 1)].page;
    if (workgroup() >= rules.job_count) page.object_count = page.audience_count = 0;
    view_count = rules.view_count;
    uint lane = gl_LocalInvocationIndex;
    uint buckets = page.level_count * page.audience_count;
    for (uint bucket = 0; bucket < buckets; ++bucket) members[bucket][lane] = 0;
    if (lane < 4) page_triangles[lane] = 0;
    barrier();
    sort_own_objects();
    barrier();
    if (lane < buckets) count_bucket(lane);
    barrier();
    if (lane < buckets) write_command(lane);
    barrier();
    write_own_objects(lane);
    if (lane < 4 && page_triangles[lane] != 0)
        atomicAdd(triangle_counts[lane], page_triangles[lane]);
}
