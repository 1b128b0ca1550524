// Where shadows may have changed. Hands move in every frame, and should not cost whole maps.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include <vergence/math/shapes.hpp>

namespace vergence::render {

class CasterChanges {
public:
    struct Revision {
        std::uint64_t number = 0;  ///< It goes up by one in each frame that has changes.
        bool is_anywhere = false;
        std::vector<Sphere<World>> places{};  ///< Otherwise, where.
    };

    const Revision& last() const { return last_; }

    /// Where there are few changes, they can be followed with `leave` and `arrive`.
    void start_frame(bool follows) { is_following_ = follows; }
    bool is_following() const { return is_following_; }
    /// For any change to a caster, followed or not.
    void note_change() {
        if (!is_following_) lose_track();
    }

    /// For a changed node that was casting a shadow. Only those that have changed lately are known,
    /// so the first move of another may be anywhere.
    void leave(std::uint32_t node);
    /// For a changed node that is casting one now.
    void arrive(std::uint32_t node, const Sphere<World>& bounds);
    void touch(const Sphere<World>& place);
    /// For changes that were not noted one by one.
    void lose_track() {
        if (!known_bounds_.empty()) known_bounds_.clear();
        next_.is_anywhere = true;
    }
    void end_frame();

private:
    std::unordered_map<std::uint32_t, Sphere<World>> known_bounds_;
    Revision last_;
    Revision next_;
    bool is_following_ = false;
};

}  // namespace vergence::render
