#include "bulk_trials.hpp"

#include <cstring>
#include <stdexcept>

#include <vergence/bulk/cull.hpp>
#include <vergence/bulk/jobs.hpp>
#include <vergence/math/layouts.hpp>

#include "workload.hpp"

namespace vergence::bench {
namespace {

/// Values both as structs and as a table. Each of their `Members` is one of the work's arrays.
template <class Value, class... Members>
struct BothWays {
    BothWays(const Work& work, int first)
        : arrays(work.arrays + first), structs(work.count), table(work.count) {
        for_each_member(
            [](char* member, char* item, std::size_t size) { std::memcpy(member, item, size); });
        split();
    }

    void split() { bulk::copy(structs, table); }
    void join() { bulk::copy(table, structs); }
    void publish() {
        for_each_member(
            [](char* member, char* item, std::size_t size) { std::memcpy(item, member, size); });
    }

    template <class Visit>
    void for_each_member(Visit visit) {
        for (std::size_t i = 0; i < structs.size(); ++i) {
            char* member = reinterpret_cast<char*>(&structs[i]);
            void* const* array = arrays;
            for (const std::size_t size : {sizeof(Members)...}) {
                visit(member, static_cast<char*>(*array++) + i * size, size);
                member += size;
            }
        }
    }

    static constexpr int array_count = sizeof...(Members);
    void* const* arrays;
    std::vector<Value> structs;
    bulk::Table<Value> table;
};

template <class Value>
using Whole = BothWays<Value, Value>;
template <class From, class To>
using Poses = BothWays<Pose<From, To>, Vec3, Quat>;

template <class Values>
auto next_values(const Work& work, int& array) {
    return std::make_shared<Values>(work, std::exchange(array, array + Values::array_count));
}

template <class Out, class... In, class Job>
BulkTrial trial(const Work& work, Job job) {
    int array = 0;
    const std::tuple inputs{next_values<In>(work, array)...};
    const auto out = next_values<Out>(work, array);
    return std::apply(
        [&](const auto&... in) {
            return BulkTrial{[=] { job(in->table..., out->table); },
                             [=] { job(in->structs..., out->structs); },
                             [=] {
                                 (in->split(), ...);
                                 out->join();
                             },
                             [=] { out->publish(); }};
        },
        inputs);
}

template <class Shape>
BulkTrial cull_trial(const Work& work) {
    const auto shapes = std::make_shared<Whole<Shape>>(work, 0);
    bulk::CullViews<World> views;
    for (const int eye : {0, 1}) views.add(eye_frustum(eye));
    const std::span masks(static_cast<std::uint8_t*>(work.arrays[1]), work.count);
    return {[=] { bulk::cull(shapes->table, views, masks); },
            [=] { bulk::cull(shapes->structs, views, masks); }, [=] { shapes->split(); }, [] {}};
}

}  // namespace

BulkTrial make_bulk_trial(Task task, const Work& work) {
    using Quats = Whole<Quat>;
    using Matrices = Whole<Mat4>;
    const auto multiply = [](auto&... arrays) { bulk::multiply(arrays...); };
    switch (task) {
        case Task::slerp:
            return trial<Quats, Quats, Quats, Whole<float>>(
                work, [](auto&... arrays) { bulk::slerp(arrays...); });
        case Task::cull_spheres:
            return cull_trial<Sphere<World>>(work);
        case Task::cull_boxes:
            return cull_trial<Box<World>>(work);
        case Task::inverse:
            return trial<Matrices, Matrices>(work,
                                             [](auto&... arrays) { bulk::invert(arrays...); });
        case Task::pose_product:
            return trial<Poses<Head, World>, Poses<Head, Stage>, Poses<Stage, World>>(work,
                                                                                      multiply);
        case Task::compose:
            return trial<Whole<Affine<Model, World>>,
                         BothWays<Placement<Model, World>, Vec3, Quat, Vec3>>(
                work, [](auto&... arrays) { bulk::compose(arrays...); });
        case Task::quaternion_product:
            return trial<Quats, Quats, Quats>(work, multiply);
        case Task::points: {
            const auto by = from_matrix<Affine<Model, World>>(std::bit_cast<Mat4>(work.matrix));
            return trial<Whole<Point<World>>, Whole<Point<Model>>>(
                work, [by](const auto& in, auto& out) { bulk::transform(in, by, out); });
        }
        case Task::matrix_product:
            return trial<Matrices, Matrices, Matrices>(work, multiply);
        default:
            throw std::logic_error("this task has no bulk job");
    }
}

}  // namespace vergence::bench
