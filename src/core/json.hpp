// Reading JSON files, with limits and with messages that say where the fault is.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <vergence/core/error.hpp>

namespace vergence {

inline constexpr int max_json_depth = 32;
/// Keys count too. Three bytes of text can be a value that takes a hundred in memory.
inline constexpr std::size_t max_json_values = 10'000'000;
/// In one object.
inline constexpr std::size_t max_json_keys = 100'000;

/// A value in a file, which it keeps alive. Asking for the wrong type throws `invalid_file`.
class Json {
public:
    /// `text` must hold an object whose "version" is 1 or absent, and no key twice in one object.
    /// `name` starts every message, such as "script 'walk.json'".
    static Json parse(std::string_view text, std::string name);
    /// For someone else's format, whose "version" is not ours to judge.
    static Json parse_foreign(std::string_view text, std::string name);

    bool is_null() const;
    bool is_boolean() const;
    bool is_number() const;
    bool is_text() const;
    bool is_list() const;
    bool is_object() const;

    bool boolean() const;
    double number(double low, double high) const;
    std::int64_t whole_number(std::int64_t low, std::int64_t high) const;
    const std::string& text() const;
    /// Throws `over_limit` for more than `max_count`.
    std::vector<Json> items(std::size_t max_count) const;
    /// Exactly `count` numbers, none further from zero than `limit`.
    std::vector<float> numbers(std::size_t count, double limit) const;
    /// Sorted by key.
    std::vector<std::pair<std::string, Json>> members(std::size_t max_count) const;

    /// Nothing if the key is absent or its value is null.
    std::optional<Json> find(const std::string& key) const;
    Json at(const std::string& key) const;

    /// The same value, which messages call `place` from now on, such as "step 3".
    Json called(std::string place) const;
    /// Throws "NAME, PLACE: reason".
    [[noreturn]] void refuse(std::string_view reason,
                             ErrorCode code = ErrorCode::invalid_file) const;

private:
    struct Document;
    Json(std::shared_ptr<const Document> document, const void* value, std::string place);
    Json member(const std::string& key, const void* value) const;
    void expect(bool holds, std::string_view wanted) const;

    std::shared_ptr<const Document> document_;
    const void* value_;
    std::string place_;
};

}  // namespace vergence
