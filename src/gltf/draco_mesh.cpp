#include "gltf/draco_mesh.hpp"

#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace vergence::gltf {
namespace {

/// About what the decoder needs for each face and vertex.
constexpr std::size_t draco_bytes_per_element = 64;

/// The decoder allocates whatever its header asks for, so the counts there are read first.
std::size_t faces_and_vertices_claimed(draco::DecoderBuffer buffer, const Element& extension) {
    struct Header {
        char magic[5];
        std::uint8_t major, minor, geometry, method;
    } header{};
    std::uint16_t flags = 0;
    if (!buffer.Decode(&header) || !buffer.Decode(&flags) ||
        std::string_view(header.magic, 5) != "DRACO") {
        extension.invalid("its buffer view does not hold Draco data");
    }
    if (header.major != 2 || header.minor != 2 || header.geometry != draco::TRIANGULAR_MESH) {
        extension.refuse(ErrorCode::unsupported, "glTF's Draco data must be a mesh of version 2.2");
    }
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
    draco::GeometryMetadata metadata;
    std::uint8_t traversal = 0;
    std::uint32_t counts[2] = {};
    const bool is_whole =
        ((flags & METADATA_FLAG_MASK) == 0 ||
         draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
        (header.method != draco::MESH_EDGEBREAKER_ENCODING || buffer.Decode(&traversal)) &&
        draco::DecodeVarint(&counts[0], &buffer) && draco::DecodeVarint(&counts[1], &buffer);
    if (!is_whole) extension.invalid("its Draco header is damaged");
    return std::size_t{counts[0]} + counts[1];
}

ComponentType component_type_of(const draco::PointAttribute& attribute, const Element& id) {
    switch (attribute.data_type()) {
        case draco::DT_INT8:
            return ComponentType::int8;
        case draco::DT_UINT8:
            return ComponentType::uint8;
        case draco::DT_INT16:
            return ComponentType::int16;
        case draco::DT_UINT16:
            return ComponentType::uint16;
        case draco::DT_INT32:
        case draco::DT_UINT32:
            return ComponentType::uint32;
        case draco::DT_FLOAT32:
            return ComponentType::float32;
        default:
            id.invalid("the Draco attribute has a type that glTF lacks");
    }
}

}  // namespace

DracoMesh::DracoMesh(Document& document, const Element& extension)
    : document_(document), extension_(extension) {
    const std::string_view bytes = document.view(extension.at("bufferView")).bytes;
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    document.reserve(faces_and_vertices_claimed(buffer, extension) * draco_bytes_per_element,
                     extension);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        extension.invalid("its Draco data is damaged: {}", decoded.status().error_msg());
    mesh_ = std::move(decoded).value();
    if (mesh_->num_faces() == 0) extension.invalid("its Draco data has no triangles");
}

DracoMesh::~DracoMesh() = default;

std::vector<std::uint32_t> DracoMesh::indices() const {
    std::vector<std::uint32_t> indices;
    indices.reserve(std::size_t{3} * mesh_->num_faces());
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const auto& corner : mesh_->face(face)) indices.push_back(corner.value());
    }
    return indices;
}

Accessor DracoMesh::attribute(std::string_view name, Accessor declared) const {
    const Element id = extension_.at("attributes")[name];
    if (!id) return declared;
    const draco::PointAttribute* decoded =
        mesh_->GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole_number()));
    if (decoded == nullptr) id.invalid("the Draco data has no such attribute");
    declared.type = component_type_of(*decoded, id);
    declared.components = decoded->num_components();
    declared.count = mesh_->num_points();
    declared.stride = declared.components * draco::DataTypeLength(decoded->data_type());
    char* data = document_.allocate(declared.count * declared.stride, id).data();
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex value = decoded->mapped_index(point);
        if (value.value() >= decoded->size()) id.invalid("the Draco attribute is damaged");
        std::memcpy(data + point.value() * declared.stride, decoded->GetAddress(value),
                    declared.stride);
    }
    declared.data = data;
    return declared;
}

}  // namespace vergence::gltf
