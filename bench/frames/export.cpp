#include "frames/export.hpp"

#include <vergence/core/files.hpp>
#include <vergence/core/parallel.hpp>

#include "support/gltf_builder.hpp"

namespace bench {
namespace {

Image encoded(Image linear) {
    std::array<std::uint8_t, 256> table{};
    for (int i = 0; i < 256; ++i)
        table[i] = static_cast<std::uint8_t>(
            std::lround(255 * linear_to_srgb(static_cast<float>(i) / 255)));
    for (Pixel& pixel : linear.pixels)
        pixel = {table[pixel[0]], table[pixel[1]], table[pixel[2]], 255};
    return linear;
}

std::vector<float> in_gltf_axes(const std::vector<Vec3>& vectors) {
    std::vector<float> numbers;
    for (const auto& [x, y, z] : vectors) numbers.insert(numbers.end(), {x, z, -y});
    return numbers;
}

// The members of a primitive.
std::string add_shape(test::GltfBuilder& file, const Shape& shape) {
    std::vector<float> uvs;
    for (const auto& [u, v] : shape.uvs) uvs.insert(uvs.end(), {u, v});
    return fmt::format(
        "'attributes':{{'POSITION':{},'NORMAL':{}{}}},'indices':{}",
        file.accessor("VEC3", in_gltf_axes(shape.positions)),
        file.accessor("VEC3", in_gltf_axes(shape.normals)),
        uvs.empty() ? "" : fmt::format(",'TEXCOORD_0':{}", file.accessor("VEC2", uvs)),
        file.accessor("SCALAR", shape.indices));
}

}  // namespace

Prefab to_prefab(const Workload& workload, Shading shading) {
    Prefab prefab;
    prefab.meshes.resize(workload.shapes.size());
    parallel_for(workload.shapes.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const auto& [positions, normals, uvs, indices] = workload.shapes[i];
            prefab.meshes[i] = std::make_shared<PreparedMesh>(
                Mesh{.positions = positions, .normals = normals, .uv0 = uvs, .indices = indices});
        }
    });
    for (const auto& [color, texture] : workload.paints) {
        prefab.materials.push_back(
            {{.base_color = {color.x, color.y, color.z}, .shading = shading}});
        if (texture.pixels.empty()) continue;
        prefab.materials.back().textures[0] = static_cast<std::uint32_t>(prefab.textures.size());
        prefab.textures.push_back({std::make_shared<Image>(encoded(texture))});
    }
    return prefab;
}

void write_gltf(const Workload& workload, const std::string& path) {
    test::GltfBuilder file;
    std::vector<std::string> shapes;
    shapes.reserve(workload.shapes.size());
    for (const Shape& shape : workload.shapes) shapes.push_back(add_shape(file, shape));
    for (const auto& [color, texture] : workload.paints) {
        const std::string map = texture.pixels.empty()
                                    ? ""
                                    : fmt::format(",'baseColorTexture':{{'index':{}}}",
                                                  file.texture(encode_png(encoded(texture))));
        file.add("materials", fmt::format("{{'pbrMetallicRoughness':{{'baseColorFactor':[{},{},{},"
                                          "1],'metallicFactor':0{}}}}}",
                                          color.x, color.y, color.z, map));
    }
    std::map<std::pair<int, int>, int> meshes;
    for (const auto& [position, yaw, scale, shape, paint, phase] : workload.objects) {
        const auto [mesh, is_new] = meshes.try_emplace({shape, paint});
        if (is_new)
            mesh->second = file.add("meshes", fmt::format("{{'primitives':[{{{},'material':{}}}]}}",
                                                          shapes[shape], paint));
        file.add("nodes", fmt::format("{{'mesh':{0},'translation':[{1},{2},{3}],'rotation':[0,{4},"
                                      "0,{5}],'scale':[{6},{6},{6}]}}",
                                      mesh->second, position.x, position.z, -position.y,
                                      std::sin(yaw / 2), std::cos(yaw / 2), scale));
    }
    write_file(path, file.glb());
}

}  // namespace bench
