// The corners of two triangles, from -1 to 1.
vec2 quad_corner() {
    return vec2(0x32 >> gl_VertexIndex & 1, 0x2C >> gl_VertexIndex & 1) * 2 - 1;
}
