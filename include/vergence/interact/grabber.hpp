// Picking things up, passing them from hand to hand, and throwing them.
#pragma once

#include <span>

#include <vergence/interact/colliders.hpp>
#include <vergence/interact/physics.hpp>
#include <vergence/rig/rig.hpp>
#include <vergence/xr/runtime.hpp>

namespace vergence {

/// What happens when a hand grabs what the other one holds.
enum class SecondHand : std::uint8_t {
    joins,      ///< Both steer it, and whichever stays keeps it.
    stretches,  ///< The same, and it grows with the distance between them.
    takes,
};

struct Grabbable {
    SecondHand second_hand = SecondHand::joins;
    bool from_afar = true;
    /// A handle is not carried: other code reads `Grabber::handhold` and moves it, as a lever does.
    bool is_handle = false;
    ButtonAction action = actions::grab;
};

/// Lengths are in the user's real metres.
struct GrabSettings {
    float near_reach = 0.08F;  ///< From the grip to the thing's box.
    float far_reach = 5;       ///< Along the aim.
    /// Outlines what each hand would take. Without it, nothing is searched until a hand grabs.
    std::optional<Color> highlight = Color{1, 0.6F, 0.1F};
    float haptics = 1;  ///< How strong the ticks are, from 0 to 1.
    /// If given, these two must outlive the grabber.
    Physics* physics = nullptr;        ///< Its bodies are held while carried, and then thrown.
    const Colliders* walls = nullptr;  ///< Nothing behind them is grabbed from afar.
};

enum class GrabEventType : std::uint8_t { grabbed, released };

struct GrabEvent {
    GrabEventType type{};
    Hand hand{};
    Node node{};
    Motion motion{};  ///< The throw. Zero unless the user let go of it with the last hand.
};

struct Handhold {
    Hand hand{};
    Point<Model> point{};      ///< Where the handle was taken, in its own space.
    Point<World> pulled_to{};  ///< Where the hand now wants that point.
};

/// While a node is carried it is under the rig, so it gets the hand's late pose and the walker
/// passes through it. It then goes back under its parent. Losing the controller or the focus is not
/// letting go. The rig and runtime must outlive the grabber.
class Grabber {
public:
    /// Throws `bad_argument` for a negative reach, or haptics out of range.
    Grabber(Rig& rig, Runtime& runtime, const GrabSettings& settings = {});
    Grabber(const Grabber&) = delete;
    Grabber& operator=(const Grabber&) = delete;
    /// Lets go of everything.
    ~Grabber();

    /// Its shape is the box round the meshes at and under it, as they are now; with none it throws
    /// `bad_argument`. It cannot be grabbed while it is disabled, and is forgotten once removed.
    void add(Node node, const Grabbable& grabbable = {});
    void remove(Node node);

    /// Call it in each frame, after moving the rig and before `Physics::update`.
    void update(const Frame& frame);
    /// Drops it, with no throw.
    void release(Hand hand);

    /// These two may be null.
    Node held(Hand hand) const;
    Node highlighted(Hand hand) const;
    /// While a hand holds the handle, and is tracked.
    std::optional<Handhold> handhold(Node handle) const;
    /// What happened in the last `update`, and in the calls before it.
    std::span<const GrabEvent> events() const;

    Rig& rig() const;
    /// A short vibration. `strength` is from 0 to 1.
    void tick(Hand hand, float strength) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
