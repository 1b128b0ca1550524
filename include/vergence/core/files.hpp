// Reading and writing whole files. Paths are UTF-8 on every platform.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vergence {

/// Throws `unreadable_file`, or `over_limit` for more than `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);

/// The file appears whole, or an earlier one stays as it was. Throws `unwritable_file`.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace vergence
