// The OpenXR instance, its extensions and its headset.
#pragma once

#include <vergence/xr/info.hpp>

#include "xr/openxr/calls.hpp"

/// An extension's function, with its own type.
#define VERGENCE_XR_FUNCTION(instance, name) \
    reinterpret_cast<PFN_##name>((instance).function(#name))

namespace vergence::openxr {

class Instance {
public:
    /// Enables what Vergence uses of the extensions on offer. Throws `no_runtime`.
    Instance(const RuntimeOptions& options, const char* graphics_extension);

    /// Throws `no_headset`, and may then be called again.
    void find_headset();

    XrInstance get() const { return handle_.get(); }
    XrSystemId system() const { return system_; }
    const std::string& runtime_name() const { return runtime_name_; }
    const std::vector<std::string>& extensions() const { return extensions_; }
    bool has(std::string_view extension) const { return lists(extensions_, extension); }
    PFN_xrVoidFunction function(const char* name) const;
    /// Also fills in `extension_properties`, if that is given.
    XrSystemProperties system_properties(void* extension_properties = nullptr) const;

    /// `XR_NULL_PATH` if the text is no path.
    XrPath path(const std::string& text) const;
    /// Empty for `XR_NULL_PATH`.
    std::string text(XrPath path) const;

private:
    std::vector<std::string> extensions_;
    Owned<XrInstance> handle_;
    std::string runtime_name_;
    XrSystemId system_ = XR_NULL_SYSTEM_ID;
};

}  // namespace vergence::openxr
