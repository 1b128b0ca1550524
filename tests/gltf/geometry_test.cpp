#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "loading.hpp"

namespace vergence::test {
namespace {

TEST(Geometry, EveryAttributeArrivesInHouseAxes) {
    GltfBuilder file;
    file.accessor("VEC3", {1, 2, 3});
    file.accessor("VEC3", {0, 1, 0});
    file.accessor("VEC4", {0, 0, 1, -1});
    file.accessor("VEC2", {0.25F, 0.75F});
    file.accessor<std::uint8_t>("VEC3", {255, 51, 0}, ",'normalized':true");
    file.show(
        "{'mode':0,'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_1':3,'COLOR_0':4},"
        "'targets':[{'POSITION':0,'NORMAL':1}]}");
    const Mesh mesh = first_mesh(file);
    EXPECT_EQ(mesh.positions.at(0), (Vec3{1, -3, 2}));
    EXPECT_EQ(mesh.normals.at(0), (Vec3{0, 0, 1}));
    EXPECT_EQ(mesh.tangents.at(0), (Vec4{0, -1, 0, -1}));
    EXPECT_EQ(mesh.uv1.at(0), (Vec2{0.25F, 0.75F}));
    EXPECT_EQ(mesh.colors.at(0), (Vec4{1, 0.2F, 0, 1}));
    EXPECT_EQ(mesh.morph_targets.at(0).positions.at(0), (Vec3{1, -3, 2}));
    EXPECT_EQ(mesh.morph_targets.at(0).normals.at(0), (Vec3{0, 0, 1}));
    EXPECT_TRUE(mesh.uv0.empty());
    EXPECT_TRUE(mesh.indices.empty());
}

TEST(Geometry, StripsFansAndLoopsBecomeLists) {
    const std::tuple<int, Topology, Indices> cases[] = {
        {0, Topology::points, {}},
        {1, Topology::lines, {}},
        {2, Topology::lines, {0, 1, 1, 2, 2, 3, 3, 0}},
        {3, Topology::lines, {0, 1, 1, 2, 2, 3}},
        {5, Topology::triangles, {0, 1, 2, 1, 3, 2}},
        {6, Topology::triangles, {1, 2, 0, 2, 3, 0}}};
    for (const auto& [mode, topology, indices] : cases) {
        GltfBuilder file;
        file.accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
        file.show(fmt::format("{{'mode':{},'attributes':{{'POSITION':0}}}}", mode));
        EXPECT_EQ(first_mesh(file).topology, topology) << mode;
        EXPECT_EQ(first_mesh(file).indices, indices) << mode;
    }
}

TEST(Geometry, QuantizedNumbersFollowTheSpecificationsFormulas) {
    GltfBuilder file;
    file.accessor<std::int16_t>("VEC3", {-300, 7, 0});
    file.accessor<std::int8_t>("VEC3", {-128, 127, 0}, ",'normalized':true");
    file.accessor<std::uint16_t>("VEC2", {65535, 13107}, ",'normalized':true");
    file.show("{'mode':0,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}}");
    const Mesh mesh = first_mesh(file);
    EXPECT_EQ(mesh.positions.at(0), (Vec3{-300, 0, 7}));
    EXPECT_EQ(mesh.normals.at(0), (Vec3{-1, 0, 1}));
    EXPECT_EQ(mesh.uv0.at(0), (Vec2{1, 0.2F}));
}

TEST(Geometry, SparseValuesReplaceThoseOfAnInterleavedViewOrOfNone) {
    GltfBuilder file;
    file.view(bytes_of<float>({9, 1, 0, 0, 9, 2, 0, 0}), ",'byteStride':16");
    file.view(bytes_of<std::uint8_t>({1}));
    file.view(bytes_of<float>({5, 0, 0}));
    const std::string rest =
        "'type':'VEC3','componentType':5126,'count':2,'sparse':{'count':1,"
        "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}}";
    file.add("accessors", "{'bufferView':0,'byteOffset':4," + rest);
    file.add("accessors", "{" + rest);
    file.show("{'mode':0,'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}");
    const Mesh mesh = first_mesh(file);
    EXPECT_EQ(mesh.positions, (std::vector<Vec3>{{1, 0, 0}, {5, 0, 0}}));
    EXPECT_EQ(mesh.morph_targets.at(0).positions, (std::vector<Vec3>{{0, 0, 0}, {5, 0, 0}}));
}

TEST(Geometry, OnlyTheVerticesThatAreDrawnAreKept) {
    for (const std::size_t count : {8, 800}) {
        std::vector<float> positions(3 * count);
        for (std::size_t i = 0; i < count; ++i) positions[3 * i] = static_cast<float>(i);
        GltfBuilder file;
        file.accessor("VEC3", positions);
        file.accessor<std::uint16_t>("SCALAR", {7, 2, 5});
        file.show("{'attributes':{'POSITION':0},'indices':1}");
        EXPECT_EQ(first_mesh(file).positions, (std::vector<Vec3>{{2, 0, 0}, {5, 0, 0}, {7, 0, 0}}));
        EXPECT_EQ(first_mesh(file).indices, (Indices{2, 0, 1}));
    }
}

TEST(Geometry, TheFourHeaviestJointsAreKeptAndAddUpToOne) {
    GltfBuilder file;
    file.accessor("VEC3", {0, 0, 0});
    file.accessor<std::uint8_t>("VEC4", {0, 1, 2, 3});
    file.accessor("VEC4", {0.1F, 0.2F, 0.1F, 0.2F});
    file.accessor<std::uint8_t>("VEC4", {4, 5, 200, 200});
    file.accessor("VEC4", {0.2F, 0.2F, 0, 0});
    file.show(
        "{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':"
        "4}}");
    Mesh mesh = first_mesh(file);
    std::ranges::sort(mesh.joints.at(0));
    EXPECT_EQ(mesh.joints[0], (std::array<std::uint16_t, 4>{1, 3, 4, 5}));
    EXPECT_EQ(mesh.weights.at(0), (Vec4{0.25F, 0.25F, 0.25F, 0.25F}));
}

TEST(Geometry, PrimitivesWithTheSameArraysShareAMesh) {
    GltfBuilder file = with_triangle();
    file.add("materials", "{}");
    file.show(plain_primitive);
    file.show("{'attributes':{'POSITION':0},'material':0}");
    file.show("{'attributes':{'POSITION':0},'mode':0}");
    const Prefab prefab = load(file);
    EXPECT_EQ(prefab.nodes.at(0).mesh, prefab.nodes.at(1).mesh);
    EXPECT_NE(prefab.nodes.at(0).mesh, prefab.nodes.at(2).mesh);
}

GltfBuilder meshopt_triangle(std::size_t bytes_lost) {
    const std::vector<float> corners{0, 0, 0, 1.5F, 0, 0, 0, 0, -2};
    std::vector<float> filtered(9);
    meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, corners.data());
    std::vector<std::uint8_t> encoded(meshopt_encodeVertexBufferBound(3, 12));
    encoded.resize(
        meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), filtered.data(), 3, 12));
    GltfBuilder file;
    file.store(bytes_of(encoded));
    file.add(
        "bufferViews",
        fmt::format(
            "{{'buffer':1,'byteLength':36,'extensions':{{'EXT_meshopt_compression':{{'buffer':0,"
            "'byteLength':{},'byteStride':12,'count':3,'mode':'ATTRIBUTES','filter':'EXPONENTIAL'}}"
            "}}}}",
            encoded.size() - bytes_lost));
    file.add("accessors", "{'bufferView':0,'type':'VEC3','componentType':5126,'count':3}");
    file.show(plain_primitive);
    return file;
}

