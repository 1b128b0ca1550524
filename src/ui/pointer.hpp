// One hand's ray and fingertip, and the beam that shows the ray.
#pragma once

#include "ui/panel.hpp"

namespace vergence::ui {

using Panels = std::vector<std::unique_ptr<Panel>>;

class Pointer {
public:
    Pointer(const Rig& rig, Hand hand, const UiOptions& options);
    Pointer(const Pointer&) = delete;
    Pointer& operator=(const Pointer&) = delete;
    ~Pointer();

    /// The panels must have been located.
    void update(const Frame& frame, const Panels& panels);
    const Pointing& pointing() const { return pointing_; }

private:
    struct Reading {
        std::optional<Ray<World>> ray{};  ///< Its direction is one real metre long.
        std::optional<Point<World>> tip{};
        float tip_radius = 0;
        ActionState<float> click{};

        Vec3 tip_on(const Panel& panel) const;
        /// The pixel in the panel's plane, and then the real metres to there.
        std::optional<Vec3> ray_on(const Panel& panel) const;
    };

    Reading read(const Frame& frame) const;
    bool can_use(const Panel& panel) const;
    Pointing keep_pressing(const Reading& reading, const Panel& panel);
    Pointing touch(const Reading& reading, const Panels& panels);
    Pointing aim(const Reading& reading, const Panels& panels);
    void show_beam();

    const Rig& rig_;
    Hand hand_;
    const UiOptions& options_;
    Node beam_;
    Node dot_;

    Pointing pointing_;
    float ray_length_ = 0;
    bool is_poking_ = false;  ///< The press is by going through the panel, not by the trigger.
    bool is_dragging_ = false;
};

}  // namespace vergence::ui
