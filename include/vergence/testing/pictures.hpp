// Comparing what was drawn with a stored picture.
#pragma once

#include <iosfwd>
#include <string>

#include <vergence/image/image.hpp>

namespace vergence::testing {

struct PictureTolerance {
    double channel =
        0.15;  ///< A pixel differs if a colour does by more than this much of its range.
    double share = 0.001;  ///< Of the pixels that may differ, since GPUs disagree about edges.
};

/// `EXPECT_TRUE(match) << match`, in GoogleTest.
struct PictureMatch {
    bool matches = false;
    double differing_share = 1;
    std::string message{};  ///< What is wrong, and which files to look at.

    explicit operator bool() const { return matches; }
};

std::ostream& operator<<(std::ostream& stream, const PictureMatch& match);

/// If they differ, or the stored PNG is missing, it writes NAME.actual.png and NAME.difference.png
/// into `output_folder`. With `VERGENCE_UPDATE_PICTURES=1` it stores the picture instead.
PictureMatch compare_with_stored(const Image& picture, const std::string& stored_path,
                                 const PictureTolerance& tolerance = {},
                                 const std::string& output_folder = ".");

/// `expected` in dim grey, with the pixels that differ in red. Both must have the same size.
Image difference_image(const Image& actual, const Image& expected, double channel_tolerance = 0.15);

}  // namespace vergence::testing
