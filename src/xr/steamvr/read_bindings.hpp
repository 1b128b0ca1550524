// SteamVR's binding files, in terms of OpenXR's paths.
#pragma once

#include <set>

#include "xr/manifest_reading.hpp"
#include "xr/profiles.hpp"

namespace vergence::steamvr {

/// A manifest as it is being read.
struct Draft {
    /// By SteamVR's path in lower case, since it ignores case. The sets are filled in last.
    std::map<std::string, DeclaredAction> actions;
    /// The paths of actions that were left out, whose bindings need no word of their own.
    std::set<std::string> left_out;
    std::set<std::string> problems;
};

/// Adds what `file` binds to the draft's actions, for each of `profiles` that has the input.
void read_bindings(const Json& file, std::string_view controller_type,
                   const std::vector<const ControllerProfile*>& profiles, Draft& draft);

}  // namespace vergence::steamvr
