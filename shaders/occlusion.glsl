// Whether an object shows past what has been drawn. See src/render/passes/occlusion.cpp.

layout(binding = 9) readonly buffer Pyramids {
    float cells[];
};

vec3 origin;
ivec2 view_size;
float depth_step, inset;
int cell_shift;
uint view_stride;

void read_pyramid_rules() {
    origin = frame.origin;
    view_size = ivec2(frame.view_size);
    depth_step = rules.depth_step;
    inset = rules.sample_inset - page.spill;
    cell_shift = rules.cell_shift;
    view_stride = rules.view_stride;
}

// Whether anything at depth `nearest` or beyond could show in these pixels. It reads at most
// eleven cells each way.
bool shows(uint view, ivec2 low, ivec2 high, float nearest) {
    ivec2 span = (high - low) >> cell_shift;
    int level = (findMSB(max(span.x, span.y) / 10) + 2) / 2;
    int shift = 2 * level + cell_shift;
    int width = ((view_size.x - 1) >> shift) + 1;
    uint start = view * view_stride + rules.level_starts[level];
    low >>= shift;
    high >>= shift;
    for (ivec2 at = low; at.y <= high.y;
         at = at.x < high.x ? ivec2(at.x + 1, at.y) : ivec2(low.x, at.y + 1)) {
        if (cells[start + at.y * width + at.x] <= nearest) return true;
    }
    return false;
}

// An object lies in both its box and its sphere.
struct Hull {
    vec3 box_center;
    mat3 half_axes;
    vec3 sphere_center;
    float radius;
};

// The least and the greatest value of a linear function over the hull.
vec2 range_over(Hull hull, vec4 function) {
    vec2 box = dot(function, vec4(hull.box_center, 1)) +
               vec2(-1, 1) * dot(abs(hull.half_axes * function.xyz), vec3(1));
    vec2 sphere = dot(function, vec4(hull.sphere_center, 1)) +
                  vec2(-1, 1) * hull.radius * length(function.xyz);
    return vec2(max(box.x, sphere.x), min(box.y, sphere.y));
}

// Bounds on `top / bottom` over the hull, where `bottom` is at least `least` and more than zero.
// What `top / bottom` exceeds any guess by is `(top - guess * bottom) / bottom`.
vec2 range_of_ratio(Hull hull, vec4 top, vec4 bottom, float least) {
    vec4 center = vec4(hull.box_center, 1);
    float guess = dot(top, center) / max(dot(bottom, center), least);
    vec2 excess = range_over(hull, top - guess * bottom);
    return guess + vec2(min(excess.x, 0), max(excess.y, 0)) / least;
}

bool shows_in(uint view, Hull hull) {
    mat4 to_clip = frame.to_clip[view];
    float least = range_over(hull, to_clip[3]).x;
    if (!(least > 0)) return true;
    vec2 across = range_of_ratio(hull, to_clip[0], to_clip[3], least),
         down = range_of_ratio(hull, to_clip[1], to_clip[3], least);
    float nearest = range_of_ratio(hull, to_clip[2], to_clip[3], least).y;
    if (!(nearest < 1)) return true;
    // The pixels that have a sample inside the bounds.
    vec2 first = ceil((vec2(across.x, down.x) * 0.5 + 0.5) * view_size + inset - 1),
         last = floor((vec2(across.y, down.y) * 0.5 + 0.5) * view_size - inset);
    first = max(first, 0);
    last = min(last, view_size - 1);
    if (!all(lessThanEqual(first, last))) return false;
    return shows(view, ivec2(first), ivec2(last), nearest * 1.001 + depth_step);
}

uint views_that_show(Instance node, uint candidates) {
    if (page.box_half_size.x < 0) return candidates;
    mat3 linear = from_rows(node.x, node.y, node.z);
    vec3 offset = node.position - origin, half_size = page.box_half_size;
    Hull hull = Hull(page.box_center * linear + offset,
                     from_rows(node.x * half_size.x, node.y * half_size.y, node.z * half_size.z),
                     page.sphere.xyz * linear + offset, page.sphere.w * stretch_of(node));
    uint views = 0;
    for (; candidates != 0; candidates &= candidates - 1) {
        uint view = findLSB(candidates);
        views |= uint(shows_in(view, hull)) << view;
    }
    return views;
}
