#include <cstdio>

#include <vergence/math/math.hpp>

using namespace vergence;

int main() {
    const Pose<Head, World> head_to_world{{0, 0, 1.6F}, rotation_z(90_deg)};
    const Point<World> ahead = Point<Head>{0, 2, 0} * head_to_world;
    std::printf("x = %.1f, z = %.1f\n", ahead.x, ahead.z);
}
