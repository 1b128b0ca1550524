// The two forms of a glTF file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vergence::gltf {

struct Container {
    std::string_view json;
    std::optional<std::string_view> binary{};  ///< A GLB's own buffer.
};

/// Tells the form from the contents, whatever the file is called.
Container open_container(std::string_view bytes, const std::string& file_name);

}  // namespace vergence::gltf
