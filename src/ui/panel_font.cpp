#include "ui/panel_font.hpp"

#include <algorithm>
#include <cmath>

#include "core/fail.hpp"
#include "ui/typeface.hpp"

namespace vergence::ui {
namespace {

constexpr int font_pixels = 24;
constexpr int line_pixels = 28;
constexpr int baseline_pixels = 22;
constexpr int atlas_width = 2048;
// ImGui's atlas is at most 32768 high, and packing wastes some of that.
constexpr std::size_t max_glyph_area = std::size_t{atlas_width} * 16384;

// Latin; Greek and Cyrillic; more Latin; punctuation to arrows; shapes and ticks; U+FFFD.
constexpr ImWchar usual_characters[] = {
    0x20,   0x7e,   0xa0,   0x17f,  0x218,  0x21b,  0x370,  0x4ff,  0x1e9e, 0x1ef9, 0x2010, 0x2199,
    0x2212, 0x2265, 0x25a0, 0x25cf, 0x2605, 0x2612, 0x2713, 0x2718, 0xfffd, 0xfffd, 0};
constexpr ImWchar only_space[] = {0x20, 0x20, 0};

}  // namespace

PanelFont::PanelFont(const Font& font, const std::string& more_characters) {
    ImFontGlyphRangesBuilder wanted;
    wanted.AddRanges(usual_characters);
    wanted.AddText(more_characters.c_str());

    ImFontConfig config;
    config.SizePixels = line_pixels;
    config.GlyphRanges = only_space;
    ImFont* made = atlas.AddFontDefault(&config);
    atlas.TexDesiredWidth = atlas_width;
    atlas.Flags = ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoPowerOfTwoHeight;

    const Typeface typeface(font, font_pixels);
    std::vector<std::pair<int, GlyphPicture>> glyphs;
    std::size_t area = 0;
    for (char32_t character = ' '; character < 0xffff; ++character) {
        const std::uint32_t glyph = wanted.GetBit(character) ? typeface.glyph_of(character) : 0;
        if (glyph == 0) continue;
        GlyphPicture picture = typeface.coverage(glyph);
        // A clear border keeps neighbours out of text that is scaled.
        const auto width = static_cast<int>(picture.image.width + 2);
        const auto height = static_cast<int>(picture.image.height + 2);
        area += width * height;
        if (area > max_glyph_area) {
            fail(ErrorCode::over_limit, "the glyphs of '{}' are too many or too large for panels",
                 font.name());
        }
        const int rectangle = atlas.AddCustomRectFontGlyph(
            made, static_cast<ImWchar>(character), width, height, std::round(picture.advance),
            {static_cast<float>(picture.left - 1),
             static_cast<float>(baseline_pixels - picture.top - 1)});
        glyphs.emplace_back(rectangle, std::move(picture));
    }

    unsigned char* alphas = nullptr;
    int width = 0, height = 0;
    atlas.GetTexDataAsAlpha8(&alphas, &width, &height);
    image = Image::filled(width, height, {255, 255, 255, 0});
    for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i][3] = alphas[i];
    for (const auto& [rectangle, picture] : glyphs) {
        const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(rectangle);
        for (std::uint32_t y = 0; y < picture.image.height; ++y) {
            for (std::uint32_t x = 0; x < picture.image.width; ++x) {
                image.at(place.X + 1 + x, place.Y + 1 + y)[3] = picture.image.at(x, y);
            }
        }
    }
    atlas.SetTexID(&image);
}

}  // namespace vergence::ui
