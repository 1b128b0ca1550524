// Metallic-roughness shading: GGX with height-correlated Smith masking, over a Lambertian base.
// The base gets only what the specular layer did not reflect, so no surface gains energy.

struct Light {
    vec3 position;
    float inverse_range_squared;  // Zero for a directional light.
    vec3 color;
    float cone_scale;
    vec3 direction;
    float cone_offset;
};

layout(binding = 6) readonly buffer Lights {
    Light lights[];
};

// Along each world axis, space around the head is cut into slabs, each with a bit for every light
// that reaches into it. The same three rows serve every view.
layout(binding = 7) readonly buffer LightSlabs {
    uint slab_bits[];
};
const uint slab_count = 128;
const float slabs_per_doubling = 7;

layout(binding = 9) uniform samplerCube reflections;
const float roughest_reflection_level = 5;
// By the cosine of the viewing angle and roughness: the factor of F0, and the rest, in the albedo.
layout(binding = 10) uniform sampler2D specular_albedo;

struct Lobes {
    vec3 n;
    vec3 v;
    float n_v;
    float alpha_squared;
    vec3 f0;
    vec3 rescattered;  // Makes up for the light that bounces between microfacets.
    vec3 specular;
    vec3 diffuse;
};

Lobes lobes_of(Surface s, vec3 v, float roughness) {
    float n_v = clamp(dot(s.normal, v), 1e-3, 1);
    vec3 f0 = mix(vec3(0.04), s.color.rgb, s.metallic);
    vec2 terms = textureLod(specular_albedo, vec2(sqrt(n_v), roughness), 0).xy;
    vec3 rescattered = 1 + f0 * (1 / (terms.x + terms.y) - 1);
    vec3 specular = (f0 * terms.x + terms.y) * rescattered;
    float alpha = roughness * roughness;
    return Lobes(s.normal, v, n_v, alpha * alpha, f0, rescattered, specular,
                 s.color.rgb * (1 - s.metallic) * (1 - specular));
}

// The radiance reflected for one lux arriving from `l`.
vec3 reflected(Lobes lobes, vec3 l) {
    vec3 h = unit(l + lobes.v);
    float n_l = clamp(dot(lobes.n, l), 0, 1);
    float n_h = clamp(dot(lobes.n, h), 0, 1);
    float a2 = lobes.alpha_squared;
    float spread = n_h * n_h * (a2 - 1) + 1;
    float masking =
        n_l * sqrt(mix(a2, 1, lobes.n_v * lobes.n_v)) + lobes.n_v * sqrt(mix(a2, 1, n_l * n_l));
    float grazing = 1 - clamp(dot(lobes.v, h), 0, 1);
    vec3 fresnel = mix(lobes.f0, vec3(1), grazing * grazing * grazing * grazing * grazing);
    vec3 specular = fresnel * lobes.rescattered * (a2 / (2 * spread * spread * masking));
    return (lobes.diffuse + specular) * (n_l / pi);
}

vec3 from_light(Lobes lobes, Light light, vec3 point) {
    if (light.inverse_range_squared == 0) return light.color * reflected(lobes, -light.direction);
    vec3 to_light = light.position - point;
    float squared = max(dot(to_light, to_light), 1e-6);
    vec3 l = to_light * inversesqrt(squared);
    float reach = squared * light.inverse_range_squared;
    float cone = clamp(dot(light.direction, -l) * light.cone_scale + light.cone_offset, 0, 1);
    return light.color * (max(1 - reach * reach, 0) * cone * cone / squared) * reflected(lobes, l);
}

vec3 from_lights(Lobes lobes, vec3 point) {
    vec3 slabs = sign(point) * log2(1 + abs(point)) * slabs_per_doubling + slab_count / 2;
    uvec3 rows =
        (uvec3(clamp(slabs, 0, slab_count - 1)) + uvec3(0, 1, 2) * slab_count) * frame.light_words;
    vec3 sum = vec3(0);
    for (uint word = 0; word < frame.light_words; ++word) {
        uint bits = slab_bits[rows.x + word] & slab_bits[rows.y + word] & slab_bits[rows.z + word];
        for (; bits != 0; bits &= bits - 1)
            sum += from_light(lobes, lights[32 * word + findLSB(bits)], point);
    }
    return sum;
}

vec3 from_sky(Lobes lobes, float roughness) {
    vec3 n = lobes.n;
    vec3 matte = frame.sky_harmonics[0].rgb + frame.sky_harmonics[1].rgb * n.x +
                 frame.sky_harmonics[2].rgb * n.y + frame.sky_harmonics[3].rgb * n.z +
                 frame.sky_harmonics[4].rgb * (n.x * n.y) +
                 frame.sky_harmonics[5].rgb * (n.y * n.z) +
                 frame.sky_harmonics[6].rgb * (n.z * n.x) +
                 frame.sky_harmonics[7].rgb * (3 * n.z * n.z - 1) +
                 frame.sky_harmonics[8].rgb * (n.x * n.x - n.y * n.y);
    // A rough surface's reflection leans from the mirror direction towards its normal.
    vec3 direction = mix(reflect(-lobes.v, n), n, lobes.alpha_squared);
    vec3 glossy = textureLod(reflections, direction, roughness * roughest_reflection_level).rgb;
    return (lobes.diffuse * max(matte, 0) + lobes.specular * glossy) * frame.sky_intensity;
}

// Curvature within a pixel counts as roughness. Otherwise highlights sparkle, and differently in
// each eye.
float filtered_roughness(float roughness, vec3 n) {
    vec3 across = dFdx(n), down = dFdy(n);
    float alpha = max(roughness * roughness, 0.002);
    return sqrt(
        sqrt(min(alpha * alpha + min(0.25 * (dot(across, across) + dot(down, down)), 0.1), 1)));
}

vec3 shade(Surface s, float sun) {
    float roughness = filtered_roughness(s.roughness, has_normals ? unit(normal) : vec3(0));
    Lobes lobes = lobes_of(s, unit(to_eye), roughness);
    vec3 light = s.emissive + from_sky(lobes, roughness) * s.occlusion +
                 frame.sun_color * sun * reflected(lobes, frame.to_sun);
    return has_lights ? light + from_lights(lobes, position) : light;
}
