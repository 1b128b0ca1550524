#include <vergence/gltf/gltf.hpp>

#include <atomic>
#include <future>

namespace vergence {

struct GltfLoading::State {
    struct Abandoned : std::exception {};

    std::atomic<float> progress = 0;
    std::atomic<bool> is_abandoned = false;
    std::optional<Prefab> loaded;
    std::optional<PrefabAddition> addition;
    /// Last, so that it waits for the thread while the rest is still there.
    std::future<Prefab> result;

    ~State() { is_abandoned = true; }
};

GltfLoading::GltfLoading(std::string path, GltfOptions options)
    : state_(std::make_unique<State>()) {
    options.progress = [&state = *state_, report = std::move(options.progress)](float share) {
        if (state.is_abandoned) throw State::Abandoned();
        state.progress = share;
        if (report) report(share);
    };
    state_->result = std::async(std::launch::async, load_gltf, std::move(path), std::move(options));
}

GltfLoading::GltfLoading(GltfLoading&&) noexcept = default;
GltfLoading& GltfLoading::operator=(GltfLoading&&) noexcept = default;
GltfLoading::~GltfLoading() = default;

float GltfLoading::progress() const {
    return state_ ? state_->progress.load() : 0;
}

std::optional<Prefab> GltfLoading::poll() {
    if (!state_ || !state_->result.valid() ||
        state_->result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return std::nullopt;
    }
    return state_->result.get();
}

std::optional<PrefabInstance> GltfLoading::add_to(Scene& scene, Node parent) {
    if (auto prefab = poll())
        state_->addition.emplace(scene, state_->loaded.emplace(std::move(*prefab)), parent);
    return state_ && state_->addition ? state_->addition->advance() : std::nullopt;
}

}  // namespace vergence
