// Actions from a file.
#pragma once

#include <vergence/xr/actions.hpp>

namespace vergence {

inline constexpr std::size_t max_manifest_bytes = 8 << 20;

/// Reads a Vergence action manifest, or a SteamVR one with its default bindings, for any runtime.
/// What cannot be carried over is named in `Actions::problems`. Throws `unreadable_file`,
/// `invalid_file`, `unsupported` or `over_limit`.
Actions load_actions(const std::string& path);

/// Writes `actions.json` and a default binding file for each kind of controller into an existing
/// `folder`, as the OpenVR backend does for itself. Returns a sentence for each binding that
/// SteamVR cannot express. Throws `unwritable_file`.
std::vector<std::string> write_steamvr_manifest(const Actions& declared, const std::string& folder);

}  // namespace vergence
