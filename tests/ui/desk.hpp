// A simulated user in front of a panel that has a button and a slider.
#pragma once

#include <gtest/gtest.h>

#include <vergence/testing/session.hpp>
#include <vergence/ui/ui.hpp>

namespace vergence::test {

/// The panel is 600 by 450 pixels and millimetres, 1 m ahead, with its middle 1.5 m high.
struct Desk {
    /// On the button, which covers pixels 100 to 300 by 125 to 225; and beside it.
    static constexpr float button_x = -0.1F, button_z = 1.55F, beside_x = 0.2F;
    /// The slider runs from pixel 100 to 500.
    static constexpr float slider_z = 1.405F;

    testing::Session vr;
    Ui ui;
    Node panel;
    int clicks = 0;
    float value = 0;

    explicit Desk(testing::SessionOptions session = {}, UiOptions options = {})
        : vr(std::move(session)), ui(vr.app, vr.rig, std::move(options)) {
        panel = ui.add_panel({.position = {0, 1, 1.5F}}, [this] {
            ImGui::SetCursorPos({100, 125});
            clicks += ImGui::Button("Go", {200, 100}) ? 1 : 0;
            ImGui::SetCursorPos({100, 300});
            ImGui::SetNextItemWidth(400);
            ImGui::SliderFloat("##value", &value, 0, 1);
        });
        vr.each_frame([this](const Frame& frame) { ui.update(frame); });
    }

    /// Pointing straight ahead.
    void hold(Hand hand, float x, float y, float z) {
        vr.move_hand(hand, {x, y, z});
        vr.step();
    }
};

}  // namespace vergence::test
