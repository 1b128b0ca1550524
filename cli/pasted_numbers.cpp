#include "pasted_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <string>

// With sanitizers on, GCC 12 warns falsely about this header's own code.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <regex>

#include <fmt/format.h>

#include "core/fail.hpp"

namespace vergence::cli {
namespace {

/// Alternatives are tried in order, so all that only looks like a number is used up first.
constexpr const char* pasted_token =
    R"(<repeats (\d{1,2}) times>)"                  // 1: gdb's runs
    R"(|\b(nan|inf|infinity)\b|#(?:inf|ind|qnan))"  // 2
    R"(|[a-z_$][\w$]{0,99}(?:<[^<>]{0,99}>)?)"      // mat4, m00, Matrix<float, 4, 4>
    R"(|\[ {0,3}\d{1,2} {0,3}\]|\(\d, ?\d\))"       // [3] and (1, 2)
    R"(|0x[\da-f]{1,16}|\d ?x ?\d\b)"               // addresses and sizes
    R"(|\d{1,9} {0,9}[:=])"                         // labels
    R"(|(-?(?:\d{1,99}\.?|\.(?=\d))(\d{0,99})(e[-+]?\d{1,9})?)f?)";  // 3, 4 and 5

/// Commas that part a row come two in a run, or before a sign, or among decimal points.
bool has_decimal_commas(const std::string& text) {
    return !std::regex_search(text, std::regex(R"(\d\.\d|,\d{1,99}f?,\d|,-)"));
}

}  // namespace

PastedMatrix read_pasted_matrix(std::string_view pasted) {
    if (pasted.size() > max_pasted_bytes) {
        fail(ErrorCode::over_limit, "the text is longer than {} bytes", max_pasted_bytes);
    }
    // Word processors and web pages print a minus sign or a dash for a hyphen.
    std::string text =
        std::regex_replace(std::string(pasted), std::regex("\xE2\x88\x92|\xE2\x80\x93"), "-");
    const std::regex date_or_time(R"(\d{4}-\d\d-\d\dT?|\d\d?:\d\d:\d\d([.,]\d{1,9})?)");
    text = std::regex_replace(text, date_or_time, " ");
    if (has_decimal_commas(text))
        text = std::regex_replace(text, std::regex(R"((\d),(\d))"), "$1.$2");

    PastedMatrix matrix;
    auto& numbers = matrix.numbers;
    std::ptrdiff_t decimals = 0;
    const std::regex token(pasted_token, std::regex::icase);
    for (std::sregex_iterator match(text.begin(), text.end(), token), end; match != end; ++match) {
        const auto& parts = *match;
        if (parts[1].matched && !numbers.empty()) {
            numbers.insert(numbers.end(), std::max(std::stoi(parts[1]), 1) - 1,
                           double{numbers.back()});
        } else if (parts[3].matched) {
            numbers.push_back(std::strtod(parts.str(3).c_str(), nullptr));
            if (!parts[5].matched) decimals = std::max(decimals, parts.length(4));
        }
        if (parts[2].matched || parts.str().starts_with('#') ||
            (parts[3].matched && !(std::abs(numbers.back()) < 1e30))) {
            fail(ErrorCode::bad_argument, "the matrix holds '{}', which is not a usable number",
                 parts.str());
        }
    }
    if (numbers.size() != 9 && numbers.size() != 12 && numbers.size() != 16) {
        const std::size_t found = numbers.size();
        numbers.resize(std::min<std::size_t>(found, 20));
        fail(ErrorCode::bad_argument, "a matrix has 9, 12 or 16 numbers, but the text has {} [{}]",
             found, fmt::join(numbers, " "));
    }
    // With one decimal or none, they were typed and are exact.
    matrix.step = decimals == 2 ? 0.01 : decimals == 3 ? 0.001 : 0.0001;
    return matrix;
}

}  // namespace vergence::cli
