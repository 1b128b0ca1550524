// One ImGui context, from a mouse to a picture. It knows nothing of VR.
#pragma once

#include <functional>
#include <optional>

#include <vergence/core/view_targets.hpp>

#include "ui/panel_font.hpp"
#include "ui/rasterizer.hpp"

namespace vergence::ui {

struct Mouse {
    std::optional<Vec2> pixel{};  ///< Letting go with none clicks nothing.
    bool is_down = false;
};

class Canvas {
public:
    Canvas(PanelFont& font, PixelSize size, std::string title);

    /// Runs the contents, and draws them if they have changed. Returns whether they had.
    bool update(const Mouse& mouse, Duration delta, const std::function<void()>& contents);
    /// Keeps the image until it is no longer shown.
    ImTextureID hold(std::shared_ptr<const Image> image);

    const std::shared_ptr<const Image>& picture() const { return picture_; }
    /// Whether the mouse holds a widget, rather than the background.
    bool holds_widget() const { return holds_widget_; }

private:
    void make_context();
    void run(const std::function<void()>& contents);
    void summarize(const ImDrawData& drawing);

    PanelFont& font_;
    PixelSize size_;
    std::string title_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{nullptr, ImGui::DestroyContext};
    std::shared_ptr<const Image> picture_;
    bool holds_widget_ = false;

    // The last frame's images are kept too, so that a new one cannot pass for an old by its
    // address.
    std::vector<std::shared_ptr<const Image>> images_, drawn_images_;
    /// All the bytes that decide the picture.
    std::string summary_, drawn_summary_;
    std::vector<Triangle> drawn_triangles_;
};

}  // namespace vergence::ui
