// Prints the percentage of pixels in which two pictures differ by more than 15%, or at all if there
// is a third argument.
#include <fmt/core.h>

#include <vergence/image/image.hpp>

int main(int count, char** words) {
    using namespace vergence;
    if (count < 3) return 2;
    fmt::print("{:.3f}\n", 100 * differing_share(load_image(words[1]), load_image(words[2]),
                                                 count > 3 ? 0 : 0.15));
}
