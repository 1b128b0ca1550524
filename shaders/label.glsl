// Glyphs from a map of distances to their outlines, sharp at any size. Coordinates are in texels,
// and `parameters.x` is how many of those the map's range stands for.

void surface(inout Surface s) {
    vec2 dx = dFdx(s.uv0), dy = dFdy(s.uv0);
    // Each of four samples covers half a pixel, which keeps distant text from shimmering.
    float width = max(0.5 * sqrt(length(dx) * length(dy)), 1e-3);
    float sharpness = max(s.parameters.x / width, 2.0);
    vec2 size = vec2(textureSize(occlusion_map, 0));
    float covered = 0;
    for (int i = 0; i < 4; ++i) {
        vec2 offset = vec2[](vec2(1, 3), vec2(3, -1), vec2(-1, -3), vec2(-3, 1))[i] / 8;
        vec2 texel = s.uv0 + offset.x * dx + offset.y * dy;
        float inside = textureLod(occlusion_map, texel / size, 0).r - 128.0 / 255;
        covered += clamp(inside * sharpness + 0.5, 0, 1);
    }
    s.color.a *= covered / 4;
}
