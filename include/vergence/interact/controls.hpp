// Buttons, sliders and levers. Each moves a node of yours, from where it is when the control is
// made, and can be worked from afar too. Lengths and directions are in the space of the node's
// parent. Update them after their grabber. It and their node must outlive them.
#pragma once

#include <vergence/interact/grabber.hpp>

namespace vergence {

struct PushButtonSettings {
    Direction<Parent> travel{0, 0, -0.015F};  ///< From rest to fully in.
};

/// Pushed from its front by an index finger or the tip of a controller, or picked with `select`.
class PushButton {
public:
    /// Throws `bad_argument`, as the other two do, for settings that cannot work.
    PushButton(Grabber& grabber, Node cap, const PushButtonSettings& settings = {});

    /// Whether it went down in this frame.
    bool update(const Frame& frame);
    bool is_down() const { return is_down_; }
    /// From 0 at rest to 1 fully in.
    float depth() const { return depth_; }

private:
    enum class Finger : std::uint8_t { away, in_front, pushing };

    float depth_of(const Frame& frame, Hand hand);

    Grabber* grabber_;
    Node cap_;
    Direction<Parent> travel_;
    Placement<Model, Parent> rest_;
    Box<Model> box_;
    PerHand<Finger> fingers_{};
    float depth_ = 0;
    bool is_down_ = false;
};

/// What a slider and a lever share: a handle that moves along a track, and a value from 0 to 1.
class GuidedHandle {
public:
    virtual ~GuidedHandle() = default;

    /// Whether the user changed the value in this frame.
    bool update();
    float value() const { return value_; }
    /// Takes the nearest value that there is.
    void set_value(float value);

protected:
    GuidedHandle(Grabber& grabber, Node handle, std::uint32_t stops);
    const Placement<Model, Parent>& at_zero() const { return at_zero_; }

private:
    virtual Pose<Model, Parent> pose_at(float value) const = 0;
    /// How much the value must change to bring a point of the handle nearest to `to`.
    virtual float change_between(const Point<Parent>& from, const Point<Parent>& to) const = 0;

    Grabber* grabber_;
    Node handle_;
    std::uint32_t stops_;
    Placement<Model, Parent> at_zero_;
    float value_ = 0;
};

struct SliderSettings {
    Direction<Parent> travel{0.3F, 0, 0};  ///< From 0 to 1.
    std::uint32_t stops = 0;               ///< 2 or more to click from one to the next.
};

class Slider final : public GuidedHandle {
public:
    Slider(Grabber& grabber, Node knob, const SliderSettings& settings = {});

private:
    Pose<Model, Parent> pose_at(float value) const override;
    float change_between(const Point<Parent>& from, const Point<Parent>& to) const override;

    Direction<Parent> travel_;
};

struct LeverSettings {
    Direction<Parent> axis{1, 0, 0};  ///< Through the node's origin.
    Angle swing = 90_deg;  ///< From 0 to 1, anticlockwise seen from the axis's tip. Any size.
    std::uint32_t stops = 0;
};

/// Also a door, a wheel or a crank.
class Lever final : public GuidedHandle {
public:
    Lever(Grabber& grabber, Node arm, const LeverSettings& settings = {});

private:
    Pose<Model, Parent> pose_at(float value) const override;
    float change_between(const Point<Parent>& from, const Point<Parent>& to) const override;

    Direction<Parent> axis_;
    Angle swing_;
};

}  // namespace vergence
