#include <vergence/interact/colliders.hpp>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "interact/nearest.hpp"
#include "interact/triangle_tree.hpp"
#include "scene/scene_data.hpp"

namespace vergence {
namespace {

struct Collider {
    Node node{};
    Surface surface{};
    std::shared_ptr<TriangleTree> triangles{};  ///< Null in a vacant slot.
    Affine<Model, World> model_to_world{};
    Affine<World, Model> world_to_model{};
    btDbvtNode* leaf = nullptr;
};

btDbvtVolume to_volume(const Box<World>& box) {
    return btDbvtVolume::FromMM(to_bullet(box.min), to_bullet(box.max));
}

Box<World> box_of(const Capsule& capsule) {
    const Vec3 margin = Vec3{1, 1, 1} * capsule.radius;
    return {Point<World>(min(capsule.a.xyz(), capsule.b.xyz()) - margin),
            Point<World>(max(capsule.a.xyz(), capsule.b.xyz()) + margin)};
}

Triangle<World> placed(const Triangle<Model>& triangle, const Affine<Model, World>& to_world) {
    return {triangle.a * to_world, triangle.b * to_world, triangle.c * to_world};
}

}  // namespace

struct Colliders::State {
    explicit State(const Scene& given) : scene(given) { scene.data().nodes.add_watcher(moved); }

    void put(Collider& collider, const Affine<Model, World>& model_to_world) {
        collider.model_to_world = model_to_world;
        collider.world_to_model = inverse(model_to_world);
        btDbvtVolume volume = to_volume(transformed(collider.triangles->box(), model_to_world));
        if (collider.leaf == nullptr) {
            collider.leaf = tree.insert(volume, &collider);
        } else {
            tree.update(collider.leaf, volume);
        }
    }

    void follow(Collider& collider) {
        if (!collider.triangles) return;
        if (!scene.contains(collider.node)) {
            tree.remove(std::exchange(collider.leaf, nullptr));
            collider.triangles.reset();
            return;
        }
        const Affine<Model, World> now = scene.model_to_world(collider.node);
        if (now != collider.model_to_world) put(collider, now);
    }

    bool is_solid(Node node) const {
        if (!scene.contains(node)) return false;
        for (; node; node = scene.parent(node)) {
            if (!scene.is_enabled(node) || std::ranges::find(ignored, node) != ignored.end()) {
                return false;
            }
        }
        return true;
    }

    template <class Visit>
    void visit_within(const Box<World>& box, Visit visit) {
        struct Visitor final : btDbvt::ICollide {
            explicit Visitor(Visit& given) : each(given) {}
            using btDbvt::ICollide::Process;
            void Process(const btDbvtNode* leaf) override {
                each(*static_cast<const Collider*>(leaf->data));
            }
            Visit& each;
        } visitor(visit);
        tree.collideTVNoStackAlloc(tree.m_root, to_volume(box), stack, visitor);
    }

    const Scene& scene;
    std::deque<Collider> colliders;
    std::unordered_map<std::uint32_t, Collider*> by_node_index;
    std::shared_ptr<IndexSet> moved = std::make_shared<IndexSet>();
    std::vector<Node> ignored;
    btDbvt tree;
    btNodeStack stack;
};

Colliders::Colliders(const Scene& scene) : state_(std::make_unique<State>(scene)) {}
Colliders::Colliders(Colliders&&) noexcept = default;
Colliders& Colliders::operator=(Colliders&&) noexcept = default;
Colliders::~Colliders() = default;

void Colliders::add(Node root, const Surface& surface) {
    State& state = *state_;
    const Scene& scene = state.scene;
    const std::vector<Node> nodes = nodes_with_triangles(scene, root);
    std::erase(state.ignored, root);
    const auto trees = trees_of(scene, nodes);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node node = nodes[i];
        Collider*& collider = state.by_node_index[node.index];
        if (collider == nullptr) collider = &state.colliders.emplace_back();
        collider->node = node;
        collider->surface = surface;
        collider->triangles = trees[i];
        state.put(*collider, scene.model_to_world(node));
        scene.data().nodes.watch(node.index);
    }
    // Leaves that were added in order, as along a corridor, make a tree as deep as a list.
    if (nodes.size() > state.colliders.size() / 2) state.tree.optimizeTopDown(8);
}

void Colliders::ignore(Node root) {
    std::erase_if(state_->ignored,
                  [&](Node node) { return node == root || !state_->scene.contains(node); });
    state_->ignored.push_back(root);
}

void Colliders::update() {
    State& state = *state_;
    state.scene.data().nodes.update();
    state.moved->for_each([&](std::uint32_t node) {
        const auto entry = state.by_node_index.find(node);
        if (entry != state.by_node_index.end()) state.follow(*entry->second);
    });
    state.moved->clear();
}

std::optional<RayHit> Colliders::cast(const Point<World>& from, const Point<World>& to) const {
    std::optional<RayHit> hit;
    const Ray<World> ray{from, to - from};
    float nearest = 1;
    if (from == to) return hit;
    state_->visit_within(box_of({from, to, 1e-3F}), [&](const Collider& collider) {
        const auto& to_model = collider.world_to_model;
        if (to_model.linear == Mat3{}) return;  // Scaled to nothing.
        collider.triangles->visit_along(from * to_model, to * to_model, [&](const auto& in_model) {
            const Triangle<World> triangle = placed(in_model, collider.model_to_world);
            const std::optional<float> t = intersect(ray, triangle);
            if (!t || *t > nearest || !state_->is_solid(collider.node)) return;
            nearest = *t;
            const Direction<World> normal(normal_of(triangle).xyz());
            const bool opposes = dot(normal, ray.direction) < 0;
            hit = {{collider.node, collider.surface, point_at(ray, *t), opposes ? normal : -normal},
                   *t * length(ray.direction),
                   opposes == (determinant(to_model.linear) > 0)};
        });
    });
    return hit;
}

std::optional<Contact> Colliders::deepest_contact(const Capsule& capsule, bool climbable) const {
    std::optional<Contact> contact;
    float least = capsule.radius;
    const Box<World> box = box_of(capsule);
    state_->visit_within(box, [&](const Collider& collider) {
        const auto& to_model = collider.world_to_model;
        if (to_model.linear == Mat3{} || (climbable && !collider.surface.climbable)) return;
        collider.triangles->visit_within(transformed(box, to_model), [&](const auto& in_model) {
            const Triangle<World> triangle = placed(in_model, collider.model_to_world);
            const auto [on_axis, point] = nearest_points(capsule.a, capsule.b, triangle);
            const float gap = distance(on_axis, point);
            if (!(gap < least) || !state_->is_solid(collider.node)) return;
            least = gap;
            Direction<World> normal = normalize(on_axis - point);
            if (gap == 0) {
                normal = Direction<World>(normal_of(triangle).xyz());
                if (dot(normal, lerp(capsule.a, capsule.b, 0.5F) - point) < 0) normal = -normal;
            }
            contact = {{collider.node, collider.surface, point, normal}, capsule.radius - gap};
        });
    });
    return contact;
}

Box<World> Colliders::bounds() const {
    const btDbvtNode* root = state_->tree.m_root;
    if (root == nullptr) return {};
    return {from_bullet<World>(root->volume.Mins()), from_bullet<World>(root->volume.Maxs())};
}

}  // namespace vergence
