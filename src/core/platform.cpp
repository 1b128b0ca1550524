// What is the same everywhere. The rest is in the files beside this one.
#include <vergence/core/platform.hpp>

#include <chrono>

namespace vergence::platform {

Duration steady_time() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return seconds(std::chrono::duration<double>(now).count());
}

}  // namespace vergence::platform
