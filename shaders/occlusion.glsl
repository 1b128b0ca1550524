// Whether a box shows past what has been drawn. See src/render/passes/occlusion.cpp.

const int cell_shift = 2;  // A first-level cell is four pixels wide.

layout(binding = 9) readonly buffer Pyramids {
    float cells[];
};

// Whether anything at depth `nearest` or beyond could show between these pixels.
bool shows(uint view, ivec2 low, ivec2 high, float nearest) {
    ivec2 span = (high - low) >> cell_shift;
    int level = max(findMSB(max(span.x, span.y)) - 1, 0);
    int shift = level + cell_shift;
    int width = ((int(frame.view_size.x) - 1) >> shift) + 1;
    uint start = view * rules.view_stride + rules.level_starts[level];
    low >>= shift;
    high >>= shift;
    for (ivec2 at = low; at.y <= high.y;
         at = at.x < high.x ? ivec2(at.x + 1, at.y) : ivec2(low.x, at.y + 1)) {
        if (cells[start + at.y * width + at.x] <= nearest) return true;
    }
    return false;
}

bool is_seen_from(uint view, vec3 center, vec3 x, vec3 y, vec3 z) {
    mat4 to_clip = frame.to_clip[view];
    vec4 middle = vec4(center, 1) * to_clip;
    vec4 along_x = vec4(x, 0) * to_clip, along_y = vec4(y, 0) * to_clip,
         along_z = vec4(z, 0) * to_clip;
    vec3 low = vec3(1e30), high = vec3(-1e30);
    bool reaches_eye = false;
    for (int i = 0; i < 8; ++i) {
        vec4 corner = middle + along_x * ((i & 1) * 2 - 1) + along_y * ((i & 2) - 1) +
                      along_z * ((i >> 2) * 2 - 1);
        reaches_eye = reaches_eye || corner.w <= corner.z;
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    if (reaches_eye) return true;
    // A line or a point spills a pixel beyond its ends.
    vec2 first = (low.xy * 0.5 + 0.5) * frame.view_size - 1,
         last = (high.xy * 0.5 + 0.5) * frame.view_size + 1;
    if (any(lessThan(last, vec2(0))) || any(greaterThanEqual(first, frame.view_size))) return false;
    return shows(view, ivec2(max(first, 0)), ivec2(min(last, frame.view_size - 1)),
                 high.z * 1.001 + rules.depth_step);
}

bool is_seen(Instance node, vec3 box_center, vec3 half_size) {
    vec3 center = box_center * from_rows(node.x, node.y, node.z) + (node.position - frame.origin);
    bool seen = half_size.x < 0;
    for (uint view = 0; view < rules.view_count && !seen; ++view) {
        seen = is_seen_from(view, center, node.x * half_size.x, node.y * half_size.y,
                            node.z * half_size.z);
    }
    return seen;
}
