#include "ui/typeface.hpp"

#include <algorithm>

#include <freetype/freetype.h>
#include <freetype/ftmodapi.h>
#include <hb-ft.h>

#include "core/fail.hpp"

namespace vergence::ui {

constexpr int subpixels = 64;  // Both libraries count in these.

template <auto Free>
struct FreedBy {
    void operator()(auto* object) const { Free(object); }
};

struct Typeface::Libraries {
    std::unique_ptr<FT_LibraryRec_, FreedBy<FT_Done_FreeType>> freetype;
    FT_Face face = nullptr;
    std::unique_ptr<hb_font_t, FreedBy<hb_font_destroy>> shaper;
};

Typeface::Typeface(Font font, int pixels_per_em)
    : font_(std::move(font)),
      pixels_per_em_(pixels_per_em),
      libraries_(std::make_unique<Libraries>()) {
    FT_Library freetype = nullptr;
    if (FT_Init_FreeType(&freetype) != 0) throw std::bad_alloc();
    libraries_->freetype.reset(freetype);
    FT_Property_Set(freetype, "bsdf", "spread", &spread);

    FT_Face& face = libraries_->face;
    const std::string_view bytes = font_.bytes();
    if (const FT_Error error =
            FT_New_Memory_Face(freetype, reinterpret_cast<const FT_Byte*>(bytes.data()),
                               std::ssize(bytes), 0, &face)) {
        fail(ErrorCode::invalid_file,
             "'{}' is not a TrueType or OpenType font, or is damaged (FreeType's error {:#x})",
             font_.name(), error);
    }
    if (!FT_IS_SCALABLE(face) || FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0 ||
        FT_Set_Pixel_Sizes(face, 0, pixels_per_em) != 0) {
        fail(ErrorCode::unsupported,
             "'{}' lacks outlines or Unicode characters; it may be a bitmap font, or cut short",
             font_.name());
    }
    libraries_->shaper.reset(hb_ft_font_create(face, nullptr));
}

Typeface::~Typeface() = default;

std::uint32_t Typeface::glyph_of(char32_t character) const {
    return FT_Get_Char_Index(libraries_->face, character);
}

TextLine Typeface::shape(std::string_view line) const {
    const std::unique_ptr<hb_buffer_t, FreedBy<hb_buffer_destroy>> buffer(hb_buffer_create());
    hb_buffer_add_utf8(buffer.get(), line.data(), static_cast<int>(line.size()), 0, -1);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(libraries_->shaper.get(), buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);

    const auto pixels = [](hb_position_t length) { return static_cast<float>(length) / subpixels; };
    TextLine shaped;
    for (unsigned i = 0; i < count; ++i) {
        shaped.glyphs.push_back(
            {glyphs[i].codepoint,
             {shaped.width + pixels(places[i].x_offset), pixels(places[i].y_offset)}});
        shaped.width += pixels(places[i].x_advance);
    }
    return shaped;
}

GlyphPicture Typeface::coverage(std::uint32_t glyph) const {
    return draw(glyph, false);
}

GlyphPicture Typeface::distances(std::uint32_t glyph) const {
    return draw(glyph, true);
}

GlyphPicture Typeface::draw(std::uint32_t glyph, bool as_distances) const {
    FT_GlyphSlot slot = libraries_->face->glyph;
    const FT_Int32 hinting = as_distances ? FT_LOAD_NO_HINTING : FT_LOAD_TARGET_LIGHT;
    const FT_Pos em = FT_Pos{pixels_per_em_} * subpixels;
    bool is_sound = FT_Load_Glyph(libraries_->face, glyph, FT_LOAD_NO_BITMAP | hinting) == 0 &&
                    slot->metrics.width <= 12 * em && slot->metrics.height <= 6 * em &&
                    FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0;
    // Distances found from the bitmap cost a tenth of those from the outline.
    if (is_sound && as_distances && slot->bitmap.width > 0 && slot->bitmap.rows > 0) {
        is_sound = FT_Render_Glyph(slot, FT_RENDER_MODE_SDF) == 0;
    }
    if (!is_sound) {
        fail(ErrorCode::invalid_file, "glyph {} of '{}' is damaged", glyph, font_.name());
    }

    const FT_Bitmap& bitmap = slot->bitmap;
    GlyphPicture picture{BasicImage<std::uint8_t>::filled(bitmap.width, bitmap.rows),
                         slot->bitmap_left, slot->bitmap_top,
                         static_cast<float>(slot->advance.x) / subpixels};
    for (unsigned y = 0; y < bitmap.rows && bitmap.width > 0; ++y) {
        std::copy_n(bitmap.buffer + std::ptrdiff_t{bitmap.pitch} * y, bitmap.width,
                    &picture.image.at(0, y));
    }
    return picture;
}

}  // namespace vergence::ui
