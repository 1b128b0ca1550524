#include <vergence/gltf/gltf.hpp>

#include <algorithm>

#include <vergence/core/files.hpp>
#include <vergence/core/parallel.hpp>

#include "core/fail.hpp"
#include "core/paths.hpp"
#include "gltf/animations.hpp"
#include "gltf/limits.hpp"

namespace vergence {
namespace gltf {
namespace {

/// Preparing one index of a mesh takes about as long as decoding this many pixels.
constexpr std::size_t pixels_per_index = 32;

struct Job {
    std::size_t cost;
    std::function<void()> run;
};

/// Starts the longest first, so that no thread is left alone with one at the end.
void run_jobs(std::vector<Job>& jobs, const std::function<void(float)>& progress) {
    std::ranges::sort(jobs, std::greater(), &Job::cost);
    std::size_t total = 0, done = 0;
    for (const Job& job : jobs) total += job.cost;
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    parallel_for(jobs.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t turn = begin; turn < end; ++turn) {
            const Job& job = jobs[next++];
            job.run();
            const std::scoped_lock lock(mutex);
            done += job.cost;
            if (done < total) progress(static_cast<float>(done) / static_cast<float>(total));
        }
    });
}

Prefab read_prefab(Document& document, const GltfOptions& options) {
    const auto progress = [&](float share) {
        if (options.progress) options.progress(share);
    };
    Prefab prefab;
    Textures textures(document, prefab);
    Materials materials(document, prefab, textures);
    Meshes meshes(document, prefab, materials);
    const std::vector<AddedNode> nodes = add_nodes(document, options.scene, meshes, prefab);
    add_animations(document, nodes, prefab);
    progress(0);

    // All geometry is read before any slow work starts, so that a bad file is refused quickly.
    const std::vector<PendingMesh>& pending = meshes.pending_meshes();
    std::vector<Mesh> geometry(pending.size());
    parallel_for(pending.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            geometry[i] = read_primitive(document, pending[i].primitive, pending[i].uv_sets);
        }
    });

    std::vector<Job> jobs;
    prefab.meshes.resize(pending.size());
    for (std::size_t i = 0; i < pending.size(); ++i) {
        const auto prepare = [&, i] {
            const auto use =
                pending[i].keeps_order ? PreparedMesh::Use::changing : options.mesh_use;
            prefab.meshes[i] = pending[i].primitive.blame(
                [&] { return std::make_shared<const PreparedMesh>(std::move(geometry[i]), use); });
        };
        jobs.push_back(
            {geometry[i].indices.size() * pixels_per_index + geometry[i].positions.size(),
             prepare});
    }
    for (const PendingImage& image : textures.pending_images()) {
        jobs.push_back({image.pixel_count, [&image] { image.decode(); }});
    }
    run_jobs(jobs, progress);
    check_joints(document, nodes, prefab);
    progress(1);
    return prefab;
}

/// A model within the limits can still be too much for the machine.
template <class Load>
Prefab within_memory(const std::string& name, Load&& load) {
    try {
        Prefab prefab = load();
        prefab.name = to_utf8(to_path(name).stem());
        return prefab;
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::over_limit, "'{}' needs more memory than there is", name);
    }
}

}  // namespace
}  // namespace gltf

Prefab load_gltf(const std::string& path, const GltfOptions& options) {
    return gltf::within_memory(path, [&] {
        const std::string bytes = read_file(path, gltf::max_file_bytes);
        const std::string folder = to_utf8(to_path(path).parent_path() / ".");
        gltf::Document document(bytes, path, {folder, options.allowed_folder}, options.log);
        return gltf::read_prefab(document, options);
    });
}

Prefab decode_gltf(std::string_view bytes, const std::string& name, const GltfOptions& options) {
    return gltf::within_memory(name, [&] {
        gltf::Document document(bytes, name, {options.allowed_folder, {}}, options.log);
        return gltf::read_prefab(document, options);
    });
}

}  // namespace vergence
