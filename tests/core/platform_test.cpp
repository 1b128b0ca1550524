#include <vergence/core/platform.hpp>

#include <csignal>
#include <thread>

#include <vergence/core/files.hpp>

#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

constexpr const char* child_filter = "--gtest_filter=Platform.DISABLED_Child";

// What the tests below start. It writes down its last two arguments, or else waits to be killed.
TEST(Platform, DISABLED_Child) {
    const auto output = platform::environment_variable("VERGENCE_CHILD_OUTPUT");
    if (!output) std::this_thread::sleep_for(std::chrono::minutes(1));
    std::vector<std::string> given = ::testing::internal::GetArgvs();
    std::vector<char*> pointers(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) pointers[i] = given[i].data();
    const auto words = platform::utf8_arguments(static_cast<int>(pointers.size()), pointers.data());
    write_file(output.value(), words.end()[-2] + "|" + words.back());
    std::_Exit(7);
}

TEST(Platform, AProgramGetsItsArgumentsAndVariablesUnchanged) {
    const ScratchFolder folder;
    const std::string output = folder.file("名 前"), odd = R"(a "b\" снег \)";
    const auto status = platform::run_program(
        {platform::program_path(), child_filter, "--gtest_also_run_disabled_tests", odd, ""},
        {"VERGENCE_CHILD_OUTPUT=" + output}, [] { return false; });
    EXPECT_EQ(status, 7);
    EXPECT_EQ(read_file(output, 100), odd + "|");
}

TEST(Platform, AProgramCanBeStoppedAndAMissingOneIsNamed) {
    EXPECT_EQ(platform::run_program(
                  {platform::program_path(), child_filter, "--gtest_also_run_disabled_tests"}, {},
                  [] { return true; }),
              std::nullopt);
    EXPECT_TRUE(fails_with(ErrorCode::unreadable_file, "cannot run 'no such program'", [] {
        platform::run_program({"no such program"}, {}, [] { return false; });
    }));
}

TEST(Platform, ADefaultDoesNotReplaceAVariable) {
    EXPECT_EQ(platform::environment_variable("VERGENCE_UNSET"), std::nullopt);
    platform::set_environment_default("VERGENCE_SET_ONCE", "snö");
    platform::set_environment_default("VERGENCE_SET_ONCE", "rain");
    EXPECT_EQ(platform::environment_variable("VERGENCE_SET_ONCE"), "snö");
}

TEST(Platform, AnInterruptIsNotedUntilItsCatcherGoes) {
    const auto earlier = std::signal(SIGINT, SIG_DFL);
    for (int round = 0; round < 2; ++round) {
        const platform::InterruptCatcher catcher;
        EXPECT_FALSE(catcher.caught());
        std::raise(SIGINT);
        EXPECT_TRUE(catcher.caught());
    }
    std::signal(SIGINT, earlier);
}

}  // namespace
}  // namespace vergence::test
