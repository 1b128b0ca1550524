#include <vergence/testing/session.hpp>

#include <algorithm>

#include "core/fail.hpp"

namespace vergence::testing {
namespace {

AppOptions isolated(AppOptions options, bool draw_every_frame) {
    options.runtime = RuntimeChoice::simulator;
    options.render_scale = options.render_scale.value_or(0.1);
    options.mirror.reset();
    options.draw = draw_every_frame || !options.screenshot.empty();
    options.read_variable = false;
    options.catch_interrupts = false;
    return options;
}

std::string input_path(Hand hand, std::string_view control) {
    return fmt::format("/user/hand/{}/input/{}", name_of(hand), control);
}

}  // namespace

Session::Session(SessionOptions options)
    : rig(scene, options.rig), app(isolated(std::move(options.app), options.draw_every_frame)) {}

void Session::each_frame(std::function<void(const Frame&)> update) {
    updates_.push_back(std::move(update));
}

bool Session::try_step() {
    const Frame* next = app.next_frame();
    if (next == nullptr) return false;
    frame_ = next;
    rig.update(*next);
    for (const auto& update : updates_) update(*next);
    app.render(scene, rig);
    return true;
}

const Frame& Session::step(int frames) {
    for (int count = 0; count < frames; ++count) {
        if (!try_step()) {
            fail(ErrorCode::out_of_order,
                 "there are no more frames: the application has quit, or its script has ended");
        }
    }
    return frame();
}

const Frame& Session::step(Duration time) {
    const Duration start = frame_ != nullptr ? frame_->time : Duration{};
    step();
    while (frame_->time + frame_->period * 0.5 < start + time) step();
    return *frame_;
}

bool Session::step_until(const std::function<bool()>& condition, Duration limit) {
    const Duration end = (frame_ != nullptr ? frame_->time : Duration{}) + limit;
    while (try_step()) {
        if (condition()) return true;
        if (frame_->time >= end) break;
    }
    return false;
}

void Session::play() {
    if (!is_scripted(app.options())) {
        fail(ErrorCode::out_of_order, "there is no script or replay to play; use step instead");
    }
    while (try_step()) {
    }
}

const Frame& Session::frame() const {
    if (frame_ == nullptr) fail(ErrorCode::out_of_order, "there is no frame before the first step");
    return *frame_;
}

Simulator& Session::simulator() const {
    if (app.simulator() == nullptr) fail(ErrorCode::out_of_order, "a replay cannot be steered");
    return *app.simulator();
}

void Session::move_head(const Point<Stage>& position, const Heading& heading) {
    simulator().move_head({position, to_quaternion(heading)});
}

void Session::move_hand(Hand hand, const Point<Stage>& position, const Heading& heading) {
    simulator().move_hand(hand, {position, to_quaternion(heading)});
}

void Session::press(Hand hand, std::string_view control, float value) {
    simulator().set_input(input_path(hand, control), {value, 0});
}

void Session::click(Hand hand, std::string_view control) {
    if (frame_ == nullptr) step();  // What is already down in the first frame was never pressed.
    press(hand, control);
    step();
    release(hand, control);
    step();
}

void Session::push_stick(Hand hand, const Vec2& position) {
    simulator().set_input(input_path(hand, "thumbstick"), position);
}

Image Session::picture() {
    if (frame_ == nullptr) step();
    return app.snapshot(scene, rig);
}

Image Session::eye(std::uint32_t view) {
    const Image all = picture();
    const auto views = static_cast<std::uint32_t>(frame_->views.size());
    if (view >= views) fail(ErrorCode::bad_argument, "there is no view {} among {}", view, views);
    Image one = Image::filled(all.width / views, all.height);
    for (std::uint32_t y = 0; y < one.height; ++y) {
        std::copy_n(&all.at(view * one.width, y), one.width, &one.at(0, y));
    }
    return one;
}

}  // namespace vergence::testing
