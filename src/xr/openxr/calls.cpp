#include "xr/openxr/calls.hpp"

#include <openxr/openxr_reflection.h>

#include "core/fail.hpp"

namespace vergence::openxr {

std::string result_name(XrResult result) {
#define VERGENCE_RESULT_NAME(name, value) \
    case name:                            \
        return #name;
    switch (result) { XR_LIST_ENUM_XrResult(VERGENCE_RESULT_NAME) }
#undef VERGENCE_RESULT_NAME
    return fmt::format("XrResult {}", static_cast<int>(result));
}

bool is_accepted(XrResult result, const char* doing) {
    // Monado sends no event when its service dies: a failing call is all there is.
    if (result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST ||
        result == XR_ERROR_RUNTIME_FAILURE) {
        fail(ErrorCode::no_runtime, "the OpenXR runtime was lost while {} ({})", doing,
             result_name(result));
    }
    return XR_SUCCEEDED(result);
}

XrResult check(XrResult result, const char* doing) {
    if (is_accepted(result, doing)) return result;
    fail(ErrorCode::runtime_failure, "the OpenXR runtime failed while {} ({})", doing,
         result_name(result));
}

std::string_view shortened(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) return text;
    while (bytes > 0 && (text[bytes] & 0xc0) == 0x80) --bytes;
    return text.substr(0, bytes);
}

}  // namespace vergence::openxr
