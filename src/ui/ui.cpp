#include <vergence/ui/ui.hpp>

#include <algorithm>

#include "core/fail.hpp"
#include "ui/frame_times.hpp"
#include "ui/labels.hpp"
#include "ui/pointer.hpp"

namespace vergence {
namespace {

// Each costs the compositor time, and every runtime has room for 15.
constexpr std::size_t max_panel_layers = 4;
constexpr std::size_t max_layers = 15;

constexpr Vibration click_tick{.duration = std::chrono::milliseconds(12), .amplitude = 0.4F};

}  // namespace

struct Ui::State {
    App& app;
    Rig& rig;
    UiOptions options;
    ui::Labels labels{rig.scene()};
    std::optional<ui::PanelFont> font{};
    ui::Panels panels{};
    PerHand<ui::Pointer> pointers{{rig, Hand::left, options}, {rig, Hand::right, options}};
    std::optional<ui::FrameTimes> frame_times{};
    ui::Panel* running = nullptr;
    std::vector<std::pair<float, ui::Panel*>> by_distance{};
    std::vector<std::shared_ptr<const Image>> layer_images{};

    ui::Panel& panel(Node node) const {
        const auto found = std::ranges::find(panels, node, &ui::Panel::node);
        if (found == panels.end() || !(*found)->exists()) {
            fail(ErrorCode::stale_handle,
                 "that node is not a panel of this Ui, or has been removed");
        }
        return **found;
    }

    void run_panels(const Frame& frame) {
        // Contents may add panels, which wait for the next update.
        // NOLINTNEXTLINE(modernize-loop-convert)
        for (std::size_t i = 0, count = panels.size(); i < count; ++i) {
            running = panels[i].get();
            const auto hand =
                running->update({pointers.left.pointing(), pointers.right.pointing()}, frame.delta);
            if (hand) app.runtime().vibrate(*hand, click_tick);
        }
    }

    void withdraw_layers() {
        std::erase_if(app.layers(), [&](const Layer& layer) {
            return layer.behind && std::ranges::count(layer_images, layer.image) > 0;
        });
        layer_images.clear();
    }

    void offer_layers(const Frame& frame) {
        withdraw_layers();
        const RuntimeInfo& info = app.runtime().info();
        if (!options.layers) return;
        by_distance.clear();
        // Over passthrough, the views' alpha is taken.
        if (info.capabilities.quad_layers && info.blend_mode == BlendMode::opaque &&
            !frame.views.empty()) {
            const float display_density = static_cast<float>(info.recommended_view_size.width) /
                                          frame.views[0].tangents.width();
            for (const auto& each : panels) {
                const std::optional<Layer> layer = each->as_layer();
                if (!layer || !(each->place_of(rig.head().position).z > 0)) continue;
                // A layer has no mipmaps, so one that is much finer than the display shimmers.
                const float away = distance(layer->pose.position, frame.head.position);
                if (away * each->pixels_per_real_metre() > 2 * display_density) continue;
                by_distance.emplace_back(away, each.get());
            }
        }
        std::ranges::sort(by_distance, {}, [](const auto& entry) { return entry.first; });
        const std::size_t room = max_layers - std::min(app.layers().size(), max_layers);
        by_distance.resize(std::min({by_distance.size(), max_panel_layers, room}));

        std::ranges::reverse(by_distance);
        for (const auto& [away, chosen] : by_distance) {
            layer_images.push_back(app.layers().emplace_back(*chosen->as_layer()).image);
        }
        for (const auto& each : panels) {
            each->set_hollow(std::ranges::count(layer_images, each->canvas().picture()) > 0);
        }
    }
};

PanelDescription wrist_panel(const Rig& rig, Hand hand) {
    // The aim runs along the forearm on every controller, which the grip does not.
    const float side = hand == Hand::right ? 1 : -1;
    return {.size = {0.16F, 0.11F},
            .pixels_per_metre = 2400,
            .position = {0.07F * side, -0.17F, 0},
            .rotation = to_quaternion(
                Mat3::from_rows(Vec3{0, -side, 0}, Vec3{-side, 0, 0}, Vec3{0, 0, -1})),
            .parent = rig.nodes().aims[hand]};
}

Ui::Ui(App& app, Rig& rig, UiOptions options) : state_(new State{app, rig, std::move(options)}) {}

Ui::~Ui() {
    state_->withdraw_layers();
}

Node Ui::add_panel(const PanelDescription& description, std::function<void()> contents) {
    State& state = *state_;
    if (!contents) fail(ErrorCode::bad_argument, "a panel needs a function for its contents");
    if (!state.font) state.font.emplace(state.options.font, state.options.characters);
    auto panel =
        std::make_unique<ui::Panel>(state.rig, *state.font, description, std::move(contents));
    return state.panels.emplace_back(std::move(panel))->node();
}

Node Ui::add_frame_times(const PanelDescription& description) {
    if (!state_->frame_times) state_->frame_times.emplace();
    return add_panel(description, [&times = *state_->frame_times] { times.show(); });
}

Node Ui::add_label(std::string_view text, const LabelDescription& description) {
    return state_->labels.add(text, description, description.font.value_or(state_->options.font));
}

void Ui::set_text(Node label, std::string_view text) {
    state_->labels.set_text(label, text);
}

ImTextureID Ui::texture(std::shared_ptr<const Image> image) {
    if (state_->running == nullptr) {
        fail(ErrorCode::out_of_order, "call Ui::texture only from a panel's contents");
    }
    return state_->running->canvas().hold(std::move(image));
}

void Ui::update(const Frame& frame) {
    State& state = *state_;
    if (state.running != nullptr) {
        fail(ErrorCode::out_of_order, "a panel's contents cannot call Ui::update");
    }
    state.labels.forget_removed();
    std::erase_if(state.panels, [](const auto& panel) { return !panel->exists(); });
    if (state.frame_times) state.frame_times->add(frame, state.app.render_stats());
    for (const auto& panel : state.panels) panel->locate();
    for (const Hand hand : both_hands) state.pointers[hand].update(frame, state.panels);
    try {
        state.run_panels(frame);
    } catch (...) {
        state.running = nullptr;
        throw;
    }
    state.running = nullptr;
    state.offer_layers(frame);
}

Node Ui::pointed_panel(Hand hand) const {
    return state_->pointers[hand].pointing().panel;
}

std::shared_ptr<const Image> Ui::picture(Node panel) const {
    return state_->panel(panel).canvas().picture();
}

Point<World> Ui::to_world(Node panel, const Vec2& pixel) const {
    return state_->panel(panel).to_world(pixel);
}

}  // namespace vergence
