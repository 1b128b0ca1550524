void surface(inout Surface s) {
    s.color.rgb = s.uv0.x < s.parameters.y ? vec3(1, 0, 0) : vec3(0, 0, 1);
}
