// Running a check on each instruction set, at awkward lengths and alignments.
#pragma once

#include <random>
#include <vector>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <vergence/bulk/table.hpp>
#include <vergence/math/transform.hpp>

namespace vergence::test {

template <class Check>
void on_every_target(Check check) {
    const auto targets = hwy::SupportedAndGeneratedTargets();
    ASSERT_FALSE(targets.empty());
    for (const auto target : targets) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

template <class Check>
void on_every_target_and_length(Check check) {
    on_every_target([&] {
        for (const std::size_t count : {0, 1, 3, 15, 16, 17, 63, 64, 65, 203}) {
            SCOPED_TRACE(count);
            check(count);
        }
    });
}

class Dice {
public:
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24);
    }
    Vec3 vector(float size) {
        return {between(-size, size), between(-size, size), between(-size, size)};
    }
    Quat rotation() { return normalize(Quat::from_xyzw(extend(vector(1), between(-1, 1)))); }

private:
    std::mt19937 engine_{7};
};

template <class Make>
auto table_of(std::size_t count, Make make) {
    bulk::Table<decltype(make())> table(count);
    for (std::size_t i = 0; i < count; ++i) table.set(i, make());
    return table;
}

/// Structs that begin off a vector boundary and end where their allocation does, so that a
/// sanitizer sees any overrun.
template <class Value>
class Structs {
public:
    explicit Structs(std::size_t count) : floats_(1 + count * bulk::width<Value>), count_(count) {}
    explicit Structs(const bulk::Table<Value>& table) : Structs(table.size()) {
        for (std::size_t i = 0; i < count_; ++i) span()[i] = table[i];
    }

    std::span<Value> span() { return {reinterpret_cast<Value*>(floats_.data() + 1), count_}; }

private:
    std::vector<float> floats_;
    std::size_t count_;
};

}  // namespace vergence::test
