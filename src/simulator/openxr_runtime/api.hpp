// What every OpenXR function of the runtime needs: refusing a call, checking and filling structs.
#pragma once

#include <vulkan/vulkan_core.h>

#define XR_NO_PROTOTYPES
#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>
#include <openxr/openxr_reflection.h>

#include <algorithm>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <vergence/core/error.hpp>
#include <vergence/math/interop/openxr.hpp>

#include "xr/openxr/declarations.hpp"

namespace vergence::openxr_runtime {

inline constexpr XrSystemId system_id = 1;
inline constexpr std::uint32_t max_layers = XR_MIN_COMPOSITION_LAYERS_SUPPORTED;

/// Thrown to end a call. With no sentence it is an answer, and the program has done nothing wrong.
struct Refusal {
    XrResult result;
    std::string sentence{};
};

template <class... Arguments>
[[noreturn]] void refuse(XrResult result, fmt::format_string<Arguments...> sentence,
                         Arguments&&... arguments) {
    throw Refusal{result, fmt::vformat(sentence, fmt::make_format_args(arguments...))};
}

inline void require(bool holds, XrResult result, const char* sentence) {
    if (!holds) throw Refusal{result, sentence};
}

std::string name_of(XrResult result);
std::string name_of(XrStructureType type);

template <class Struct>
inline constexpr XrStructureType type_of = XR_TYPE_UNKNOWN;
#define VERGENCE_TYPE_OF(Struct, value) \
    template <>                         \
    inline constexpr XrStructureType type_of<Struct> = value;
XR_LIST_STRUCTURE_TYPES(VERGENCE_TYPE_OF)
#undef VERGENCE_TYPE_OF

/// It must not be null, and a struct that has a type must say so, even one for output.
template <class T>
T& checked(T* pointer) {
    require(pointer != nullptr, XR_ERROR_VALIDATION_FAILURE, "a required pointer is null");
    if constexpr (constexpr auto type = type_of<std::remove_const_t<T>>; type != XR_TYPE_UNKNOWN) {
        if (pointer->type != type) {
            refuse(XR_ERROR_VALIDATION_FAILURE, "a struct's type must be {}, also for output",
                   name_of(type));
        }
    }
    return *pointer;
}

template <class T>
void check_if_given(const T* pointer) {
    if (pointer != nullptr) checked(pointer);
}

template <class Struct>
Struct* find_in_chain(const void* next) {
    auto* link = static_cast<XrBaseOutStructure*>(const_cast<void*>(next));
    while (link != nullptr && link->type != type_of<Struct>) link = link->next;
    return reinterpret_cast<Struct*>(link);
}

/// The two-call idiom. `fill(item, index)` writes one item.
template <class T, class Fill>
XrResult give(std::size_t size, std::uint32_t capacity, std::uint32_t* count, T* items, Fill fill) {
    checked(count) = static_cast<std::uint32_t>(size);
    if (capacity == 0) return XR_SUCCESS;
    if (capacity < size) throw Refusal{XR_ERROR_SIZE_INSUFFICIENT};
    for (std::size_t i = 0; i < size; ++i) fill(checked(items == nullptr ? items : items + i), i);
    return XR_SUCCESS;
}

template <class List, class T>
XrResult give_list(const List& list, std::uint32_t capacity, std::uint32_t* count, T* items) {
    return give(list.size(), capacity, count, items,
                [&](T& item, std::size_t i) { item = static_cast<T>(list[i]); });
}

inline XrResult give_text(const std::string& text, std::uint32_t capacity, std::uint32_t* count,
                          char* buffer) {
    return give_list(text + '\0', capacity, count, buffer);
}

inline void copy_text(std::string_view text, char* buffer, std::size_t size) {
    buffer[text.copy(&checked(buffer), size - 1)] = '\0';
}

template <class From, class To>
Pose<From, To> checked_pose(const XrPosef& native) {
    auto pose = from_openxr<Pose<From, To>>(native);
    require(
        scalar::abs(length(pose.rotation.xyzw()) - 1) <= 0.01F && is_finite(pose.position.xyz()),
        XR_ERROR_POSE_INVALID, "a pose must be finite, with a quaternion within 1% of unit length");
    pose.rotation = normalize(pose.rotation);
    return pose;
}

}  // namespace vergence::openxr_runtime
