// What the readers of both kinds of action manifest share.
#pragma once

#include <vergence/xr/manifest.hpp>

#include "core/json.hpp"

namespace vergence {

inline constexpr std::size_t max_languages = 256;

/// The items of a list that may be absent.
inline std::vector<Json> listed(const Json& owner, const std::string& key, std::size_t max_count) {
    const auto list = owner.find(key);
    return list ? list->items(max_count) : std::vector<Json>{};
}

/// Turns a refused declaration into an error that says where in the file it is.
template <class Declare>
auto blaming(const Json& place, Declare declare) {
    try {
        return declare();
    } catch (const Error& error) {
        place.refuse(error.what(), error.code() == ErrorCode::over_limit ? error.code()
                                                                         : ErrorCode::invalid_file);
    }
}

/// `path` is where `root` came from, which its binding files are beside.
Actions read_steamvr_manifest(const Json& root, const std::string& path);

}  // namespace vergence
