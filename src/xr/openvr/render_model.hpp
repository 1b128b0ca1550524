// A controller's render model, which OpenVR loads in pieces that are polled for.
#pragma once

#include <set>

#include "xr/model_loader.hpp"
#include "xr/openvr/model_file.hpp"

namespace vergence::openvr {

class RenderModel {
public:
    RenderModel(const Api& api, std::string name, const Log& log);

    /// Moves the loading on, without waiting. Null until it is done, and for good if it fails.
    ControllerModel* posed(VRInputValueHandle_t device);

private:
    struct Wanted {
        std::string component;  ///< Empty for a model that has no components.
        std::string file;
    };

    /// Both return whether it is settled, by loading or by failing.
    bool poll_piece(const Wanted& wanted);
    bool poll_texture(TextureID_t id);
    bool is_loaded(EVRRenderModelError error) const;

    const Api& api_;
    std::string name_;
    const Log& log_;
    std::vector<Wanted> wanted_pieces_;
    std::set<TextureID_t> wanted_textures_;
    std::vector<ModelPiece> pieces_;
    std::map<TextureID_t, Image> textures_;
    std::optional<ModelLoader> loader_;
};

}  // namespace vergence::openvr
