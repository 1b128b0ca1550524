// Rings that run outwards from the middle. `parameters.x` is how many there are.
void surface(inout Surface s) {
    float phase = length(s.uv0 - 0.5) * 2 * s.parameters.x - s.time;
    s.color.rgb *= 0.6 + 0.4 * cos(2 * pi * phase);
}
