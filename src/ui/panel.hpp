// A canvas as a node of a scene.
#pragma once

#include <vergence/ui/ui.hpp>

#include "ui/canvas.hpp"

namespace vergence::ui {

/// What one hand is doing to a panel.
struct Pointing {
    Node panel{};  ///< Null if nothing.
    Vec2 pixel{};
    bool by_tip = false;
    bool is_down = false;
    bool went_down = false;
};

class Panel {
public:
    Panel(const Rig& rig, PanelFont& font, const PanelDescription& description,
          std::function<void()> contents);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();

    Node node() const { return node_; }
    bool exists() const { return scene_.contains(node_); }
    Canvas& canvas() { return canvas_; }

    /// Finds out where it is now. The next four answer as of then.
    void locate();
    bool is_shown() const { return is_shown_; }
    bool is_carried_by(Hand hand) const { return is_carried_by_[hand]; }
    /// In pixels, and then the user's real metres in front of the panel.
    Vec3 place_of(const Point<World>& point) const;
    float pixels_per_real_metre() const { return pixels_per_real_metre_; }
    bool contains(const Vec3& place, float margin_metres = 0) const;
    Point<World> to_world(const Vec2& pixel) const;

    /// Returns the hand that has just taken hold of a widget.
    std::optional<Hand> update(const PerHand<Pointing>& hands, Duration delta);

    /// Nothing if a layer could not stand in for it.
    std::optional<Layer> as_layer() const;
    /// Whether it leaves a hole in the views' alpha for its layer.
    void set_hollow(bool is_hollow);

    /// Where each fingertip was in the last frame, as `place_of` gave it.
    PerHand<std::optional<Vec3>> last_tips{};

private:
    Mouse choose_mouse(const PerHand<Pointing>& hands);

    const Rig& rig_;
    Scene& scene_;
    Vec2 size_;
    Vec2 pixels_;
    std::function<void()> contents_;
    Canvas canvas_;
    Node node_;
    TextureId texture_;
    MaterialId material_;

    bool is_shown_ = false;
    bool is_on_user_ = false;
    PerHand<bool> is_carried_by_;
    Affine<World, Model> world_to_model_;
    float real_depth_per_unit_ = 1;
    float pixels_per_real_metre_ = 1;

    Hand user_ = Hand::right;  ///< The hand that last had the mouse.
    bool is_held_ = false;
    bool has_missed_update_ = false;
};

}  // namespace vergence::ui
