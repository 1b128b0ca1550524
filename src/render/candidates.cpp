#include "render/candidates.hpp"

#include <algorithm>

namespace vergence::render {
namespace {

// Levels times audiences: as many as selection.glsl can keep apart in the least shared memory.
constexpr std::size_t most_buckets = 30;
// Half a pixel of a headset, as an angle.
constexpr float usual_tolerance = 0.0006F;

// Levels sort objects by how large they look. Walls and other plain shapes hide the most but are
// far away before their first level starts, so their full mesh is repeated in the spare buckets.
void repeat_full_mesh(Candidates::Job& job, std::size_t view_count) {
    constexpr std::array starts{0.25F, 0.6F, 1.0F, 1.5F, 2.5F, 4.0F, 8.0F};
    const std::size_t room = std::min(most_buckets / (1 + view_count), job.levels.size());
    if (job.level_count >= room) return;
    const std::size_t count = std::min(room - job.level_count, starts.size());
    std::shift_right(job.levels.begin() + 1, job.levels.end(), static_cast<std::ptrdiff_t>(count));
    for (std::size_t i = 0; i < count; ++i)
        job.levels[1 + i] = {job.levels[0].range,
                             -starts[(2 * i + 1) * starts.size() / (2 * count)]};
    job.level_count += count;
}

}  // namespace

void Candidates::clear() {
    jobs_.clear();
    draws_.clear();
    tiers_.clear();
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

void Candidates::add(std::uint32_t group, Job job, std::span<const Run> runs) {
    tiers_group_ = group;
    for (std::uint32_t level = 0; level < job.level_count; ++level) {
        const float error = job.levels[level].error;
        tiers_.push_back({error < 0 ? -error : error / usual_tolerance, jobs_.size(),
                          static_cast<std::uint32_t>(runs.size()), level});
    }
    for (const Run& run : runs) {
        job.objects = run;
        job.first_chosen = std::exchange(object_count_, object_count_ + run.count);
        jobs_.push_back(job);
    }
}

// Commands go by audience and then by tier, so that what looks largest is drawn first.
void Candidates::finish(const ViewSpread& spread) {
    if (tiers_.empty()) return;
    const std::span<Job> jobs = std::span(jobs_).subspan(tiers_.front().first_job);
    std::ranges::sort(tiers_);
    std::uint32_t count = 0;
    for (const Tier& tier : tiers_) {
        for (Job& job : std::span(jobs_).subspan(tier.first_job, tier.job_count))
            job.levels[tier.level].command = count++;
    }
    for (Job& job : jobs) {
        job.first_command = command_count_;
        job.command_stride = count;
    }
    for (std::uint32_t i = 0; i < jobs.front().audience_count; ++i) {
        const std::uint32_t audience = jobs.front().first_audience + i;
        const auto view =
            static_cast<std::uint8_t>(audience == 0 ? Batch::every_view : audience - 1);
        for (std::uint32_t done = 0; done < count; done += most_commands) {
            append(
                draws_,
                {tiers_group_, command_count_ + done, std::min(count - done, most_commands), view},
                groups_, spread);
        }
        command_count_ += count;
    }
    tiers_.clear();
}

void Candidates::add_group(std::uint32_t group, std::span<const Run> runs, const ViewSpread& spread,
                           std::uint32_t view_count) {
    Job job = job_for(group, 0, groups_[group].culling.levels.size());
    repeat_full_mesh(job, view_count);
    if (spread.can_skip_views() && job.level_count * (1 + spread.views) <= most_buckets)
        job.audience_count += spread.views;
    if (!tiers_.empty() && (!share_state(groups_[tiers_group_], groups_[group]) ||
                            job.audience_count != jobs_.back().audience_count))
        finish(spread);
    add(group, job, runs);
}

void Candidates::add_batch(const Batch& batch, const ViewSpread& spread) {
    Job job = job_for(batch.group, batch.level, 1);
    if (spread.views_drawn(batch.view) < spread.views) job.first_audience = batch.view + 1U;
    for (std::uint32_t done = 0; done < batch.count; done += page_size) {
        const Run run{batch.first + done, std::min(batch.count - done, page_size)};
        add(batch.group, job, {&run, 1});
    }
    finish(spread);
}

}  // namespace vergence::render
