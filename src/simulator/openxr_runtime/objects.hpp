// What the program's handles stand for.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>

#include <vergence/gpu/image.hpp>
#include <vergence/xr/frame.hpp>
#include <vergence/xr/options.hpp>

#include "simulator/openxr_runtime/api.hpp"

namespace vergence::openxr_runtime {

class Compositor;

/// Handles are never used again, so a stale one is always noticed.
template <class Handle, class Object>
class HandleTable {
public:
    Handle add(std::uint64_t id, Object object) {
        const auto handle = reinterpret_cast<Handle>(id);
        objects_.emplace(handle, std::move(object));
        return handle;
    }
    Object& at(Handle handle) {
        require(has(handle), XR_ERROR_HANDLE_INVALID, "a handle is null, or was destroyed");
        return objects_.at(handle);
    }
    void remove(Handle handle) {
        at(handle);
        objects_.erase(handle);
    }
    bool has(Handle handle) const { return objects_.contains(handle); }
    std::map<Handle, Object>& all() { return objects_; }

private:
    std::map<Handle, Object> objects_;
};

struct ActionSetObject {
    std::string name;
    std::string localized_name;
    std::uint32_t priority = 0;
    bool is_frozen = false;  ///< It has been attached to some session.
};

struct ActionObject {
    XrActionSet set{};
    std::string name;
    std::string localized_name;
    XrActionType type{};
    std::vector<XrPath> subaction_paths{};

    bool has_subaction(XrPath path) const { return std::ranges::count(subaction_paths, path) != 0; }
    void check_use(XrActionType wanted, XrPath subaction) const {
        if (type != wanted) {
            refuse(XR_ERROR_ACTION_TYPE_MISMATCH, "the action '{}' has another type", name);
        }
        if (subaction != XR_NULL_PATH && !has_subaction(subaction)) {
            refuse(XR_ERROR_PATH_UNSUPPORTED,
                   "the action '{}' was not created with that subaction path", name);
        }
    }
};

struct SyncedState {
    Vec2 value{};
    bool is_active = false;
    bool has_changed = false;
    XrTime changed_at = 0;
    std::string source{};  ///< The path of the binding that gave it.
};

struct SpaceObject {
    /// With no action and no hand it is a reference space.
    XrReferenceSpaceType reference{};
    XrAction action{};
    XrPath subaction_path = XR_NULL_PATH;
    std::optional<Hand> held_in{};
    Pose<Model, Model> offset{};
};

struct SwapchainObject {
    bool is_static = false;
    std::vector<gpu::Image> images{};
    std::uint64_t acquisitions = 0;
    std::deque<std::uint32_t> acquired{};
    bool is_waited = false;  ///< The first of `acquired`.
    std::optional<std::uint32_t> released{};
};

struct Session {
    XrSession handle{};
    std::unique_ptr<gpu::Device> device;
    XrSessionState state = XR_SESSION_STATE_UNKNOWN;
    bool is_running = false;
    bool wants_exit = false;
    XrViewConfigurationType view_configuration{};

    bool is_waited = false;  ///< For a frame that has not been begun.
    bool is_begun = false;

    std::set<XrActionSet> attached{};
    std::string hand_profile{};
    bool lists_render_models = false;
    std::map<std::pair<XrAction, XrPath>, SyncedState> synced{};

    HandleTable<XrSpace, SpaceObject> spaces{};
    HandleTable<XrSwapchain, SwapchainObject> swapchains{};
    HandleTable<XrHandTrackerEXT, Hand> hand_trackers{};
    HandleTable<XrRenderModelEXT, Hand> render_models{};
    HandleTable<XrRenderModelAssetEXT, Hand> model_assets{};
    std::shared_ptr<Compositor> compositor{};

    bool is_shown() const {
        return state == XR_SESSION_STATE_VISIBLE || state == XR_SESSION_STATE_FOCUSED;
    }
    void require_running() const {
        require(is_running, XR_ERROR_SESSION_NOT_RUNNING,
                "the session is not running: this is only for between xrBeginSession and "
                "xrEndSession");
    }
};

struct Instance {
    XrInstance handle{};
    std::set<std::string, std::less<>> extensions{};
    bool is_lost = false;
    std::deque<XrEventDataBuffer> events{};

    bool knows_graphics_requirements = false;
    VkInstance vulkan_instance = VK_NULL_HANDLE;
    VkPhysicalDevice gpu = VK_NULL_HANDLE;

    std::map<std::string, XrPath, std::less<>> path_ids{};
    std::vector<const std::string*> paths{};
    HandleTable<XrActionSet, ActionSetObject> action_sets{};
    HandleTable<XrAction, ActionObject> actions{};
    /// By the profile's path.
    std::map<std::string, std::vector<XrActionSuggestedBinding>, std::less<>> suggestions{};
    /// By role.
    std::map<std::string, XrViveTrackerPathsHTCX> trackers{};

    std::optional<Session> session{};

    XrPath path(std::string_view text) {
        const auto [entry, is_new] = path_ids.emplace(text, paths.size() + 1);
        if (is_new) paths.push_back(&entry->first);
        return entry->second;
    }
    const std::string& text_of(XrPath id) const {
        require(id != XR_NULL_PATH && id <= paths.size(), XR_ERROR_PATH_INVALID,
                "a path did not come from xrStringToPath on this instance");
        return *paths[id - 1];
    }

    template <class EventData>
    void send(EventData event) {
        event.type = type_of<EventData>;
        std::copy_n(reinterpret_cast<const char*>(&event), sizeof event,
                    reinterpret_cast<char*>(&events.emplace_back()));
    }
};

}  // namespace vergence::openxr_runtime
