// Loads generated models at two sizes, ten times apart, and says how the cost grew.
#include <algorithm>
#include <random>

#include <vergence/gltf/gltf.hpp>

#include "formats.hpp"
#include "growth.hpp"
#include "support/gltf_builder.hpp"

namespace {

using namespace vergence;
using namespace vergence::bench;
using test::GltfBuilder;

/// In trees of ten, each node with a name, a transform and a mesh.
std::string many_nodes(int count) {
    GltfBuilder file;
    file.add("meshes",
             fmt::format("{{'primitives':[{{'attributes':{{'POSITION':{}}}}}]}}", file.triangle()));
    for (int i = 0; i < count; ++i) {
        file.add("nodes", fmt::format("{{'name':'node {}','mesh':0,'translation':[{},0.25,{}],"
                                      "'rotation':[0,0.6,0,0.8]{}}}",
                                      i, i * 0.37, i % 97,
                                      i % 10 == 9 ? "" : fmt::format(",'children':[{}]", i + 1)));
    }
    return file.glb();
}

/// Rolling terrain with normals and texture coordinates.
std::string large_mesh(int triangles) {
    const auto side = static_cast<std::uint32_t>(std::lround(std::sqrt(triangles / 2.0)));
    std::vector<float> positions, normals, uvs;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const auto x = static_cast<float>(column), z = static_cast<float>(row);
            positions.insert(positions.end(), {x, 4 * std::sin(x / 9) * std::cos(z / 13), z});
            normals.insert(normals.end(), {0, 1, 0});
            uvs.insert(uvs.end(), {x, z});
            if (row == side || column == side) continue;
            const std::uint32_t here = row * (side + 1) + column, next = here + side + 1;
            indices.insert(indices.end(), {here, next, here + 1, here + 1, next, next + 1});
        }
    }
    GltfBuilder file;
    file.accessor("VEC3", positions);
    file.accessor("VEC3", normals);
    file.accessor("VEC2", uvs);
    file.accessor("SCALAR", indices);
    file.show("{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2},'indices':3}");
    return file.glb();
}

/// Noisy PNGs of 512 x 512 pixels, each with a material and a node.
std::string many_textures(int count) {
    std::mt19937 random(1);
    Image image = Image::filled(512, 512);
    for (Pixel& pixel : image.pixels) {
        const auto shade = static_cast<std::uint8_t>(100 + random() % 16);
        pixel = {shade, shade, 80, 255};
    }
    const std::string png = encode_png(image);
    GltfBuilder file;
    file.triangle();
    for (int i = 0; i < count; ++i) {
        file.add("materials",
                 fmt::format("{{'emissiveTexture':{{'index':{}}}}}", file.texture(png)));
        file.show(fmt::format("{{'attributes':{{'POSITION':0}},'material':{}}}", i));
    }
    return file.glb();
}

/// A chain of 24 joints, each moved and turned by 60 keys.
std::string character() {
    std::vector<float> times, positions, rotations;
    for (int key = 0; key < 60; ++key) {
        const float time = static_cast<float>(key) / 30, swing = std::sin(time * pi<>) / 2;
        times.push_back(time);
        positions.insert(positions.end(), {0, 0.1F, swing / 50});
        rotations.insert(rotations.end(), {std::sin(swing), 0, 0, std::cos(swing)});
    }
    GltfBuilder file;
    file.accessor("SCALAR", times);
    std::string samplers, channels;
    constexpr int joints = 24;
    for (int i = 0; i < 2 * joints; ++i) {
        const bool turns = i % 2 == 1;
        const char* comma = i == 0 ? "" : ",";
        samplers += fmt::format(
            "{}{{'input':0,'output':{}}}", comma,
            turns ? file.accessor("VEC4", rotations) : file.accessor("VEC3", positions));
        channels += fmt::format("{}{{'sampler':{},'target':{{'node':{},'path':'{}'}}}}", comma, i,
                                i / 2, turns ? "rotation" : "translation");
    }
    for (int i = 1; i <= joints; ++i)
        file.add("nodes", i == joints ? "{}" : fmt::format("{{'children':[{}]}}", i));
    file.add("animations", fmt::format("{{'samplers':[{}],'channels':[{}]}}", samplers, channels));
    return file.glb();
}

auto loading(std::string (*make_file)(int), const GltfOptions& options = {}) {
    return [=](int size) {
        const std::string bytes = make_file(size);
        return cost_of(3, [&] { decode_gltf(bytes, "generated", options); });
    };
}

auto adding(std::string (*make_file)(int)) {
    return [=](int size) {
        const Prefab prefab = decode_gltf(make_file(size), "generated");
        std::vector<Scene> scenes(3);
        return cost_of(3, [&, next = scenes.begin()]() mutable { next++->add(prefab); });
    };
}

Cost animating(int count) {
    const Prefab prefab = decode_gltf(character(), "character");
    Scene scene;
    std::vector<PrefabInstance> crowd(static_cast<std::size_t>(count));
    for (PrefabInstance& instance : crowd) instance = scene.add(prefab);
    Duration time;
    return cost_of(50, [&] {
        for (const PrefabInstance& instance : crowd) {
            animate(scene, instance, *instance.animations[0], time += milliseconds(11));
        }
    });
}

}  // namespace

int main() {
    print_heading();
    const bool verdicts[] = {
        compare_sizes("load nodes", 100'000, loading(many_nodes)),
        compare_sizes("load triangles", 1'000'000, loading(large_mesh)),
        compare_sizes("  without detail levels", 1'000'000,
                      loading(large_mesh, {.mesh_use = PreparedMesh::Use::changing})),
        compare_sizes("load textures", 200, loading(many_textures)),
        compare_sizes("add nodes to a scene", 100'000, adding(many_nodes)),
        compare_sizes("add textures to a scene", 200, adding(many_textures)),
        compare_sizes("animate characters", 500, animating),
        compare_sizes_of_other_formats()};
    return std::ranges::count(verdicts, false) == 0 ? 0 : 1;
}
