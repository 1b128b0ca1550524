#include "xr/openvr/model_file.hpp"

#include <nlohmann/json.hpp>

#include "xr/glb.hpp"

namespace vergence::openvr {
namespace {

// OpenVR and glTF agree on axes, winding and the origin of a texture, so the data goes in as it is.
class ModelWriter {
public:
    ModelWriter() { tree_["asset"]["version"] = "2.0"; }

    std::size_t add_material(const Image* texture) {
        nlohmann::json surface{{"metallicFactor", 0}};
        if (texture != nullptr) {
            const std::string png = encode_png(*texture);
            const auto image = append("images", {{"bufferView", add_view(png.data(), png.size())},
                                                 {"mimeType", "image/png"}});
            surface["baseColorTexture"]["index"] = append("textures", {{"source", image}});
        }
        return append("materials", {{"pbrMetallicRoughness", surface}});
    }

    void add_piece(const ModelPiece& piece, std::size_t material) {
        constexpr int short_type = 5123, float_type = 5126;
        constexpr std::size_t stride = sizeof(RenderModel_Vertex_t);
        const std::size_t view = add_view(piece.vertices.data(), piece.vertices.size() * stride);
        tree_["bufferViews"][view]["byteStride"] = stride;
        const auto attribute = [&](std::size_t offset, const char* type) {
            return append("accessors", {{"bufferView", view},
                                        {"byteOffset", offset},
                                        {"componentType", float_type},
                                        {"count", piece.vertices.size()},
                                        {"type", type}});
        };
        const std::size_t positions = attribute(offsetof(RenderModel_Vertex_t, vPosition), "VEC3");
        Box<Model> bounds;
        for (const auto& [position, normal, coordinates] : piece.vertices)
            bounds.include({position.v[0], position.v[1], position.v[2]});
        tree_["accessors"][positions]["min"] = {bounds.min.x, bounds.min.y, bounds.min.z};
        tree_["accessors"][positions]["max"] = {bounds.max.x, bounds.max.y, bounds.max.z};

        nlohmann::json primitive{{"material", material}};
        primitive["attributes"] = {
            {"POSITION", positions},
            {"NORMAL", attribute(offsetof(RenderModel_Vertex_t, vNormal), "VEC3")},
            {"TEXCOORD_0", attribute(offsetof(RenderModel_Vertex_t, rfTextureCoord), "VEC2")}};
        primitive["indices"] = append(
            "accessors", {{"bufferView", add_view(piece.indices.data(), piece.indices.size() * 2)},
                          {"componentType", short_type},
                          {"count", piece.indices.size()},
                          {"type", "SCALAR"}});
        const std::size_t mesh =
            append("meshes", {{"primitives", nlohmann::json::array({primitive})}});
        const std::size_t node = append("nodes", {{"name", piece.name}, {"mesh", mesh}});
        tree_["scenes"][0]["nodes"].push_back(node);
    }

    std::string finish() {
        tree_["scene"] = 0;
        append("buffers", {{"byteLength", binary_.size()}});
        return pack_glb(tree_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                        binary_);
    }

private:
    std::size_t append(const char* list, nlohmann::json item) {
        tree_[list].push_back(std::move(item));
        return tree_[list].size() - 1;
    }

    std::size_t add_view(const void* bytes, std::size_t size) {
        const std::size_t offset = (binary_.size() + 3) / 4 * 4;
        binary_.resize(offset);
        binary_.append(static_cast<const char*>(bytes), size);
        return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", size}});
    }

    nlohmann::json tree_;
    std::string binary_;
};

}  // namespace

std::string to_glb(const std::vector<ModelPiece>& pieces,
                   const std::map<TextureID_t, Image>& textures) {
    ModelWriter writer;
    std::map<TextureID_t, std::size_t> materials;
    for (const ModelPiece& piece : pieces) {
        if (!materials.contains(piece.texture)) {
            const auto found = textures.find(piece.texture);
            materials[piece.texture] =
                writer.add_material(found == textures.end() ? nullptr : &found->second);
        }
        writer.add_piece(piece, materials[piece.texture]);
    }
    return writer.finish();
}

}  // namespace vergence::openvr
