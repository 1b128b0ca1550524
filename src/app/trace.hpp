#pragma once

#include <fstream>

#include <vergence/rig/rig.hpp>

namespace vergence {

/// What `--trace` writes. Each line goes out whole and at once, so it can be followed as it grows.
class Trace {
public:
    /// An earlier file is replaced only when there is a first line.
    explicit Trace(std::string path) : path_(std::move(path)) {}

    /// A turn in which the rig is not seen keeps the poses of the turn before.
    void note(const Rig& rig);
    /// Throws `unwritable_file`.
    void write(const Frame& frame, bool rendered);

private:
    std::string path_;
    std::ofstream file_;
    std::string line_;
    std::uintmax_t whole_bytes_ = 0;
    Pose<Head, World> head_{};
    PerHand<InWorld<Grip>> grips_{};
};

}  // namespace vergence
