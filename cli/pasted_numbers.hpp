// The numbers of a matrix, as a debugger or a log prints them.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace vergence::cli {

inline constexpr std::size_t max_pasted_bytes = 16384;

struct PastedMatrix {
    std::vector<double> numbers;  ///< 9, 12 or 16.
    double step = 0;              ///< How coarsely they were rounded for printing.
};

/// Skips brackets, names, types, indices and labels. Throws `bad_argument` or `over_limit`.
PastedMatrix read_pasted_matrix(std::string_view text);

}  // namespace vergence::cli
