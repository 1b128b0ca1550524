#include "render/candidates.hpp"

namespace vergence::render {
namespace {

// Levels times audiences: as many as selection.glsl can keep apart in the least shared memory.
constexpr std::size_t most_buckets = 30;

}  // namespace

void Candidates::clear() {
    jobs_.clear();
    draws_.clear();
    object_count_ = 0;
    command_count_ = 0;
}

Candidates::Job Candidates::job_for(std::uint32_t group, std::size_t first_level,
                                    std::size_t level_count) const {
    const DrawGroup& drawn = groups_[group];
    const GpuMesh& mesh = assets_.mesh(drawn.key.mesh);
    const Box<Model>& box = mesh.source->box();
    const Vec3 slack = Vec3{1, 1, 1} * drawn.key.look.displacement;
    Job job{drawn.bounds, box.center().xyz(),
            mesh.pack->is_indexed() ? mesh.first_vertex : no_index,
            drawn.key.deformations != 0 ? Vec3{-1, -1, -1} : box.size().xyz() / 2 + slack,
            static_cast<std::uint32_t>(level_count)};
    if (drawn.description.topology != Topology::triangles) job.spill = 1.5F;
    for (std::size_t i = 0; i < level_count; ++i) {
        job.levels[i] = {mesh.levels[first_level + i], drawn.culling.levels[first_level + i].error};
    }
    return job;
}

// Commands go by audience, then level, then run, so that the nearest objects are drawn first.
void Candidates::add(std::uint32_t group, Job job, std::span<const Run> runs,
                     const ViewSpread& spread) {
    job.command_stride = static_cast<std::uint32_t>(runs.size());
    job.first_command = command_count_;
    for (const Run& run : runs) {
        job.objects = run;
        job.first_chosen = std::exchange(object_count_, object_count_ + run.count);
        jobs_.push_back(job);
        ++job.first_command;
    }
    for (std::uint32_t i = 0; i < job.audience_count; ++i) {
        const std::uint32_t audience = job.first_audience + i;
        const std::uint32_t count = job.level_count * job.command_stride;
        const auto view =
            static_cast<std::uint8_t>(audience == 0 ? Batch::every_view : audience - 1);
        append(draws_, {group, command_count_, count, view}, groups_, spread);
        command_count_ += count;
    }
}

void Candidates::add_group(std::uint32_t group, std::span<const Run> runs,
                           const ViewSpread& spread) {
    Job job = job_for(group, 0, groups_[group].culling.levels.size());
    if (spread.can_skip_views() && job.level_count * (1 + spread.views) <= most_buckets)
        job.audience_count += spread.views;
    add(group, job, runs, spread);
}

void Candidates::add_batch(const Batch& batch, const ViewSpread& spread) {
    Job job = job_for(batch.group, batch.level, 1);
    if (spread.views_drawn(batch.view) < spread.views) job.first_audience = batch.view + 1U;
    for (std::uint32_t done = 0; done < batch.count; done += page_size) {
        const Run run{batch.first + done, std::min(batch.count - done, page_size)};
        add(batch.group, job, {&run, 1}, spread);
    }
}

}  // namespace vergence::render
