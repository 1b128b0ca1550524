#include <vergence/core/pose_file.hpp>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

#include <vergence/core/files.hpp>

#include "core/fail.hpp"
#include "core/pose_columns.hpp"

namespace vergence {
namespace {

using Fields = std::vector<std::string_view>;

/// A space stands for any run of spaces and tabs.
constexpr std::string_view field_separators = ",;|\t ";

std::string_view without_padding(std::string_view text, std::string_view padding) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

Fields split_fields(std::string_view line, char separator) {
    Fields fields;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i < line.size()) {
            if (line[i] == '"') quoted = !quoted;
            if (quoted || (line[i] != separator && (separator != ' ' || line[i] != '\t'))) continue;
        }
        const auto field = without_padding(line.substr(start, i - start), " \t\"");
        if (separator != ' ' || !field.empty()) fields.push_back(field);
        start = i + 1;
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

/// With a decimal point in place of a decimal comma, and no plus sign.
std::string plain_spelling(std::string_view field) {
    std::string text(field.starts_with('+') && !field.starts_with("+-") ? field.substr(1) : field);
    if (!text.ends_with(',')) std::ranges::replace(text, ',', '.');
    return text;
}

std::optional<double> number_in_field(std::string_view field) {
    const std::string text = plain_spelling(field);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// Such as "#DIV/0!", which must not pass for a comment and take its row with it.
bool starts_with_spreadsheet_error(std::string_view line) {
    constexpr std::string_view errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                           "#NUM!",   "#REF!", "#VALUE!"};
    return std::ranges::any_of(errors, [&](auto error) { return line.starts_with(error); });
}

/// The split of `line` with the most numbers.
Fields split_numbers(std::string_view line, char& separator, std::ptrdiff_t& numbers) {
    numbers = -1;
    // Spaces come first, so that they win a tie with tabs and may be mixed with them.
    for (const char candidate : field_separators | std::views::reverse) {
        const auto count = std::ranges::count_if(split_fields(line, candidate), [](auto field) {
            return number_in_field(field).has_value();
        });
        if (count > numbers) {
            numbers = count;
            separator = candidate;
        }
    }
    return split_fields(line, separator);
}

class PoseReader {
public:
    explicit PoseReader(double metres_per_unit) : metres_per_unit_(metres_per_unit) {}

    void read(std::string_view line, std::size_t number) {
        line_ = number;
        if (line.size() > max_pose_line_bytes) {
            fail(ErrorCode::over_limit, "the line is longer than {} bytes", max_pose_line_bytes);
        }
        if (line.find('\0') != line.npos) {
            fail(ErrorCode::invalid_file, "this is not UTF-8 text; save the file as UTF-8");
        }
        const auto content = without_padding(line, " \t\",;|");
        if (content.empty()) return;
        // Any of these may be the header, so each is tried with every separator.
        if (!columns_ && ++opening_lines_ > max_pose_opening_lines) {
            fail(ErrorCode::over_limit, "more than {} lines come before the first pose",
                 max_pose_opening_lines);
        }
        const bool comment = content[0] == '#' || content[0] == '%' || content.starts_with("//");
        if (comment && !starts_with_spreadsheet_error(content)) {
            // A label, as in "# columns: ...", is not a column.
            const auto words = line.substr(line.rfind(':') + 1);
            if (!columns_) consider_header(without_padding(words, " \t#%/"), false);
            return;
        }
        line = line.substr(0, std::min(line.find(" #"), line.find("\t#")));
        if (!columns_ && !start(line)) return;
        add(split_fields(line, separator_));
    }

    std::size_t line() const { return line_; }
    PoseFile& file() { return file_; }

private:
    /// The last line with a word for each column is the header. A comment may be one too.
    void consider_header(std::string_view line, bool required) {
        for (const char separator : field_separators) {
            const Fields names = split_fields(line, separator);
            if (names.size() < 7 || !(required || names_pose_columns(names))) continue;
            if (required || !header_is_required_) header_ = {names, line_};
            header_is_required_ |= required;
            return;
        }
    }

