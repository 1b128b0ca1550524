#include "gltf/element.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>
#include <simdjson.h>

#include <vergence/core/log.hpp>

#include "core/fail.hpp"
#include "core/json.hpp"
#include "gltf/limits.hpp"

namespace vergence::gltf {

namespace dom = simdjson::dom;

struct JsonTree {
    std::string file_name;
    dom::document document;

    Element wrap(dom::element value) const {
        Element element;
        element.tree_ = this;
        element.value_ = std::bit_cast<decltype(element.value_)>(value);
        return element;
    }

    static dom::element unwrap(const Element& element) {
        return std::bit_cast<dom::element>(element.value_);
    }

    template <class Value>
    static Value get(const Element& element, const char* wanted) {
        Value value{};
        if (unwrap(element).get(value) != simdjson::SUCCESS) element.invalid("must be {}", wanted);
        return value;
    }

    /// Searches under `value` for `target`, and leaves the way to it in `path`.
    bool find_path(dom::element value, const Element& target, std::string& path) const {
        if (wrap(value).value_ == target.value_) return true;
        if (dom::array list; value.get(list) == simdjson::SUCCESS) {
            for (std::size_t index = 0; const dom::element item : list) {
                if (find_path(item, target, path)) {
                    path.insert(0, fmt::format("[{}]", index));
                    return true;
                }
                ++index;
            }
        } else if (dom::object object; value.get(object) == simdjson::SUCCESS) {
            for (const dom::key_value_pair member : object) {
                if (find_path(member.value, target, path)) {
                    path.insert(0, fmt::format(".{}", member.key));
                    return true;
                }
            }
        }
        return false;
    }
};

JsonDocument::JsonDocument(std::string_view text, const std::string& file_name)
    : tree_(std::make_unique<JsonTree>()) {
    tree_->file_name = file_name;
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (const std::size_t start = text.find_first_not_of(" \t\r\n");
        start == std::string_view::npos || text[start] != '{') {
        fail(ErrorCode::invalid_file, "'{}' is not glTF: it holds neither GLB nor JSON in UTF-8",
             file_name);
    }
    if (text.size() > max_json_bytes) {
        fail(ErrorCode::over_limit,
             "'{}' has {} bytes of JSON, and the limit is {}; save it as .glb", file_name,
             text.size(), max_json_bytes);
    }
    dom::parser parser;
    simdjson::error_code error = parser.allocate(text.size(), max_nesting);
    if (error == simdjson::SUCCESS) {
        error = parser.parse_into_document(tree_->document, text.data(), text.size()).error();
    }
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error == simdjson::DEPTH_ERROR) {
        fail(ErrorCode::over_limit, "'{}' nests its JSON past the limit of {} levels", file_name,
             max_nesting);
    }
    if (error != simdjson::SUCCESS) {
        // This parser cannot say where the fault is. The slow one throws with the line and column.
        if (text.size() < 16 * mebibyte) Json::parse(text, fmt::format("'{}'", file_name));
        fail(ErrorCode::invalid_file, "'{}' is not valid JSON: {}", file_name,
             simdjson::error_message(error));
    }
}

JsonDocument::~JsonDocument() = default;

Element JsonDocument::root() const {
    return tree_->wrap(tree_->document.root());
}

Element Element::operator[](std::string_view key) const {
    Element found;
    if (!*this) return found;
    // Of two equal keys, glTF takes the later.
    for (const dom::key_value_pair member : JsonTree::get<dom::object>(*this, "an object")) {
        if (member.key == key)
            found = member.value.is_null() ? Element() : tree_->wrap(member.value);
    }
    return found;
}

Element Element::at(std::string_view key) const {
    const Element found = (*this)[key];
    if (!found) invalid("\"{}\" is missing", key);
    return found;
}

std::vector<Element> Element::items() const {
    std::vector<Element> items;
    if (!*this) return items;
    const auto list = JsonTree::get<dom::array>(*this, "a list");
    if (list.size() > max_list_length) {
        refuse(ErrorCode::over_limit, fmt::format("has over {} entries", max_list_length));
    }
    items.reserve(list.size());
    for (const dom::element item : list) items.push_back(tree_->wrap(item));
    return items;
}

bool Element::boolean(bool fallback) const {
    return *this ? JsonTree::get<bool>(*this, "true or false") : fallback;
}

float Element::number(float fallback) const {
    if (!*this) return fallback;
    const auto value = JsonTree::get<double>(*this, "a number");
    // Exporters write the largest float rounded up.
    constexpr double largest = std::numeric_limits<float>::max();
    if (std::abs(value) > largest * 1.0001) invalid("{} is not finite in single precision", value);
    return static_cast<float>(std::clamp(value, -largest, largest));
}

float Element::number_from_zero(float fallback) const {
    const float value = number(fallback);
    if (value < 0) invalid("must not be negative, but is {}", value);
    return value;
}

std::size_t Element::whole_number(std::size_t fallback) const {
    if (!*this) return fallback;
    const auto value = JsonTree::get<double>(*this, "a number");
    if (value < 0 || value > max_file_bytes || value != std::floor(value)) {
        invalid("must be a whole number from 0 to {}, but is {}", max_file_bytes, value);
    }
    return static_cast<std::size_t>(value);
}

std::string_view Element::text(std::string_view fallback) const {
    return *this ? JsonTree::get<std::string_view>(*this, "text") : fallback;
}

void Element::read_numbers(std::span<float> numbers) const {
    if (!*this) return;
    const auto list = JsonTree::get<dom::array>(*this, "a list");
    if (list.size() != numbers.size()) {
        invalid("must have {} numbers, but has {}", numbers.size(), list.size());
    }
    for (std::size_t i = 0; const dom::element item : list)
        numbers[i++] = tree_->wrap(item).number();
}

std::size_t Element::choice(std::initializer_list<std::string_view> names) const {
    if (!*this) return 0;
    const auto* found = std::ranges::find(names, text());
    if (found == names.end()) invalid("'{}' is not one of {}", text(), fmt::join(names, ", "));
    return static_cast<std::size_t>(found - names.begin());
}

std::uint32_t Element::index(std::size_t count, std::string_view things) const {
    const std::size_t value = whole_number();
    if (value >= count) invalid("names {}[{}], but that list has {} entries", things, value, count);
    return static_cast<std::uint32_t>(value);
}

void Element::refuse(ErrorCode code, std::string_view reason) const {
    std::string path;
    tree_->find_path(tree_->document.root(), *this, path);
    if (!path.empty()) path.replace(0, 1, ", ");
    fail(code, "'{}'{}: {}", tree_->file_name, path, printable(reason));
}

}  // namespace vergence::gltf
