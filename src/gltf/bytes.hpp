#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace vergence::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are little-endian");

/// From any address, aligned or not.
template <class Value>
Value load(const char* bytes) {
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

}  // namespace vergence::gltf
