#include <vergence/xr/openvr.hpp>

#include "core/fail.hpp"

#ifdef VERGENCE_HAS_OPENVR
#include "xr/openvr/session.hpp"
#endif

namespace vergence {

std::unique_ptr<Runtime> open_openvr([[maybe_unused]] RuntimeOptions options,
                                     [[maybe_unused]] GraphicsBinding& graphics) {
#ifdef VERGENCE_HAS_OPENVR
    const auto connect = [&graphics](const RuntimeOptions& wanted, RuntimeInfo& info) {
        return std::make_unique<openvr::Session>(graphics, wanted, info);
    };
    return open_connected("openvr", std::move(options), graphics, connect);
#else
    fail(ErrorCode::no_runtime,
         "this build has no OpenVR backend, because openvr_capi.h was not found; run "
         "scripts/fetch-openvr and build again");
#endif
}

}  // namespace vergence
