// The tool itself, seen in Monado's compositor.
#include "cli/workshop.hpp"
#include "monado/fixture.hpp"
#include "monado/screen.hpp"

namespace vergence::test {
namespace {

TEST_F(Monado, ViewShowsARoomInEachStereoMode) {
    const ScratchFolder folder;
    const std::string room = folder.write("room.glb", cube_file(3, {0, 0, 3}, true));
    // Whether both eyes have these colours a little to the left and right of their middles.
    const auto has_sides = [](Pixel left, Pixel right) {
        return [=](const Image& screen) {
            const auto at = [&](float across) {
                return screen.at(across * screen.width, screen.height / 2);
            };
            return at(0.2F) == left && at(0.3F) == right && at(0.7F) == left && at(0.8F) == right;
        };
    };
    for (const char* mode : {"instanced", "multiview", "two-pass"}) {
        SCOPED_TRACE(mode);
        user.head = {.position = {0, 1.6F, 0}};
        user.send();
        Background view({built_file("bin/vergence"), "view", room, "--runtime", "openxr",
                         "--stereo", mode, "--mirror", "off", "--head", "0,0,1.6,45"});
        ASSERT_TRUE(view.comes_to_show(has_sides(red, grey)));
        user.head.rotation = turned_left(-90);
        user.send();
        ASSERT_TRUE(view.comes_to_show(has_sides(grey, green)));
        view.interrupt();
        EXPECT_EQ(view.wait(), 0);
    }
}

}  // namespace
}  // namespace vergence::test
