// Loading a controller's model without holding up a frame.
#pragma once

#include <future>

#include <vergence/core/error.hpp>
#include <vergence/xr/info.hpp>

#include "xr/connection.hpp"

namespace vergence {

/// Destroying it waits for the load.
class ModelLoader {
public:
    /// `load` runs on another thread and returns a `ControllerModel`.
    template <class Load>
    explicit ModelLoader(Load load) : loading_(std::async(std::launch::async, std::move(load))) {}

    /// Null while it is loading, and for good if that failed, which is logged.
    ControllerModel* get(const Log& log) {
        if (loading_.valid() &&
            loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            try {
                model_ = loading_.get();
                model_->id = new_generation();
            } catch (const Error& error) {
                log.warning(std::string("a controller has no model: ") + error.what());
            }
        }
        return model_ ? &*model_ : nullptr;
    }

private:
    std::future<ControllerModel> loading_;
    std::optional<ControllerModel> model_;
};

}  // namespace vergence
