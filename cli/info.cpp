#include <charconv>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "scene_file.hpp"

namespace vergence::cli {
namespace {

using Facts = nlohmann::ordered_json;

/// The double with the float's shortest digits, so that 0.3 is not printed as 0.30000001192.
double shortest_decimal(float value) {
    const std::string digits = fmt::format("{}", value + 0.0F);
    double result = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), result);
    return result;
}

Facts corner_facts(const Box<Model>& box, const Point<Model>& corner) {
    if (box.is_empty()) return nullptr;
    return {shortest_decimal(corner.x), shortest_decimal(corner.y), shortest_decimal(corner.z)};
}

Facts model_facts(const Prefab& prefab) {
    const auto [triangles, lines, points, bounds] = measure(prefab);
    std::size_t vertices = 0, pixels = 0, lights = 0;
    for (const auto& mesh : prefab.meshes) vertices += mesh->mesh().positions.size();
    for (const PrefabNode& node : prefab.nodes) lights += node.light != no_part ? 1 : 0;
    std::set<const Image*> images;
    for (const Texture& texture : prefab.textures) {
        if (images.insert(texture.image.get()).second) pixels += texture.image->pixels.size();
    }
    auto clips = Facts::array();
    for (const auto& clip : prefab.animations) {
        clips.push_back(
            {{"name", clip->name},
             {"seconds", shortest_decimal(static_cast<float>(clip->duration.seconds()))}});
    }
    return {{"triangles", triangles},
            {"lines", lines},
            {"points", points},
            {"bounds_min", corner_facts(bounds, bounds.min)},
            {"bounds_max", corner_facts(bounds, bounds.max)},
            {"nodes", prefab.nodes.size()},
            {"meshes", prefab.meshes.size()},
            {"vertices", vertices},
            {"materials", prefab.materials.size()},
            {"images", images.size()},
            {"pixels", pixels},
            {"lights", lights},
            {"skins", prefab.skins.size()},
            {"animations", prefab.animations.size()},
            {"clips", clips}};
}

void print_model_facts(const Facts& facts) {
    for (const auto& [name, value] : facts.items()) {
        if (name != "clips")
            fmt::print("{:<11} {}\n", name, value.is_null() ? "none" : value.dump());
    }
    for (const Facts& clip : facts["clips"]) {
        fmt::print("  {}, {} s\n", printable(clip["name"].dump()), clip["seconds"].dump());
    }
}

}  // namespace

void add_info(CommandLine& tool) {
    struct Options {
        SceneFile file{.options = {.mesh_use = PreparedMesh::Use::changing}};
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    CommandLine& command = tool.command("info", "Checks a glTF file, and says what it holds.");
    options->file.add_options(command, true);
    command.flag("--json", "Print JSON", options->json);
    command.on_run([options] {
        const Facts facts = model_facts(options->file.load());
        if (options->json) {
            fmt::print("{}\n", facts.dump(2, ' ', true));
        } else {
            print_model_facts(facts);
        }
        return 0;
    });
}

}  // namespace vergence::cli
