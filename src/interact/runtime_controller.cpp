#include <vergence/core/error.hpp>
#include <vergence/gltf/gltf.hpp>

#include "interact/hand_parts.hpp"

namespace vergence {
namespace {

// A larger file has textures, which take many frames to decode.
constexpr std::size_t most_bytes_read_at_once = 32'768;

}  // namespace

Node RuntimeController::follow(const ControllerModel& model, const Log& log) {
    if (id_ != model.id) {
        id_ = model.id;
        if (scene_.contains(root_)) scene_.remove(root_);
        root_ = {};
        const bool is_large = model.glb.size() > most_bytes_read_at_once;
        loading_ = std::async(is_large ? std::launch::async : std::launch::deferred,
                              [bytes = model.glb, log] {
                                  return decode_gltf(bytes, "the controller's model", {.log = log});
                              });
    }
    if (loading_.valid() &&
        loading_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
        adopt(model, log);
    }
    if (!root_) return {};

    scene_.set_pose(root_, relabel<Model, Parent>(model.model_to_grip));
    for (std::size_t i = 0; i < std::min(parts_.size(), model.parts.size()); ++i) {
        if (!parts_[i]) continue;
        scene_.set_enabled(parts_[i], model.parts[i].visible);
        if (model.parts[i].visible) scene_.set_pose(parts_[i], model.parts[i].pose);
    }
    return root_;
}

void RuntimeController::adopt(const ControllerModel& model, const Log& log) {
    try {
        root_ = scene_.add(loading_.get(), parent_).root;
    } catch (const Error& error) {
        log.warning(std::string(error.what()) + "; the built-in controller is shown instead");
        return;
    }
    scene_.set_enabled(root_, false);
    parts_.clear();
    for (const ControllerPart& part : model.parts) {
        const Node parent = part.parent.empty() ? root_ : scene_.find(part.parent, root_);
        parts_.push_back(parent ? scene_.find(part.node, parent) : Node{});
    }
}

}  // namespace vergence
