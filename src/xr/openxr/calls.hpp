// Calling OpenXR: results, handles and lists.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "xr/openxr/declarations.hpp"

namespace vergence::openxr {

std::string result_name(XrResult result);

/// Passes on any success, of which there are several. Throws `no_runtime` if the runtime is gone,
/// and `runtime_failure` for other errors.
XrResult check(XrResult result, const char* doing);

/// Whether a call that may be refused worked. Throws only if the runtime is gone.
bool is_accepted(XrResult result, const char* doing);

template <class Handle>
struct Destroy {
    XrResult(XRAPI_PTR* function)(Handle) = nullptr;

    void operator()(Handle handle) const { function(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<Handle>>;

/// `create("making a space", xrCreateReferenceSpace, xrDestroySpace, session, info)`.
template <class Handle, class Create, class Parent, class Info>
Owned<Handle> create(const char* doing, Create make, XrResult(XRAPI_PTR* destroy)(Handle),
                     Parent parent, const Info& info) {
    Handle handle = XR_NULL_HANDLE;
    check(make(parent, &info, &handle), doing);
    return {handle, {destroy}};
}

/// The two-call idiom. Each item starts as `blank`, which gives a structure its type.
template <class T, class Function, class... Arguments>
std::vector<T> enumerate(const char* doing, const T& blank, Function function,
                         Arguments... arguments) {
    std::uint32_t count = 0;
    check(function(arguments..., 0, &count, nullptr), doing);
    std::vector<T> items(count, blank);
    if (count > 0) check(function(arguments..., count, &count, items.data()), doing);
    items.resize(count);
    return items;
}

template <class List, class T>
bool lists(const List& list, const T& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

template <class List>
std::uint32_t count_of(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// As much of the UTF-8 `text` as fits in `bytes`.
std::string_view shortened(std::string_view text, std::size_t bytes);

/// Into a zeroed field.
inline void copy_name(std::string_view text, std::span<char> field) {
    std::ranges::copy(shortened(text, field.size() - 1), field.begin());
}

}  // namespace vergence::openxr
