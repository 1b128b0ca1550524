#include "core/json.hpp"

#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include <vergence/core/log.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

using JsonValue = nlohmann::json;

const JsonValue& unwrap(const void* value) {
    return *static_cast<const JsonValue*>(value);
}

// Finds what the library would let pass: nesting that overflows the stack, more values than fit in
// memory, and a repeated key, of which it would keep only the last.
class JsonCheck final : public nlohmann::json_sax<JsonValue> {
public:
    explicit JsonCheck(const std::string& name) : name_(name) {}

    bool null() override { return count_value(); }
    bool boolean(bool) override { return count_value(); }
    bool number_integer(number_integer_t) override { return count_value(); }
    bool number_unsigned(number_unsigned_t) override { return count_value(); }
    bool number_float(number_float_t, const string_t&) override { return count_value(); }
    bool string(string_t&) override { return count_value(); }
    bool binary(binary_t&) override { return count_value(); }
    bool start_object(std::size_t count) override { return start_array(count); }
    bool end_object() override { return end_array(); }

    bool start_array(std::size_t) override {
        if (keys_.size() == max_json_depth) {
            fail(ErrorCode::over_limit, "{} is nested more than {} deep", name_, max_json_depth);
        }
        keys_.emplace_back();
        return count_value();
    }
    bool end_array() override {
        keys_.pop_back();
        return true;
    }
    bool key(string_t& key) override {
        if (keys_.back().size() == max_json_keys) {
            fail(ErrorCode::over_limit, "{} has more than {} keys in one object", name_,
                 max_json_keys);
        }
        if (keys_.back().insert(key).second) return count_value();
        fail(ErrorCode::invalid_file, "{} has the key \"{:.80}\" twice in one object", name_, key);
    }
    bool parse_error(std::size_t, const std::string&, const JsonValue::exception& error) override {
        const std::string_view text = error.what();
        fail(ErrorCode::invalid_file, "{} is not valid JSON: {:.300}", name_,
             text.substr(text.find(' ') + 1));
    }

private:
    bool count_value() {
        if (++values_ <= max_json_values) return true;
        fail(ErrorCode::over_limit, "{} has more than {} keys and values", name_, max_json_values);
    }

    const std::string& name_;
    std::size_t values_ = 0;
    std::vector<std::set<std::string>> keys_;
};

}  // namespace

struct Json::Document {
    std::string name;
    JsonValue root;
};

Json::Json(std::shared_ptr<const Document> document, const void* value, std::string place)
    : document_(std::move(document)), value_(value), place_(std::move(place)) {}

Json Json::parse_foreign(std::string_view text, std::string name) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail(ErrorCode::invalid_file, "{} is UTF-16 text; save it as UTF-8", name);
    }
    JsonCheck check(name);
    JsonValue::sax_parse(text.begin(), text.end(), &check);
    const auto document = std::make_shared<const Document>(
        Document{std::move(name), JsonValue::parse(text.begin(), text.end())});
    return {document, &document->root, ""};
}

Json Json::parse(std::string_view text, std::string name) {
    Json root = parse_foreign(text, std::move(name));
    if (const auto version = root.find("version")) {
        if (const auto number = version->whole_number(1, 1'000'000); number > 1) {
            root.refuse(fmt::format("it has version {}, and this Vergence reads version 1", number),
                        ErrorCode::unsupported);
        }
    }
    return root;
}

bool Json::is_null() const {
    return unwrap(value_).is_null();
}

bool Json::is_boolean() const {
    return unwrap(value_).is_boolean();
}

bool Json::is_number() const {
    return unwrap(value_).is_number();
}

bool Json::is_text() const {
    return unwrap(value_).is_string();
}

bool Json::is_list() const {
    return unwrap(value_).is_array();
}

bool Json::is_object() const {
    return unwrap(value_).is_object();
}

bool Json::boolean() const {
    expect(is_boolean(), "true or false");
    return unwrap(value_).get<bool>();
}

double Json::number(double low, double high) const {
    expect(is_number(), "a number");
    const auto value = unwrap(value_).get<double>();
    if (value < low || value > high) {
        refuse(fmt::format("{} is not between {} and {}", value, low, high));
    }
    return value;
}

std::int64_t Json::whole_number(std::int64_t low, std::int64_t high) const {
    const double value = number(static_cast<double>(low), static_cast<double>(high));
    expect(value == std::floor(value), "a whole number");
    return static_cast<std::int64_t>(value);
}

const std::string& Json::text() const {
    expect(is_text(), "text in quotes");
    return unwrap(value_).get_ref<const std::string&>();
}

std::vector<Json> Json::items(std::size_t max_count) const {
    expect(is_list(), "a list");
    const JsonValue& list = unwrap(value_);
    if (list.size() > max_count) {
        refuse(fmt::format("it has {} items, and the limit is {}", list.size(), max_count),
               ErrorCode::over_limit);
    }
    std::vector<Json> result;
    result.reserve(list.size());
    for (const JsonValue& item : list) {
        result.push_back({document_, &item, fmt::format("{}[{}]", place_, result.size())});
    }
    return result;
}

std::vector<float> Json::numbers(std::size_t count, double limit) const {
    if (!is_list() || unwrap(value_).size() != count) {
        expect(false, fmt::format("a list of {} numbers", count));
    }
    std::vector<float> result;
    result.reserve(count);
    for (const Json& item : items(count)) {
        result.push_back(static_cast<float>(item.number(-limit, limit)));
    }
    return result;
}

std::vector<std::pair<std::string, Json>> Json::members(std::size_t max_count) const {
    expect(is_object(), "an object");
    const JsonValue& object = unwrap(value_);
    if (object.size() > max_count) {
        refuse(fmt::format("it has {} keys, and the limit is {}", object.size(), max_count),
               ErrorCode::over_limit);
    }
    std::vector<std::pair<std::string, Json>> result;
    for (auto item = object.begin(); item != object.end(); ++item) {
        result.emplace_back(item.key(), member(item.key(), &item.value()));
    }
    return result;
}

std::optional<Json> Json::find(const std::string& key) const {
    expect(is_object(), "an object");
    const auto found = unwrap(value_).find(key);
    if (found == unwrap(value_).end() || found->is_null()) return std::nullopt;
    return member(key, &*found);
}

Json Json::at(const std::string& key) const {
    auto found = find(key);
    if (!found) refuse(fmt::format("\"{}\" is missing", key));
    return *std::move(found);
}

Json Json::called(std::string place) const {
    return {document_, value_, std::move(place)};
}

void Json::refuse(std::string_view reason, ErrorCode code) const {
    fail(code, "{}{}{}: {}", document_->name, place_.empty() ? "" : ", ", place_,
         printable(reason));
}

Json Json::member(const std::string& key, const void* value) const {
    return {document_, value,
            fmt::format("{}{}\"{:.80}\"", place_, place_.empty() ? "" : " ", key)};
}

void Json::expect(bool holds, std::string_view wanted) const {
    if (holds) return;
    const JsonValue& value = unwrap(value_);
    const std::string found = value.is_array()    ? fmt::format("a list of {}", value.size())
                              : value.is_object() ? "an object"
                                                  : value.dump(-1, ' ', true);
    refuse(fmt::format("expected {}, but found {:.80}", wanted, found));
}

}  // namespace vergence
