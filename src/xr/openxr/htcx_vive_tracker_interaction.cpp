#include "xr/openxr/extension.hpp"

namespace vergence::openxr {
namespace {

class ViveTrackers final : public Extension {
public:
    ViveTrackers(const Spaces& spaces, std::vector<Owned<XrSpace>> by_role)
        : spaces_(spaces), by_role_(std::move(by_role)) {}

    void read(XrTime time, Frame& reading) override {
        for (std::size_t role = 0; role < by_role_.size(); ++role) {
            const auto pose = spaces_.locate<Model>(by_role_[role].get(), time);
            if (pose.is_valid()) reading.trackers.push_back({tracker_roles[role], pose});
        }
    }

private:
    const Spaces& spaces_;
    std::vector<Owned<XrSpace>> by_role_;
};

}  // namespace

std::unique_ptr<Extension> htcx_vive_tracker_interaction(const Context& context) {
    if (!context.instance.has(XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME)) return nullptr;
    std::vector<std::string> paths;
    paths.reserve(tracker_roles.size());
    for (const char* role : tracker_roles) {
        paths.push_back(std::string("/user/vive_tracker_htcx/role/") + role + "/input/grip/pose");
    }
    auto spaces =
        context.input.add_poses("tracker", "/interaction_profiles/htc/vive_tracker_htcx", paths);
    if (spaces.empty()) return nullptr;
    context.info.capabilities.trackers = true;
    return std::make_unique<ViveTrackers>(context.spaces, std::move(spaces));
}

}  // namespace vergence::openxr
