#include "gltf/container.hpp"

#include "core/fail.hpp"
#include "gltf/bytes.hpp"

namespace vergence::gltf {

Container open_container(std::string_view bytes, const std::string& file_name) {
    if (!bytes.starts_with("glTF")) return {bytes};
    const auto require = [&](std::size_t size, const char* part) {
        if (size <= bytes.size()) return;
        fail(ErrorCode::invalid_file, "'{}' is cut short: {} needs {} bytes, and there are {}",
             file_name, part, size, bytes.size());
    };
    const auto word_at = [&](std::size_t offset) -> std::size_t {
        return load<std::uint32_t>(bytes.data() + offset);
    };
    constexpr std::size_t header_size = 12, chunk_header_size = 8;
    require(header_size, "the GLB header");
    if (word_at(4) != 2) {
        fail(ErrorCode::unsupported, "'{}' is GLB version {}; export it as glTF 2.0", file_name,
             word_at(4));
    }
    require(word_at(8), "the GLB");
    bytes = bytes.substr(0, word_at(8));

    std::optional<std::string_view> json, binary;
    for (std::size_t at = header_size; at + chunk_header_size <= bytes.size();) {
        const std::size_t start = at + chunk_header_size, size = word_at(at);
        require(start + size, "a GLB chunk");
        const std::string_view type = bytes.substr(at + 4, 4);
        if (type == "JSON" && !json) json = bytes.substr(start, size);
        if (type == std::string_view("BIN\0", 4) && !binary) binary = bytes.substr(start, size);
        at = start + size;
    }
    if (!json) fail(ErrorCode::invalid_file, "'{}' is a GLB without a JSON chunk", file_name);
    // Some exporters pad the JSON with zeros, where spaces belong.
    return {json->substr(0, json->find_last_not_of('\0') + 1), binary};
}

}  // namespace vergence::gltf
