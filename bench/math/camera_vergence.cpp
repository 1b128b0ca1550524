// A small camera program, whose compile time is set against that of camera_glm.cpp.
#include <cstdio>

#include <vergence/math/math.hpp>

int main(int count, char** /*arguments*/) {
    using namespace vergence;
    const auto time = static_cast<float>(count);
    const Placement<Model, World> model_to_world{{0, 1, 0}, rotation_z(30_deg * time), {2, 2, 2}};
    const auto world_to_camera = *look_at(Point<World>{time, -5, 2}, {0, 0, 0});
    const auto camera_to_clip =
        *perspective<Camera>(Tangents::from_vertical(60_deg, 1.5F), 0.1F, 100);
    const auto clip =
        Point<Model>{time, 0, 1} * (model_to_world * world_to_camera * camera_to_clip);
    const auto ahead = Point<Clip>{0, 0, 0.5F} * inverse(world_to_camera * camera_to_clip);
    std::printf("%.3f %.3f %.3f\n", clip.x / clip.w, clip.y / clip.w, ahead.y / ahead.w);
}
