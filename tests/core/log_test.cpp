#include <vergence/core/log.hpp>

#include <gtest/gtest.h>

namespace vergence::test {
namespace {

TEST(Log, NamesCannotSteerTheTerminal) {
    EXPECT_EQ(printable("a\x1b[2Jb\r\xc2\x9b é\n"), "a\\x1b[2Jb\\x0d\\u009b é\n");
}

}  // namespace
}  // namespace vergence::test
