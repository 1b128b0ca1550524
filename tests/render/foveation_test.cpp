#include "render/foveation.hpp"

#include "render/studio.hpp"

namespace vergence::test {
namespace {

TEST(Foveation, TheFullRateSurroundsEachLenssAxisInEveryLayout) {
    // The axes are a quarter of the way in from the sides where the two views meet.
    const PerView<View> views{{.tangents = {-1.5F, 0.5F, -1, 1}},
                              {.tangents = {-0.5F, 1.5F, -1, 1}}};
    const auto rates = [&](TargetLayout layout, std::uint32_t image) {
        return render::shading_rates({layout, {64, 48}, 2}, image, views, {16, 16});
    };
    // Tile centres are 0.25, 0.75 and 1.25 across from the axis, and 0 or 0.67 above or below it.
    using Rates = std::vector<std::uint8_t>;
    const Rates left{10, 10, 5, 5, 10, 5, 0, 0, 10, 10, 5, 5};
    const Rates right{5, 5, 10, 10, 0, 0, 5, 10, 5, 5, 10, 10};
    EXPECT_EQ(rates(TargetLayout::separate, 0), left);
    EXPECT_EQ(rates(TargetLayout::separate, 1), right);
    Rates both = left;
    both.insert(both.end(), right.begin(), right.end());
    EXPECT_EQ(rates(TargetLayout::layered, 0), both);
    const Rates wide = rates(TargetLayout::side_by_side, 0);
    EXPECT_EQ(Rates(wide.begin() + 8, wide.begin() + 16), (Rates{10, 5, 0, 0, 0, 0, 5, 10}));
}

TEST(Foveation, LeavesTheCentreAloneAndIsOffWhereTheGpuLacksIt) {
    Studio studio;
    studio.size = {256, 256};
    studio.add(make_sphere(4, 64), {.base_color = {1, 0.5F, 0.2F}, .roughness = 0.2F}, {0, 5, 0});
    const Image plain = studio.picture();
    studio.settings.foveation = true;
    const Image foveated = studio.picture();
    const bool is_offered = studio.device.shading_rate_texel().width > 0;
    EXPECT_EQ(studio.renderer.settings().foveation, is_offered);
    EXPECT_EQ(differing_share(foveated, plain, 0) > 0.05, is_offered);
    for (std::uint32_t x = 96; x < 160; ++x)
        EXPECT_TRUE(is_near(foveated.at(x, 128), plain.at(x, 128)));
}

}  // namespace
}  // namespace vergence::test
