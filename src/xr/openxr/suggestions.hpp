// Suggested bindings, gathered so that each profile is suggested once.
#pragma once

#include <map>

#include "xr/openxr/instance.hpp"

namespace vergence::openxr {

class Suggestions {
public:
    void add(XrAction action, const std::string& name, const Binding& binding);
    /// What the runtime refuses is named in a warning, and costs nothing else.
    void submit(const Instance& instance, const Log& log) const;

    struct Entry {
        XrAction action;
        std::string name;
        std::string path;
    };

private:
    std::map<std::string, std::vector<Entry>> by_profile_;
};

}  // namespace vergence::openxr
