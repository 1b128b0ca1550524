// The twin of camera_vergence.cpp.
#include <cstdio>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

int main(int count, char** /*arguments*/) {
    using namespace glm;
    const auto time = static_cast<float>(count);
    const mat4 model = translate(mat4(1), {0, 1, 0}) *
                       mat4_cast(angleAxis(radians(30.0F) * time, vec3(0, 0, 1))) *
                       scale(mat4(1), vec3(2));
    const mat4 view = lookAt(vec3(time, -5, 2), vec3(0), vec3(0, 0, 1));
    const mat4 projection = perspectiveRH_ZO(radians(60.0F), 1.5F, 0.1F, 100.0F);
    const vec4 clip = projection * view * model * vec4(time, 0, 1, 1);
    const vec4 ahead = inverse(projection * view) * vec4(0, 0, 0.5F, 1);
    std::printf("%.3f %.3f %.3f\n", clip.x / clip.w, clip.y / clip.w, ahead.y / ahead.w);
}
