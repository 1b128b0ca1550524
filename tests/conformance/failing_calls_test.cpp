// Each function of a runtime fails in turn, under an application that uses all there is.
#include <cstdlib>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <vergence/core/error.hpp>
#include <vergence/core/files.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/xr/interop/device_binding.hpp>
#include <vergence/xr/openvr.hpp>
#include <vergence/xr/openxr.hpp>

#include "core/json.hpp"
#include "openvr/environment.hpp"
#include "simulator/runtime_settings.hpp"

namespace vergence::test {
namespace {

using Open = decltype(&open_openxr);

// A device for each run would be most of the cost. The validation layer names whatever is left on
// one when it is destroyed.
class CountedDevice final : public VulkanBinding {
public:
    gpu::DeviceHandles open(gpu::DeviceFactory& factory) override {
        ++times_open;  // An opening that throws is closed too.
        if (makes_anew || !device_) {
            device_.reset();
            device_.emplace(gpu::DeviceOptions{}, factory);
        } else {
            factory.required_gpu(device_->handles().instance);
        }
        return device_->handles();
    }
    void finish_work() override { device_->wait_idle(); }
    void close() noexcept override { --times_open; }

    int times_open = 0;
    bool makes_anew = true;

private:
    std::optional<gpu::Device> device_;
};

constexpr std::string_view busy_script = R"({"steps": [
    {"at": 0, "controller_models": true, "left_fingers": [0, 0, 0, 0, 0], "hidden_percent": 10,
     "input": {"/user/hand/right/input/trigger": 1}},
    {"at": 0.02, "event": "recenter", "hidden_percent": 20}]})";

// Returns whether the frame was whole.
bool use_everything(Runtime& runtime, bool& has_model) {
    const Frame& frame = runtime.wait_frame();
    runtime.vibrate(Hand::left, {});
    runtime.stop_vibration(Hand::left);
    runtime.request_refresh_rate(runtime.info().refresh_rate);
    has_model = runtime.controller_model(Hand::right) != nullptr;
    if (!frame.should_render) return false;
    const ViewTargets* targets = runtime.acquire_targets(TargetLayout::layered, {8, 8});
    Tracked<Head> head;
    PerHand<HandState> hands;
    runtime.locate_late(head, hands);
    runtime.submit({.head = head,
                    .views = frame.views,
                    .layers = {{std::make_shared<Image>(Image::filled(2, 2))}}});
    return targets != nullptr && frame.head.is_valid() && frame.input(actions::select).down;
}

struct FailingCalls : ::testing::Test {
    // An application that prints an error and tries again, until all is well for some frames.
    void live(Open open, bool needs_model) {
        const Log log{[&](Severity, std::string_view message) { said.append(message) += '\n'; }};
        std::unique_ptr<Runtime> runtime;
        const Duration deadline = platform::steady_time() + seconds(30);
        int errors = 0, whole_frames = 0;
        for (bool has_model = false; whole_frames < 8 || (needs_model && !has_model);) {
            ASSERT_LT(platform::steady_time(), deadline) << "it never recovered: " << said;
            try {
                if (!runtime) runtime = open({.log = log}, device);
                whole_frames = use_everything(*runtime, has_model) ? whole_frames + 1 : 0;
            } catch (const Error& error) {
                ASSERT_EQ(++errors, 1) << error.what();
                const std::string_view text = error.what();
                EXPECT_TRUE(text.find("OpenXR") != text.npos || text.find("OpenVR") != text.npos ||
                            error.code() == ErrorCode::no_headset)
                    << text;
            }
        }
        try {
            runtime->request_quit();
            while (!runtime->wait_frame().has(EventType::quit))
                ASSERT_LT(platform::steady_time(), deadline);
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::runtime_failure) << error.what();
        }
    }

    // Returns how often each function was called.
    std::map<std::string, std::int64_t> run(Open open, RuntimeSettings settings) {
        SCOPED_TRACE(fmt::format("call {} of {} gives {}", settings.fail_at, settings.fail,
                                 settings.fail_with));
        settings.script = script;
        settings.report = folder.file("report");
        settings.frames = 1'000'000;
        std::vector<std::string> variables = settings.to_environment();
        for (const std::string& entry : openvr_environment(folder)) variables.push_back(entry);
        variables.push_back("XR_RUNTIME_JSON=" + openxr_manifest());
        set_variables(variables);
        said.clear();
        device.makes_anew = settings.fail.empty() || settings.fail.starts_with("xrCreateVulkan");
        live(open, settings.fail.empty());
        EXPECT_EQ(device.times_open, 0);

        const Json report = Json::parse(read_file(settings.report, 1 << 24), "the report");
        for (const Json& rule : report.at("broken_rules").items(100)) ADD_FAILURE() << rule.text();
        std::map<std::string, std::int64_t> calls;
        for (const auto& [function, count] : report.at("calls").members(1000)) {
            calls[function] = count.whole_number(1, 1'000'000'000);
        }
        return calls;
    }

    // The first, second and last call of each function.
    void fail_each(Open open, const RuntimeSettings& settings, std::size_t at_least,
                   const std::function<std::vector<int>(const std::string&)>& results_for) {
        const auto calls = run(open, settings);
        ASSERT_GE(calls.size(), at_least);
        for (const auto& [function, count] : calls) {
            for (const std::int64_t call :
                 std::set<std::int64_t>{1, std::min<std::int64_t>(2, count), count}) {
                for (const int result : results_for(function)) {
                    RuntimeSettings failing = settings;
                    failing.fail = function;
                    failing.fail_at = call;
                    failing.fail_with = result;
                    run(open, failing);
                    if (HasFailure()) return;
                }
            }
        }
    }

    ScratchFolder folder;
    std::string script = folder.write("script.json", busy_script);
    CountedDevice device;
    std::string said;
};

TEST_F(FailingCalls, OpenXrRecoversFromEachAsALoss) {
    constexpr int runtime_failure = -2;
    fail_each(open_openxr, {}, 55,
              [&](const std::string&) { return std::vector{runtime_failure}; });
}

TEST_F(FailingCalls, OpenXrNamesOrSurvivesEachRefusal) {
    constexpr int out_of_memory = -3;
    fail_each(open_openxr, {.without = "XR_EXT_interaction_render_model,XR_EXT_local_floor"}, 50,
              [&](const std::string&) { return std::vector{out_of_memory}; });
}

TEST_F(FailingCalls, OpenVrNamesOrSurvivesEachLossAndRefusal) {
    if (!has_openvr_runtime()) GTEST_SKIP() << "this build has no OpenVR";
    constexpr int request_failed = 1, invalid_texture = 102, invalid_parameter = 4, ipc_error = 7,
                  invalid_model = 301;
    fail_each(open_openvr, {}, 25, [&](const std::string& function) {
        if (function.starts_with("Load")) return std::vector{invalid_model};
        const std::set<std::string> compositors{"WaitGetPoses", "Submit",
                                                "GetLastPosePredictionIDs", "GetPosesForFrame"};
        return compositors.contains(function) ? std::vector{request_failed, invalid_texture}
                                              : std::vector{ipc_error, invalid_parameter};
    });
}

}  // namespace
}  // namespace vergence::test
