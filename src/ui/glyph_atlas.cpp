#include "ui/glyph_atlas.hpp"

#include <algorithm>
#include <utility>

#include "core/fail.hpp"

namespace vergence::ui {

GlyphAtlas::GlyphAtlas(Scene& scene, const Font& font)
    : scene_(scene), typeface_(font, texels_per_em), texture_(scene.add(snapshot())) {}

Texture GlyphAtlas::snapshot() const {
    return {std::make_shared<const Image>(image_),
            {.mipmaps = MipFilter::none, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}};
}

const GlyphAtlas::Cell& GlyphAtlas::cell(std::uint32_t glyph) {
    if (const auto known = cells_.find(glyph); known != cells_.end()) return known->second;
    const GlyphPicture picture = typeface_.distances(glyph);
    const auto& [width, height, distances] = picture.image;
    if (row_left_ + width > image_.width) {
        row_left_ = 0;
        row_top_ = row_bottom_;
    }
    if (row_top_ + height > max_image_side) {
        fail(ErrorCode::over_limit, "labels have used {} glyphs of one font, and no more fit",
             cells_.size());
    }
    while (row_top_ + height > image_.height) image_.height *= 2;
    image_.pixels.resize(std::size_t{image_.width} * image_.height);
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            image_.at(row_left_ + x, row_top_ + y)[0] = picture.image.at(x, y);
        }
    }

    const auto vector = [](auto x, auto y) {
        return Vec2{static_cast<float>(x), static_cast<float>(y)};
    };
    const Cell made{vector(row_left_, row_top_), vector(width, height),
                    vector(picture.left, picture.top)};
    row_left_ += width;
    row_bottom_ = std::max(row_bottom_, row_top_ + height);
    has_news_ = true;
    return cells_[glyph] = made;
}

void GlyphAtlas::publish() {
    if (std::exchange(has_news_, false)) scene_.replace(texture_, snapshot());
}

}  // namespace vergence::ui
