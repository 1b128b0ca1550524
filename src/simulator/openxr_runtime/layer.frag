#version 450
// Casts each pixel's ray at one surface of a layer, in that surface's own space.

layout(location = 0) in vec2 place;  // From 0 at the view's top left to 1 at its bottom right.
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D picture;

layout(push_constant) uniform Surface {
    vec3 eye;
    bool is_cylinder;
    vec3 top_left_ray;
    bool has_alpha;
    vec3 across;
    bool is_unpremultiplied;
    vec3 downward;
    vec4 edges;      // Left, top, right, bottom.
    vec4 rectangle;  // Offset and extent, in texels.
};

void main() {
    vec3 ray = top_left_ray + place.x * across + place.y * downward;
    vec2 hit;
    if (is_cylinder) {
        // The far side of the unit cylinder: only its inside is shown.
        float a = dot(ray.xy, ray.xy);
        float b = dot(eye.xy, ray.xy);
        float square = b * b - a * (dot(eye.xy, eye.xy) - 1.0);
        if (square <= 0.0 || sqrt(square) <= b) discard;
        vec3 point = eye + ray * ((sqrt(square) - b) / a);
        hit = vec2(atan(point.x, point.y), point.z);
    } else {
        if (ray.y <= 0.0 || eye.y >= 0.0) discard;
        hit = eye.xz - ray.xz * (eye.y / ray.y);
    }
    vec2 share = (hit - edges.xy) / (edges.zw - edges.xy);
    if (!all(lessThanEqual(abs(share - 0.5), vec2(0.5)))) discard;

    // Half a texel inside the rectangle, so that nothing beside it bleeds in.
    vec2 texel = rectangle.xy + clamp(share * rectangle.zw, vec2(0.5), rectangle.zw - 0.5);
    color = textureLod(picture, texel / vec2(textureSize(picture, 0)), 0.0);
    if (!has_alpha) color.a = 1.0;
    if (is_unpremultiplied) color.rgb *= color.a;
}
