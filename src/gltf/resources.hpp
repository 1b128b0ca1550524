// What a file's URIs stand for.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "gltf/element.hpp"

namespace vergence::gltf {

/// Reads data URIs, and files under the permitted folders. For one thread at a time.
class Resources {
public:
    /// Relative URIs start from `folder`. Either folder may be empty, for none.
    Resources(std::string folder, std::string allowed_folder)
        : folder_(std::move(folder)), allowed_folder_(std::move(allowed_folder)) {}

    /// The bytes last as long as this object. A file that is named twice is read once.
    std::string_view read(const Element& uri);
    std::size_t file_bytes_read() const { return file_bytes_read_; }

private:
    std::string locate(std::string_view uri) const;

    std::string folder_;
    std::string allowed_folder_;
    std::deque<std::string> embedded_;
    std::map<std::string, std::string> files_;
    std::size_t file_bytes_read_ = 0;
};

}  // namespace vergence::gltf
