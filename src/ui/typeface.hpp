// A font at one size: HarfBuzz lays its glyphs out, and FreeType draws them.
#pragma once

#include <cstdint>
#include <vector>

#include <vergence/image/image.hpp>
#include <vergence/ui/font.hpp>

namespace vergence::ui {

/// Lengths are in pixels from the pen, with Y up.
struct GlyphPicture {
    BasicImage<std::uint8_t> image{};
    int left = 0;
    int top = 0;
    float advance = 0;
};

struct PlacedGlyph {
    std::uint32_t glyph = 0;
    Vec2 pen{};
};

struct TextLine {
    std::vector<PlacedGlyph> glyphs{};
    float width = 0;
};

/// What is wrong with the font is thrown as `invalid_file` or `unsupported`.
class Typeface {
public:
    /// A distance map reaches this many pixels to either side of the outline, which is at 128.
    static constexpr int spread = 8;

    Typeface(Font font, int pixels_per_em);
    ~Typeface();

    /// Zero if the font lacks it.
    std::uint32_t glyph_of(char32_t character) const;
    /// With kerning, ligatures and the script's direction. Bad UTF-8 shows as U+FFFD.
    TextLine shape(std::string_view line) const;
    /// Fitted to the pixel grid, to be shown at this size.
    GlyphPicture coverage(std::uint32_t glyph) const;
    GlyphPicture distances(std::uint32_t glyph) const;

private:
    struct Libraries;

    GlyphPicture draw(std::uint32_t glyph, bool as_distances) const;

    Font font_;
    int pixels_per_em_;
    std::unique_ptr<Libraries> libraries_;
};

}  // namespace vergence::ui
