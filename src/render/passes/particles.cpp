// The scene's particles: one instanced draw for each group, sorted once from the head.
#include <algorithm>

#include "render/passes/passes.hpp"
#include "shaders/passes.hpp"

namespace vergence::render {
namespace {

static_assert(sizeof(Particle) == 2 * sizeof(Vec4), "particles.vert reads them as they are");

class ParticlePass final : public PassRecorder {
    struct Draw {
        BufferRange particles;
        std::uint32_t count;
        PipelineId pipeline;
        const GpuTexture* sprite;
    };

    bool prepare(FrameContext& frame) override {
        draws_.clear();
        AssetCache& assets = frame.cache.assets();
        for (const ParticleGroup& group : frame.scene.overlays.particles) {
            const GpuTexture* sprite =
                group.texture ? &assets.texture(assets.request(frame.scene, group.texture, true))
                              : nullptr;
            const PipelineId pipeline = frame.pipelines.request(
                {.vertex = {shaders::particles_vert_code},
                 .fragment = {shaders::particles_frag_code},
                 .features = sprite != nullptr ? feature::base_color_map : 0U,
                 .blend = group.additive ? Blend::additive : Blend::alpha});
            if (group.particles.empty() || (sprite != nullptr && !sprite->is_ready)) continue;
            draws_.push_back({group.additive ? frame.slot.copy(group.particles)
                                             : far_to_near(frame, group.particles),
                              static_cast<std::uint32_t>(group.particles.size()), pipeline,
                              sprite});
        }
        return !draws_.empty();
    }

    BufferRange far_to_near(FrameContext& frame, const std::vector<Particle>& particles) {
        // The bits of a positive float sort as the float does.
        order_.clear();
        for (const Particle& particle : particles) {
            const auto offset = particle.position - frame.viewpoint.head_to_world.position;
            order_.push_back(std::uint64_t{~std::bit_cast<std::uint32_t>(dot(offset, offset))}
                                 << 32 |
                             order_.size());
        }
        std::ranges::sort(order_);
        const Scratch<Particle> sorted = frame.slot.scratch<Particle>(particles.size());
        for (std::size_t i = 0; i < order_.size(); ++i)
            sorted.data[i] = particles[order_[i] & 0xFFFF'FFFF];
        return sorted.range;
    }

    void record(FrameContext& frame) override {
        for (const auto& [particles, count, pipeline, sprite] : draws_) {
            frame.bindings.set(binding::items, particles);
            frame.bindings.set(
                binding::first_map, sprite != nullptr ? sprite->view() : frame.fixtures.white(),
                sprite != nullptr ? sprite->sampler() : frame.fixtures.plain_sampler());
            frame.draw(pipeline, quad_vertices, count);
        }
    }

    std::vector<Draw> draws_;
    std::vector<std::uint64_t> order_;
};

}  // namespace

std::unique_ptr<PassRecorder> make_particle_pass() {
    return std::make_unique<ParticlePass>();
}

}  // namespace vergence::render
