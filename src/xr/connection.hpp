// Outliving a real runtime, which may be absent, stop, and come back.
#pragma once

#include <functional>
#include <memory>

#include <vergence/xr/runtime.hpp>

namespace vergence {

/// One life of the link to a runtime. Any call throws `no_runtime` or `no_headset` once it is lost,
/// and then only the destructor follows. The calls are as in `Backend`.
class RuntimeConnection {
public:
    virtual ~RuntimeConnection() = default;

    /// Returns false if the runtime is not pacing frames, so that it neither waited nor gave a
    /// time.
    virtual bool read_frame(const std::vector<bool>& active_sets, Frame& reading) = 0;
    virtual const ViewTargets& acquire(const TargetShape& shape) = 0;
    virtual void read_late(Tracked<Head>& head, PerHand<HandState>& hands) = 0;
    virtual void present(const Submission& submission) = 0;
    virtual void pulse(Hand hand, const Vibration& vibration) = 0;
    /// Returns whether the runtime will answer with a `quit` event.
    virtual bool request_quit() = 0;
    virtual bool request_refresh_rate(float hertz) = 0;
    virtual const ControllerModel* controller_model(Hand hand) = 0;
};

/// Both arguments outlive the connection, which keeps the second up to date.
using Connect =
    std::function<std::unique_ptr<RuntimeConnection>(const RuntimeOptions&, RuntimeInfo&)>;

/// A runtime that connects at once, and again whenever the connection or the GPU is lost.
std::unique_ptr<Runtime> open_connected(std::string_view name, RuntimeOptions options,
                                        const GraphicsBinding& graphics, Connect connect);

/// A value for `ViewTargets::generation` that this program has not used before.
std::uint64_t new_generation();

}  // namespace vergence
