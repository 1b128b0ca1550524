// What the numbers of a matrix can mean.
#pragma once

#include <string>
#include <vector>

#include "pasted_numbers.hpp"

namespace vergence::cli {

/// Either numbers or words.
struct Fact {
    std::string name;
    std::vector<double> numbers{};
    std::string words{};
};

struct Reading {
    /// rigid, scaled, mirrored, sheared, singular, perspective or orthographic.
    std::string kind;
    std::string layout;
    std::vector<Fact> facts{};
};

/// The likeliest first. Empty if the numbers are no transform or projection in any layout.
std::vector<Reading> readings_of(const PastedMatrix& matrix);

}  // namespace vergence::cli
