// The second phase of occlusion culling: chooses what select.comp left out, and yet shows.
#include "selection.glsl"

#include "occlusion.glsl"

// Listing them first keeps the lanes busy when few are.
uint own_turns_in_view() {
    uint turns = 0;
    for (uint turn = 0; turn < own_object_count(); ++turn)
        turns |= uint(unpack_verdict(verdicts[own_object(turn)]).views != 0) << turn;
    return turns;
}

void sort_own_objects() {
    read_pyramid_rules();
    uvec2 triangles = uvec2(0);
    for (uint turns = own_turns_in_view(); turns != 0; turns &= turns - 1) {
        uint turn = findLSB(turns), object = own_object(turn);
        Verdict verdict = unpack_verdict(verdicts[object]);
        uint seen = views_that_show(instance_at(object), verdict.views);
        // Where views cannot be drawn apart, what one shows is drawn for all.
        if (page.audience_count == 1 && seen != 0) seen = verdict.views;
        uint level = min(verdict.level, page.level_count - 1);
        draw_for(seen & verdict.hidden_views, level, turn);
        triangles += uvec2(triangles_for(verdict.views, level), triangles_for(seen, level));
        verdict.hidden_views = ~seen & 15;
        verdicts[object] = pack_verdict(verdict);
    }
    atomicAdd(page_triangles[tested], triangles.x);
    atomicAdd(page_triangles[hidden], triangles.x - triangles.y);
}
