#include <map>
#include <memory>

#include <fmt/format.h>

#include <vergence/core/files.hpp>
#include <vergence/core/log.hpp>
#include <vergence/core/pose_file.hpp>
#include <vergence/math/convert.hpp>
#include <vergence/math/systems.hpp>

#include "commands.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "pasted_numbers.hpp"

namespace vergence::cli {
namespace {

using Numbers = std::vector<double>;

struct ConvertOptions {
    const System *from = nullptr, *to = nullptr, *body_from = nullptr, *body_to = nullptr;
    std::map<std::string, Numbers> values;
    std::string file, output;
    bool json = false;
};

/// Fifteen digits hide the rounding of a change of unit, and adding zero turns -0 into 0.
std::string number_list(Numbers numbers, std::string_view separator = ",") {
    for (double& number : numbers) number += 0.0;
    return fmt::format("{:.15g}", fmt::join(numbers, separator));
}

template <int N>
Numbers numbers_of(const Vector<double, N>& v) {
    Numbers numbers;
    for (int i = 0; i < N; ++i) numbers.push_back(v[i]);
    return numbers;
}

/// The translation stays where it is: in the last column or, in 16 numbers, the last row.
std::vector<Numbers> converted_matrix(const Numbers& numbers, const AxisChange& change) {
    const int rows = numbers.size() == 16 ? 4 : 3, columns = numbers.size() == 9 ? 3 : 4;
    auto m = Matrix<double, 4, 4>::identity();
    for (int i = 0; i < rows * columns; ++i) m(i / columns, i % columns) = numbers[i];
    const auto column = m.column(3).xyz(), row = m.row(3).xyz();
    if (std::abs(m(3, 3) - 1) > 1e-5 || std::min(length(column), length(row)) > 1e-6) {
        fail(ErrorCode::bad_argument,
             "neither the last row nor the last column of the matrix is 0 0 0 1, so it is no "
             "transform; 'vergence explain' says what it is");
    }
    const auto linear = change.linear(
        Matrix<double, 3, 3>::from_rows(m.row(0).xyz(), m.row(1).xyz(), m.row(2).xyz()));
    std::vector<Numbers> result;
    for (int i = 0; i < rows; ++i) {
        result.push_back(numbers_of(i < 3 ? extend(linear.row(i), change.point(column)[i])
                                          : extend(change.point(row), 1)));
        result.back().resize(columns);
    }
    return result;
}

const EulerConvention& euler_of(const System& system) {
    if (!system.euler)
        fail(ErrorCode::bad_usage, "{} defines no Euler angles; use --quaternion", system.name);
    return *system.euler;
}

Numbers converted_value(const std::string& name, const Numbers& numbers, const System& from,
                        const System& to) {
    const AxisChange change(from.axes, to.axes);
    const Vector<double, 3> v{numbers[0], numbers[1], numbers[2]};
    if (name == "point") return numbers_of(change.point(v));
    if (name == "direction") return numbers_of(change.direction(v));
    if (name == "angular_velocity") return numbers_of(change.angular_velocity(v));
    if (name == "euler") {
        auto angles =
            numbers_of(to_numbers(change.rotation(to_quaternion(v, euler_of(from))), euler_of(to)));
        for (double& angle : angles) angle = std::round(angle * 1e10) / 1e10;
        return angles;
    }
    const auto q = extend(v, numbers[3]);
    if (length(q) == 0) fail(ErrorCode::bad_argument, "a quaternion of four zeros is no rotation");
    return numbers_of(change.rotation(Quaternion<double>::from_xyzw(q)).xyzw());
}

std::string converted_values(const ConvertOptions& options) {
    std::vector<std::string> entries;
    for (const auto& [name, numbers] : options.values) {
        std::string text;
        if (name == "matrix") {
            std::vector<std::string> rows;
            for (const auto& row :
                 converted_matrix(numbers, {options.from->axes, options.to->axes}))
                rows.push_back(number_list(row));
            text = options.json ? fmt::format("[{}]", fmt::join(rows, "], ["))
                                : fmt::format("{}", fmt::join(rows, "; "));
        } else {
            text = number_list(converted_value(name, numbers, *options.from, *options.to));
        }
        entries.push_back(options.json ? fmt::format("\"{}\": [{}]", name, text)
                                       : fmt::format("{} {}", name, text));
    }
    return options.json ? fmt::format("{{{}}}\n", fmt::join(entries, ", "))
                        : fmt::format("{}\n", fmt::join(entries, "\n"));
}

bool is_csv_name(const std::string& path) {
    return path.ends_with(".csv") || path.ends_with(".CSV");
}

std::string converted_poses(const ConvertOptions& options) {
    const AxisChange world(options.from->axes, options.to->axes);
    const AxisChange body((options.body_from ? options.body_from : options.from)->axes,
                          (options.body_to ? options.body_to : options.to)->axes);
    if (body.mirrors() != world.mirrors()) {
        fail(ErrorCode::bad_usage,
             "a pose cannot mirror: the body's axes need the same handedness as the world's");
    }
    const PoseFile file = read_pose_file(options.file, options.from->axes.metres_per_unit);
    if (!file.unused_columns.empty()) {
        Log().warning(fmt::format("only the poses are converted; left out: {}",
                                  fmt::join(file.unused_columns, ", ")));
    }
    const bool csv = is_csv_name(options.output.empty() ? options.file : options.output);
    const std::string separator = csv ? "," : " ";
    const std::string_view names[] = {"timestamp", "tx", "ty", "tz", "qx", "qy", "qz", "qw"};
    std::string text =
        options.json
            ? "{\"poses\": [\n"
            : fmt::format("{}{}\n", csv ? "" : "# ",
                          fmt::join(names + (file.has_times ? 0 : 1), std::end(names), separator));
    for (const PoseSample& sample : file.samples) {
        const Numbers point = numbers_of(world.point(sample.position));
        const Numbers quaternion = numbers_of(convert(sample.rotation, body, world).xyzw());
        if (options.json) {
            text += fmt::format("{{{}\"point\": [{}], \"quaternion\": [{}]}}{}\n",
                                file.has_times ? fmt::format("\"time\": {}, ", sample.seconds) : "",
                                number_list(point), number_list(quaternion),
                                &sample == &file.samples.back() ? "\n]}" : ",");
        } else {
            text += fmt::format("{}{}{}{}\n", file.has_times ? sample.stamp + separator : "",
                                number_list(point, separator), separator,
                                number_list(quaternion, separator));
        }
    }
    return text;
}

int run_convert(const ConvertOptions& options) {
    if (options.file.empty() == options.values.empty()) {
        fail(ErrorCode::bad_usage, "give either a pose file or values such as --point X,Y,Z");
    }
    if (options.file.empty() && (options.body_from || options.body_to)) {
        fail(ErrorCode::bad_usage, "--body-from and --body-to are for pose files");
    }
    if (std::error_code error;
        std::filesystem::equivalent(to_path(options.file), to_path(options.output), error)) {
        fail(ErrorCode::bad_usage, "the output would replace '{}'; give it another name",
             options.file);
    }
    const std::string text =
        options.file.empty() ? converted_values(options) : converted_poses(options);
    if (options.output.empty()) {
        fmt::print("{}", text);
    } else {
        write_file(options.output, text);
    }
    return 0;
}

}  // namespace

void add_convert(CommandLine& tool) {
    const auto options = std::make_shared<ConvertOptions>();
    CommandLine& command = tool.command(
        "convert", "Rewrites values or a pose file in another system's axes and unit.");
    std::vector<std::string> names;
    for (const System& system : all_systems) names.emplace_back(system.name);
    const auto system = [&](const char* option, const std::string& help,
                            const System*& chosen) -> auto& {
        return command.option(option, "SYSTEM", help, [names, &chosen](const std::string& text) {
            chosen = &all_systems[parse_choice(text, names)];
        });
    };
    system("--from", fmt::format("One of {}", fmt::join(names, ", ")), options->from).required =
        true;
    system("--to", "As for --from", options->to).required = true;

    const auto value = [&](const char* option, const char* name, std::size_t count,
                           const char* help) {
        command.option(option, count == 3 ? "X,Y,Z" : "X,Y,Z,W", help,
                       [=](const std::string& text) {
                           Numbers& numbers = options->values[name] = parse_numbers(text, {count});
                           for (const double number : numbers) {
                               if (std::abs(number) >= 1e30)
                                   fail(ErrorCode::bad_usage, "{} is too large", number);
                           }
                       });
    };
    value("--point", "point", 3, "A position, or anything else measured in lengths");
    value("--direction", "direction", 3, "A direction or normal, which keeps its length");
    value("--quaternion", "quaternion", 4, "In this order in and out, whatever the system");
    value("--angular-velocity", "angular_velocity", 3, "The axis of a spin, times its rate");
    value("--euler", "euler", 3, "Angles about these axes, in each system's own order and unit");
    command.option("--matrix", "NUMBERS", "3x3, 3x4 or 4x4, row by row",
                   [options](const std::string& text) {
                       options->values["matrix"] = read_pasted_matrix(text).numbers;
                   });
    command.option("POSES", "FILE", "A TUM or CSV file with a pose on each line", options->file);
    system("--body-from", "The axes of the moving body, if not those of --from",
           options->body_from);
    system("--body-to", "The axes to give the moving body, if not those of --to", options->body_to);
    command.option("-o,--output", "FILE", "Write here, as CSV if it ends in .csv", options->output);
    command.flag("--json", "Print JSON", options->json);
    command.on_run([options] { return run_convert(*options); });
}

}  // namespace vergence::cli
