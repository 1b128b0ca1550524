#include "xr/openxr/extension.hpp"

namespace vergence::openxr {
namespace {

class RefreshRate final : public Extension {
public:
    explicit RefreshRate(const Context& context) : context_(context) {
        context.info.refresh_rates =
            enumerate("listing refresh rates", 0.0F,
                      VERGENCE_XR_FUNCTION(context.instance, xrEnumerateDisplayRefreshRatesFB),
                      context.session);
        check(VERGENCE_XR_FUNCTION(context.instance, xrGetDisplayRefreshRateFB)(
                  context.session, &context.info.refresh_rate),
              "reading the refresh rate");
    }

    void on_event(const XrEventDataBuffer& event, Frame& /*reading*/) override {
        if (event.type != XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB) return;
        context_.info.refresh_rate =
            reinterpret_cast<const XrEventDataDisplayRefreshRateChangedFB&>(event)
                .toDisplayRefreshRate;
    }

    bool request_refresh_rate(float hertz) override {
        // A runtime may list 90 Hz as 89.999.
        for (const float offered : context_.info.refresh_rates) {
            if (!(scalar::abs(offered - hertz) < 0.5F)) continue;
            return is_accepted(
                VERGENCE_XR_FUNCTION(context_.instance, xrRequestDisplayRefreshRateFB)(
                    context_.session, offered),
                "changing the refresh rate");
        }
        return false;
    }

private:
    Context context_;
};

}  // namespace

std::unique_ptr<Extension> fb_display_refresh_rate(const Context& context) {
    if (!context.instance.has(XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME)) return nullptr;
    return std::make_unique<RefreshRate>(context);
}

}  // namespace vergence::openxr
