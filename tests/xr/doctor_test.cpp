#include <gmock/gmock.h>

#include "support/command.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

using ::testing::HasSubstr;

CommandResult run_doctor(std::vector<std::string> words) {
    const ScratchFolder folder;
    const std::vector<std::string> hidden = no_display();
    words.insert(words.begin(), hidden.begin(), hidden.end());
    const std::vector<std::string> bare{
        "XR_RUNTIME_JSON=" + folder.file("none.json"), "VR_OVERRIDE=" + folder.file("none"),
        "VR_CONFIG_PATH=" + folder.path(), "VR_LOG_PATH=" + folder.path(), "SDL_AUDIODRIVER=dummy"};
    words.insert(words.begin(), bare.begin(), bare.end());
    words.insert(words.end(), {built_program("bin/vergence"), "doctor"});
    return run(words);
}

TEST(Doctor, SaysWhatToDoAboutEachMissingRuntime) {
    const CommandResult result = run_doctor({});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, HasSubstr("Vulkan 1."));
    EXPECT_THAT(result.output, HasSubstr("set XR_RUNTIME_JSON"));
    EXPECT_THAT(result.output, HasSubstr("will use the simulator"));
    EXPECT_EQ(result.errors, "");
}

TEST(Doctor, DescribesTheHeadsetThatItFinds) {
    const CommandResult result =
        run_doctor({"XR_RUNTIME_JSON=" + openxr_manifest(), "VERGENCE_SIMULATOR_HEADSET=index"});
    EXPECT_THAT(result.output, HasSubstr("Valve Index"));
    EXPECT_THAT(result.output, HasSubstr("2468 x 2740"));
    EXPECT_THAT(result.output, HasSubstr("will use OpenXR"));
}

TEST(Doctor, FailsWithoutAGpu) {
    SKIP_UNDER_WINE();
    const CommandResult result =
        run_doctor({"VK_DRIVER_FILES=/none.json", "VK_ICD_FILENAMES=/none.json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.output, HasSubstr("no Vulkan driver"));
}

}  // namespace
}  // namespace vergence::test
