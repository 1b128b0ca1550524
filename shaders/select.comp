// Chooses the objects that are in a frustum, and their detail levels.
#include "selection.glsl"

// Written out, so that each index is a constant.
#define EACH_OF_6(F, first) \
    F(first) F(first + 1) F(first + 2) F(first + 3) F(first + 4) F(first + 5)
#define EACH_PLANE(F) EACH_OF_6(F, 0) EACH_OF_6(F, 6) EACH_OF_6(F, 12) EACH_OF_6(F, 18)
#define EACH_LEVEL(F) EACH_OF_6(F, 0) EACH_OF_6(F, 6)

vec4 planes[most_views * 6];
float starts[most_levels];  // In radii from the head to the sphere.
vec3 origin;
float hysteresis;

uint views_outside(vec3 center, float radius) {
    uint views = 0;
#define TEST(i) views |= dot(planes[i], vec4(center, 1)) >= -radius ? 0 : 1 << (i) / 6;
    EACH_PLANE(TEST)
    return views;
}

float start_of(float error) {
    return error < 0 ? -error : rules.detail_tolerance > 0 ? error / rules.detail_tolerance : 1e30;
}

// By the rule of src/stereo/detail.cpp.
uint level_for(float from_head, float radius, uint last_level) {
    vec2 gaps = from_head / vec2(hysteresis, 1) - radius;
    uvec2 range = uvec2(0);
#define COUNT(i) range += uvec2(lessThan(vec2(starts[i] * radius), gaps)) * min(i, 1);
    EACH_LEVEL(COUNT)
    range = min(range, page.level_count - 1);
    return clamp(last_level, range.x, range.y);
}

void sort_own_objects() {
    uint job = min(workgroup(), rules.job_count - 1);
#define READ_PLANE(i) planes[i] = rules.planes[i];
#define READ_START(i) starts[i] = start_of(jobs[job].levels[i].error);
    EACH_PLANE(READ_PLANE)
    EACH_LEVEL(READ_START)
    origin = frame.origin;
    hysteresis = rules.hysteresis;
    bool is_already_culled = rules.volume_count == 0, is_for_shadow = rules.is_for_shadow;
    uint distrusted = rules.trusts_verdicts ? 0 : 15;
    uint audience = page.first_audience == 0 ? (1 << view_count) - 1 : 1 << page.first_audience - 1;

    uint triangles = 0;
    for (uint turn = 0; turn < own_object_count(); ++turn) {
        uint object = own_object(turn), before = verdicts[object];
        Instance node = instance_at(object);
        vec3 center =
            page.sphere.xyz * from_rows(node.x, node.y, node.z) + (node.position - origin);
        float radius = page.sphere.w * stretch_of(node);
        uint views = is_already_culled ? audience : audience & ~views_outside(center, radius);
        Verdict verdict = unpack_verdict(before);
        if (views != 0) verdict.level = level_for(length(center), radius, verdict.level);
        draw_for(views & (~verdict.hidden_views | distrusted), verdict.level, turn);
        triangles += triangles_for(views, verdict.level);
        if (!is_for_shadow) {
            verdict.views = views;
            verdict.hidden_views |= ~views & 15;
        }
        if (pack_verdict(verdict) != before) verdicts[object] = pack_verdict(verdict);
    }
    if (!is_already_culled)
        atomicAdd(page_triangles[is_for_shadow ? in_shadows : in_view], triangles);
}
