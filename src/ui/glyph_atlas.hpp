// The distance maps of the glyphs that labels have used so far, as one texture of a scene.
#pragma once

#include <unordered_map>

#include <vergence/scene/scene.hpp>

#include "ui/typeface.hpp"

namespace vergence::ui {

/// It grows downwards and never moves a glyph, so coordinates in texels stay right.
class GlyphAtlas {
public:
    static constexpr int texels_per_em = 64;

    struct Cell {
        Vec2 corner{};  ///< The top left one, in the atlas.
        Vec2 size{};
        Vec2 from_pen{};  ///< To that corner, with Y up.
    };

    GlyphAtlas(Scene& scene, const Font& font);
    GlyphAtlas(const GlyphAtlas&) = delete;
    GlyphAtlas& operator=(const GlyphAtlas&) = delete;
    ~GlyphAtlas() { scene_.release(texture_); }

    const Typeface& typeface() const { return typeface_; }
    TextureId texture() const { return texture_; }
    /// Throws `invalid_file` or `over_limit`.
    const Cell& cell(std::uint32_t glyph);
    /// Gives the scene the glyphs that are new.
    void publish();

private:
    Texture snapshot() const;

    Scene& scene_;
    Typeface typeface_;
    Image image_ = Image::filled(1024, 128);
    TextureId texture_;
    std::unordered_map<std::uint32_t, Cell> cells_;
    std::uint32_t row_left_ = 0;
    std::uint32_t row_top_ = 0;
    std::uint32_t row_bottom_ = 0;
    bool has_news_ = false;
};

}  // namespace vergence::ui
