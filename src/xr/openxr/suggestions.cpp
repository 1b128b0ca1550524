#include "xr/openxr/suggestions.hpp"

#include <fmt/core.h>

#include "xr/profiles.hpp"

namespace vergence::openxr {
namespace {

bool suggest(const Instance& instance, XrPath profile,
             std::span<const Suggestions::Entry> entries) {
    std::vector<XrActionSuggestedBinding> bindings;
    for (const auto& entry : entries) bindings.push_back({entry.action, instance.path(entry.path)});
    const XrInteractionProfileSuggestedBinding suggestion{
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .interactionProfile = profile,
        .countSuggestedBindings = count_of(bindings),
        .suggestedBindings = bindings.data()};
    return is_accepted(xrSuggestInteractionProfileBindings(instance.get(), &suggestion),
                       "suggesting bindings");
}

}  // namespace

void Suggestions::add(XrAction action, const std::string& name, const Binding& binding) {
    by_profile_[binding.profile].push_back({action, name, binding.path});
}

void Suggestions::submit(const Instance& instance, const Log& log) const {
    for (const auto& [name, entries] : by_profile_) {
        const ControllerProfile* known = find_profile(name);
        if (known != nullptr && !known->extension.empty() && !instance.has(known->extension))
            continue;
        const XrPath profile = instance.path(name);
        if (profile != XR_NULL_PATH && suggest(instance, profile, entries)) continue;

        // One bad path fails the whole call without being named, so each is tried alone.
        std::vector<Entry> taken;
        std::vector<Entry> refused;
        for (const Entry& entry : entries) {
            const bool is_taken =
                profile != XR_NULL_PATH && suggest(instance, profile, {&entry, 1});
            (is_taken ? taken : refused).push_back(entry);
        }
        if (taken.empty() || !suggest(instance, profile, taken)) {
            log.warning(fmt::format("the OpenXR runtime takes no binding for '{}', such as '{}'",
                                    name, entries.front().path));
            continue;
        }
        for (const Entry& entry : refused) {
            log.warning(fmt::format(
                "the action '{}' is not bound to '{}': the OpenXR runtime refuses that for {}",
                entry.name, entry.path, name));
        }
    }
}

}  // namespace vergence::openxr
