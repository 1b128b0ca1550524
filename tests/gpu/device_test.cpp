#include <algorithm>
#include <fstream>
#include <optional>
#include <random>
#include <set>

#include <vergence/gpu/buffer.hpp>
#include <vergence/gpu/target_images.hpp>

#include "support/command.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

void clear_color(const gpu::Device& device, const ViewTargets& targets, std::uint32_t view,
                 const VkClearColorValue& color) {
    const gpu::ImageRange range{gpu::from_native(targets.color[targets.shape.image_of(view)])};
    const VkImageSubresourceRange layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1,
                                        targets.shape.layer_of(view), 1};
    const VkImageLayout drawing = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkImageLayout clearing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    device.run([&](VkCommandBuffer commands) {
        gpu::transition(commands, range, drawing, clearing);
        vkCmdClearColorImage(commands, range.image, clearing, &color, 1, &layer);
        gpu::transition(commands, range, clearing, drawing);
    });
}

TEST(ReadBack, ViewsComeOutSideBySideAndEncodedOnceFromAnyFormat) {
    const gpu::Device device;
    for (const auto layout : {TargetLayout::layered, TargetLayout::separate}) {
        for (const VkFormat format :
             {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R16G16B16A16_UNORM}) {
            const gpu::TargetImages images(device, {layout, {5, 3}, 2}, format);
            clear_color(device, images.targets(), 0, {{0.5F, 0, 0, 1}});
            clear_color(device, images.targets(), 1, {{0, 0, 1, 1}});
            const Image picture = gpu::read_color(device, images.targets());
            ASSERT_EQ(picture.width, 10U);
            EXPECT_NEAR(picture.at(4, 2)[0], 188, 1);
            EXPECT_EQ(picture.at(5, 0), (Pixel{0, 0, 255, 255}));
        }
    }
}

TEST(Memory, PiecesNeverOverlapAndAllIsGivenBack) {
    const gpu::Device device;
    std::minstd_rand random(1);
    std::vector<gpu::Buffer> buffers(40);
    for (int step = 0; step < 400; ++step) {
        buffers[random() % buffers.size()] = {device, 1 + random() % 4'000'000,
                                              VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                              gpu::MemoryUse::upload};
        std::vector<std::pair<std::byte*, std::byte*>> spans;
        for (const gpu::Buffer& buffer : buffers) {
            if (buffer.size() > 0)
                spans.emplace_back(buffer.mapped(), buffer.mapped() + buffer.size());
        }
        std::ranges::sort(spans);
        for (std::size_t i = 1; i < spans.size(); ++i)
            ASSERT_LE(spans[i - 1].second, spans[i].first);
    }
    EXPECT_GT(device.allocated_bytes(), 0U);
    buffers.clear();
    EXPECT_EQ(device.allocated_bytes(), 0U);
}

#ifdef __linux__
TEST(Device, StartingAgainKeepsTheDriverLoaded) {
    const auto mapped_drivers = [] {
        std::ifstream maps("/proc/self/maps");
        std::set<std::string> paths;
        for (std::string word; maps >> word;) {
            if (word.find("libvulkan_") != std::string::npos ||
                word.find("libGLX_nvidia") != std::string::npos)
                paths.insert(word);
        }
        return paths;
    };
    std::optional<gpu::Device> device(std::in_place);
    device.emplace();
    const std::set<std::string> in_use = mapped_drivers();
    ASSERT_FALSE(in_use.empty());
    device.reset();
    EXPECT_EQ(mapped_drivers(), in_use);
}
#endif

TEST(Validation, ReportsAMissingBarrier) {
    SKIP_UNDER_WINE();
    std::string messages;
    const gpu::Device device(
        {.validate = true, .log = {[&](Severity, std::string_view text) { messages += text; }}});
    const gpu::Buffer buffer(device, 64, VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::MemoryUse::device);
    device.run([&](VkCommandBuffer commands) {
        vkCmdFillBuffer(commands, buffer.vk(), 0, 64, 1);
        vkCmdFillBuffer(commands, buffer.vk(), 0, 64, 2);
    });
    EXPECT_TRUE(messages.starts_with("Vulkan validation:"));
    EXPECT_NE(messages.find("WRITE_AFTER_WRITE"), std::string::npos);
}

TEST(TargetImages, TooLargeIsRefusedWithAdvice) {
    const gpu::Device device;
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "lower render scale",
                           [&] { gpu::TargetImages(device, {.view_size = {100'000, 8}}); }));
}

}  // namespace
}  // namespace vergence::test
