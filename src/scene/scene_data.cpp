#include "scene/scene_data.hpp"

#include <random>

#include <hwy/cache_control.h>

#include "core/fail.hpp"

namespace vergence {
namespace {

std::uint64_t first_revision() {
    std::random_device random;
    return std::uint64_t{random()} << 32 | next_generation(random());
}

}  // namespace

void fail_stale(const char* noun, bool is_null) {
    fail(ErrorCode::stale_handle, "this {} handle {}", noun,
         is_null ? "is null" : "names something that was removed, or belongs to another scene");
}

SceneData::SceneData()
    : revision(first_revision()),
      nodes(static_cast<std::uint32_t>(revision)),
      meshes("mesh", static_cast<std::uint32_t>(revision)),
      textures("texture", static_cast<std::uint32_t>(revision)),
      materials("material", static_cast<std::uint32_t>(revision)),
      skins("skin", static_cast<std::uint32_t>(revision)) {
    // A use and not an addition, so that it cannot be released.
    materials.take_back(materials.add({}));
}

bool SceneData::start_reading(std::uint64_t ticket) {
    nodes.update();
    if (ticket == revision) return true;
    for (std::uint32_t index = 0; index < nodes.capacity(); ++index) nodes.mark_restyled(index);
    meshes.mark_all_changed();
    textures.mark_all_changed();
    materials.mark_all_changed();
    return false;
}

std::uint64_t SceneData::finish_reading() {
    nodes.clear_changes();
    meshes.clear_changes();
    textures.clear_changes();
    materials.clear_changes();
    return ++revision;
}

void SceneData::prefetch(std::uint32_t node) const {
    for (const void* part : nodes.parts_of(node)) hwy::Prefetch(part);
    hwy::Prefetch(&appearances[node]);
}

void SceneData::reserve_nodes(std::size_t more) {
    if (nodes.count() + more <= appearances.capacity()) return;
    appearances.reserve(std::max(nodes.count() + more, 2 * appearances.capacity()));
    nodes.reserve(appearances.capacity());
}

Scene::Scene() : data_(std::make_unique<SceneData>()) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

Environment& Scene::environment() {
    return data_->environment;
}

const Environment& Scene::environment() const {
    return data_->environment;
}

Overlays& Scene::overlays() {
    return data_->overlays;
}

const Overlays& Scene::overlays() const {
    return data_->overlays;
}

}  // namespace vergence
