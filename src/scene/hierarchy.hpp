// The nodes of a scene as parallel arrays, with lists of what has changed. Only nodes with children
// keep their world transform, so moving a leaf is one write.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include <vergence/scene/scene.hpp>

#include "scene/asset_pool.hpp"
#include "scene/index_set.hpp"

namespace vergence {

class Hierarchy {
public:
    enum Flag : std::uint16_t {
        alive = 1 << 0,
        has_parent = 1 << 1,
        has_children = 1 << 2,
        is_billboard = 1 << 3,
        disabled = 1 << 4,
        hidden = 1 << 5,  ///< It or an ancestor is disabled.
        highlighted = 1 << 6,
        outlined = 1 << 7,   ///< It or an ancestor is highlighted.
        mirrored = 1 << 8,   ///< In the world.
        stale = 1 << 9,      ///< What it inherits needs recomputing.
        restyled = 1 << 10,  ///< It has changed in more than its transform.
        watched = 1 << 11,
    };

    /// What the GPU needs of a node that has moved, as place.comp reads it.
    struct alignas(32) Local {
        Pose<Model, Parent> pose;
        std::uint32_t parent_world = no_index;  ///< Its place in `worlds`.
    };

    explicit Hierarchy(std::uint32_t first_generation) : first_generation_(first_generation) {}

    bool contains(Node node) const {
        return node.index < headers_.size() && headers_[node.index].generation == node.generation;
    }
    std::uint32_t index_of(Node node) const {
        if (!contains(node)) [[unlikely]] {
            fail_stale("node", !node);
        }
        return node.index;
    }
    std::uint32_t index_or_none(Node node) const { return node ? index_of(node) : no_index; }
    Node node(std::uint32_t index) const {
        return index == no_index ? Node{} : Node{index, headers_[index].generation};
    }
    /// One more than the highest index ever used.
    std::uint32_t capacity() const { return static_cast<std::uint32_t>(headers_.size()); }
    std::size_t count() const { return headers_.size() - vacant_.size(); }
    bool has(std::uint32_t index, unsigned flags) const {
        return (headers_[index].flags & flags) != 0;
    }

    void reserve(std::size_t count);
    std::uint32_t add(std::uint32_t parent, const Placement<Model, Parent>& placement);
    /// Where a node is kept, for prefetching.
    std::array<const void*, 3> parts_of(std::uint32_t index) const {
        return {&headers_[index], &locals_[index], &details_[index]};
    }
    /// Its children must have been removed.
    void remove(std::uint32_t index);
    void set_parent(std::uint32_t index, std::uint32_t parent);
    std::uint32_t parent(std::uint32_t index) const { return details_[index].parent; }
    std::uint32_t first_child(std::uint32_t index) const {
        return index == no_index ? first_root_ : details_[index].first_child;
    }
    std::uint32_t next_sibling(std::uint32_t index) const { return details_[index].next; }

    /// Visits `root` and what is under it, or every node for `no_index`, parents first and without
    /// recursion. `visit` returns whether to go on to a node's children.
    template <class Visit>
    void walk(std::uint32_t root, Visit visit) const {
        std::uint32_t index = root == no_index ? first_root_ : root;
        while (index != no_index) {
            if (visit(index) && has(index, has_children)) {
                index = details_[index].first_child;
                continue;
            }
            while (index != root && details_[index].next == no_index) index = parent(index);
            index = index == root ? no_index : details_[index].next;
        }
    }

