#include <vergence/simulator/headset.hpp>

#include <vergence/core/files.hpp>

#include "core/json.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence {
namespace {

constexpr std::pair<const char*, const char*> measured_headsets[] = {
    {"beyond", "Beyond_Native_R90"},
    {"index", "Index_Native_R144"},
    {"index-parallel", "Index_PP_R144"},
    {"odyssey-plus", "OdysseyPlus_Native_R90"},
    {"pico4", "PICO4_Native_R90"},
    {"pimax-5k-plus", "Pimax5KPlus_Large_Native_R90"},
    {"pimax-5k-plus-parallel", "Pimax5KPlus_Large_PP_R90"},
    {"pimax-8k", "Pimax8K_Large_Native_R80"},
    {"pimax-crystal", "PimaxCrystal_Native_R120"},
    {"psvr2", "PSVR2_Native_R90"},
    {"quest2", "Quest2_Native_R72"},
    {"quest3", "MetaQuest3_Native_R72"},
    {"reverb-g2", "ReverbG2_Native_R90"},
    {"rift-cv1", "OculusRiftCV1_Native_R90"},
    {"starvr-one", "StarVROne_Normal_Native_R90"},
    {"varjo-aero", "VarjoAero_Native_R90"},
    {"vive", "Vive_Native_R90"}};

std::string measured_file(const std::string& stem) {
    return test::data_file("headsets/" + stem + ".json");
}

std::string headset_with_eye(const std::string& fields) {
    return R"({"name": "A", "refresh_hz": 90, "render_size": [64, 32], "eyes": [{)" + fields +
           "}]}";
}

const std::string plain_tangents = R"("tan": {"left": -2, "right": 1, "bottom": -1, "top": 3})";
const std::string plain_eye =
    plain_tangents + R"(, "eye_to_head": [[1,0,0,0],[0,1,0,0],[0,0,1,0]])";

bool is_hidden(const HiddenArea& area, Vec2 point) {
    for (std::size_t i = 0; i < area.size(); i += 3) {
        int turns = 0;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec2 a = area[i + corner] - point, b = area[i + (corner + 1) % 3] - point;
            turns += a.x * b.y > a.y * b.x ? 1 : -1;
        }
        if (std::abs(turns) == 3) return true;
    }
    return false;
}

TEST(Headset, FieldsOfViewMatchTheDatabase) {
    SKIP_WITHOUT_TEST_DATA();
    for (const auto& [name, stem] : measured_headsets) {
        const Json expected = Json::parse(read_file(measured_file(stem), 1 << 20), stem)
                                  .at("frustum_only")
                                  .at("total_fov_deg");
        for (const std::string& source : {std::string(name), measured_file(stem)}) {
            SCOPED_TRACE(source);
            const FieldOfView fov = field_of_view(load_headset(source));
            EXPECT_NEAR(fov.horizontal.degrees(), expected.at("horizontal").number(0, 360), 0.005);
            EXPECT_NEAR(fov.vertical.degrees(), expected.at("vertical").number(0, 360), 0.005);
            EXPECT_NEAR(fov.diagonal.degrees(), expected.at("diagonal").number(0, 360), 0.005);
            EXPECT_NEAR(fov.overlap.degrees(), expected.at("overlap").number(0, 360), 0.005);
        }
    }
}

TEST(Headset, BuiltInProfilesEqualTheirFiles) {
    SKIP_WITHOUT_TEST_DATA();
    for (const auto& [name, stem] : measured_headsets) {
        SCOPED_TRACE(name);
        const Headset built_in = load_headset(name);
        Headset from_file = load_headset(measured_file(stem));
        for (std::size_t eye = 0; eye < 2; ++eye) {
            Quat& rotation = from_file.views[eye].eye_to_head.rotation;
            const Quat tabled = built_in.views[eye].eye_to_head.rotation;
            EXPECT_LT(length(rotation.xyzw() - tabled.xyzw()), 1e-5);
            rotation = tabled;
        }
        EXPECT_TRUE(built_in == from_file);
    }
}

