#include "simulator/openxr_runtime/report.hpp"

#include <nlohmann/json.hpp>

namespace vergence::openxr_runtime {

std::string Report::to_json(std::span<const HapticPulse> haptics) const {
    using nlohmann::json;
    json pulses = json::array();
    for (const HapticPulse& pulse : haptics) {
        pulses.push_back({{"time", pulse.time.seconds()},
                          {"hand", vergence::name_of(pulse.hand)},
                          {"duration_ns", std::round(pulse.duration.seconds() * 1e9)},
                          {"frequency", pulse.frequency},
                          {"amplitude", pulse.amplitude}});
    }
    json counts = json::object();
    for (const auto& [function, count] : calls) counts[std::string(function)] = count;
    const json report{{"version", 1},
                      {"ended", has_ended},
                      {"frames", frames},
                      {"sessions", sessions},
                      {"idle_polls", idle_polls},
                      {"layers", layers},
                      {"middle_depth", middle_depth ? json(*middle_depth) : json()},
                      {"broken_rules", broken_rules},
                      {"calls", counts},
                      {"haptics", pulses}};
    return report.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace vergence::openxr_runtime
