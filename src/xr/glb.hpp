// The container of a binary glTF file.
#pragma once

#include <string>

namespace vergence {

/// The low 32 bits, little-endian.
inline std::string glb_word(std::size_t value) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return bytes;
}

inline std::string pack_glb(std::string json, std::string binary) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    binary.resize((binary.size() + 3) / 4 * 4);
    const std::string chunks =
        glb_word(json.size()) + "JSON" + json + glb_word(binary.size()) + "BIN" + '\0' + binary;
    return "glTF" + glb_word(2) + glb_word(12 + chunks.size()) + chunks;
}

}  // namespace vergence
