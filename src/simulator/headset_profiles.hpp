#pragma once

#include <optional>

#include <vergence/simulator/headset.hpp>

namespace vergence {

std::optional<Headset> built_in_headset(std::string_view name);

}  // namespace vergence
