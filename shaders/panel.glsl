// A panel's picture. `parameters` has its size in pixels, and 1 while a layer lies behind it.

void surface(inout Surface s) {
    // Text survives a sharper level of detail than the usual one, and is easier to read.
    vec3 picture = texture(base_color_map, s.uv0, -0.6).rgb;
    s.color.rgb = gl_FrontFacing ? picture : vec3(0.012, 0.014, 0.02);

    // The rim stays solid, since reprojection moves the hole and the layer a little apart.
    vec2 to_edge = min(s.uv0, 1 - s.uv0) * s.parameters.xy;
    float inside = clamp((min(to_edge.x, to_edge.y) - 5) / 5, 0, 1);
    if (gl_FrontFacing) s.solidity = 1 - inside * s.parameters.z;
}
