#include <vergence/testing/pictures.hpp>

#include <ostream>

#include <vergence/core/platform.hpp>

#include "core/fail.hpp"
#include "core/paths.hpp"

namespace vergence::testing {
namespace {

bool is_same_size(const Image& a, const Image& b) {
    return a.width == b.width && a.height == b.height;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const PictureMatch& match) {
    return stream << match.message;
}

Image difference_image(const Image& actual, const Image& expected, double channel_tolerance) {
    if (!is_same_size(actual, expected)) {
        fail(ErrorCode::bad_argument, "pictures of different sizes have no difference image");
    }
    Image difference = expected;
    for (std::size_t index = 0; index < expected.pixels.size(); ++index) {
        const Pixel& wanted = expected.pixels[index];
        const auto grey = static_cast<std::uint8_t>((wanted[0] + wanted[1] + wanted[2]) / 9);
        difference.pixels[index] = pixels_differ(actual.pixels[index], wanted, channel_tolerance)
                                       ? Pixel{255, 0, 0, 255}
                                       : Pixel{grey, grey, grey, 255};
    }
    return difference;
}

PictureMatch compare_with_stored(const Image& picture, const std::string& stored_path,
                                 const PictureTolerance& tolerance,
                                 const std::string& output_folder) {
    if (platform::environment_variable("VERGENCE_UPDATE_PICTURES") == "1") {
        save_png(picture, stored_path);
        return {true, 0, fmt::format("stored '{}'", stored_path)};
    }
    const auto save = [&](const Image& image, const char* suffix) {
        const auto file = (to_path(output_folder) / to_path(stored_path).stem()).concat(suffix);
        save_png(image, to_utf8(file));
        return to_utf8(std::filesystem::absolute(file).lexically_normal());
    };
    const auto mismatch = [&](double share, const std::string& reason) {
        return PictureMatch{false, share,
                            fmt::format("{}. If '{}' is right, run again with "
                                        "VERGENCE_UPDATE_PICTURES=1.",
                                        reason, save(picture, ".actual.png"))};
    };
    if (!std::filesystem::exists(to_path(stored_path))) {
        return mismatch(1, fmt::format("There is no picture '{}' yet", stored_path));
    }
    const Image stored = load_image(stored_path);
    if (!is_same_size(picture, stored)) {
        return mismatch(1, fmt::format("The picture is {}x{}, but '{}' is {}x{}", picture.width,
                                       picture.height, stored_path, stored.width, stored.height));
    }
    const double share = differing_share(picture, stored, tolerance.channel);
    if (share <= tolerance.share) return {true, share, fmt::format("matches '{}'", stored_path)};
    const Image difference = difference_image(picture, stored, tolerance.channel);
    return mismatch(share,
                    fmt::format("{:.3g}% of the pixels differ from '{}': see '{}'", 100 * share,
                                stored_path, save(difference, ".difference.png")));
}

}  // namespace vergence::testing
