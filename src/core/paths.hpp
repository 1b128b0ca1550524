// Between the UTF-8 strings of the public interface and the platform's paths.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace vergence {

/// What the platform cannot spell becomes U+FFFD, in both directions.
std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

/// Absolute, with the links followed in as much of it as exists.
std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& error);

/// Whether two results of `real_path` name one file, which need not exist.
bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b);

/// The same existing folder, spelt for a program that opens it without knowing of UTF-8.
std::filesystem::path plainly_spelt(const std::filesystem::path& path);

}  // namespace vergence