TEST(Compression, MeshoptViewsAreDecodedAndFiltered) {
    EXPECT_EQ(first_mesh(meshopt_triangle(0)).positions,
              (std::vector<Vec3>{{0, 0, 0}, {1.5F, 0, 0}, {0, 2, 0}}));
    EXPECT_TRUE(
        is_refused(meshopt_triangle(5), "EXT_meshopt_compression: its compressed data is damaged"));
}

std::string draco_triangle(draco::MeshEncoderMethod method) {
    const float corners[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 3}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions =
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners[0], corners[1],
                                      corners[2]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer encoded;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    return {encoded.data(), encoded.size()};
}

GltfBuilder with_draco(std::string_view bytes) {
    GltfBuilder file;
    file.view(bytes);
    file.add("accessors", "{'type':'VEC3','componentType':5126,'count':3}");
    file.show(
        "{'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':"
        "{'bufferView':0,'attributes':{'POSITION':0}}}}");
    return file;
}

TEST(Compression, DracoMeshesAreDecoded) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const std::string bytes = draco_triangle(method);
        const PrefabMeasures measures = measure(load(with_draco(bytes)));
        EXPECT_EQ(measures.triangles, 1U);
        EXPECT_EQ(measures.bounds.min.xyz(), (Vec3{0, -3, 0}));
        EXPECT_EQ(measures.bounds.max.xyz(), (Vec3{1, 0, 2}));
        EXPECT_TRUE(
            is_refused(with_draco(bytes.substr(0, bytes.size() - 9)), "Draco data is damaged"));
    }
}

TEST(Compression, ADracoHeaderCannotDemandHugeMemory) {
    // The count of faces follows the 11 bytes of the header, seven bits to a byte.
    const std::string bytes =
        draco_triangle(draco::MESH_SEQUENTIAL_ENCODING).replace(11, 1, "\xFF\xFF\xFF\x7F");
    EXPECT_TRUE(is_refused(with_draco(bytes), "would take over", ErrorCode::over_limit));
}

}  // namespace
}  // namespace vergence::test
