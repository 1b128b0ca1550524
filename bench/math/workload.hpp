// The data for each task.
#pragma once

#include <string>
#include <vector>

#include <vergence/bulk/table.hpp>
#include <vergence/math/frustum.hpp>

#include "contest.hpp"

namespace vergence::bench {

enum class Item : unsigned char {
    fraction,
    vector,
    quaternion,
    sphere,
    box,
    lens,
    mat3,
    mat3x4,
    mat4,
    byte
};

std::size_t bytes_of(Item item);

struct TaskInfo {
    Task task;
    const char* name;
    std::vector<Item> inputs, outputs;
    /// The ratios that the bulk job aims for at each size. Empty if there is no bulk job.
    std::vector<double> targets{};
    /// The fewest multiplications that we know to do the bulk job for one value.
    int multiplications = 0;
};

const std::vector<TaskInfo>& all_tasks();

/// Two eyes of 100 degrees at the middle of the objects.
Frustum<World> eye_frustum(int eye);

class Workload {
public:
    /// The same inputs every time.
    Workload(const TaskInfo& info, std::size_t count);

    Work& work() { return work_; }

    /// Runs `run` on cleared outputs. Throws if the results differ from those of the first check.
    template <class Run>
    void check(const std::string& name, const Run& run) {
        clear_outputs();
        run();
        compare(name);
    }

private:
    void clear_outputs();
    void compare(const std::string& name);

    const TaskInfo& info_;
    /// A table of single floats is a plain array, with the same alignment and pages as ours.
    std::vector<bulk::Table<float>> arrays_;
    std::vector<std::vector<float>> expected_;
    Work work_;
};

}  // namespace vergence::bench
