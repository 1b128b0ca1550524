#include "gltf/resources.hpp"

#include <algorithm>
#include <charconv>

#include <vergence/core/files.hpp>

#include "core/fail.hpp"
#include "core/paths.hpp"
#include "gltf/limits.hpp"

namespace vergence::gltf {
namespace {

namespace fs = std::filesystem;

bool equal_but_for_case(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

/// A percent sign that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::uint8_t code = 0;
        const char* sign = text.data() + i;
        const bool is_escape = *sign == '%' && i + 2 < text.size() &&
                               std::from_chars(sign + 1, sign + 3, code, 16).ptr == sign + 3;
        decoded += is_escape ? static_cast<char>(code) : *sign;
        if (is_escape) i += 2;
    }
    return decoded;
}

std::string base64_decoded(std::string_view text) {
    static constexpr auto digits = [] {
        std::array<std::int8_t, 256> table{};
        table.fill(-1);
        for (std::int8_t value = 0;
             const char digit :
             std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) {
            table[static_cast<std::uint8_t>(digit)] = value++;
        }
        return table;
    }();
    std::string bytes(text.size() / 4 * 3 + 2, '\0');
    char* end = bytes.data();
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char letter : text) {
        const std::int8_t digit = digits[static_cast<std::uint8_t>(letter)];
        if (digit < 0) {
            if (std::string_view("= \r\n").find(letter) != std::string_view::npos) continue;
            fail(ErrorCode::invalid_file, "the data is not base64");
        }
        bits = bits << 6U | static_cast<std::uint8_t>(digit);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        *end++ = static_cast<char>(bits >> bit_count);
    }
    bytes.resize(static_cast<std::size_t>(end - bytes.data()));
    return bytes;
}

std::string data_of(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) fail(ErrorCode::invalid_file, "a data URI needs a comma");
    const std::string_view data = uri.substr(comma + 1);
    if (!uri.substr(0, comma).ends_with(";base64")) return percent_decoded(data);
    if (data.find('%') == std::string_view::npos) return base64_decoded(data);
    return base64_decoded(percent_decoded(data));
}

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path result = real_path(path, error);
    if (error)
        fail(ErrorCode::unreadable_file, "cannot read '{}': {}", to_utf8(path), error.message());
    return result.has_filename() ? result : result.parent_path();
}

bool is_under(const fs::path& path, const std::string& folder) {
    if (folder.empty()) return false;
    const fs::path base = resolved(to_path(folder));
    return std::mismatch(base.begin(), base.end(), path.begin(), path.end()).first == base.end();
}

/// Models made on Windows and macOS often spell a name in another case than the file has.
fs::path matched_in_any_case(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return path;
    fs::path matched;
    for (const fs::path& part : path) {
        fs::path next = matched / part;
        if (!fs::exists(next, error)) {
            int matches = 0;
            for (fs::directory_iterator entry(matched, error), end; !error && entry != end;
                 entry.increment(error)) {
                if (!equal_but_for_case(to_utf8(entry->path().filename()), to_utf8(part))) continue;
                next = entry->path();
                ++matches;
            }
            if (matches != 1) return path;
        }
        matched = next;
    }
    return matched;
}

fs::path local_path(std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::size_t colon = name.find(':');
    if (name.starts_with("//") || (colon != std::string::npos && colon + 1 == name.find('/'))) {
        fail(ErrorCode::unsupported,
             "'{}' is an address or a place on another machine; put the file beside the model and "
             "name it by a relative path",
             name);
    }
    if (name.find('\0') != std::string::npos) {
        fail(ErrorCode::invalid_file, "a file's name cannot hold a zero byte");
    }
    return to_path(name);
}

}  // namespace

std::string Resources::locate(std::string_view uri) const {
    if (uri.size() > max_uri_length) {
        fail(ErrorCode::over_limit, "a path may have {} bytes at most", max_uri_length);
    }
    const fs::path decoded = local_path(percent_decoded(uri));
    if (folder_.empty()) {
        fail(ErrorCode::unreadable_file,
             "a model in memory needs an allowed_folder to find '{}' in", uri);
    }
    const auto confined = [&](const fs::path& path) {
        fs::path real = resolved(path);
        if (is_under(real, folder_) || is_under(real, allowed_folder_)) return real;
        fail(ErrorCode::unreadable_file,
             "'{}' is outside the model's folder; if you trust the model, allow '{}' with "
             "--allow-folder or GltfOptions::allowed_folder",
             uri, to_utf8(real.parent_path()));
    };
    const fs::path found = confined(matched_in_any_case(confined(to_path(folder_) / decoded)));
    // Some exporters escape nothing, so a name with a percent sign may be meant as it stands.
    std::error_code error;
    if (fs::exists(found, error)) return to_utf8(found);
    const fs::path literal = confined(to_path(folder_) / local_path(std::string(uri)));
    return to_utf8(fs::exists(literal, error) ? literal : found);
}

std::string_view Resources::read(const Element& uri) {
    const std::string_view text = uri.text();
    return uri.blame([&]() -> std::string_view {
        if (equal_but_for_case(text.substr(0, 5), "data:"))
            return embedded_.emplace_back(data_of(text));
        const auto [file, is_new] = files_.try_emplace(locate(text));
        if (is_new) {
            file->second = read_file(file->first, max_file_bytes);
            file_bytes_read_ += file->second.size();
        }
        return file->second;
    });
}

}  // namespace vergence::gltf
