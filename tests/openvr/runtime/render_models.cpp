// One model, "wand": a textured body, a trigger that moves, and a tip that is only a place.
#include "openvr/runtime/host.hpp"
#include "openvr/runtime/valve_math.hpp"

namespace vergence::test::steam {
namespace {

constexpr std::array<std::string_view, 3> wand_components{"body", "tip", "trigger"};

std::array<RenderModel_Vertex_t, 3> wand_vertices{{{{{0, 0, 0}}, {{0, 1, 0}}, {0, 0}},
                                                   {{{0.1F, 0, 0}}, {{0, 1, 0}}, {1, 0}},
                                                   {{{0, 0, -0.2F}}, {{0, 1, 0}}, {0, 1}}}};
std::array<std::uint16_t, 3> wand_indices{0, 1, 2};
std::array<std::uint8_t, 8> wand_pixels{255, 0, 0, 255, 0, 0, 255, 255};

template <class Loaded>
EVRRenderModelError load_slowly(const std::string& name, const Loaded& loaded, Loaded** result) {
    if (++host().client().load_polls[name] % 3 != 0)
        return EVRRenderModelError_VRRenderModelError_Loading;
    *result = new Loaded(loaded);
    ++host().client().unfreed;
    return EVRRenderModelError_VRRenderModelError_None;
}

template <class Loaded>
void free_loaded(Loaded* loaded) {
    delete loaded;
    --host().client().unfreed;
}

bool component_state(char* /*model*/, char* component, VRInputValueHandle_t device,
                     RenderModel_ControllerMode_State_t*, RenderModel_ComponentState_t* state) {
    const float pull =
        host()
            .model.inputs()
            .read(host().client().names.at(device) + "/input/trigger", ActionType::value)
            .x;
    const Pose<Model, Model> pose{
        {0, 0, std::string_view(component) == "trigger" ? -0.01F * pull : 0}};
    *state = {valve_matrix(pose), {}, EVRComponentProperty_VRComponentProperty_IsVisible};
    return true;
}

}  // namespace

VR_IVRRenderModels_FnTable models_table() {
    return {
        .LoadRenderModel_Async =
            [](char* name, RenderModel_t** model) {
                const TextureID_t texture = std::string_view(name) == "wand/body" ? 4 : -1;
                return load_slowly(
                    name, RenderModel_t{wand_vertices.data(), 3, wand_indices.data(), 1, texture},
                    model);
            },
        .FreeRenderModel = free_loaded<RenderModel_t>,
        .LoadTexture_Async =
            [](TextureID_t id, RenderModel_TextureMap_t** texture) {
                host().require(id == 4, "load only a texture that a model names");
                return load_slowly("texture", RenderModel_TextureMap_t{2, 1, wand_pixels.data()},
                                   texture);
            },
        .FreeTexture = free_loaded<RenderModel_TextureMap_t>,
        .GetComponentCount = [](char*) -> std::uint32_t { return wand_components.size(); },
        .GetComponentName =
            [](char*, std::uint32_t index, char* buffer, std::uint32_t capacity) {
                return give_text(wand_components.at(index), buffer, capacity);
            },
        .GetComponentRenderModelName =
            [](char*, char* component, char* buffer, std::uint32_t capacity) {
                return std::string_view(component) == "tip"
                           ? 0
                           : give_text(std::string("wand/") + component, buffer, capacity);
            },
        .GetComponentStateForDevicePath = component_state,
    };
}

}  // namespace vergence::test::steam
