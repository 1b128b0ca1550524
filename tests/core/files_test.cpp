#include <vergence/core/files.hpp>

#include <filesystem>

#include "core/paths.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

TEST(Files, WhatIsWrittenReadsBackAndLeavesNothingElse) {
    const ScratchFolder folder;
    const std::string bytes("a\0b\r\n", 5);
    write_file(folder.file("snö.bin"), "old");
    write_file(folder.file("snö.bin"), bytes);
    EXPECT_EQ(read_file(folder.file("snö.bin"), 5), bytes);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(to_path(folder.path())), {}), 1);
}

#ifndef _WIN32
TEST(Files, AFullDiskIsNamed) {
    EXPECT_TRUE(
        fails_with(ErrorCode::unwritable_file, "No space", [] { write_file("/dev/full", "x"); }));
}
#endif

TEST(Files, WritingThroughALinkKeepsTheLink) {
    const ScratchFolder folder;
    const std::string real = folder.write("real", "old");
    if (!make_link(real, folder.file("link"))) GTEST_SKIP() << "no link can be made";
    write_file(folder.file("link"), "new");
    EXPECT_EQ(read_file(real, 10), "new");
}

TEST(Files, FailuresNameTheFileAndTheCause) {
    const ScratchFolder folder;
    EXPECT_TRUE(fails_with(ErrorCode::unreadable_file, "absent': No such file",
                           [&] { read_file(folder.file("absent"), 10); }));
    EXPECT_TRUE(
        fails_with(ErrorCode::unreadable_file, "directory", [&] { read_file(folder.path(), 10); }));
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "the limit is 2",
                           [&] { read_file(folder.write("long", "abc"), 2); }));
    EXPECT_TRUE(fails_with(ErrorCode::unwritable_file, "No such file",
                           [&] { write_file(folder.file("absent/file"), "x"); }));
}

}  // namespace
}  // namespace vergence::test
