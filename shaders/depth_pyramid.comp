// One level of each view's pyramid, whose cells hold the farthest depth under them. With
// FROM_DEPTH, the first.
const int tile = 32, rows_in_tile = 4;
layout(local_size_x = tile, local_size_y = rows_in_tile) in;

struct Level {
    ivec2 size;
    ivec2 source_size;
    uint view_stride;
    uint start;
    uint source_start;
    int left_step;  // These two lead from one view to the next in the depth image.
    int layer_step;
    int shift;  // A cell is 2 to this power of the source wide.
};

layout(push_constant) uniform Constants {
    Level sent;
};

layout(binding = 0) buffer Pyramid {
    float cells[];
};

// Copied once, since lavapipe reads constants lane by lane inside a loop.
Level level;

#ifdef FROM_DEPTH
#ifdef MULTISAMPLED
layout(binding = 1) uniform sampler2DMSArray depth;
#define SAMPLES textureSamples(depth)
#else
layout(binding = 1) uniform sampler2DArray depth;
#define SAMPLES 1
#endif

float source(ivec2 at, int view) {
    ivec3 texel = ivec3(at.x + view * level.left_step, at.y, view * level.layer_step);
    float farthest = 1;
    for (int i = 0; i < SAMPLES; ++i) farthest = min(farthest, texelFetch(depth, texel, i).x);
    return farthest;
}
#else
float source(ivec2 at, int view) {
    return cells[view * level.view_stride + level.source_start + at.y * level.source_size.x + at.x];
}
#endif

void main() {
    level = sent;
    ivec2 cell = ivec2(gl_WorkGroupID.xy * tile + gl_LocalInvocationID.xy);
    int view = int(gl_WorkGroupID.z), width = 1 << level.shift;
    int end = cell.x < level.size.x ? min(int(gl_WorkGroupID.y + 1) * tile, level.size.y) : 0;
    for (; cell.y < end; cell.y += rows_in_tile) {
        float farthest = 1;
        for (int i = 0; i < width * width; ++i) {
            ivec2 at = cell * width + ivec2(i & width - 1, i >> level.shift);
            farthest = min(farthest, source(min(at, level.source_size - 1), view));
        }
        cells[view * level.view_stride + level.start + cell.y * level.size.x + cell.x] = farthest;
    }
}
