// `vergence convert` and `vergence explain`.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <vergence/core/files.hpp>

#include "support/command.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

CommandResult run_convert(const std::string& from, const std::string& to, Words words) {
    words.insert(words.begin(), {"convert", "--from", from, "--to", to});
    return run_vergence(words);
}

json explained(const std::string& text) {
    return json::parse(run_vergence({"explain", "--json", text}).output).at("readings");
}

void expect_numbers(const json& got, const std::vector<double>& expected, double tolerance = 1e-3) {
    const auto numbers = (got.is_array() ? got : json::array({got})).get<std::vector<double>>();
    EXPECT_THAT(numbers, ::testing::Pointwise(::testing::DoubleNear(tolerance), expected));
}

TEST(Convert, RewritesEachKindOfValue) {
    const auto result = run_convert(
        "openvr", "unreal",
        {"--point", "1,2,3", "--direction", "-1,0,0", "--quaternion", "0.6,0,0,0.8",
         "--angular-velocity", "1,2,3", "--matrix", "[[0,0,1,1],[0,1,0,2],[-1,0,0,3]]", "--json"});
    EXPECT_EQ(json::parse(result.output),
              json::parse(R"({"point": [-300, 100, 200], "direction": [0, -1, 0],
        "quaternion": [0, -0.6, 0, 0.8], "angular_velocity": [3, -1, -2],
        "matrix": [[0, 1, 0, -300], [-1, 0, 0, 100], [0, 0, 1, 200]]})"));
    EXPECT_EQ(run_convert("unity", "unreal", {"--euler", "20,30,0"}).output, "euler 0,-20,30\n");
    EXPECT_EQ(
        run_convert("openvr", "blender", {"--matrix", "1 0 0 0 0 2 0 0 0 0 3 0 4 5 6 1"}).output,
        "matrix 1,0,0,0; 0,3,0,0; 0,0,2,0; 4,-6,5,1\n");
}

TEST(Convert, RewritesPoseFilesAndKeepsEveryDigitOfTheTime) {
    const ScratchFolder folder;
    const auto file = folder.write(
        "walk.csv", "t;x;y;z;qw;qx;qy;qz\r\n1403636579,758555392;1;2;3;0,8;0;0,6;0\r\n");
    EXPECT_EQ(run_convert("openvr", "house_world", {file}).output,
              "timestamp,tx,ty,tz,qx,qy,qz,qw\n1403636579.758555392,1,-3,2,0,0,0.6,0.8\n");
    EXPECT_EQ(run_convert("openvr", "house_world", {file, "-o", folder.file("walk.txt")}).status,
              0);
    EXPECT_EQ(run_convert("house_world", "openvr", {folder.file("walk.txt")}).output,
              "# timestamp tx ty tz qx qy qz qw\n1403636579.758555392 1 2 3 0 0.6 0 0.8\n");

    // An unturned optical camera looks along the world's +Z, which is straight up.
    const auto camera = folder.write("camera.txt", "1 2 3 0 0 0 1");
    const auto result =
        run_convert("house_world", "house_world", {camera, "--body-from", "opencv", "--json"});
    expect_numbers(json::parse(result.output)["poses"][0]["quaternion"],
                   {std::sqrt(0.5), 0, 0, std::sqrt(0.5)});
}

TEST(Convert, RefusesWhatItCannotConvertAndLosesNothing) {
    const ScratchFolder folder;
    const auto good = folder.write("good.txt", "0 1 2 3 0 0 0 1\n"),
               bad = folder.write("bad.txt", "0 1 2 3 0 0 0 1\n1 2");
    const std::tuple<Words, int, std::string> cases[] = {
        {{}, 2, "give either"},
        {{"--euler", "1,2,3"}, 2, "openvr defines no Euler"},
        {{"--quaternion", "0,0,0,0"}, 1, "no rotation"},
        {{"--matrix", "1 0 0 0 0 1 0 0 0 0 -1 -0.2 0 0 -1 0"}, 1, "no transform"},
        {{good, "--body-from", "unity"}, 2, "cannot mirror"},
        {{good, "-o", good}, 2, "would replace"},
        {{bad, "-o", good}, 1, "line 2"},
    };
    for (const auto& [words, status, message] : cases) {
        const auto result = run_convert("openvr", "unity", words);
        EXPECT_EQ(result.status, status) << message;
        EXPECT_THAT(result.errors, HasSubstr(message));
    }
    EXPECT_EQ(read_file(good, 99), "0 1 2 3 0 0 0 1\n");
    EXPECT_THAT(run_convert("unty", "unity", {"--point", "1,2,3"}).errors,
                HasSubstr("ros_optical"));
}

