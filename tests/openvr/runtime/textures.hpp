// Reading one eye's part of what was submitted, top row first.
#pragma once

#include <openvr_capi.h>

#include <vergence/image/image.hpp>

namespace vergence::test::steam {

struct Submitted {
    void* handle;
    bool is_opengl;
    EVREye eye;
    int flags;
    VRTextureBounds_t bounds;
};

Image read_picture(const Submitted& texture);
BasicImage<float> read_depths(const Submitted& texture);

}  // namespace vergence::test::steam