    Placement<Model, Parent> placement(std::uint32_t index) const {
        return {locals_[index].pose.position, locals_[index].pose.rotation, details_[index].scale};
    }
    std::span<const Local> locals() const { return locals_; }
    const Vec3& scale(std::uint32_t index) const { return details_[index].scale; }
    Pose<Model, Parent>& edit_pose(std::uint32_t index) {
        Local& local = locals_[index];
        has(index, has_followers) ? mark_stale(index) : changes_.insert(index);
        return local.pose;
    }
    /// Sets none unless every handle is good.
    void set_poses(std::span<const Node> nodes, const Pose<Model, Parent>* poses);
    void set_scale(std::uint32_t index, const Vec3& scale);
    void set_placement(std::uint32_t index, const Placement<Model, Parent>& placement) {
        if (placement.scale != details_[index].scale) set_scale(index, placement.scale);
        edit_pose(index) = {placement.position, placement.rotation};
    }
    /// For `disabled` and `highlighted`, which the nodes below inherit.
    void set_inherited(std::uint32_t index, Flag flag, bool on);
    void set_billboard(std::uint32_t index, Billboard billboard);
    void turn_billboards_to(const Point<World>& head);
    void mark_restyled(std::uint32_t index) {
        headers_[index].flags |= restyled;
        mark_reshaped(index);
    }

    /// For as long as `moved` lives, it is given the watched nodes that `update` finds may have
    /// moved, and those that are removed. Its owner empties it.
    void add_watcher(std::weak_ptr<IndexSet> moved);
    void watch(std::uint32_t index) { headers_[index].flags |= watched; }

    /// Recomputes the world transforms that are stale, each once.
    void update();
    /// Call `update` first.
    Affine<Model, World> model_to_world(std::uint32_t index) const {
        return has(index, has_children) ? worlds_[details_[index].world] : compose(index);
    }

    /// The world transforms of the nodes that have children.
    std::span<const Affine<Model, World>> worlds() const { return worlds_; }
    std::uint32_t world_of(std::uint32_t parent) const { return details_[parent].world; }

    /// The nodes that `update` moved, or that were restyled or removed, since `clear_changes`.
    const IndexSet& changes() const { return changes_; }
    /// Those of them that have children, or that have changed in more than their `Local` and their
    /// parent's transform.
    const IndexSet& reshaped() const { return reshaped_; }
    void clear_changes();

private:
    static constexpr unsigned has_followers = has_children | watched;

    struct Header {
        std::uint32_t generation = 0;
        unsigned flags = 0;
    };

    // What a move does not touch.
    struct alignas(32) Details {
        Vec3 scale{1, 1, 1};
        std::uint32_t parent = no_index;
        std::uint32_t world = no_index;  // Its place in `worlds_`, while it has children.
        std::uint32_t first_child = no_index;
        std::uint32_t next = no_index;
        std::uint32_t previous = no_index;  // For a first child, the last one.
    };

    static bool mirrors(const Vec3& scale) {
        return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
    }
    void mark_stale(std::uint32_t index);
    void mark_reshaped(std::uint32_t index) {
        changes_.insert(index);
        reshaped_.insert(index);
    }
    void tell_watchers(std::uint32_t index) const;
    void set_flag(std::uint32_t index, Flag flag, bool on);
    std::uint32_t& first_child_link(std::uint32_t parent);
    void attach(std::uint32_t index, std::uint32_t parent);
    void detach(std::uint32_t index);
    void set_has_children(std::uint32_t index, bool now);
    Affine<Model, World> compose(std::uint32_t index) const;
    inline void inherit(std::uint32_t index);
    inline void recompute(std::uint32_t index);

    // Not on huge pages: the first touch of one can stall a frame for tens of milliseconds.
    std::vector<Local> locals_;
    std::vector<Header> headers_;
    std::vector<Details> details_;
    std::vector<Affine<Model, World>> worlds_;

    std::vector<std::uint32_t> vacant_;
    std::vector<std::uint32_t> vacant_worlds_;
    std::vector<std::uint32_t> stale_;
    IndexSet changes_;
    IndexSet reshaped_;
    std::vector<std::weak_ptr<IndexSet>> watchers_;
    std::map<std::uint32_t, Billboard> billboards_;
    Point<World> head_;
    std::uint32_t first_root_ = no_index;
    std::uint32_t first_generation_;
};

}  // namespace vergence