TEST(Headset, TheSampleFileIsRead) {
    const Headset headset = load_headset(test::source_file("tests/simulator/samples/headset.json"));
    EXPECT_EQ(headset.view_size, (PixelSize{1800, 2000}));
    EXPECT_NEAR(eye_distance(headset), 0.064, 1e-6);
    EXPECT_NEAR(field_of_view(headset).overlap.degrees(), 90, 1e-3);
    EXPECT_NEAR(hidden_share(headset.hidden_areas[1], headset.views[1].tangents), 0.08, 1e-5);
}

TEST(Headset, CantedPanelsTurnOutward) {
    const Pose<Eye, Head> left = load_headset("pimax-8k").views[0].eye_to_head;
    EXPECT_NEAR((forward_in<Eye> * left).x, -0.173648, 1e-5);
    EXPECT_LT(left.position.x, 0);
}

TEST(Headset, RoundedMaskHidesTheStatedShareAndKeepsTheCentre) {
    const Tangents view{-5.7F, 0.9F, -1.4F, 0.9F};
    for (const float share : {0.0234F, 0.1066F, 0.22F, 0.2819F, 0.6F}) {
        const HiddenArea area = rounded_hidden_area(view, share);
        constexpr int side = 120;
        int hidden = 0;
        for (int i = 0; i < side * side; ++i) {
            const int column = i % side, row = i / side;
            hidden += is_hidden(area, {view.left + view.width() * (column + 0.43F) / side,
                                       view.down + view.height() * (row + 0.57F) / side});
        }
        EXPECT_NEAR(static_cast<float>(hidden) / (side * side), share, 0.002);
        EXPECT_NEAR(hidden_share(area, view), share, 1e-5);
        EXPECT_FALSE(is_hidden(area, {0.3F, 0.3F}));
    }
}

TEST(Headset, GivenTrianglesAreUsedInEitherUnit) {
    const HiddenArea expected{{-2, -1}, {1, -1}, {-2, 1}};
    for (const char* area :
         {R"(, "hidden_area": {"percent": 5, "triangles_uv": [[0,0,1,0,0,0.5]]})",
          R"(, "triangles_tan": [[-2,-1,1,-1,-2,1]])"}) {
        EXPECT_EQ(parse_headset(headset_with_eye(plain_eye + area), "a").hidden_areas[0], expected);
    }
    EXPECT_TRUE(parse_headset(headset_with_eye(plain_eye), "a").hidden_areas[0].empty());
}

TEST(Headset, BadFilesAreRefusedWithTheField) {
    const std::pair<std::string, const char*> cases[] = {
        {plain_tangents, "\"eye_to_head\" is missing"},
        {R"("tan": {"left": -1, "right": 1, "bottom": 1, "top": -1})", "swaps the two"},
        {plain_tangents + R"(, "eye_to_head": [[1,0,0,32],[0,1,0,0],[0,0,1,0]])", "unit is metres"},
        {plain_tangents + R"(, "eye_to_head": [[-1,0,0,0],[0,1,0,0],[0,0,1,0]])", "not a rotation"},
        {plain_eye + R"(, "hidden_area": {"percent": 100})", "\"percent\": 100 is not between"},
        {plain_eye + R"(, "hidden_area": {"triangles": [[0,0,1,0,0,1]]})", "what its unit is"}};
    for (const auto& bad : cases) {
        EXPECT_TRUE(test::fails_with(ErrorCode::invalid_file, bad.second,
                                     [&] { parse_headset(headset_with_eye(bad.first), "a"); }));
    }
}

TEST(Headset, AnUnknownNameListsTheKnownOnes) {
    EXPECT_TRUE(test::fails_with(ErrorCode::unreadable_file, "quest2, quest3",
                                 [] { load_headset("quest9"); }));
    for (const std::string_view name : headset_names()) {
        const Headset headset = load_headset(name);
        EXPECT_EQ(headset.hidden_areas.size(), headset.views.size()) << name;
    }
}

}  // namespace
}  // namespace vergence
