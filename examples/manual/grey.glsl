vec4 effect(Pixel pixel) {
    float light = dot(picture(pixel.uv).rgb, vec3(0.2126, 0.7152, 0.0722));
    return vec4(vec3(light), pixel.parameters.x);
}
