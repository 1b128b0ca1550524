#include <random>

#include <turbojpeg.h>

#include <vergence/image/color.hpp>
#include <vergence/image/image.hpp>

#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

using namespace std::string_literals;

TEST(Color, SrgbFollowsTheStandardsCurve) {
    EXPECT_NEAR(srgb_to_linear(0.5F), 0.214041F, 1e-6F);
    EXPECT_NEAR(linear_to_srgb(0.001F), 0.01292F, 1e-7F);
    EXPECT_NEAR(Color::from_srgb(0, 188, 255).g, 0.502886F, 1e-6F);
    for (int i = 0; i < 256; ++i)
        EXPECT_NEAR(linear_to_srgb(srgb_to_linear(i / 255.0F)) * 255, i, 1e-3);
}

TEST(Image, APngComesBackExactly) {
    const Image image{
        3, 2, {{1, 2, 3, 4}, {255, 0, 0, 255}, {0, 255, 0, 0}, {9, 8, 7, 6}, {}, {5, 5, 5, 5}}};
    const ScratchFolder folder;
    save_png(image, folder.file("a.png"));
    EXPECT_EQ(load_image(folder.file("a.png")), image);
    EXPECT_TRUE(
        fails_with(ErrorCode::bad_argument, "0 x 0", [&] { save_png({}, folder.file("a.png")); }));
    EXPECT_EQ(load_image(folder.file("a.png")), image);
}

TEST(Image, SizesAreCheckedBeforeDecoding) {
    const auto decode_claiming = [](const std::string& size) {
        return [=] { decode_image(encode_png(Image::filled(1, 1)).replace(16, 8, size), "a.png"); };
    };
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "'a.png' is 16385 x 1",
                           decode_claiming("\0\0\x40\1\0\0\0\1"s)));
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "too many for its",
                           decode_claiming("\0\0\x30\0\0\0\x30\0"s)));
    EXPECT_TRUE(
        fails_with(ErrorCode::invalid_file, "damaged", decode_claiming("\0\0\0\x09\0\0\0\x09"s)));
}

Image gradient() {
    Image image = Image::filled(40, 24);
    for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i] = {static_cast<std::uint8_t>(i % 40 * 6), static_cast<std::uint8_t>(i / 4),
                           30, 255};
    }
    return image;
}

std::string gradient_as_jpeg(int flags) {
    tjhandle encoder = tjInitCompress();
    unsigned char* encoded = nullptr;
    unsigned long size = 0;
    tjCompress2(encoder, gradient().pixels[0].data(), 40, 0, 24, TJPF_RGBA, &encoded, &size,
                TJSAMP_420, 95, flags);
    std::string bytes(reinterpret_cast<const char*>(encoded), size);
    tjFree(encoded);
    tjDestroy(encoder);
    return bytes;
}

TEST(Image, AJpegMayHaveStrayBytesButNotMissingOnes) {
    for (const int flags : {0, TJFLAG_PROGRESSIVE}) {
        std::string bytes = gradient_as_jpeg(flags);
        const Image image = decode_image(bytes, "a.jpg");
        EXPECT_EQ(differing_share(image, gradient(), 0.05), 0);
        EXPECT_TRUE(fails_with(ErrorCode::invalid_file, "'a.jpg' is a damaged image",
                               [&] { decode_image(bytes.substr(0, bytes.size() - 30), "a.jpg"); }));
        EXPECT_EQ(decode_image(bytes.insert(bytes.find("\xFF\xDB"), "stray"), "a.jpg"), image);
    }
}

TEST(Image, DamageGivesAnErrorOrAWholeImage) {
    std::mt19937 random(3);
    for (const std::string& whole :
         {gradient_as_jpeg(0), gradient_as_jpeg(TJFLAG_PROGRESSIVE), encode_png(gradient())}) {
        for (int trial = 0; trial < 300; ++trial) {
            std::string bytes = whole;
            bytes[random() % bytes.size()] ^= static_cast<char>(1 << random() % 8);
            try {
                EXPECT_EQ(decode_image(bytes, "noise").pixels.back()[3], 255);
            } catch (const Error& error) {
                EXPECT_TRUE(std::string_view(error.what()).starts_with("'noise'")) << error.what();
            }
        }
    }
}

TEST(Image, OtherFormatsAreRefused) {
    EXPECT_TRUE(fails_with(ErrorCode::unsupported, "'a.png' is not a PNG, JPEG or WebP",
                           [] { decode_image("GIF89a", "a.png"); }));
}

TEST(Image, AnHdrFileIsLinearAndOneCutShortIsRefused) {
    // One row of eight pixels, as a run for each of red, green, blue and the exponent.
    const std::string bytes =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08"
        "\x88\x80\x88\x40\x88\x20\x88\x83"s;
    const ScratchFolder folder;
    EXPECT_EQ(load_hdr(folder.write("a.hdr", bytes)), HdrImage::filled(8, 1, {4, 2, 1}));
    for (std::size_t size = 2; size < bytes.size(); ++size) {
        const std::string path = folder.write("cut.hdr", bytes.substr(0, size));
        EXPECT_TRUE(fails_with(ErrorCode::invalid_file, "cut.hdr", [&] { load_hdr(path); }))
            << size;
    }
}

TEST(Image, OnlyColourBeyondTheToleranceCountsAsDifferent) {
    const Image black = Image::filled(4, 1);
    const Image other{4, 1, {{38, 38, 38, 0}, {0, 0, 39, 0}, {0, 0, 0, 255}, {}}};
    EXPECT_EQ(differing_share(black, other), 0.25);
    EXPECT_EQ(differing_share(black, other, 0), 0.5);
    EXPECT_EQ(differing_share(black, Image::filled(2, 2)), 1);
}

}  // namespace
}  // namespace vergence::test
