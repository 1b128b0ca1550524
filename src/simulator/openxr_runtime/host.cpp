#include "simulator/openxr_runtime/host.hpp"

#include <vergence/core/files.hpp>

#include "simulator/lens_masks.hpp"

namespace vergence::openxr_runtime {
namespace {

constexpr std::size_t kept_moments = 16;
constexpr std::size_t kept_broken_rules = 100;
constexpr XrTime script_start = 1'000'000'000;  // An XrTime must be above zero.

constexpr std::pair<XrReferenceSpaceType, ReferenceSpace> recentered_spaces[] = {
    {XR_REFERENCE_SPACE_TYPE_STAGE, ReferenceSpace::stage},
    {XR_REFERENCE_SPACE_TYPE_LOCAL, ReferenceSpace::local},
    {XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT, ReferenceSpace::local_floor}};

std::unique_ptr<Window> open_window(const Headset& headset) {
    const auto eyes = headset.views.size() > 1 ? 2U : 1U;
    const auto [width, height] = headset.view_size;
    try {
        return std::make_unique<Window>(WindowDescription{
            "Vergence simulator", {1280, std::clamp(1280 * height / (eyes * width), 200U, 900U)}});
    } catch (const Error& error) {
        Log().warning(error.what());
        return nullptr;
    }
}

// The next state on the way to `wanted`, which is FOCUSED, VISIBLE, STOPPING or EXITING.
XrSessionState next_state(const Session& session, XrSessionState wanted) {
    const XrSessionState state = session.state;
    if (state == XR_SESSION_STATE_EXITING || state == XR_SESSION_STATE_LOSS_PENDING) return state;
    const bool is_shown = wanted <= XR_SESSION_STATE_FOCUSED;
    if (!session.is_running) {
        if (state != XR_SESSION_STATE_IDLE) {
            return state == XR_SESSION_STATE_READY ? state : XR_SESSION_STATE_IDLE;
        }
        if (is_shown) return XR_SESSION_STATE_READY;
        return wanted == XR_SESSION_STATE_EXITING ? wanted : state;
    }
    if (state == wanted || state == XR_SESSION_STATE_STOPPING) return state;
    if (state == XR_SESSION_STATE_SYNCHRONIZED && !is_shown) return XR_SESSION_STATE_STOPPING;
    // READY, SYNCHRONIZED, VISIBLE and FOCUSED are numbered in that order.
    const bool rises = state == XR_SESSION_STATE_READY || (is_shown && state < wanted);
    return static_cast<XrSessionState>(state + (rises ? 1 : -1));
}

}  // namespace

Host::Host(RuntimeSettings chosen, std::mutex& lock)
    : settings(std::move(chosen)),
      model(load_headset(settings.headset),
            settings.script.empty() ? Script() : load_script(settings.script)),
      masks(lens_masks(model.headset())),
      lock_(lock) {
    advance();
    if (settings.window) window = open_window(model.headset());
}

Instance& Host::instance_even_if_lost() {
    require(current.has_value(), XR_ERROR_HANDLE_INVALID, "the instance was destroyed");
    return *current;
}

Session& Host::session_even_if_lost() {
    require(instance_even_if_lost().session.has_value(), XR_ERROR_HANDLE_INVALID,
            "there is no session");
    return *current->session;
}

Instance& Host::instance() {
    if (instance_even_if_lost().is_lost) throw Refusal{XR_ERROR_INSTANCE_LOST};
    return *current;
}

Instance& Host::instance(XrInstance handle) {
    require(instance().handle == handle, XR_ERROR_HANDLE_INVALID, "that is not the instance");
    return *current;
}

Instance& Host::system(XrInstance handle, XrSystemId id) {
    require(id == system_id, XR_ERROR_SYSTEM_INVALID, "the system did not come from xrGetSystem");
    return instance(handle);
}

Session& Host::session() {
    instance();
    if (session_even_if_lost().state == XR_SESSION_STATE_LOSS_PENDING) {
        throw Refusal{XR_ERROR_SESSION_LOST};
    }
    return *current->session;
}

Session& Host::session(XrSession handle) {
    require(session().handle == handle, XR_ERROR_HANDLE_INVALID, "that is not the session");
    return *current->session;
}

void Host::start_turn() {
    if (std::exchange(is_in_turn_, true)) return;
    // Some programs sleep for long between idle polls, and a script's pause should not take them
    // minutes. The turn still stops at the first change, so the frames that are shown are the same.
    const Duration slept = platform::steady_time() - turn_ended_at_;
    const bool catches_up = model.room().state == SessionState::disconnected ||
                            (!model.room().is_shown() && slept > seconds(0.2));
    const Duration until = model.room().time + (catches_up ? slept : Duration());
    const auto before = std::pair(model.room().state, model.connection());
    do {
        advance();
    } while (model.room().time < until && !report.has_ended &&
             before == std::pair(model.room().state, model.connection()));
}

void Host::end_turn() {
    is_in_turn_ = false;
    turn_ended_at_ = platform::steady_time();
}

bool Host::is_away(Connection loss) {
    if (model.connection() != loss) return false;
    start_turn();
    // A program that comes looking after the end is let in, so that it can be told to exit.
    if (model.connection() != loss || report.has_ended) return false;
    end_turn();
    return true;
}

void Host::crash_if_due() {
    if (model.connection() != Connection::crashing) return;
    current->is_lost = true;
    current->events.clear();
    end_turn();
    start_turn();
    throw Refusal{XR_ERROR_INSTANCE_LOST};
}

void Host::advance() {
    bool ends = settings.frames > 0 ? report.frames >= settings.frames : model.is_finished();
    if (window) {
        const DesktopInput& input = window->poll();
        ends = ends || input.close_requested || input.keys.was_pressed(Key::escape);
        if (settings.script.empty()) {
            model.apply(user_.step(input, model, model.room().period * (missed_ + 1)));
        }
    }
    model.advance(std::exchange(missed_, 0));
    const Frame& room = model.room();
    if (room.has(EventType::mask_changed)) masks = lens_masks(model.headset());
    if (moments_.size() == kept_moments) moments_.pop_front();
    moments_.push_back(
        {script_start + std::llround(room.time.seconds() * 1e9),
         room,
         {model.origin(ReferenceSpace::stage), model.origin(ReferenceSpace::local_floor),
          model.origin(ReferenceSpace::local)}});
    if ((ends || room.has(EventType::quit)) && !std::exchange(report.has_ended, true)) save();
    if (current && !current->is_lost) send_events();
}

void Host::send_events() {
    Instance& owner = *current;
    if (model.connection() == Connection::runtime_lost && !report.has_ended) {
        owner.is_lost = true;
        return owner.send(XrEventDataInstanceLossPending{.lossTime = now()});
    }
    if (!owner.session) return;
    update_session();
    const XrSession handle = owner.session->handle;
    for (const auto& [type, space] : recentered_spaces) {
        if (!model.room().has(EventType::recentered)) break;
        if (type == XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT &&
            !owner.extensions.contains(XR_EXT_LOCAL_FLOOR_EXTENSION_NAME))
            continue;
        owner.send(XrEventDataReferenceSpaceChangePending{
            .session = handle,
            .referenceSpaceType = type,
            .changeTime = now(),
            .poseValid = XR_TRUE,
            .poseInPreviousSpace = to_openxr<XrPosef>(model.new_to_old(space))});
    }
    if (!model.room().has(EventType::mask_changed) ||
        !owner.extensions.contains(XR_KHR_VISIBILITY_MASK_EXTENSION_NAME)) {
        return;
    }
    for (const XrViewConfigurationType type : view_configurations()) {
        for (std::uint32_t view = 0; view < view_count(type); ++view) {
            owner.send(XrEventDataVisibilityMaskChangedKHR{
                .session = handle, .viewConfigurationType = type, .viewIndex = view});
        }
    }
}

void Host::update_session() {
    Session& changing = *current->session;
    const SessionState user = model.room().state;
    const bool exits = report.has_ended || changing.wants_exit;
    const XrSessionState wanted = exits                           ? XR_SESSION_STATE_EXITING
                                  : user == SessionState::focused ? XR_SESSION_STATE_FOCUSED
                                  : user == SessionState::visible ? XR_SESSION_STATE_VISIBLE
                                                                  : XR_SESSION_STATE_STOPPING;
    while (true) {
        const XrSessionState next = user == SessionState::disconnected && !exits
                                        ? XR_SESSION_STATE_LOSS_PENDING
                                        : next_state(changing, wanted);
        if (next == std::exchange(changing.state, next)) return;
        current->send(XrEventDataSessionStateChanged{
            .session = changing.handle, .state = next, .time = now()});
    }
}

void Host::pace() {
    if (!window) return;
    const Duration period = model.room().period;
    lock_.unlock();
    const std::uint32_t missed = pacer_.wait(period);
    lock_.lock();
    if (settings.script.empty()) missed_ = missed;
}

bool Host::wait_until(const std::function<bool()>& is_done) {
    return changed_.wait_for(lock_, std::chrono::seconds(5), is_done);
}

const Moment& Host::moment_at(XrTime time) const {
    require(time > 0, XR_ERROR_TIME_INVALID, "the time must be above zero: use the display time");
    const auto later = std::ranges::upper_bound(moments_, time, {}, &Moment::time);
    return later == moments_.begin() ? *later : later[-1];
}

PixelSize Host::view_size() const {
    const auto scaled = [&](std::uint32_t side) {
        return static_cast<std::uint32_t>(
            std::clamp<double>(std::round(side * settings.render_scale), 1, max_image_side));
    };
    return {scaled(model.headset().view_size.width), scaled(model.headset().view_size.height)};
}

std::vector<XrViewConfigurationType> Host::view_configurations() const {
    const std::size_t views = model.headset().views.size();
    if (views == 1) return {XR_VIEW_CONFIGURATION_TYPE_PRIMARY_MONO};
    if (views == 2 || !current->extensions.contains(XR_VARJO_QUAD_VIEWS_EXTENSION_NAME)) {
        return {XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    }
    return {XR_VIEW_CONFIGURATION_TYPE_PRIMARY_QUAD_VARJO,
            XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
}

std::uint32_t Host::view_count(XrViewConfigurationType configuration) const {
    require(std::ranges::count(view_configurations(), configuration) != 0,
            XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED,
            "the headset does not have that view configuration: see xrEnumerateViewConfigurations");
    if (configuration == XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO) return 2;
    return static_cast<std::uint32_t>(model.headset().views.size());
}

std::vector<XrEnvironmentBlendMode> Host::blend_modes() const {
    if (!model.headset().see_through) return {XR_ENVIRONMENT_BLEND_MODE_OPAQUE};
    return {XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND, XR_ENVIRONMENT_BLEND_MODE_ADDITIVE,
            XR_ENVIRONMENT_BLEND_MODE_OPAQUE};
}

void Host::note_broken_rule(const std::string& sentence) {
    auto& known = report.broken_rules;
    if (known.size() == kept_broken_rules || std::ranges::count(known, sentence) != 0) return;
    known.push_back(sentence);
    Log().error(sentence);
}

void Host::save() {
    try {
        if (unsaved_picture) save_png(*std::exchange(unsaved_picture, {}), settings.screenshot);
        if (settings.report.empty()) return;
        const std::string text = report.to_json(model.haptics());
        if (text != std::exchange(saved_report_, text)) write_file(settings.report, text);
    } catch (const Error& error) {
        Log().error(error.what());
    }
}

}  // namespace vergence::openxr_runtime
