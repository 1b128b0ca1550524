// Works out joint transforms and morph weights once a frame, for all views and shadows.
#pragma once

#include "render/mesh_pack.hpp"
#include "scene/scene_data.hpp"

namespace vergence::render {

/// Which of `feature::skinned` and `feature::morphed` apply to a node that shows `mesh`.
std::uint32_t deformations_of(const SceneData& scene, std::uint32_t node, const PreparedMesh& mesh);

class Deformer {
public:
    struct Result {
        Affine<Model, World> model_to_world;  ///< For a skinned node, as its first joint has it.
        Sphere<World> bounds;
        std::uint32_t record = 0;
    };

    void start_frame(const SceneData& scene);
    Result deform(const SceneData& scene, std::uint32_t node, std::uint32_t deformations,
                  const GpuMesh& mesh, Sphere<Model> bounds);
    /// What mesh.vert reads.
    const std::vector<Vec4>& records() const { return records_; }

private:
    struct Palette {
        std::uint32_t first_record = no_index;
        std::size_t first_joint = 0;
    };

    const Palette& palette_of(const SceneData& scene, std::uint32_t skin);

    std::vector<Vec4> records_;
    std::vector<Affine<Model, World>> joints_;
    std::vector<Palette> palettes_;  // By skin, since the parts of one character share it.
};

}  // namespace vergence::render
