// Objects for the GPU to choose among, and the draws that it fills in with its choice.
#pragma once

#include "render/draw_list.hpp"

namespace vergence::render {

/// The most objects that one workgroup of selection.glsl takes.
inline constexpr std::uint32_t page_size = 2048;

class Candidates {
public:
    /// A stretch of some list of objects.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    /// As selection.glsl reads it.
    struct Job {
        struct Level {
            GpuMesh::Level range;
            /// Negative for a repeat of the full mesh, which starts that many radii away.
            float error = 1e20F;
            std::uint32_t command = 0;  ///< From the job's first.
        };

        Sphere<Model> bounds;
        Vec3 box_center;
        std::uint32_t first_vertex = 0;  ///< `no_index` for a mesh without indices.
        Vec3 box_half_size;              ///< Negative if the mesh may be anywhere.
        std::uint32_t level_count = 0;
        Run objects;
        std::uint32_t first_chosen = 0;
        std::uint32_t first_command = 0;
        std::uint32_t command_stride = 0;  ///< From one audience to the next.
        std::uint32_t first_audience = 0;  ///< 0 is every view, and v + 1 is view v alone.
        std::uint32_t audience_count = 1;
        float spill = 0;  ///< How many pixels beyond its vertices the mesh may be drawn.
        std::array<Level, max_detail_levels> levels;
    };

    Candidates(const AssetCache& assets, const DrawGroups& groups)
        : assets_(assets), groups_(groups) {}

    void clear();
    /// All of a group's objects, in runs of at most a page. The GPU chooses views and levels.
    /// Every pass must number the levels alike, so `view_count` is the headset's even for a shadow.
    void add_group(std::uint32_t group, std::span<const Run> runs, const ViewSpread& spread,
                   std::uint32_t view_count);
    /// A batch whose views and level the CPU has chosen.
    void add_batch(const Batch& batch, const ViewSpread& spread);
    /// After the last group.
    void finish(const ViewSpread& spread);

    const std::vector<Job>& jobs() const { return jobs_; }
    const std::vector<Draw>& draws() const { return draws_; }
    std::uint32_t object_count() const { return object_count_; }
    std::uint32_t command_count() const { return command_count_; }

private:
    // One level of a group, which has a command for each job and audience.
    struct Tier {
        float distance;  // Roughly where it starts, in radii.
        std::size_t first_job;
        std::uint32_t job_count;
        std::uint32_t level;

        friend auto operator<=>(const Tier&, const Tier&) = default;
    };

    Job job_for(std::uint32_t group, std::size_t first_level, std::size_t level_count) const;
    void add(std::uint32_t group, Job job, std::span<const Run> runs);

    const AssetCache& assets_;
    const DrawGroups& groups_;
    std::vector<Job> jobs_;
    std::vector<Draw> draws_;
    // Those that have no commands yet. They all share the state of one group.
    std::vector<Tier> tiers_;
    std::uint32_t tiers_group_ = 0;
    std::uint32_t object_count_ = 0;
    std::uint32_t command_count_ = 0;
};

}  // namespace vergence::render
