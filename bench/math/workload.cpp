#include "workload.hpp"

#include <algorithm>
#include <cstring>
#include <random>
#include <stdexcept>

#include <vergence/math/layouts.hpp>

namespace vergence::bench {
namespace {

class Generator {
public:
    void fill(Item item, void* place) {
        const auto store = [&](const auto& value) { std::memcpy(place, &value, sizeof value); };
        switch (item) {
            case Item::fraction:
                return store(between(0, 1));
            case Item::vector:
                return store(vector(-1, 1));
            case Item::quaternion:
                return store(rotation());
            case Item::sphere:
                return store(Sphere<World>{place_in_field(), between(0.2F, 1)});
            case Item::box: {
                const Point<World> least = place_in_field();
                return store(Box<World>{least, least + Direction<World>(vector(0.4F, 2))});
            }
            case Item::lens:
                return store(
                    Vec4{between(0.5F, 2), between(0.5F, 2), between(0.1F, 1), between(10, 100)});
            case Item::mat3:
                return store(to_matrix(rotation()));
            default:
                return store(to_matrix(Placement<Model, World>{Point<World>(vector(-5, 5)),
                                                               rotation(), vector(0.5F, 2)}));
        }
    }

private:
    float between(float low, float high) {
        return std::uniform_real_distribution(low, high)(engine_);
    }
    Vec3 vector(float low, float high) {
        return {between(low, high), between(low, high), between(low, high)};
    }
    Quat rotation() { return normalize(Quat::from_xyzw(extend(vector(-1, 1), between(-1, 1)))); }
    Point<World> place_in_field() { return Point<World>(vector(-1, 1) * Vec3{100, 100, 10}); }

    std::minstd_rand engine_{1};
};

bool items_agree(Item item, const void* got, const void* expected) {
    if (item == Item::byte) return std::memcmp(got, expected, 1) == 0;
    const auto* a = static_cast<const float*>(got);
    const auto* b = static_cast<const float*>(expected);
    const auto matches = [&](float sign) {
        return std::equal(a, a + bytes_of(item) / sizeof(float), b, [&](float x, float y) {
            return std::abs(x * sign - y) <= 1e-3F * std::max(1.0F, std::abs(y));
        });
    };
    return matches(1) || (item == Item::quaternion && matches(-1));
}

}  // namespace

std::size_t bytes_of(Item item) {
    constexpr std::size_t sizes[] = {4, 12, 16, 16, 24, 16, 36, 48, 64, 1};
    return sizes[static_cast<int>(item)];
}

const std::vector<TaskInfo>& all_tasks() {
    using enum Item;
    static const std::vector<TaskInfo> tasks = {
        {Task::slerp, "Slerp", {quaternion, quaternion, fraction}, {quaternion}, {9, 8, 5}, 43},
        {Task::cull_spheres, "Spheres against two eyes", {sphere}, {byte}, {4, 4, 2.5}, 15},
        {Task::cull_boxes, "Boxes against two eyes", {box}, {byte}, {2.7, 2.7, 2.3}, 18},
        {Task::inverse, "4x4 inverse", {mat4}, {mat4}, {4, 1.7, 1.6}, 90},
        {Task::pose_product,
         "Pose product",
         {vector, quaternion, vector, quaternion},
         {vector, quaternion},
         {4, 1.5, 1.5},
         31},
        {Task::compose,
         "Placement to 3x4",
         {vector, quaternion, vector},
         {mat3x4},
         {2.7, 1.3, 2},
         21},
        {Task::quaternion_product,
         "Quaternion product",
         {quaternion, quaternion},
         {quaternion},
         {3, 0.95, 1.25},
         16},
        {Task::points, "Points", {vector}, {vector}, {2, 0.95, 1.3}, 9},
        {Task::matrix_product, "4x4 product", {mat4, mat4}, {mat4}, {1.3, 0.95, 1.3}, 64},
        {Task::project, "Project a point", {mat4, vector}, {sphere}},
        {Task::rotate, "Rotate a direction", {quaternion, vector}, {vector}},
        {Task::normalize, "Normalise", {vector}, {vector}},
        {Task::quaternion_to_matrix, "Quaternion to matrix", {quaternion}, {mat3}},
        {Task::matrix_to_quaternion, "Matrix to quaternion", {mat3}, {quaternion}},
        {Task::look_at, "Look at", {vector, vector, vector}, {mat4}},
        {Task::perspective, "Perspective", {lens}, {mat4}},
    };
    return tasks;
}

Frustum<World> eye_frustum(int eye) {
    const auto eye_to_clip = perspective<Eye>(Tangents::from_horizontal(100_deg, 1), 0.1F, 300);
    const Pose<Eye, World> eye_to_world{{eye == 0 ? -0.032F : 0.032F, 0, 0}, rotation_z(20_deg)};
    return transformed(frustum_of(*eye_to_clip), eye_to_world);
}

Workload::Workload(const TaskInfo& info, std::size_t count) : info_(info), work_{.count = count} {
    Generator generator;
    generator.fill(Item::mat4, work_.matrix);
    const Frustum<World> eyes[] = {eye_frustum(0), eye_frustum(1)};
    std::memcpy(work_.planes, eyes, sizeof eyes);

    const auto add_array = [&](Item item) {
        auto& floats = arrays_.emplace_back(count * bytes_of(item) / sizeof(float) + 1);
        return static_cast<char*>(work_.arrays[arrays_.size() - 1] = floats.blocks());
    };
    for (const Item item : info.inputs) {
        char* bytes = add_array(item);
        for (std::size_t i = 0; i < count; ++i) generator.fill(item, bytes + i * bytes_of(item));
    }
    for (const Item item : info.outputs) add_array(item);
}

void Workload::clear_outputs() {
    for (std::size_t i = info_.inputs.size(); i < arrays_.size(); ++i)
        std::fill_n(arrays_[i].blocks(), arrays_[i].size(), 0.0F);
}

void Workload::compare(const std::string& name) {
    for (std::size_t i = info_.inputs.size() + expected_.size(); i < arrays_.size(); ++i)
        expected_.emplace_back(arrays_[i].blocks(), arrays_[i].blocks() + arrays_[i].size());
    for (std::size_t output = 0; output < expected_.size(); ++output) {
        const Item item = info_.outputs[output];
        const auto* got = static_cast<const char*>(work_.arrays[info_.inputs.size() + output]);
        const auto* expected = reinterpret_cast<const char*>(expected_[output].data());
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < work_.count; ++i) {
            wrong += !items_agree(item, got + i * bytes_of(item), expected + i * bytes_of(item));
        }
        // Rounding decides whether an object that just touches a plane is in.
        if (wrong > work_.count / 100'000) {
            throw std::runtime_error(name + " disagrees on " + info_.name);
        }
    }
}

}  // namespace vergence::bench
