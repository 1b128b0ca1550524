#include "scene/hierarchy.hpp"

#include "core/fail.hpp"

namespace vergence {
namespace {

// It turns to where the head is, not to where it looks, so it holds still as the head turns.
Mat3 facing(const Affine<Model, World>& model_to_world, Billboard billboard,
            const Point<World>& head) {
    const Vec3 up = up_in<World>.xyz();
    const Vec3 away = (model_to_world.position - head).xyz();
    Vec3 right = normalize(cross(away, up));
    if (right == Vec3{}) right = right_in<World>.xyz();
    const bool tilts = billboard == Billboard::facing && away != Vec3{};
    const Vec3 forward = tilts ? normalize(away) : cross(up, right);
    const Mat3& old = model_to_world.linear;
    return Mat3::from_rows(right * length(old.row(0)), forward * length(old.row(1)),
                           cross(right, forward) * length(old.row(2)));
}

}  // namespace

void Hierarchy::reserve(std::size_t count) {
    locals_.reserve(count);
    headers_.reserve(count);
    details_.reserve(count);
}

std::uint32_t Hierarchy::add(std::uint32_t parent, const Placement<Model, Parent>& placement) {
    if (vacant_.empty()) {
        vacant_.push_back(capacity());
        locals_.emplace_back();
        headers_.push_back({first_generation_});
        details_.emplace_back();
        changes_.allow(capacity());
        reshaped_.allow(capacity());
    }
    const std::uint32_t index = vacant_.back();
    vacant_.pop_back();
    headers_[index].flags |= alive;
    locals_[index].pose = {placement.position, placement.rotation};
    details_[index].scale = placement.scale;
    attach(index, parent);
    mark_restyled(index);
    // If anything above it is stale, `update` will come down to it again.
    if (!has(index, stale)) inherit(index);
    return index;
}

void Hierarchy::remove(std::uint32_t index) {
    if (has(index, watched)) tell_watchers(index);
    detach(index);
    if (has(index, is_billboard)) billboards_.erase(index);
    headers_[index].generation = next_generation(headers_[index].generation);
    headers_[index].flags &= stale;  // It may still be on that list.
    mark_restyled(index);
    vacant_.push_back(index);
}

void Hierarchy::set_parent(std::uint32_t index, std::uint32_t parent) {
    const bool could_loop = parent == index || has(index, has_children);
    for (std::uint32_t above = parent; could_loop && above != no_index;
         above = details_[above].parent) {
        if (above == index) fail(ErrorCode::bad_argument, "a node cannot be placed under itself");
    }
    detach(index);
    attach(index, parent);
    mark_stale(index);
    mark_reshaped(index);
}

void Hierarchy::set_poses(std::span<const Node> nodes, const Pose<Model, Parent>* poses) {
    unsigned any_flags = 0;
    for (const Node node : nodes) any_flags |= headers_[index_of(node)].flags;
    Local* const locals = locals_.data();
    for (std::size_t i = 0; i < nodes.size();) {
        const std::uint32_t block = IndexSet::block_of(nodes[i].index);
        std::uint32_t bits = 0;
        for (; i < nodes.size() && IndexSet::block_of(nodes[i].index) == block; ++i) {
            bits |= IndexSet::bit_of(nodes[i].index);
            locals[nodes[i].index].pose = poses[i];
        }
        changes_.insert(block, bits);
    }
    if ((any_flags & has_followers) == 0) return;
    for (const Node node : nodes) {
        if (has(node.index, has_followers)) mark_stale(node.index);
    }
}

void Hierarchy::set_scale(std::uint32_t index, const Vec3& scale) {
    if (has(index, has_followers) || mirrors(scale) != mirrors(details_[index].scale))
        mark_stale(index);
    details_[index].scale = scale;
    mark_reshaped(index);
}

void Hierarchy::mark_stale(std::uint32_t index) {
    if (has(index, stale)) return;
    headers_[index].flags |= stale;
    stale_.push_back(index);
}

void Hierarchy::add_watcher(std::weak_ptr<IndexSet> moved) {
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
    watchers_.push_back(std::move(moved));
}

void Hierarchy::tell_watchers(std::uint32_t index) const {
    for (const auto& watcher : watchers_) {
        if (const auto moved = watcher.lock()) {
            moved->allow(capacity());
            moved->insert(index);
        }
    }
}

void Hierarchy::set_flag(std::uint32_t index, Flag flag, bool on) {
    headers_[index].flags = on ? headers_[index].flags | flag : headers_[index].flags & ~flag;
}

std::uint32_t& Hierarchy::first_child_link(std::uint32_t parent) {
    return parent == no_index ? first_root_ : details_[parent].first_child;
}

void Hierarchy::attach(std::uint32_t index, std::uint32_t parent) {
    std::uint32_t& first = first_child_link(parent);
    Details& details = details_[index];
    details.parent = parent;
    details.next = no_index;
    if (first == no_index) {
        first = index;
    } else {
        details.previous = details_[first].previous;
        details_[details.previous].next = index;
    }
    details_[first].previous = index;
    set_flag(index, has_parent, parent != no_index);
    set_has_children(parent, true);
    locals_[index].parent_world = parent == no_index ? no_index : world_of(parent);
}

void Hierarchy::detach(std::uint32_t index) {
    const Details details = details_[index];
    std::uint32_t& first = first_child_link(parent(index));
    details_[details.next == no_index ? first : details.next].previous = details.previous;
    (first == index ? first : details_[details.previous].next) = details.next;
    set_has_children(parent(index), first != no_index);
}

void Hierarchy::set_has_children(std::uint32_t index, bool now) {
    if (index == no_index || has(index, has_children) == now) return;
    set_flag(index, has_children, now);
    if (!now) {
        vacant_worlds_.push_back(details_[index].world);
        return;
    }
    if (vacant_worlds_.empty()) {
        vacant_worlds_.push_back(static_cast<std::uint32_t>(worlds_.size()));
        worlds_.emplace_back();
    }
    details_[index].world = vacant_worlds_.back();
    vacant_worlds_.pop_back();
    mark_stale(index);
}

void Hierarchy::set_inherited(std::uint32_t index, Flag flag, bool on) {
    if (has(index, flag) == on) return;
    set_flag(index, flag, on);
    mark_stale(index);
}

void Hierarchy::set_billboard(std::uint32_t index, Billboard billboard) {
    if (billboard != Billboard::none) {
        billboards_[index] = billboard;
    } else if (billboards_.erase(index) == 0) {
        return;
    }
    set_flag(index, is_billboard, billboard != Billboard::none);
    mark_stale(index);
    mark_reshaped(index);
}

void Hierarchy::turn_billboards_to(const Point<World>& head) {
    if (std::exchange(head_, head) == head) return;
    for (const auto& [index, billboard] : billboards_) mark_stale(index);
}

Affine<Model, World> Hierarchy::compose(std::uint32_t index) const {
    const auto model_to_parent = to_affine(placement(index));
    auto model_to_world =
        has(index, has_parent)
            ? model_to_parent * relabel<Parent, World>(worlds_[locals_[index].parent_world])
            : relabel<Model, World>(model_to_parent);
    if (has(index, is_billboard)) [[unlikely]] {
        model_to_world.linear = facing(model_to_world, billboards_.at(index), head_);
    }
    return model_to_world;
}

inline void Hierarchy::inherit(std::uint32_t index) {
    constexpr unsigned inherited = hidden | outlined | mirrored;
    unsigned now = has(index, has_parent) ? headers_[parent(index)].flags & inherited : 0;
    if (has(index, disabled)) now |= hidden;
    if (has(index, highlighted)) now |= outlined;
    if (mirrors(details_[index].scale)) now ^= mirrored;
    if (has(index, is_billboard)) now &= ~mirrored;
    if (now != (headers_[index].flags & inherited)) mark_restyled(index);
    headers_[index].flags = (headers_[index].flags & ~(inherited | stale)) | now;
}

inline void Hierarchy::recompute(std::uint32_t index) {
    inherit(index);
    changes_.insert(index);
    if (has(index, watched)) tell_watchers(index);
    if (!has(index, has_children)) return;
    worlds_[world_of(index)] = compose(index);
    reshaped_.insert(index);
}

void Hierarchy::update() {
    // Staleness first spreads downwards. A stale node whose parent is fresh then heads a region
    // that one walk recomputes, so the cost is linear however deep the tree and whatever the order.
    for (const std::uint32_t top : stale_) {
        if (!has(top, has_children)) continue;
        walk(top, [&](std::uint32_t index) {
            const bool was_fresh = !has(index, stale);
            headers_[index].flags |= stale;
            return was_fresh || index == top;
        });
    }
    for (const std::uint32_t top : stale_) {
        if (!has(top, stale) || (has(top, has_parent) && has(parent(top), stale))) continue;
        if (!has(top, alive)) {
            headers_[top].flags &= ~stale;
            continue;
        }
        walk(top, [&](std::uint32_t index) {
            recompute(index);
            return true;
        });
    }
    stale_.clear();
}

void Hierarchy::clear_changes() {
    reshaped_.for_each([&](std::uint32_t index) { headers_[index].flags &= ~restyled; });
    reshaped_.clear();
    changes_.clear();
}

}  // namespace vergence
