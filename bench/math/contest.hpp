// What each library is asked to do. All get the same arrays, and must give the same results.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace vergence::bench {

/// With the arrays that each takes, inputs and then outputs. Quaternions are xyzw, and a matrix
/// lists where each axis goes, so that every library can read them as its own types.
enum class Task : unsigned char {
    slerp,                 ///< quaternion, quaternion, float; quaternion
    cull_spheres,          ///< centre and radius; byte
    cull_boxes,            ///< least and greatest corner; byte
    inverse,               ///< 4x4; 4x4
    pose_product,          ///< position and rotation, of the first and of the second; the same
    compose,               ///< position, rotation, scale; 3x4
    quaternion_product,    ///< quaternion, quaternion; quaternion
    points,                ///< point; point, moved by `Work::matrix`
    matrix_product,        ///< 4x4 applied first, 4x4; 4x4
    project,               ///< 4x4, point; four coordinates
    rotate,                ///< quaternion, vector; vector
    normalize,             ///< vector; vector
    quaternion_to_matrix,  ///< quaternion; 3x3
    matrix_to_quaternion,  ///< 3x3; quaternion
    look_at,               ///< eye, target, up; OpenGL's 4x4
    perspective,           ///< vertical angle, aspect, near and far; OpenGL's 4x4
};

inline constexpr int task_count = static_cast<int>(Task::perspective) + 1;

struct Work {
    std::size_t count = 0;
    /// For timing single operations: keeps the compiler from working on several items at once.
    bool one_at_a_time = false;
    void* arrays[6]{};
    alignas(64) float matrix[16]{};
    alignas(64) float planes[2][6][4]{};
};

struct Entry {
    Task task;
    void (*run)(const Work&);
};

using Entries = std::vector<Entry>;

/// The tasks for which the namespace of `Do` has a `run(Do<task>, work)`.
template <template <Task> class Do, int Index = 0>
Entries entries_of() {
    constexpr auto task = static_cast<Task>(Index);
    Entries entries;
    if constexpr (Index + 1 < task_count) entries = entries_of<Do, Index + 1>();
    if constexpr (requires { run(Do<task>{}, Work{}); })
        entries.push_back({task, [](const Work& work) { run(Do<task>{}, work); }});
    return entries;
}

/// Flattened, so that no library pays for a call that it would not make in a loop of its own.
template <class Step, class... Items>
[[gnu::flatten]] void loop(const Work& work, Step step, Items* __restrict... arrays) {
    const std::size_t count = work.count;
    if (work.one_at_a_time) {
        for (std::size_t i = 0; i < count; ++i) {
            step(arrays[i]...);
            asm volatile("");
        }
    } else {
        for (std::size_t i = 0; i < count; ++i) step(arrays[i]...);
    }
}

/// Calls `step` with one item from each array, for each index.
template <class... Items, class Step>
void each(const Work& work, Step step) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        loop(work, step, static_cast<Items*>(work.arrays[Index])...);
    }(std::index_sequence_for<Items...>());
}

#pragma GCC visibility push(default)
/// Built with -O2.
namespace portable {
Entries with_cglm();
Entries with_eigen();
Entries with_glm();
Entries with_vergence();
}  // namespace portable

/// Built with -O3 -march=native.
namespace native {
Entries with_cglm();
Entries with_eigen();
Entries with_glm();
Entries with_vergence();
}  // namespace native
#pragma GCC visibility pop

}  // namespace vergence::bench
