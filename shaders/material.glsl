// What a mesh's vertex shader hands to its fragment shader. Define VARYING as `in` or `out` first.

layout(location = 0) VARYING vec3 position;
layout(location = 1) VARYING vec3 normal;
layout(location = 2) VARYING vec4 color;
layout(location = 3) VARYING vec3 to_eye;
layout(location = 4) VARYING vec4 uvs;
layout(location = 5) VARYING vec4 tangent;
layout(location = 6) flat VARYING vec4 factors;
layout(location = 7) flat VARYING vec4 emissive;
layout(location = 8) flat VARYING vec4 parameters;
layout(location = 9) VARYING vec2 map_uvs[5];  // Only where a map's coordinates are transformed.
