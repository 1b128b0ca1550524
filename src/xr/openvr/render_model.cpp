#include "xr/openvr/render_model.hpp"

#include <cstring>

#include <fmt/core.h>

namespace vergence::openvr {

RenderModel::RenderModel(const Api& api, std::string name, const Log& log)
    : api_(api), name_(std::move(name)), log_(log) {
    for (std::uint32_t i = 0; i < api.models->GetComponentCount(c_text(name_)); ++i) {
        const std::string component = read_text([&](char* buffer, std::uint32_t capacity) {
            return api.models->GetComponentName(c_text(name_), i, buffer, capacity);
        });
        const std::string file = read_text([&](char* buffer, std::uint32_t capacity) {
            return api.models->GetComponentRenderModelName(c_text(name_), c_text(component), buffer,
                                                           capacity);
        });
        // The others only mark a place, such as the tip.
        if (!file.empty()) wanted_pieces_.push_back({component, file});
    }
    if (wanted_pieces_.empty()) wanted_pieces_.push_back({"", name_});
}

ControllerModel* RenderModel::posed(VRInputValueHandle_t device) {
    if (!loader_) {
        std::erase_if(wanted_pieces_, [&](const Wanted& wanted) { return poll_piece(wanted); });
        std::erase_if(wanted_textures_, [&](TextureID_t id) { return poll_texture(id); });
        if (!wanted_pieces_.empty() || !wanted_textures_.empty() || pieces_.empty()) return nullptr;
        loader_.emplace([pieces = std::move(pieces_), textures = std::move(textures_)] {
            ControllerModel model{.glb = to_glb(pieces, textures)};
            for (const ModelPiece& piece : pieces) {
                if (!piece.name.empty()) model.parts.push_back({piece.name});
            }
            return model;
        });
    }
    ControllerModel* model = loader_->get(log_);
    if (model == nullptr) return nullptr;
    for (ControllerPart& part : model->parts) {
        RenderModel_ControllerMode_State_t mode{};
        RenderModel_ComponentState_t state{};
        part.visible =
            api_.models->GetComponentStateForDevicePath(c_text(name_), c_text(part.node), device,
                                                        &mode, &state) &&
            (state.uProperties & EVRComponentProperty_VRComponentProperty_IsVisible) != 0;
        if (part.visible)
            part.pose = from_openvr<Pose<Model, Parent>>(state.mTrackingToComponentRenderModel);
    }
    return model;
}

bool RenderModel::is_loaded(EVRRenderModelError error) const {
    if (error == EVRRenderModelError_VRRenderModelError_None) return true;
    log_.warning(
        fmt::format("a piece of the controller's model '{}' is missing (VRRenderModelError {})",
                    name_, static_cast<int>(error)));
    return false;
}

bool RenderModel::poll_piece(const Wanted& wanted) {
    RenderModel_t* loaded = nullptr;
    const EVRRenderModelError error =
        api_.models->LoadRenderModel_Async(c_text(wanted.file), &loaded);
    if (error == EVRRenderModelError_VRRenderModelError_Loading) return false;
    if (!is_loaded(error)) return true;

    // The structure is packed, so its members are copied and never referred to.
    const RenderModel_Vertex_t* vertices = loaded->rVertexData;
    const std::uint16_t* indices = loaded->rIndexData;
    ModelPiece piece{wanted.component,
                     {vertices, vertices + loaded->unVertexCount},
                     {indices, indices + std::size_t{3} * loaded->unTriangleCount},
                     loaded->diffuseTextureId};
    api_.models->FreeRenderModel(loaded);
    if (piece.indices.empty()) return true;
    if (piece.texture >= 0 && !textures_.contains(piece.texture))
        wanted_textures_.insert(piece.texture);
    pieces_.push_back(std::move(piece));
    return true;
}

bool RenderModel::poll_texture(TextureID_t id) {
    RenderModel_TextureMap_t* loaded = nullptr;
    const EVRRenderModelError error = api_.models->LoadTexture_Async(id, &loaded);
    if (error == EVRRenderModelError_VRRenderModelError_Loading) return false;
    if (!is_loaded(error)) return true;
    if (loaded->format == EVRRenderModelTextureFormat_VRRenderModelTextureFormat_RGBA8_SRGB &&
        loaded->unWidth > 0 && loaded->unHeight > 0) {
        Image& image = textures_[id] = Image::filled(loaded->unWidth, loaded->unHeight);
        std::memcpy(image.pixels.data(), loaded->rubTextureMapData,
                    image.pixels.size() * sizeof(Pixel));
    }
    api_.models->FreeTexture(loaded);
    return true;
}

}  // namespace vergence::openvr
