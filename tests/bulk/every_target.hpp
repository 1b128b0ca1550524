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

/// Columns that are each an allocation of their own, begin off a vector boundary and end where the
/// allocation does, so that a sanitizer sees any overrun.
template <class Value>
class Scattered : public bulk::Columns<Value> {
public:
    explicit Scattered(std::size_t count) {
        std::array<float*, bulk::width<Value>> columns{};
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::size_t skipped = 1 + i % 3;
            columns[i] = memory_.emplace_back(skipped + count).data() + skipped;
        }
        static_cast<bulk::Columns<Value>&>(*this) = {columns, count};
    }

    template <class Make>
    Scattered(std::size_t count, Make make) : Scattered(count) {
        for (std::size_t i = 0; i < count; ++i) this->set(i, make());
    }

private:
    std::vector<std::vector<float>> memory_;
};

}  // namespace vergence::test
