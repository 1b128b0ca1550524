#pragma once

#include <vergence/gpu/image.hpp>
#include <vergence/window/mirror.hpp>

namespace vergence {

/// Records a copy of the views into the middle of a window's image, as large as they fit, and
/// leaves that image ready to present.
void copy_views(VkCommandBuffer commands, const ViewTargets& targets, MirrorViews views,
                VkImage window_image, PixelSize window_size);

}  // namespace vergence
