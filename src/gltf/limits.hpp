// How much a file may ask for.
#pragma once

#include <cstddef>

namespace vergence::gltf {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

inline constexpr std::size_t max_file_bytes = 4096 * mebibyte - 1;
inline constexpr std::size_t max_json_bytes = 512 * mebibyte;
inline constexpr std::size_t max_nesting = 256;
inline constexpr std::size_t max_list_length = 4'000'000;
inline constexpr std::size_t max_nodes = 4'000'000;
inline constexpr std::size_t max_accessor_count = 250'000'000;
inline constexpr std::size_t max_joints = 65'536;
inline constexpr std::size_t max_influence_sets = 8;
inline constexpr std::size_t max_uri_length = 4096;

/// What a model may grow to: a fixed part, and a multiple of the bytes that its files hold.
inline constexpr std::size_t free_pixel_bytes = 512 * mebibyte;
inline constexpr std::size_t free_other_bytes = 64 * mebibyte;
inline constexpr std::size_t max_growth = 256;
inline constexpr std::size_t max_model_bytes = 16'384 * mebibyte;

}  // namespace vergence::gltf
