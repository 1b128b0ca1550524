// Reading glTF 2.0 files, as .gltf or .glb.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <vergence/core/log.hpp>
#include <vergence/scene/prefab.hpp>

namespace vergence {

struct GltfOptions {
    /// Which of the file's scenes to take, in place of its default one.
    std::optional<std::uint32_t> scene{};
    /// A model may name files under its own folder, and under this one too.
    std::string allowed_folder{};
    /// `changing` skips ordering and detail levels, which take most of a large mesh's time.
    PreparedMesh::Use mesh_use = PreparedMesh::Use::lasting;
    /// Told the share that is done, rising to 1. Calls come from any thread, but one at a time. An
    /// exception from it stops the loading.
    std::function<void(float)> progress{};
    Log log{};
};

/// A glTF point (x, y, z) becomes (x, -z, y). Nothing is moved or scaled.
///
/// Throws `unreadable_file`, `invalid_file`, `unsupported` or `over_limit`, with a message that
/// names the file and the element. May be called from any thread.
Prefab load_gltf(const std::string& path, const GltfOptions& options = {});

/// The same for a file in memory, which `name` stands for in messages. Other files that it names
/// are looked for in `allowed_folder`.
Prefab decode_gltf(std::string_view bytes, const std::string& name,
                   const GltfOptions& options = {});

/// `load_gltf` on a thread of its own, so that frames go on meanwhile.
class GltfLoading {
public:
    explicit GltfLoading(std::string path, GltfOptions options = {});
    GltfLoading(GltfLoading&&) noexcept;
    GltfLoading& operator=(GltfLoading&&) noexcept;
    /// Abandons the loading, and waits only for the images and meshes that are under way.
    ~GltfLoading();

    /// From 0 to 1.
    float progress() const;
    /// Never waits. Gives the prefab, or throws what `load_gltf` threw, once; else nothing.
    std::optional<Prefab> poll();
    /// In place of `poll`: call it in each frame, with the same scene. Once the file is loaded, it
    /// adds a frame's worth of nodes at a time, and gives the instance with the last of them.
    std::optional<PrefabInstance> add_to(Scene& scene, Node parent = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
