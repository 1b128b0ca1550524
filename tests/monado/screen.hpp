// What Monado's compositor shows, and other programs that show things there.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <vergence/image/image.hpp>

namespace vergence::test {

/// The whole of the X display, which the compositor's window covers.
Image compositor_picture();

/// Where the pixels of one pure colour are in an eye's half, as shares of its size.
std::optional<Vec2> middle_of(const Image& picture, Pixel color, std::uint32_t eye = 0);

/// A program that runs beside the test, and is killed if it outlasts this.
class Background {
public:
    explicit Background(std::vector<std::string> words);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

    /// False if it ends first, or takes very long.
    bool comes_to_show(const std::function<bool(const Image&)>& condition);
    void interrupt() const;
    /// Its exit status, or -1 if it takes very long or a signal ends it.
    int wait();

private:
    bool is_running();

    int process_ = 0;
    int status_ = -1;
};

}  // namespace vergence::test
