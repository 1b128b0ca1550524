#include <algorithm>

#include "core/fail.hpp"
#include "render/path_recorder.hpp"

namespace vergence {

RenderPath forward_path() {
    return {{"shadows", PassScope::shared, BuiltInPass::shadows},
            {"hidden_area", PassScope::stereo, BuiltInPass::hidden_area},
            {"opaque", PassScope::stereo, BuiltInPass::opaque},
            {"occlusion", PassScope::shared, BuiltInPass::occlusion},
            {"revealed", PassScope::stereo, BuiltInPass::revealed},
            {"sky", PassScope::stereo, BuiltInPass::sky},
            {"outlines", PassScope::stereo, BuiltInPass::outlines},
            {"blended", PassScope::stereo, BuiltInPass::blended},
            {"particles", PassScope::stereo, BuiltInPass::particles},
            {"lines", PassScope::stereo, BuiltInPass::lines},
            {"vignette", PassScope::stereo, BuiltInPass::vignette}};
}

namespace render {

void check_path(const RenderPath& path) {
    const auto bit_of = [](BuiltInPass pass) { return 1U << static_cast<unsigned>(pass); };
    unsigned seen = 0;
    for (const Pass& pass : path) {
        const auto refuse = [&](const char* reason) {
            fail(ErrorCode::bad_argument, "the pass '{}' {}", pass.name, reason);
        };
        if (const auto* custom = std::get_if<VulkanPass>(&pass.work)) {
            if (!*custom) refuse("has no function");
            continue;
        }
        const auto* built_in = std::get_if<BuiltInPass>(&pass.work);
        const bool must_be_shared = built_in != nullptr && (*built_in == BuiltInPass::shadows ||
                                                            *built_in == BuiltInPass::occlusion);
        if (must_be_shared != (pass.scope == PassScope::shared))
            refuse(must_be_shared ? "must be shared" : "must be stereo");
        if (built_in == nullptr) {
            if (std::get<Effect>(pass.work).shader == nullptr) refuse("has no shader");
            continue;
        }
        const unsigned bit = bit_of(*built_in);
        if (*built_in == BuiltInPass::occlusion && ((seen & bit_of(BuiltInPass::opaque)) == 0 ||
                                                    (seen & bit_of(BuiltInPass::revealed)) != 0 ||
                                                    !has_pass(path, BuiltInPass::revealed))) {
            refuse("must come after the opaque pass and before the revealed one");
        }
        if ((std::exchange(seen, seen | bit) & bit) != 0) refuse("repeats a built-in pass");
    }
}

bool has_pass(const RenderPath& path, BuiltInPass wanted) {
    return std::ranges::any_of(path, [&](const Pass& pass) {
        const auto* built_in = std::get_if<BuiltInPass>(&pass.work);
        return built_in != nullptr && *built_in == wanted;
    });
}

}  // namespace render
}  // namespace vergence
