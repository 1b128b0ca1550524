// Fills the draws of one phase of occlusion culling. See src/render/passes/occlusion.cpp.
layout(local_size_x = 64) in;

#include "frame.glsl"
#include "instances.glsl"

layout(push_constant) uniform Phase {
    uint level_starts[16];
    uint view_stride;  // Between one view's pyramid and the next.
    uint cell_shift;   // A first-level cell is 1 << this many pixels wide.
    uint view_count;
    uint first_command;
    uint first_object;
    float depth_step;
    bool is_second;
}
phase;

// Up to 64 objects of one batch.
struct Chunk {
    vec3 center;
    uint first;
    vec3 half_size;  // Negative if the mesh may be anywhere.
    uint count;
    uint batch;
    uint batch_first;
    uint repeats;
    uint triangles;
};

layout(binding = 3) readonly buffer Chunks {
    Chunk chunks[];
};
layout(binding = 4) readonly buffer Pyramids {
    float cells[];
};
layout(binding = 5) buffer Verdicts {
    uint was_hidden[];
};
layout(binding = 6) writeonly buffer Chosen {
    uint chosen[];
};
// The count of hidden triangles, and then the indirect commands, five words each.
layout(binding = 7) buffer Commands {
    uint hidden_triangles;
    uint commands[];
};

// Whether anything at depth `nearest` or beyond could show between these pixels.
bool shows(uint view, ivec2 low, ivec2 high, float nearest) {
    ivec2 span = (high - low) >> phase.cell_shift;
    int level = max(findMSB(max(span.x, span.y)) - 1, 0);
    int shift = level + int(phase.cell_shift);
    int width = ((int(frame.view_size.x) - 1) >> shift) + 1;
    uint start = view * phase.view_stride + phase.level_starts[level];
    low >>= shift;
    high >>= shift;
    for (ivec2 at = low; at.y <= high.y;
         at = at.x < high.x ? ivec2(at.x + 1, at.y) : ivec2(low.x, at.y + 1)) {
        if (cells[start + at.y * width + at.x] <= nearest) return true;
    }
    return false;
}

bool is_seen_from(uint view, vec3 center, vec3 x, vec3 y, vec3 z) {
    mat4 to_clip = frame.to_clip[view];
    vec4 middle = vec4(center, 1) * to_clip;
    vec4 along_x = vec4(x, 0) * to_clip, along_y = vec4(y, 0) * to_clip,
         along_z = vec4(z, 0) * to_clip;
    vec3 low = vec3(1e30), high = vec3(-1e30);
    bool reaches_eye = false;
    for (int i = 0; i < 8; ++i) {
        vec4 corner = middle + along_x * ((i & 1) * 2 - 1) + along_y * ((i & 2) - 1) +
                      along_z * ((i >> 2) * 2 - 1);
        reaches_eye = reaches_eye || corner.w <= corner.z;
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    if (reaches_eye) return true;
    // A line or a point spills a pixel beyond its ends.
    vec2 first = (low.xy * 0.5 + 0.5) * frame.view_size - 1,
         last = (high.xy * 0.5 + 0.5) * frame.view_size + 1;
    if (any(lessThan(last, vec2(0))) || any(greaterThanEqual(first, frame.view_size))) return false;
    return shows(view, ivec2(max(first, 0)), ivec2(min(last, frame.view_size - 1)),
                 high.z * 1.001 + phase.depth_step);
}

bool is_seen(Chunk chunk, Instance node) {
    vec3 center = chunk.center * from_rows(node.x, node.y, node.z) + (node.position - frame.origin);
    bool seen = chunk.half_size.x < 0;
    for (uint view = 0; view < phase.view_count && !seen; ++view) {
        seen = is_seen_from(view, center, node.x * chunk.half_size.x, node.y * chunk.half_size.y,
                            node.z * chunk.half_size.z);
    }
    return seen;
}

void main() {
    Chunk chunk = chunks[gl_WorkGroupID.x];
    if (gl_LocalInvocationIndex >= chunk.count) return;
    uint object = objects[chunk.first + gl_LocalInvocationIndex];
    bool draws = was_hidden[object] == 0;
    if (phase.is_second) {
        bool seen = is_seen(chunk, instances[object]);
        was_hidden[object] = seen ? 0 : 1;
        if (!seen) atomicAdd(hidden_triangles, chunk.triangles);
        draws = seen && !draws;
    }
    if (!draws) return;
    uint instance = atomicAdd(commands[5 * (phase.first_command + chunk.batch) + 1], chunk.repeats);
    chosen[phase.first_object + chunk.batch_first + instance / chunk.repeats] = object;
}
