// Lets one vertex shader serve every stereo mode. Ask `view_index` which view a vertex is for,
// index per-object data with `object_index`, and pass the view's own clip position to `emit`.
// Include it straight after `#version`. In OpenGL it is always instanced, for two views.
// A shader that is never instanced runs faster if it defines VERGENCE_NO_SEAMS.
#ifdef VULKAN
#extension GL_EXT_multiview : require
#define VERGENCE_CONSTANT(id) layout(constant_id = id) const
#define VERGENCE_VIEW gl_ViewIndex
#define VERGENCE_INSTANCE gl_InstanceIndex
#else
#extension GL_ARB_shader_draw_parameters : require
#define VERGENCE_CONSTANT(id) const
#define VERGENCE_VIEW 0
#define VERGENCE_INSTANCE (gl_BaseInstanceARB + gl_InstanceID)
#endif

const uint stereo_instanced = 0;  // Draw `view_count` times the instances, into one wide image.
const uint stereo_multiview = 1;
const uint stereo_one_view = 2;
VERGENCE_CONSTANT(0) uint stereo_mode = stereo_instanced;
VERGENCE_CONSTANT(1) uint view_count = 2;

out gl_PerVertex {
    vec4 gl_Position;
    float gl_PointSize;
#ifndef VERGENCE_NO_SEAMS
    float gl_ClipDistance[2];
#endif
};

// An instanced draw is for view v alone, with its instances not repeated, if its first instance has
// v + 1 in these top bits.
const uint only_view_shift = 28;

// `pass_view` is the view that a one-view pass is drawing.
uint view_index(uint pass_view) {
    if (stereo_mode == stereo_multiview) return VERGENCE_VIEW;
    if (stereo_mode == stereo_one_view) return pass_view;
    uint only = uint(VERGENCE_INSTANCE) >> only_view_shift;
    return only != 0 ? only - 1 : uint(VERGENCE_INSTANCE) % view_count;
}

uint object_index() {
    uint index = VERGENCE_INSTANCE;
    if (stereo_mode != stereo_instanced) return index;
    return index >> only_view_shift != 0 ? index & ((1 << only_view_shift) - 1)
                                         : index / view_count;
}

void emit(vec4 clip, uint view) {
    vec2 seams = vec2(1);
    if (stereo_mode == stereo_instanced) {
        seams = clip.w + vec2(clip.x, -clip.x);
        clip.x = (clip.x + clip.w * (float(2 * view + 1) - float(view_count))) / float(view_count);
    }
#ifndef VERGENCE_NO_SEAMS
    gl_ClipDistance[0] = seams.x;
    gl_ClipDistance[1] = seams.y;
#endif
    gl_Position = clip;
}
