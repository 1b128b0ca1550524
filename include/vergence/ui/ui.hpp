// Dear ImGui panels and text labels, as nodes of a scene.
#pragma once

#include <imgui.h>

#include <vergence/app/app.hpp>
#include <vergence/ui/font.hpp>

namespace vergence {

inline constexpr std::uint32_t max_panel_pixels = 4096;  ///< Along either side.

/// A panel stands upright about its middle, and is read looking along +Y.
struct PanelDescription {
    std::string title{};     ///< Without one there is no title bar.
    Vec2 size{0.6F, 0.45F};  ///< In metres.
    /// The font is 24 pixels high, so this is easily read from up to 2 m.
    float pixels_per_metre = 1000;
    Point<Parent> position{};
    Quat rotation{};
    Node parent{};
};

/// A small panel on the back of the wrist, that is read as a watch is.
PanelDescription wrist_panel(const Rig& rig, Hand hand);

enum class TextAlign : std::uint8_t { left, center, right };

/// A label is read looking along +Y. Its position is half way up its lines.
struct LabelDescription {
    float size = 0.1F;  ///< Of the font, in metres. Capitals are about three quarters of that.
    Color color{};
    TextAlign align = TextAlign::center;
    Billboard billboard = Billboard::none;
    Point<Parent> position{};
    Quat rotation{};
    Node parent{};
    std::optional<Font> font{};  ///< In place of that of the options.
};

struct UiOptions {
    Font font{};
    /// Panels have the Latin, Greek and Cyrillic letters and common symbols, and also these, in
    /// UTF-8. Labels have all that the font has.
    std::string characters{};
    ButtonAction click = actions::select;
    float reach = 10;  ///< Of a ray, in the user's real metres.
    /// Whether something solid is in the way of a ray. Without it, rays go through walls.
    std::function<bool(const Point<World>& from, const Point<World>& to)> is_blocked{};
    bool layers = true;  ///< Whether the compositor, if it can, shows the nearest panels.
};

/// Move, disable or remove a panel or a label through the scene, like any node. The application and
/// the rig must outlive this, and it removes its nodes when it goes.
class Ui {
public:
    Ui(App& app, Rig& rig, UiOptions options = {});
    ~Ui();

    /// `contents` calls ImGui's widgets, with no `Begin` or `End`. It runs in each `update` while
    /// the panel is enabled. Throws `bad_argument` for a size that makes no pixels or too many.
    Node add_panel(const PanelDescription& description, std::function<void()> contents);
    /// A panel of recent frame times and missed frames.
    Node add_frame_times(const PanelDescription& description);
    /// `text` is UTF-8, and may have line breaks. Throws `invalid_file` for a broken glyph.
    Node add_label(std::string_view text, const LabelDescription& description = {});
    /// Does nothing if the text is the same.
    void set_text(Node label, std::string_view text);
    /// For `ImGui::Image`. Call it in a panel's contents, each time. The image must not change.
    ImTextureID texture(std::shared_ptr<const Image> image);

    /// Call it once for each frame, after the rig and the panels have moved.
    void update(const Frame& frame);
    /// The panel that the hand points at or touches, or null. While there is one, the hand's
    /// trigger is meant for it.
    Node pointed_panel(Hand hand) const;

    /// The same object for as long as nothing on the panel changes. Null before its first update.
    std::shared_ptr<const Image> picture(Node panel) const;
    /// Where a place on a panel is, such as `ImGui::GetItemRectMin()`, for a test to point at.
    Point<World> to_world(Node panel, const Vec2& pixel) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