    /// False for a title or a header. Otherwise the line settles the separator and the columns.
    bool start(std::string_view line) {
        std::ptrdiff_t numbers = 0;
        const Fields fields = split_numbers(line, separator_, numbers);
        if (numbers < 4 && (fields.empty() || !number_in_field(fields[0]))) {
            consider_header(line, true);
            return false;
        }
        // Prose that mentions x, y and z is no header unless it has a word for each value.
        const bool is_header = header_is_required_ || header_.names.size() == fields.size();
        if (!is_header && puts_w_first(header_.names)) {
            fail(ErrorCode::invalid_file, "there are {} values, but line {} names {} columns",
                 fields.size(), header_.line, header_.names.size());
        }
        if (is_header) {
            const std::size_t data_line = std::exchange(line_, header_.line);
            columns_ = named_pose_columns(header_.names);
            line_ = data_line;
        } else {
            columns_ = unnamed_pose_columns(fields.size());
        }
        file_.has_times = columns_->time.has_value();
        file_.unused_columns = columns_->unused;
        return true;
    }

    double number(const Fields& fields, std::size_t column) {
        const std::string_view field = column < fields.size() ? fields[column] : "";
        if (field.empty()) fail(ErrorCode::invalid_file, "value {} is missing", column + 1);
        const auto value = number_in_field(field);
        if (!value || !(std::abs(*value) < 1e30)) {
            fail(ErrorCode::invalid_file, "value {} is '{:.40}', which is not a usable number",
                 column + 1, field);
        }
        if (const std::size_t mark = field.find_first_of(".,"); mark != field.npos) {
            if (decimal_mark_ != 0 && decimal_mark_ != field[mark]) {
                fail(ErrorCode::invalid_file,
                     "'{:.40}' is ambiguous, since earlier numbers have '{}' as their decimal mark",
                     field, decimal_mark_);
            }
            decimal_mark_ = field[mark];
        }
        return *value;
    }

    void add(const Fields& fields) {
        if (file_.samples.size() == max_pose_file_poses) {
            fail(ErrorCode::over_limit, "there are more than {} poses", max_pose_file_poses);
        }
        if (fields.size() > columns_->count) {
            fail(ErrorCode::invalid_file, "there are {} values, but {} columns", fields.size(),
                 columns_->count);
        }
        PoseSample sample{.line = line_};
        if (const auto time = columns_->time) {
            const int exponent = columns_->time_exponent;
            sample.seconds = number(fields, *time) / std::pow(10.0, -exponent);
            sample.stamp = plain_spelling(fields[*time]);
            // A double cannot hold a date in nanoseconds, so the unit goes into the text.
            if (exponent != 0) {
                sample.stamp = sample.stamp.find_first_of("eE") == std::string::npos
                                   ? fmt::format("{}e{}", sample.stamp, exponent)
                                   : fmt::format("{}", sample.seconds);
            }
        }
        const auto value = [&](std::size_t slot) { return number(fields, columns_->pose[slot]); };
        for (int i = 0; i < 3; ++i) {
            const double unit = columns_->metres_per_unit[i].value_or(metres_per_unit_);
            sample.position[i] = value(i) * (unit / metres_per_unit_);
        }
        sample.rotation = {value(3), value(4), value(5), value(6)};
        if (const double size = length(sample.rotation.xyzw()); std::abs(size - 1) > 0.02) {
            fail(ErrorCode::invalid_file,
                 "the quaternion has length {:.4g}, but a rotation's has length 1", size);
        }
        file_.samples.push_back(std::move(sample));
    }

    struct Header {
        Fields names;
        std::size_t line = 0;
    };

    double metres_per_unit_;
    std::size_t line_ = 0;
    std::size_t opening_lines_ = 0;
    Header header_;
    bool header_is_required_ = false;
    char separator_ = ' ';
    char decimal_mark_ = 0;
    std::optional<PoseColumns> columns_;
    PoseFile file_;
};

}  // namespace

PoseFile parse_pose_file(std::string_view text, const std::string& name, double metres_per_unit) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    PoseReader reader(metres_per_unit);
    try {
        for (std::size_t number = 1; !text.empty(); ++number) {
            const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
            reader.read(text.substr(0, end), number);
            text.remove_prefix(end);
            text.remove_prefix(text.starts_with("\r\n") ? 2
                                                        : std::min<std::size_t>(text.size(), 1));
        }
    } catch (const Error& error) {
        fail(error.code(), "{}, line {}: {}", name, reader.line(), error.what());
    }
    if (reader.file().samples.empty()) {
        fail(ErrorCode::invalid_file, "{} has no line of the form 'time x y z qx qy qz qw'", name);
    }
    return std::move(reader.file());
}

PoseFile read_pose_file(const std::string& path, double metres_per_unit) {
    return parse_pose_file(read_file(path, max_pose_file_bytes), fmt::format("'{}'", path),
                           metres_per_unit);
}

}  // namespace vergence
