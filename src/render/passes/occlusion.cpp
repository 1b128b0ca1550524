// Occlusion culling in two phases, on the GPU.
//
// What was seen in the last frame is drawn first. Every object is then tested against that depth,
// from each view's late pose, and those that show but were left out are drawn too. A guess from the
// last frame so decides only the order: the picture is always complete.
#include "shaders/occlusion.hpp"

#include "render/depth_pyramid.hpp"
#include "render/draw_meshes.hpp"
#include "render/growing_buffer.hpp"
#include "render/passes/passes.hpp"

namespace vergence::render {
namespace {

// The tests cost about as much as a triangle for this many pixels, so smaller scenes go without.
constexpr std::uint64_t pixels_per_triangle = 8;
// Where less than this share is hidden, testing stops, and is tried again after a while.
constexpr double worthwhile_share = 0.4;
constexpr int frames_between_trials = 180;
constexpr std::uint32_t chunk_size = 64;
constexpr std::size_t most_chunks = 65'535;  // In one dispatch, on any GPU.

struct Chunk {
    Vec3 center;
    std::uint32_t first;
    Vec3 half_size;
    std::uint32_t count;
    std::uint32_t batch;
    std::uint32_t batch_first;
    std::uint32_t repeats;
    std::uint32_t triangles;
};

struct Phase {
    DepthPyramid::Layout pyramid;
    std::uint32_t first_command = 0;
    std::uint32_t first_object = 0;
    float depth_step = 0;
    VkBool32 is_second = VK_FALSE;
};

std::vector<VkDescriptorType> occlusion_bindings() {
    std::vector types(8, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    types[0] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return types;
}

class OcclusionPass final : public PassRecorder {
    // What a frame tested, and what the GPU found. It is read when the slot comes round again.
    struct Tally {
        gpu::Buffer hidden_triangles;
        std::uint64_t tested_triangles = 0;
    };

    struct Kernels {
        explicit Kernels(const gpu::Device& device)
            : pyramid(device), choose(device, {shaders::occlusion_code}, occlusion_bindings()) {}

        DepthPyramid pyramid;
        ComputeKernel choose;
    };

    bool prepare(FrameContext& frame) override {
        // On a live headset they are built with the scene's first frame, not when first needed.
        const bool is_wanted = frame.settings.occlusion && frame.settings.culling;
        if (is_wanted && frame.settings.streaming && !kernels_) kernels_.emplace(frame.device);
        tally_ = &tallies_[frames_++ % frames_in_flight];
        read_tally();
        if (!is_wanted || --frames_of_rest_ > 0) return false;
        frames_of_rest_ = 0;

        const std::uint64_t triangles = list_chunks(frame);
        const auto [width, height] = frame.targets.shape.view_size;
        if (triangles * pixels_per_triangle <
                std::uint64_t{width} * height * frame.targets.shape.view_count ||
            chunks_.size() > most_chunks) {
            return false;
        }
        if (!kernels_) kernels_.emplace(frame.device);
        tally_->tested_triangles = triangles;
        frame.stats.hidden_triangles = std::min(hidden_triangles_, triangles);
        prepare_buffers(frame);
        choose(frame, {});
        return true;
    }

    void read_tally() {
        const std::uint64_t tested = std::exchange(tally_->tested_triangles, 0);
        std::uint32_t hidden = 0;
        if (tested > 0) std::memcpy(&hidden, tally_->hidden_triangles.mapped(), sizeof(hidden));
        hidden_triangles_ = hidden;
        if (hidden < worthwhile_share * static_cast<double>(tested))
            frames_of_rest_ = frames_between_trials;
    }

    // Returns the triangles in all views.
    std::uint64_t list_chunks(FrameContext& frame) {
        const PipelineSetup& setup = frame.pipelines.setup();
        const BatchList& list = *frame.visible.list;
        std::uint64_t total = 0;
        chunks_.clear();
        for (std::uint32_t index = 0; index < list.opaque_batches; ++index) {
            const Batch& batch = list.batches[index];
            const GroupKey& key = frame.cache.groups()[batch.group].key;
            const GpuMesh& mesh = frame.cache.assets().mesh(key.mesh);
            const Box<Model>& box = mesh.source().box();
            const float slack = key.look.displacement;
            const Vec3 half_size = key.deformations != 0
                                       ? Vec3{-1, -1, -1}
                                       : box.size().xyz() / 2 + Vec3{slack, slack, slack};
            const std::uint32_t triangles = mesh.triangles(batch.level) * views_drawn(batch, setup);
            total += std::uint64_t{triangles} * batch.count;
            for (std::uint32_t done = 0; done < batch.count; done += chunk_size) {
                chunks_.push_back({box.center().xyz(), batch.first + done, half_size,
                                   std::min(batch.count - done, chunk_size), index, batch.first,
                                   batch.view == Batch::every_view ? setup.repeats() : 1,
                                   triangles});
            }
        }
        return total;
    }

    void prepare_buffers(FrameContext& frame) {
        const BatchList& list = *frame.visible.list;
        // A multiple of 64, so that the second phase's half is aligned for any GPU.
        half_of_objects_ = static_cast<std::uint32_t>(list.objects.size() / 64 + 1) * 64;
        const VkDeviceSize objects_size = sizeof(std::uint32_t) * half_of_objects_;
        const VkDeviceSize commands_size = sizeof(DrawCommand) * list.opaque_batches;
        make_room(chosen_, 2 * objects_size, frame.device, frame.slot);
        make_room(commands_, sizeof(std::uint32_t) + 2 * commands_size, frame.device, frame.slot);
        if (make_room(verdicts_, sizeof(std::uint32_t) * frame.scene.nodes.capacity(), frame.device,
                      frame.slot)) {
            vkCmdFillBuffer(frame.slot.uploads(), verdicts_.vk(), 0, VK_WHOLE_SIZE, 0);
        }
        kernels_->pyramid.make_room(frame);
        if (tally_->hidden_triangles.size() == 0) {
            tally_->hidden_triangles = {frame.device, sizeof(std::uint32_t),
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::MemoryUse::download};
        }
        sent_chunks_ = frame.slot.copy(chunks_);

        const Scratch<DrawCommand> empty = frame.slot.scratch<DrawCommand>(list.opaque_batches);
        for (std::size_t i = 0; i < list.opaque_batches; ++i) {
            DrawCommand command = command_for(frame, list.batches[i], MeshPass::color);
            command.instanceCount = 0;
            empty.data[i] = command;
        }
        const std::array<VkBufferCopy, 2> halves{
            {{empty.range.offset, sizeof(std::uint32_t), commands_size},
             {empty.range.offset, sizeof(std::uint32_t) + commands_size, commands_size}}};
        vkCmdFillBuffer(frame.slot.uploads(), commands_.vk(), 0, sizeof(std::uint32_t), 0);
        vkCmdCopyBuffer(frame.slot.uploads(), empty.range.buffer, commands_.vk(), 2, halves.data());
        frame.opaque = {
            &list, {chosen_.vk(), 0, objects_size}, {commands_.vk(), halves[0].dstOffset}};
        frame.revealed = {&list,
                          {chosen_.vk(), objects_size, objects_size},
                          {commands_.vk(), halves[1].dstOffset}};
    }

    void choose(FrameContext& frame, const Phase& phase) const {
        kernels_->choose.bind(frame.commands, {{frame.block_range},
                                               {frame.cache.instances()},
                                               {frame.visible.objects},
                                               {sent_chunks_},
                                               {kernels_->pyramid.cells()},
                                               {whole(verdicts_)},
                                               {whole(chosen_)},
                                               {whole(commands_)}});
        kernels_->choose.dispatch(frame.commands, phase,
                                  static_cast<std::uint32_t>(chunks_.size()));
        gpu::barrier(frame.commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                     VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    }

    void record(FrameContext& frame) override {
        kernels_->pyramid.build(frame);
        const VkFormat format = frame.pipelines.setup().depth_format;
        const bool is_float =
            format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT;
        choose(frame, {kernels_->pyramid.layout(),
                       static_cast<std::uint32_t>(frame.visible.list->opaque_batches),
                       half_of_objects_, is_float ? 0 : 0x1p-15F, VK_TRUE});
        const VkBufferCopy count{0, 0, sizeof(std::uint32_t)};
        vkCmdCopyBuffer(frame.commands, commands_.vk(), tally_->hidden_triangles.vk(), 1, &count);
    }

    std::optional<Kernels> kernels_;
    std::vector<Chunk> chunks_;
    BufferRange sent_chunks_{};
    gpu::Buffer verdicts_;
    gpu::Buffer chosen_;
    gpu::Buffer commands_;
    std::uint32_t half_of_objects_ = 0;
    std::array<Tally, frames_in_flight> tallies_;
    Tally* tally_ = nullptr;
    std::uint64_t hidden_triangles_ = 0;
    std::uint64_t frames_ = 0;
    int frames_of_rest_ = 0;
};

// Draws what the test has found that the first phase left out.
class RevealedPass final : public PassRecorder {
    bool prepare(FrameContext& frame) override { return frame.revealed.list != nullptr; }

    void record(FrameContext& frame) override {
        const std::uint64_t counted_already = frame.stats.triangles;
        draw_batches(frame, frame.revealed, 0, frame.revealed.list->opaque_batches,
                     MeshPass::color);
        frame.stats.triangles = counted_already;
    }
};

}  // namespace

std::unique_ptr<PassRecorder> make_occlusion_pass() {
    return std::make_unique<OcclusionPass>();
}

std::unique_ptr<PassRecorder> make_revealed_pass() {
    return std::make_unique<RevealedPass>();
}

}  // namespace vergence::render
