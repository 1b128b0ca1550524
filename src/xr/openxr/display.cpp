#include "xr/openxr/display.hpp"

#include "core/fail.hpp"

namespace vergence::openxr {
namespace {

// In the order of our own enumerations.
constexpr std::array view_configurations{XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                         XR_VIEW_CONFIGURATION_TYPE_PRIMARY_MONO,
                                         XR_VIEW_CONFIGURATION_TYPE_PRIMARY_QUAD_VARJO};
constexpr std::array blend_modes{XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                                 XR_ENVIRONMENT_BLEND_MODE_ADDITIVE,
                                 XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND};

template <class Ours, class Theirs>
Theirs grant(Ours wanted, Ours& granted, const std::array<Theirs, 3>& known,
             const std::vector<Theirs>& offered, const char* what) {
    Theirs chosen = known.at(static_cast<std::size_t>(wanted));
    if (!lists(offered, chosen)) {
        const auto found = std::ranges::find_first_of(offered, known);
        if (found == offered.end())
            fail(ErrorCode::unsupported, "the headset has no known {}", what);
        chosen = *found;
    }
    granted = static_cast<Ours>(std::ranges::find(known, chosen) - known.begin());
    return chosen;
}

}  // namespace

Display choose_display(const Instance& instance, const RuntimeOptions& options, RuntimeInfo& info) {
    const XrSystemProperties system = instance.system_properties();
    info.headset = system.systemName;
    Display display{.largest_view = {UINT32_MAX, UINT32_MAX}, .limits = system.graphicsProperties};
    display.configuration =
        grant(options.view_configuration, info.view_configuration, view_configurations,
              enumerate("listing view configurations", XrViewConfigurationType{},
                        xrEnumerateViewConfigurations, instance.get(), instance.system()),
              "view configuration");
    display.blend_mode = grant(
        options.blend_mode, info.blend_mode, blend_modes,
        enumerate("listing blend modes", XrEnvironmentBlendMode{}, xrEnumerateEnvironmentBlendModes,
                  instance.get(), instance.system(), display.configuration),
        "blend mode");

    const auto views =
        enumerate("describing the views", XrViewConfigurationView{XR_TYPE_VIEW_CONFIGURATION_VIEW},
                  xrEnumerateViewConfigurationViews, instance.get(), instance.system(),
                  display.configuration);
    if (views.empty() || views.size() > max_views) {
        fail(ErrorCode::unsupported, "the headset has {} views, not 1 to {}", views.size(),
             max_views);
    }
    display.view_count = count_of(views);
    PixelSize& recommended = info.recommended_view_size;
    for (const XrViewConfigurationView& view : views) {
        recommended = {std::max(recommended.width, view.recommendedImageRectWidth),
                       std::max(recommended.height, view.recommendedImageRectHeight)};
        display.largest_view = {std::min(display.largest_view.width, view.maxImageRectWidth),
                                std::min(display.largest_view.height, view.maxImageRectHeight)};
    }
    return display;
}

}  // namespace vergence::openxr
