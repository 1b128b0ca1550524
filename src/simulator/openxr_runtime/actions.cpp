// Declaring actions, suggesting their bindings and attaching them.
#include "simulator/openxr_runtime/functions.hpp"
#include "simulator/openxr_runtime/profiles.hpp"

namespace vergence::openxr_runtime {
namespace {

template <std::size_t Size>
std::string text_in(const char (&buffer)[Size]) {
    const char* end = std::find(buffer, buffer + Size, '\0');
    require(end != buffer + Size, XR_ERROR_VALIDATION_FAILURE, "a name has no terminating zero");
    return {buffer, end};
}

template <class Named>
void check_names(const Named& named) {
    require(!named.name.empty(), XR_ERROR_NAME_INVALID, "the name is empty");
    if (named.localized_name.empty()) {
        refuse(XR_ERROR_LOCALIZED_NAME_INVALID, "the localised name of '{}' is empty", named.name);
    }
    if (named.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") !=
        std::string::npos) {
        refuse(XR_ERROR_PATH_FORMAT_INVALID,
               "the name '{}' may hold only lower-case letters, digits, '-', '_' and '.'",
               named.name);
    }
}

template <class Named>
void check_distinct(const Named& named, const Named& other) {
    if (named.name == other.name) {
        refuse(XR_ERROR_NAME_DUPLICATED, "the name '{}' is taken", named.name);
    }
    if (named.localized_name == other.localized_name) {
        refuse(XR_ERROR_LOCALIZED_NAME_DUPLICATED, "'{}' has the same localised name as '{}'",
               named.name, other.name);
    }
}

void require_unattached(const ActionSetObject& set) {
    if (!set.is_frozen) return;
    refuse(XR_ERROR_ACTIONSETS_ALREADY_ATTACHED,
           "the set '{}' has been attached, so it takes no more actions or bindings", set.name);
}

XrResult create_action_set(Host& host, XrInstance handle, const XrActionSetCreateInfo* info,
                           XrActionSet* result) {
    Instance& instance = host.instance(handle);
    const ActionSetObject set{text_in(checked(info).actionSetName),
                              text_in(info->localizedActionSetName), info->priority};
    check_names(set);
    for (const auto& other : instance.action_sets.all()) check_distinct(set, other.second);
    checked(result) = instance.action_sets.add(host.new_id(), set);
    return XR_SUCCESS;
}

XrResult create_action(Host& host, XrActionSet set, const XrActionCreateInfo* info,
                       XrAction* result) {
    Instance& instance = host.instance();
    require_unattached(instance.action_sets.at(set));
    ActionObject action{set, text_in(checked(info).actionName), text_in(info->localizedActionName),
                        info->actionType};
    require(action.type == XR_ACTION_TYPE_VIBRATION_OUTPUT ||
                (action.type >= XR_ACTION_TYPE_BOOLEAN_INPUT &&
                 action.type <= XR_ACTION_TYPE_POSE_INPUT),
            XR_ERROR_VALIDATION_FAILURE, "that is not an action type");
    check_names(action);
    for (const auto& other : instance.actions.all()) {
        if (other.second.set == set) check_distinct(action, other.second);
    }
    for (std::uint32_t i = 0; i < info->countSubactionPaths; ++i) {
        const XrPath path = (&checked(info->subactionPaths))[i];
        if (!is_user_path(instance, instance.text_of(path)) || action.has_subaction(path)) {
            refuse(XR_ERROR_PATH_UNSUPPORTED, "{} is repeated, or is not a top-level user path",
                   instance.text_of(path));
        }
        action.subaction_paths.push_back(path);
    }
    checked(result) = instance.actions.add(host.new_id(), std::move(action));
    return XR_SUCCESS;
}

XrResult destroy_action_set(Host& host, XrActionSet set) {
    Instance& instance = host.instance_even_if_lost();
    instance.action_sets.remove(set);
    std::erase_if(instance.actions.all(),
                  [&](const auto& entry) { return entry.second.set == set; });
    return XR_SUCCESS;
}

XrResult destroy_action(Host& host, XrAction action) {
    host.instance_even_if_lost().actions.remove(action);
    return XR_SUCCESS;
}

XrResult suggest_bindings(Host& host, XrInstance handle,
                          const XrInteractionProfileSuggestedBinding* info) {
    Instance& instance = host.instance(handle);
    const std::string& profile = instance.text_of(checked(info).interactionProfile);
    require(info->countSuggestedBindings > 0, XR_ERROR_VALIDATION_FAILURE,
            "suggest at least one binding");
    const std::span bindings(&checked(info->suggestedBindings), info->countSuggestedBindings);
    for (const XrActionSuggestedBinding& binding : bindings) {
        require_unattached(instance.action_sets.at(instance.actions.at(binding.action).set));
        check_binding(instance, profile, instance.text_of(binding.binding));
    }
    instance.suggestions[profile].assign(bindings.begin(), bindings.end());
    return XR_SUCCESS;
}

XrResult attach_action_sets(Host& host, XrSession handle,
                            const XrSessionActionSetsAttachInfo* info) {
    Session& session = host.session(handle);
    require(session.attached.empty(), XR_ERROR_ACTIONSETS_ALREADY_ATTACHED,
            "attach once for each session, with all the sets together");
    require(checked(info).countActionSets > 0, XR_ERROR_VALIDATION_FAILURE,
            "attach at least one set");
    const std::span sets(&checked(info->actionSets), info->countActionSets);
    for (XrActionSet set : sets) host.instance().action_sets.at(set);
    for (XrActionSet set : sets) host.instance().action_sets.at(set).is_frozen = true;
    session.attached = {sets.begin(), sets.end()};
    return XR_SUCCESS;
}

}  // namespace

Functions action_functions() {
    return {{VERGENCE_FUNCTION(xrCreateActionSet, create_action_set)},
            {VERGENCE_FUNCTION(xrDestroyActionSet, destroy_action_set)},
            {VERGENCE_FUNCTION(xrCreateAction, create_action)},
            {VERGENCE_FUNCTION(xrDestroyAction, destroy_action)},
            {VERGENCE_FUNCTION(xrSuggestInteractionProfileBindings, suggest_bindings)},
            {VERGENCE_FUNCTION(xrAttachSessionActionSets, attach_action_sets)}};
}

}  // namespace vergence::openxr_runtime
