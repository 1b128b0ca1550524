#include <memory>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <vergence/core/log.hpp>
#include <vergence/math/heading.hpp>
#include <vergence/simulator/headset.hpp>

#include "commands.hpp"

namespace vergence::cli {
namespace {

struct HeadsetsOptions {
    std::string headset;
    bool json = false;
};

double thousandths(double value) {
    return std::round(value * 1000) / 1000 + 0.0;  // The sum turns -0 into 0.
}

double hidden_percent(const Headset& headset, std::size_t view) {
    return 100.0 * hidden_share(headset.hidden_areas[view], headset.views[view].tangents);
}

nlohmann::ordered_json headset_json(std::string_view id, const Headset& headset) {
    auto views = nlohmann::ordered_json::array();
    for (const View& view : headset.views) {
        views.push_back(
            {{"yaw_deg", thousandths(to_heading(view.eye_to_head.rotation).yaw.degrees())},
             {"hidden_percent", thousandths(hidden_percent(headset, views.size()))}});
    }
    const FieldOfView fov = field_of_view(headset);
    return {{"id", id},
            {"name", headset.name},
            {"refresh_hz", headset.refresh_hz},
            {"render_size", {headset.view_size.width, headset.view_size.height}},
            {"ipd_mm", thousandths(eye_distance(headset) * 1000.0)},
            {"see_through", headset.see_through},
            {"fov_deg",
             {{"horizontal", thousandths(fov.horizontal.degrees())},
              {"vertical", thousandths(fov.vertical.degrees())},
              {"diagonal", thousandths(fov.diagonal.degrees())},
              {"overlap", thousandths(fov.overlap.degrees())}}},
            {"views", views}};
}

void print_headset(const Headset& headset) {
    const FieldOfView fov = field_of_view(headset);
    fmt::print("{}{}\n", printable(headset.name), headset.see_through ? " (see-through)" : "");
    fmt::print("  Views          {} of {} x {} pixels, at {} Hz\n", headset.views.size(),
               headset.view_size.width, headset.view_size.height, headset.refresh_hz);
    fmt::print("  Field of view  {:.2f} by {:.2f} degrees, of which {:.2f} overlap\n",
               fov.horizontal.degrees(), fov.vertical.degrees(), fov.overlap.degrees());
    fmt::print("  Eye distance   {:.1f} mm\n", eye_distance(headset) * 1000);
    for (std::size_t i = 0; i < headset.views.size(); ++i) {
        const auto& [eye_to_head, edges] = headset.views[i];
        fmt::print(
            "  View {}         tangents {:.3f} to {:.3f} across and {:.3f} to {:.3f} up; yaw "
            "{:.1f} "
            "degrees; {:.2f}% hidden\n",
            i, edges.left, edges.right, edges.down, edges.up,
            thousandths(to_heading(eye_to_head.rotation).yaw.degrees()),
            hidden_percent(headset, i));
    }
}

void print_headset_table() {
    constexpr std::string_view row = "{:<23} {:>11} {:>4} {:>13} {:>7}  {}\n";
    fmt::print(row, "Name", "View size", "Hz", "Field of view", "Hidden", "Headset");
    for (const std::string_view name : headset_names()) {
        const Headset headset = load_headset(name);
        const FieldOfView fov = field_of_view(headset);
        fmt::print(
            row, name, fmt::format("{} x {}", headset.view_size.width, headset.view_size.height),
            headset.refresh_hz,
            fmt::format("{:.0f} x {:3.0f}", fov.horizontal.degrees(), fov.vertical.degrees()),
            fmt::format("{:.1f}%", hidden_percent(headset, 0)), headset.name);
    }
}

void print_headsets_json(const std::string& one) {
    auto result = nlohmann::ordered_json::array();
    if (one.empty()) {
        for (const auto name : headset_names()) {
            result.push_back(headset_json(name, load_headset(name)));
        }
    } else {
        result = headset_json(one, load_headset(one));
    }
    fmt::print("{}\n", result.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace

void add_headsets(CommandLine& tool) {
    const auto options = std::make_shared<HeadsetsOptions>();
    CommandLine& command =
        tool.command("headsets", "Lists the simulated headsets, or describes one.");
    command.option("HEADSET", "NAME|FILE", "A built-in profile or a headset file",
                   options->headset);
    command.flag("--json", "Print JSON", options->json);
    command.on_run([options] {
        if (options->json) {
            print_headsets_json(options->headset);
        } else if (options->headset.empty()) {
            print_headset_table();
        } else {
            print_headset(load_headset(options->headset));
        }
        return 0;
    });
}

}  // namespace vergence::cli
