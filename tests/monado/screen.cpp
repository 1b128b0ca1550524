#include "monado/screen.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include <gtest/gtest.h>

#include <vergence/core/platform.hpp>

#include "support/command.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

constexpr Duration patience = seconds(40);

}  // namespace

Image compositor_picture() {
    const ScratchFolder folder;
    EXPECT_EQ(run({"import", "-window", "root", "PNG32:" + folder.file("screen.png")}).status, 0);
    return load_image(folder.file("screen.png"));
}

std::optional<Vec2> middle_of(const Image& picture, Pixel color, std::uint32_t eye) {
    const std::uint32_t width = picture.width / 2;
    Vec2 sum;
    int count = 0;
    for (std::uint32_t y = 0; y < picture.height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            if (picture.at(eye * width + x, y) != color) continue;
            sum += Vec2{1.0F * x / width, 1.0F * y / picture.height};
            ++count;
        }
    }
    return count > 20 ? std::optional(sum / count) : std::nullopt;
}

Background::Background(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    if (posix_spawn(&process_, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) {
        throw std::runtime_error("cannot start " + words[0]);
    }
}

Background::~Background() {
    if (!is_running()) return;
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
}

bool Background::is_running() {
    int status = 0;
    if (process_ != 0 && waitpid(process_, &status, WNOHANG) != 0) {
        process_ = 0;
        if (WIFEXITED(status)) status_ = WEXITSTATUS(status);
    }
    return process_ != 0;
}

bool Background::comes_to_show(const std::function<bool(const Image&)>& condition) {
    const Duration deadline = platform::steady_time() + patience;
    while (is_running() && platform::steady_time() < deadline) {
        if (condition(compositor_picture())) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
}

void Background::interrupt() const {
    if (process_ != 0) kill(process_, SIGINT);
}

int Background::wait() {
    const Duration deadline = platform::steady_time() + patience;
    while (is_running() && platform::steady_time() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return status_;
}

}  // namespace vergence::test
