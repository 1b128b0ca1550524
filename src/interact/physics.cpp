#include <vergence/interact/physics.hpp>

#include <algorithm>
#include <list>
#include <unordered_map>

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include "core/fail.hpp"
#include "interact/solid.hpp"
#include "interact/subtree.hpp"

namespace vergence {
namespace {

// One step for each frame on every headset, so that nothing is shown late or interpolated.
constexpr double longest_step_seconds = 1.0 / 70;
constexpr double longest_update_seconds = 0.1;
constexpr float least_impact_speed = 0.3F;

// Bullet brakes a fast body in the step before it hits, which takes a random part of its bounce.
// Without that it is still swept, and stopped just inside what it hits with all of its speed.
struct BouncingWorld final : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void createPredictiveContacts(btScalar /*step*/) override {}
};

std::pair<std::uint32_t, std::uint32_t> pair_of(const Impact& impact) {
    return std::minmax(impact.node.index, impact.other.index);
}

}  // namespace

struct Physics::State {
    explicit State(Scene& given) : scene(given) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    // Otherwise the world searches all the pairs for each solid that it lets go of.
    ~State() {
        struct Remover final : btOverlapCallback {
            bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
        } remover;
        broadphase.getOverlappingPairCache()->processAllOverlappingPairs(&remover, &dispatcher);
    }

    template <class Shape>
    void add(Node node, const Shape& shape) {
        erase_at(node.index);
        by_node_index[node.index] = solids.emplace(solids.end(), scene, world, node, shape);
    }

    void erase_at(std::uint32_t node_index) {
        const auto found = by_node_index.find(node_index);
        if (found == by_node_index.end()) return;
        found->second->leave();
        solids.erase(found->second);
        by_node_index.erase(found);
    }

    Solid* find_body(Node node) const {
        const auto found = by_node_index.find(node.index);
        if (found == by_node_index.end() || !scene.contains(node)) return nullptr;
        Solid& solid = *found->second;
        return solid.node() == node && solid.is_body() ? &solid : nullptr;
    }

    Solid& body(Node node) const {
        if (Solid* solid = find_body(node)) return *solid;
        fail(ErrorCode::bad_argument, "the node '{}' has no body; give it one with Physics::add",
             scene.name(node));
    }

    void note_impacts() {
        for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
            const btPersistentManifold& contacts = *dispatcher.getManifoldByIndexInternal(index);
            if (!contacts.getBody0()->isActive() && !contacts.getBody1()->isActive()) continue;
            const Solid &a = Solid::of(*contacts.getBody0()), &b = Solid::of(*contacts.getBody1());
            for (int i = 0; i < contacts.getNumContacts(); ++i) {
                const btManifoldPoint& contact = contacts.getContactPoint(i);
                const float speed =
                    contact.m_normalWorldOnB.dot(b.incoming_velocity() - a.incoming_velocity());
                if (speed < least_impact_speed || contact.getAppliedImpulse() <= 0) continue;
                impacts.push_back({(a.is_body() ? a : b).node(), (a.is_body() ? b : a).node(),
                                   from_bullet<World>(contact.getPositionWorldOnB()), speed});
            }
        }
    }

    // Keeps the fastest contact of each pair.
    void drop_repeated_impacts() {
        std::ranges::sort(impacts, [](const Impact& a, const Impact& b) {
            return std::pair(pair_of(a), b.speed) < std::pair(pair_of(b), a.speed);
        });
        impacts.erase(std::ranges::unique(impacts, {}, pair_of).begin(), impacts.end());
    }

    Scene& scene;
    std::list<Solid> solids;
    std::unordered_map<std::uint32_t, std::list<Solid>::iterator> by_node_index;
    std::vector<Solid*> advancing;
    std::vector<Impact> impacts;

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    BouncingWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Physics::Physics(Scene& scene, const Direction<World>& gravity)
    : state_(std::make_unique<State>(scene)) {
    if (!is_finite(gravity.xyz())) fail(ErrorCode::bad_argument, "gravity must be finite");
    state_->world.setGravity({gravity.x, gravity.y, gravity.z});
    state_->world.setForceUpdateAllAabbs(false);
    // Deeper overlaps than this are undone without adding speed. The default is 4 cm.
    state_->world.getSolverInfo().m_splitImpulsePenetrationThreshold = -0.002F;
    // With one new contact in each step, a box that is put down flat would rock.
    state_->configuration.setConvexConvexMultipointIterations(4, 3);
}

Physics::~Physics() = default;

void Physics::add_scenery(Node root) {
    const Scene& scene = state_->scene;
    std::vector<Node> nodes = nodes_with_triangles(scene, root);
    std::erase_if(nodes, [&](Node node) {
        while (node && !has_body(node)) node = scene.parent(node);
        return static_cast<bool>(node);
    });
    const auto trees = trees_of(scene, nodes);
    for (std::size_t i = 0; i < nodes.size(); ++i) state_->add(nodes[i], trees[i]);
}

void Physics::add(Node node, const RigidBody& body) {
    if (!(body.mass > 0 && body.friction >= 0 && body.bounce >= 0 && body.bounce <= 1 &&
          scalar::is_finite(body.mass + body.friction))) {
        fail(ErrorCode::bad_argument,
             "the body of '{}' needs a mass above 0, a friction of 0 or more and a bounce from 0 "
             "to 1, not {}, {} and {}",
             state_->scene.name(node), body.mass, body.friction, body.bounce);
    }
    state_->add(node, body);
    for (const Node child : state_->scene.children(node)) remove(child);
}

void Physics::remove(Node root) {
    for (const Node node : nodes_within(state_->scene, root)) state_->erase_at(node.index);
}

bool Physics::has_body(Node node) const {
    return state_->find_body(node) != nullptr;
}

void Physics::update(Duration elapsed) {
    State& state = *state_;
    const double time = std::min(elapsed.seconds(), longest_update_seconds);
    state.impacts.clear();
    if (!(time > 0)) return;
    state.advancing.clear();
    for (auto next = state.solids.begin(); next != state.solids.end();) {
        Solid& solid = *next++;
        if (solid.read_node(static_cast<float>(elapsed.seconds())))
            state.advancing.push_back(&solid);
        if (!state.scene.contains(solid.node())) state.erase_at(solid.node().index);
    }
    const auto steps = static_cast<int>(std::ceil(time / longest_step_seconds));
    for (int step = 1; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        for (Solid* solid : state.advancing) solid->advance(share);
        state.world.stepSimulation(static_cast<float>(time / steps), 0);
        state.note_impacts();
    }
    state.drop_repeated_impacts();
    for (Solid& solid : state.solids) solid.write_node();
}

std::span<const Impact> Physics::impacts() const {
    return state_->impacts;
}

Motion Physics::motion(Node node) const {
    return state_->body(node).motion();
}

void Physics::set_motion(Node node, const Motion& motion) {
    if (!is_finite(motion.velocity.xyz()) || !is_finite(motion.angular_velocity.xyz())) {
        fail(ErrorCode::bad_argument, "a body's velocities must be finite");
    }
    state_->body(node).set_motion(motion);
}

void Physics::set_held(Node node, bool held) {
    state_->body(node).set_held(held);
}

}  // namespace vergence
