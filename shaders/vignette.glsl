// `parameters` holds the inner and the outer angle.
vec4 effect(Pixel pixel) {
    float angle = acos(clamp(pixel.head_direction.y, -1, 1));
    return vec4(pixel.color.rgb,
                pixel.color.a * smoothstep(pixel.parameters.x, pixel.parameters.y, angle));
}
