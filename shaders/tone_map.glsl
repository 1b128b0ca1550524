// Khronos' PBR Neutral curve, which leaves base colours under ordinary light as they are and
// compresses only the highlights.
vec3 tone_map(vec3 light) {
    const float fresnel = 0.04;
    const float knee = 0.8 - fresnel;
    light *= frame.exposure;
    float darkest = min(light.r, min(light.g, light.b));
    light -= darkest < 2 * fresnel ? darkest - darkest * darkest / (4 * fresnel) : fresnel;
    float peak = max(light.r, max(light.g, light.b));
    if (peak <= knee) return light;
    float compressed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    return mix(vec3(compressed), light * compressed / peak, 1 / (0.15 * (peak - compressed) + 1));
}
