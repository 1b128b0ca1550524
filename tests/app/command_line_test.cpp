#include <vergence/app/command_line.hpp>

#include "support/errors.hpp"

namespace vergence {
namespace {

using Words = std::vector<std::string>;

struct CommandLineTest : ::testing::Test {
    CommandLineTest() {
        CommandLine& draw = tool.command("draw", "");
        draw.option("SCENE", "FILE", "", scene).required = true;
        draw.option("-p,--point", "X,Y,Z", "",
                    [this](const std::string& text) { point = parse_numbers(text, {3}); });
        draw.choice("--mask", "", mask, {{"on", true}, {"off", false}});
        draw.flag("--json", "", json);
        draw.on_run([] { return 7; });
        tool.command("start", "").rest("COMMAND", "", rest).required = true;
    }

    ::testing::AssertionResult refuses(const std::string& line, std::string_view words) const {
        return test::fails_with(ErrorCode::bad_usage, words, [&] { tool.run(line); });
    }

    CommandLine tool{"tool", ""};
    std::string scene;
    std::vector<double> point;
    bool mask = true;
    bool json = false;
    Words rest;
};

TEST_F(CommandLineTest, ReadsValuesAndRunsTheCommand) {
    EXPECT_EQ(tool.run("draw --point -1,0,1.5 'my room.glb' --mask=OFF --json"), 7);
    EXPECT_EQ(scene, "my room.glb");
    EXPECT_EQ(point, (std::vector{-1.0, 0.0, 1.5}));
    EXPECT_FALSE(mask);
    EXPECT_TRUE(json);
}

TEST_F(CommandLineTest, TheLastOfARepeatedOptionWins) {
    tool.run("draw -p 1,2,3 -p -.5,+2,3e1 start");
    EXPECT_EQ(point, (std::vector{-0.5, 2.0, 30.0}));
    EXPECT_EQ(scene, "start");
}

TEST_F(CommandLineTest, PassesOnTheRestUntouched) {
    tool.run(Words{"start", "-1", "2", "--", "echo", "--help", "[a,b]", "", "--"});
    EXPECT_EQ(rest, (Words{"-1", "2", "echo", "--help", "[a,b]", "", "--"}));
}

TEST_F(CommandLineTest, NamesWhatIsWrong) {
    EXPECT_TRUE(refuses("", "name a command"));
    EXPECT_TRUE(refuses("paint", "the commands are draw, start"));
    EXPECT_TRUE(refuses("draw", "SCENE is required"));
    EXPECT_TRUE(refuses("start --", "COMMAND is required"));
    EXPECT_TRUE(refuses("draw a extra", "extra"));
    EXPECT_TRUE(refuses("draw a --colour red", "'--colour red' was not expected"));
    EXPECT_TRUE(refuses("draw a --point", "--point"));
    EXPECT_TRUE(refuses("draw a --point 1,2", "--point: give 3 numbers"));
    EXPECT_TRUE(test::fails_with(ErrorCode::bad_usage, "give 3, 4 or 6 numbers",
                                 [] { parse_numbers("1", {3, 4, 6}); }));
    EXPECT_TRUE(refuses("draw a --point 1,nan,2", "'nan' is not a number"));
    EXPECT_TRUE(refuses("draw a --point 1,2,3m", "'3m' is not a number"));
    EXPECT_TRUE(refuses("draw a --mask maybe", "not one of on, off"));
}

}  // namespace
}  // namespace vergence
