#include "simulator/controller_model.hpp"

#include "xr/glb.hpp"
#include "xr/profiles.hpp"

namespace vergence {
namespace {

// Both parts are one box, from -1 to 1. With no normals it is shaded flat.
constexpr std::string_view controller_json =
    R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[)"
    R"({"name":"controller","children":[1,2]},)"
    R"({"name":"handle","mesh":0,"scale":[0.016,0.018,0.06]},)"
    R"({"name":"trigger","children":[3],"translation":[0,-0.018,-0.045]},)"
    R"({"name":"blade","mesh":0,"scale":[0.007,0.014,0.003],"translation":[0,-0.014,0]}],)"
    R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"material":0}]}],)"
    R"("materials":[{"pbrMetallicRoughness":{"baseColorFactor":[0.2,0.2,0.25,1],)"
    R"("metallicFactor":0}}],"accessors":[)"
    R"({"bufferView":0,"componentType":5126,"count":8,"type":"VEC3","min":[-1,-1,-1],)"
    R"("max":[1,1,1]},{"bufferView":1,"componentType":5121,"count":36,"type":"SCALAR"}],)"
    R"("bufferViews":[{"buffer":0,"byteLength":96},{"buffer":0,"byteOffset":96,"byteLength":36}],)"
    R"("buffers":[{"byteLength":132}]})";

// Corner i has its x, y and z in the bits of i.
constexpr char box_indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

std::string controller_glb() {
    constexpr std::size_t one = 0x3f800000, minus_one = 0xbf800000;
    std::string box;
    for (int i = 0; i < 24; ++i) box += glb_word(((i / 3) >> (i % 3) & 1) != 0 ? one : minus_one);
    box.append(box_indices, sizeof box_indices);
    return pack_glb(std::string(controller_json), box);
}

}  // namespace

ControllerModel simulated_controller(Hand hand) {
    return {.id = hand == Hand::left ? 1U : 2U,
            .glb = controller_glb(),
            .parts = {{.node = "trigger", .parent = "controller"}}};
}

void pose_controller_parts(ControllerModel& model, Hand hand, const RawInputs& inputs) {
    const float pull = inputs.read(user_path(hand) + "/input/trigger", ActionType::value).x;
    model.parts[0].pose = {{0, 0.045F, -0.018F}, rotation_x(degrees(-30 * pull))};
}

}  // namespace vergence
