// Reaches well past both sides of the view.
vec4 effect(Pixel pixel) {
    vec2 reach = vec2(pixel.parameters.x * pixel.size.x, 0);
    return (picture(pixel.uv - reach) + picture(pixel.uv + reach)) / 2;
}
