#include "ui/canvas.hpp"

#include <algorithm>

#include "core/fail.hpp"

namespace vergence::ui {
namespace {

/// ImGui's current context is a global, which a program with its own ImGui expects to get back.
class ContextScope {
public:
    ContextScope() = default;
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;
    ~ContextScope() { ImGui::SetCurrentContext(previous_); }

private:
    ImGuiContext* previous_ = ImGui::GetCurrentContext();
};

// Targets are large, since a hand shakes more than a mouse does.
void style_for_hands(ImGuiStyle& style) {
    style.WindowPadding = {18, 14};
    style.FramePadding = {14, 7};
    style.ItemSpacing = {12, 10};
    style.ItemInnerSpacing = {10, 8};
    style.TouchExtraPadding = {4, 4};
    style.IndentSpacing = style.ScrollbarSize = style.GrabMinSize = 28;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 7;
    style.WindowBorderSize = 0;
    style.WindowTitleAlign = {0.5F, 0.5F};
    style.Colors[ImGuiCol_WindowBg] = {0.10F, 0.11F, 0.14F, 1};
    style.Colors[ImGuiCol_PopupBg] = {0.14F, 0.15F, 0.19F, 1};
    style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgActive] = {0.15F, 0.2F, 0.3F, 1};
    style.Colors[ImGuiCol_Text] = {0.93F, 0.94F, 0.96F, 1};
}

}  // namespace

Canvas::Canvas(PanelFont& font, PixelSize size, std::string title)
    : font_(font), size_(size), title_(std::move(title)) {
    make_context();
}

void Canvas::make_context() {
    const ContextScope scope;
    context_.reset(ImGui::CreateContext(&font_.atlas));
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.DisplaySize = {static_cast<float>(size_.width), static_cast<float>(size_.height)};
    style_for_hands(ImGui::GetStyle());
}

ImTextureID Canvas::hold(std::shared_ptr<const Image> image) {
    if (!image || image->pixels.empty() ||
        image->pixels.size() != std::size_t{image->width} * image->height) {
        fail(ErrorCode::bad_argument, "an image on a panel needs width x height pixels");
    }
    return const_cast<Image*>(images_.emplace_back(std::move(image)).get());
}

void Canvas::run(const std::function<void()>& contents) {
    constexpr ImGuiWindowFlags fixed =
        ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse |
        ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus;
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin(title_.empty() ? "panel" : title_.c_str(), nullptr,
                 fixed | (title_.empty() ? ImGuiWindowFlags_NoTitleBar : 0));
    try {
        contents();
    } catch (...) {
        // What the contents began will never be ended, so this context is of no more use.
        font_.atlas.Locked = false;
        ImGui::SetCurrentContext(nullptr);
        make_context();
        throw;
    }
    holds_widget_ = ImGui::IsAnyItemActive();
    ImGui::End();
    ImGui::Render();
}

void Canvas::summarize(const ImDrawData& drawing) {
    summary_.clear();
    const auto add = [&](const auto& items) {
        summary_.append(reinterpret_cast<const char*>(&items.Size), sizeof items.Size);
        summary_.append(reinterpret_cast<const char*>(items.Data), items.size_in_bytes());
    };
    for (int index = 0; index < drawing.CmdListsCount; ++index) {
        const ImDrawList& list = *drawing.CmdLists[index];
        add(list.CmdBuffer), add(list.IdxBuffer), add(list.VtxBuffer);
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const auto is_it = [&](const auto& image) { return image.get() == command.TextureId; };
            if (command.ElemCount > 0 && command.TextureId != &font_.image &&
                std::ranges::none_of(images_, is_it)) {
                fail(ErrorCode::bad_argument,
                     "take a panel's textures from Ui::texture, each time");
            }
        }
    }
}

bool Canvas::update(const Mouse& mouse, Duration delta, const std::function<void()>& contents) {
    const ContextScope scope;
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = std::max(static_cast<float>(delta.seconds()), 1e-4F);
    const Vec2 pixel = mouse.pixel.value_or(Vec2{-FLT_MAX, -FLT_MAX});
    io.MousePos = {pixel.x, pixel.y};
    io.MouseDown[0] = mouse.is_down;
    images_.clear();
    run(contents);

    const ImDrawData& drawing = *ImGui::GetDrawData();
    summarize(drawing);
    if (picture_ && summary_ == drawn_summary_) return false;
    // The old picture may still be on its way to the GPU, so this draws on a copy.
    Image next = picture_ ? *picture_ : Image::filled(size_.width, size_.height, blank_pixel);
    std::vector<Triangle> triangles = list_triangles(drawing);
    redraw(next, drawn_triangles_, triangles);
    picture_ = std::make_shared<const Image>(std::move(next));
    drawn_triangles_ = std::move(triangles);
    std::swap(summary_, drawn_summary_);
    std::swap(images_, drawn_images_);
    return true;
}

}  // namespace vergence::ui
