// The JSON of a glTF file. Reading is free of allocation; only a refusal works out where it is.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include <vergence/core/error.hpp>

namespace vergence::gltf {

struct JsonTree;

/// A value, or the absence of one. Asking for the wrong type throws `invalid_file`. Any number of
/// threads may read at once.
class Element {
public:
    Element() = default;
    explicit operator bool() const { return tree_ != nullptr; }

    /// Absent if the key is, or if its value is null, or if this is absent.
    Element operator[](std::string_view key) const;
    /// Refuses an absent key.
    Element at(std::string_view key) const;
    Element extension(std::string_view name) const { return (*this)["extensions"][name]; }
    /// Empty if this is absent.
    std::vector<Element> items() const;

    // Each of these gives `fallback` if this is absent.

    bool boolean(bool fallback = false) const;
    float number(float fallback = 0) const;
    float number_from_zero(float fallback) const;
    std::size_t whole_number(std::size_t fallback = 0) const;
    std::string_view text(std::string_view fallback = {}) const;
    /// A list of exactly that many numbers. Leaves them as they are if this is absent.
    void read_numbers(std::span<float> numbers) const;
    template <std::size_t N>
    std::array<float, N> numbers(std::array<float, N> fallback) const {
        read_numbers(fallback);
        return fallback;
    }
    /// Where this text is among `names`, or 0 if this is absent.
    std::size_t choice(std::initializer_list<std::string_view> names) const;
    /// This number, which must be a place in a list of `count` `things`.
    std::uint32_t index(std::size_t count, std::string_view things) const;

    /// Throws "'FILE', meshes[2].primitives[0]: reason".
    [[noreturn]] void refuse(ErrorCode code, std::string_view reason) const;
    template <class... Arguments>
    [[noreturn]] void invalid(fmt::format_string<Arguments...> reason,
                              Arguments&&... arguments) const {
        refuse(ErrorCode::invalid_file, fmt::vformat(reason, fmt::make_format_args(arguments...)));
    }
    /// Runs `action`, and puts this element's place before the message of an `Error` from it.
    template <class Action>
    decltype(auto) blame(Action&& action) const {
        try {
            return action();
        } catch (const Error& error) {
            const bool is_misuse = error.code() == ErrorCode::bad_argument;
            refuse(is_misuse ? ErrorCode::invalid_file : error.code(), error.what());
        }
    }

private:
    friend struct JsonTree;
    const JsonTree* tree_ = nullptr;
    /// The parser's own reference to the value, whose header is too heavy to include here.
    std::array<std::uintptr_t, 2> value_{};
};

/// Owns what its elements refer to.
class JsonDocument {
public:
    JsonDocument(std::string_view text, const std::string& file_name);
    ~JsonDocument();

    Element root() const;

private:
    std::unique_ptr<JsonTree> tree_;
};

}  // namespace vergence::gltf
