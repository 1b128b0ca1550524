// Making small glTF files in tests and benchmarks.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace vergence::test {

template <class Number>
std::string_view bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// JSON is given as text, with single quotes standing for double ones. What adds something returns
/// its index, and each list counts from 0.
class GltfBuilder {
public:
    /// Appends to a top-level list, such as "nodes".
    int add(const std::string& list, std::string_view json) {
        auto& [text, count] = lists_[list];
        text.append(count == 0 ? "" : ",").append(json);
        return count++;
    }

    /// Sets any other top-level member.
    void set(const std::string& key, std::string_view json) { members_[key] = json; }

    /// Appends to the one buffer, and returns the offset.
    std::size_t store(std::string_view bytes) {
        const std::size_t offset = buffer_.size();
        buffer_.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
        return offset;
    }

    /// `more` holds further members, each after a comma.
    int view(std::string_view bytes, std::string_view more = "") {
        return add("bufferViews", fmt::format("{{'buffer':0,'byteOffset':{},'byteLength':{}{}}}",
                                              store(bytes), bytes.size(), more));
    }

    /// With a view of its own. `type` is such as "VEC3".
    template <class Number = float>
    int accessor(std::string_view type, const std::vector<Number>& numbers,
                 std::string_view more = "") {
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
        constexpr int unsigned_code = sizeof(Number) == 1   ? 5121
                                      : sizeof(Number) == 2 ? 5123
                                                            : 5125;
        constexpr int code = std::is_floating_point_v<Number> ? 5126
                             : std::is_signed_v<Number>       ? unsigned_code - 1
                                                              : unsigned_code;
        return add("accessors",
                   fmt::format("{{'bufferView':{},'type':'{}','componentType':{},'count':{}{}}}",
                               view(bytes_of(numbers)), type, code, numbers.size() / width, more));
    }

    /// An accessor for the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0).
    int triangle() { return accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    /// A mesh with one primitive, and a node that shows it. With no scenes, every root is shown.
    int show(std::string_view primitive, std::string_view more_of_node = "") {
        const int mesh = add("meshes", fmt::format("{{'primitives':[{}]}}", primitive));
        return add("nodes", fmt::format("{{'mesh':{}{}}}", mesh, more_of_node));
    }

    /// A texture with an image of its own.
    int texture(std::string_view image_file, std::string_view more = "") {
        const int image = add("images", fmt::format("{{'bufferView':{}}}", view(image_file)));
        return add("textures", fmt::format("{{'source':{}{}}}", image, more));
    }

    const std::string& buffer() const { return buffer_; }

    /// The JSON alone, with the buffer at `uri`.
    std::string gltf(std::string_view uri = "") const {
        std::string text = "{";
        for (const auto& [key, value] : members_) text += fmt::format("'{}':{},", key, value);
        for (const auto& [key, list] : lists_) text += fmt::format("'{}':[{}],", key, list.first);
        text += fmt::format("'buffers':[{{'byteLength':{}{}}}]}}", buffer_.size(),
                            uri.empty() ? "" : fmt::format(",'uri':'{}'", uri));
        for (char& letter : text) letter = letter == '\'' ? '"' : letter;
        return text;
    }

    std::string glb() const {
        std::string json = gltf();
        json.append((4 - json.size() % 4) % 4, ' ');
        const auto word = [](std::size_t value) {
            return std::string(bytes_of(std::vector{static_cast<std::uint32_t>(value)}));
        };
        return "glTF" + word(2) + word(28 + json.size() + buffer_.size()) + word(json.size()) +
               "JSON" + json + word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
    }

private:
    std::map<std::string, std::string> members_{{"asset", "{'version':'2.0'}"}};
    std::map<std::string, std::pair<std::string, int>> lists_;
    std::string buffer_;
};

}  // namespace vergence::test
