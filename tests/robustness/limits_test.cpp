// Files past their limits, and full disks, as the command line meets them.
#include "cli/workshop.hpp"

namespace vergence::test {
namespace {

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    all.reserve(text.size() * count);
    while (count-- > 0) all += text;
    return all;
}

class Limits : public Workshop {
protected:
    /// With 2 GB of memory and 10 seconds of processor time.
    ::testing::AssertionResult is_refused(const std::string& arguments,
                                          std::string_view words) const {
        const CommandResult result = shell("ulimit -v 2000000 -t 10; vergence " + arguments);
        return ::testing::AssertionResult(result.status == 1 &&
                                          result.errors.find(words) != std::string::npos)
               << arguments << " gave " << result.status << ": " << result.errors;
    }

    const std::string view = "view room.glb --runtime simulator --render-scale 0.05 --frames 1 ";
};

TEST_F(Limits, AHugeFileIsRefusedUnread) {
    ASSERT_EQ(shell("truncate -s 20G huge && truncate -s 3G large.glb && "
                    R"(echo '{"format": "vergence-recording"}' >long && truncate -s 20G long)")
                  .status,
              0);
    for (const std::string& arguments :
         {std::string("info huge"), std::string("headsets ./huge"),
          std::string("convert --from godot --to openxr huge"), view + "--script huge",
          view + "--replay huge", view + "--replay long", view + "--sky huge"}) {
        EXPECT_TRUE(is_refused(arguments, "has 21474836480 bytes, and the limit is"));
    }
    EXPECT_TRUE(is_refused("info large.glb", "'large.glb' needs more memory than there is"));
}

TEST_F(Limits, JsonThatIsDeepOrAllPunctuationIsRefused) {
    write("deep", repeated("[", 1'000'000));
    EXPECT_TRUE(is_refused("headsets ./deep", "nested more than 32 deep"));
    EXPECT_TRUE(is_refused(view + "--script deep", "nested more than 32 deep"));
    write("empty", "{\"steps\": [" + repeated("{},", 22'000'000) + "{}]}");
    EXPECT_TRUE(is_refused(view + "--script empty", "more than 10000000 keys and values"));
    write("nodes.gltf",
          R"({"asset": {"version": "2.0"}, "nodes": [)" + repeated("{},", 4'000'000) + "{}]}");
    EXPECT_TRUE(is_refused("info nodes.gltf", "4000000"));
}

TEST_F(Limits, APoseFileOfProseOrOfTooManyPosesIsRefused) {
    write("prose", repeated("a\n", 10'000'000));
    EXPECT_TRUE(is_refused("convert --from godot --to openxr prose", "1000 lines come before"));
    write("poses", repeated("0 0 0 0 0 0 1\n", 2'000'001));
    EXPECT_TRUE(is_refused("convert --from godot --to openxr poses", "more than 2000000 poses"));
}

TEST_F(Limits, ATinyFileCannotDemandHugeMemory) {
    GltfBuilder model;
    model.add("accessors", "{'type':'VEC3','componentType':5126,'count':240000000}");
    model.show("{'attributes':{'POSITION':0}}");
    write("zeros.glb", model.glb());
    EXPECT_TRUE(is_refused("info zeros.glb", "would take over 64 MiB"));
    write("wide.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n");
    EXPECT_TRUE(is_refused(view + "--sky wide.hdr", "too many for its length"));
}

using Depth = Workshop;

TEST_F(Depth, AHierarchyAHundredThousandDeepIsDrawnAndWalkedInWithASmallStack) {
    GltfBuilder model;
    model.accessor("VEC3", {-9, -9, -2, 9, -9, -2, 0, 9, -2});
    model.add("materials",
              "{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]},'extensions':{'KHR_materials_"
              "unlit':{}}}");
    for (int child = 1; child < 100'000; ++child)
        model.add("nodes", fmt::format("{{'children':[{}]}}", child));
    model.show("{'attributes':{'POSITION':0},'material':0}");
    write("deep.glb", model.glb());
    ASSERT_EQ(
        shell("ulimit -s 1024; vergence view deep.glb --runtime simulator --move walk --head 0,0,0 "
              "--render-scale 0.05 --frames 3 --screenshot a.png")
            .status,
        0);
    EXPECT_EQ(middle_of_left_eye("a.png"), red);
}

class FullDisk : public Workshop {
protected:
    /// No file may grow past 1 KiB.
    CommandResult view_into(const std::string& option) const {
        return shell(
            "trap '' XFSZ; ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true vergence view room.glb "
            "--runtime simulator --head 0,0,1,30,20 --render-scale 0.1 --frames 30 " +
            option);
    }
};

TEST_F(FullDisk, AnEarlierFileStaysAsItWasAndNothingElseIsLeft) {
    write("old.png", "earlier");
    const CommandResult result = view_into("--screenshot old.png");
    EXPECT_EQ(result.status, 1);
    EXPECT_NE(result.errors.find("cannot write 'old.png': File too large"), std::string::npos);
    EXPECT_EQ(text("old.png"), "earlier");
    EXPECT_EQ(shell("ls -A").output, "old.png\nroom.glb\n");
}

TEST_F(FullDisk, ATraceKeepsItsWholeLines) {
    EXPECT_EQ(view_into("--trace turns").status, 1);
    EXPECT_GT(trace("turns").size(), 2U);
    EXPECT_TRUE(text("turns").ends_with("}\n"));
}

TEST_F(FullDisk, IsReportedForEveryOutput) {
    for (const char* option : {"--screenshot", "--stats", "--trace", "--record"}) {
        const CommandResult result =
            shell(fmt::format("vergence view room.glb --runtime simulator --render-scale 0.05 "
                              "--frames 1 {} /dev/full",
                              option));
        EXPECT_EQ(result.status, 1) << option;
        EXPECT_NE(result.errors.find("No space left"), std::string::npos) << option;
    }
    for (const char* command :
         {"info room.glb", "headsets", "convert --from godot --to unity --point 1,2,3"}) {
        EXPECT_EQ(shell(fmt::format("vergence {} >/dev/full", command)).status, 1) << command;
    }
}

}  // namespace
}  // namespace vergence::test