TEST(Explain, FindsThePoseInAnyStyleOfPrinting) {
    for (const char* text : {
             "0.866 -0.5 0 1.5 0.5 0.866 0 -2 0 0 1 3",
             "0.866,-0.5,0,1.5,0.5,0.866,0,-2,0,0,1,3,0,0,0,1",
             "$12 = {m = {{0.87, -0.5, 0, 1.5}, {0.5, 0.87, 0, -2}, {0, 0, 1, 3}}}",
             "glm::mat4x4((0.866f, 0.5f, 0.f, 0.f), (-0.5f, .866f, 0, 0), (0, 0, 1, 0), (1.5f, -2, "
             "3, 1))",
             "2026-05-04 12:03:04.567 pose 3x4:\r\nrow 0: 0,866; \u22120,5; 0; 1,5\r\nrow 1: 0,5; "
             "0,866; 0; -2\r\nrow 2: 0; 0; 1; 3",
             "(float[3][4]) 0x7ffe10 { [0] = (m00=8.66025e-01, m01=-5e-1, m02=0, m03=+1.5) [1] = "
             "(0.5 | 0.866025 | 0 | -2) [2] = (0, 0, 1, 3) }",
             "Matrix<float, 4, 4> {0.866, 0.5, 0 <repeats 2 times>, -0.5, 0.866, 0 <repeats 4 "
             "times>, 1, 0, 1.5, -2, 3, 1}",
         }) {
        SCOPED_TRACE(text);
        const json readings = explained(text);
        ASSERT_EQ(readings.size(), 1U);
        EXPECT_EQ(readings[0]["kind"], "rigid");
        expect_numbers(readings[0]["translation"], {1.5, -2, 3});
        expect_numbers(readings[0]["quaternion_xyzw"], {0, 0, 0.2588, 0.9659}, 0.002);
    }
}

TEST(Explain, NamesTheKindAndWhereTheTranslationSits) {
    const json mirrored = explained("1.7320508 -1.5 0 1  1 2.5980762 0 2  0 0 -4 3  0 0 0 1")[0];
    EXPECT_EQ(mirrored["kind"], "mirrored");
    expect_numbers(mirrored["scale"], {-2, 3, 4});
    expect_numbers(mirrored["translation_at_numbers"], {4, 8, 12});
    const json scaled = explained("1.01 0 0 0  0 1.01 0 0  0 0 1.01 0  7 8 9 1")[0];
    EXPECT_EQ(scaled["kind"], "scaled");
    expect_numbers(scaled["translation_at_numbers"], {13, 14, 15});
    EXPECT_EQ(explained("1 1 0  0 1 0  0 0 1")[0]["kind"], "sheared");
    EXPECT_EQ(explained("1 2 3  4 5 6  7 8 9")[0]["kind"], "singular");
}

TEST(Explain, GivesBothReadingsOfARotationAndOfDepth) {
    const json turns = explained("0 -1 0  1 0 0  0 0 1");
    ASSERT_EQ(turns.size(), 2U);
    expect_numbers(turns[0]["axis"], {0, 0, 1});
    expect_numbers(turns[1]["axis"], {0, 0, -1});

    // A Rift's left eye from 0.1 to 100 metres, with y negated for Vulkan.
    const json lens = explained(
        "1.1903416 0 -0.1485915 0  0 -0.9997885 0.1106901 0  0 0 -1.001001 -0.1001001  0 0 -1 0");
    ASSERT_EQ(lens.size(), 2U);
    EXPECT_EQ(lens[0]["depth_range"], "0..1");
    EXPECT_EQ(lens[0]["clip_y"], "down (Vulkan)");
    expect_numbers(lens[0]["tangents_left_right_down_up"],
                   {-0.964926, 0.715264, -1.110925, 0.889498});
    expect_numbers({lens[0]["vertical_fov_deg"], lens[0]["near"], lens[0]["far"]},
                   {89.661, 0.1, 100});
    EXPECT_EQ(lens[1]["depth_range"], "-1..1");
    expect_numbers(lens[1]["near"], {0.05});
}

TEST(Explain, ReadsReversedOrthographicAndCombinedProjections) {
    const json endless = explained("1 0 0 0  0 1 0 0  0 0 0 1  0 0 0.05 0")[0];
    EXPECT_EQ(endless["depth_range"], "1..0 (reversed)");
    EXPECT_EQ(endless["far"], "infinite");
    expect_numbers({endless["near"], endless["horizontal_fov_deg"]}, {0.05, 90});

    const json box = explained("0.5 0 0 0  0 0.25 0 0  0 0 -0.2 0  -1 0 -1.2 1").back();
    EXPECT_EQ(box["kind"], "orthographic");
    expect_numbers(box["left_right_down_up"], {0, 4, -4, 4});
    expect_numbers({box["near"], box["far"]}, {1, 11});

    const json view = explained(
        "0.6304906 -0.0099039 -0.4288708 0.5845231  -0.0908032 0.6985006 -0.1572757 -0.8266348 "
        "-0.4940507 -0.1742289 -0.8557209 2.1693721  -0.4924039 -0.1736482 -0.8528685 2.2621409")
        [0];
    expect_numbers(view["eye"], {0.4797, 1.7026, 2.0288});
    expect_numbers(view["tangents_left_right_down_up"], {-1.39, 1.24, -1.47, 1.31});
    expect_numbers({view["near"], view["far"]}, {0.1, 30}, 0.01);
}

TEST(Explain, SaysWhatIsWrongWithOtherText) {
    const std::pair<std::string, std::string> cases[] = {
        {"1 2 3", "has 3 [1 2 3]"},
        {"1 0 0 0 -nan 0 0 0 1", "'nan'"},
        {"1 0 0 0 1e999 0 0 0 1", "'1e999'"},
        {"1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", "no transform or projection"},
        {std::string(20000, '1'), "longer than"},
    };
    for (const auto& [text, message] : cases) {
        const auto result = run_vergence({"explain", text});
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.errors, HasSubstr(message));
    }
}

}  // namespace
}  // namespace vergence::test
