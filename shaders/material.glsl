// What the two stages of a mesh's shaders share. Define VARYING as `in` or `out` first.

struct MapTransform {
    vec4 rows;
    vec2 offset;
    float uv_set;
};

struct Material {
    vec4 base_color;
    vec4 factors;   // Metallic, roughness, normal scale, occlusion strength.
    vec4 emissive;  // With the alpha cutoff last.
    vec4 parameters;
    MapTransform maps[5];
};

layout(binding = 3) readonly buffer Materials {
    Material materials[];
};

layout(location = 0) VARYING vec3 position;
layout(location = 1) VARYING vec3 normal;
layout(location = 2) VARYING vec4 color;
layout(location = 3) VARYING vec3 to_eye;
layout(location = 4) VARYING vec4 uvs;
layout(location = 5) VARYING vec4 tangent;
layout(location = 6) flat VARYING vec4 factors;
layout(location = 7) flat VARYING vec4 emissive;
layout(location = 8) flat VARYING uint material;
