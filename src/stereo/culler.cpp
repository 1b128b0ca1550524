#include <vergence/stereo/culler.hpp>

#include "stereo/batcher.hpp"
#include "stereo/detail.hpp"

namespace vergence {
namespace {

// One number that is not finite would spoil the bounds of a whole block.
Sphere<World> finite(const Sphere<World>& sphere) {
    const float sum = dot(sphere.center.xyz(), sphere.center.xyz()) + sphere.radius * sphere.radius;
    return sum < 1e36F ? sphere : Sphere<World>{};
}

Slots seen_by_any(const SlotsPerView& seen) {
    Slots any = 0;
    for (const Slots slots : seen) any |= slots;
    return any;
}

}  // namespace

struct Culler::State {
    void cull_block(std::uint32_t block, std::span<const ViewVolume> views, CullFor purpose) {
        const Sphere<World> bounds = store.bounds(block);
        if (bounds.radius < 0) return;
        BlockHeader& header = store.header(block);
        const GroupDescription& group = store.group(header.group).description;
        if (purpose == CullFor::shadow && !group.casts_shadow) return;
        const SphereBlock& spheres = store.body(block).spheres;
        const SlotsPerView seen = sweep(spheres, bounds, views, head);
        if ((seen_by_any(seen) & header.occupied) == 0) return;
        const float nearest = scalar::max(distance(bounds.center, head) - bounds.radius, 0.0F);
        detail.update(header, spheres, group, nearest);
        batcher.add(store, block, seen, nearest, head);
    }

    BlockStore store;
    DetailRule detail;
    Batcher batcher;
    Point<World> head;
};

Culler::Culler() : state_(std::make_unique<State>()) {}
Culler::Culler(Culler&&) noexcept = default;
Culler& Culler::operator=(Culler&&) noexcept = default;
Culler::~Culler() = default;

void Culler::set_group(std::uint32_t group, const GroupDescription& description) {
    state_->store.set_group(group, description);
}

std::vector<std::uint32_t> Culler::objects_in(std::uint32_t group) const {
    BlockStore& store = state_->store;
    std::vector<std::uint32_t> found;
    for (const std::uint32_t block : store.group(group).blocks) {
        for_each_slot(store.header(block).occupied, [&](std::uint32_t slot) {
            found.push_back(store.body(block).objects[slot]);
        });
    }
    return found;
}

void Culler::insert(std::uint32_t object, std::uint32_t group, const Sphere<World>& bounds) {
    state_->store.insert(object, group, finite(bounds));
}

void Culler::move(std::uint32_t object, const Sphere<World>& bounds) {
    state_->store.move(object, finite(bounds));
}

void Culler::erase(std::uint32_t object) {
    state_->store.erase(object);
}

void Culler::start_frame(const Point<World>& head, float tolerance) {
    state_->head = head;
    state_->store.tidy_up();
    state_->detail.start_frame(head, tolerance);
}

void Culler::cull(std::span<const ViewVolume> views, BatchList& list, CullFor purpose) {
    State& state = *state_;
    if (state.store.is_empty()) {
        list.batches.clear();
        list.objects.clear();
        list.opaque_batches = 0;
        return;
    }
    const Sphere<World> everywhere{state.head, infinity<>};
    std::uint32_t first_block = 0;
    for (const SphereBlock& bounds : state.store.all_bounds()) {
        for_each_slot(
            seen_by_any(sweep(bounds, everywhere, views, state.head)),
            [&](std::uint32_t slot) { state.cull_block(first_block + slot, views, purpose); });
        first_block += block_size;
    }
    state.batcher.finish(state.store, list);
}

}  // namespace vergence
