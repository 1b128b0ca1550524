#include "toys.hpp"

namespace demo {
namespace {

constexpr float table_height = 0.85F;

Node add_desk_top(Scene& scene, const Palette& palette, Node ground) {
    const Node desk = scene.add_node(
        {.position = {-1.2F, 1.75F, 0}, .rotation = rotation_z(30_deg), .parent = ground});
    add_block(scene, desk, palette.marble, {-0.3F, -0.08F, 0}, {0.3F, 0.14F, 0.88F});
    const Node top =
        scene.add_node({.position = {0, 0, 0.98F}, .rotation = rotation_x(35_deg), .parent = desk});
    add_block(scene, top, palette.slate, {-0.45F, -0.22F, -0.06F}, {0.45F, 0.22F, 0});
    add_block(scene, top, palette.steel, {-0.17F, 0.035F, 0}, {0.17F, 0.045F, 0.004F});
    return top;
}

Node add_lever_arm(Scene& scene, const Palette& palette, Node top) {
    const Node arm = scene.add_node({.position = {0.31F, 0.04F, 0},
                                     .rotation = rotation_x(40_deg),
                                     .parent = top,
                                     .name = "lever"});
    add_block(scene, arm, palette.steel, {-0.008F, -0.008F, 0}, {0.008F, 0.008F, 0.18F});
    scene.add_node({.mesh = scene.add(make_sphere(0.03F)),
                    .material = palette.teal,
                    .position = {0, 0, 0.19F},
                    .parent = arm});
    return arm;
}

}  // namespace

Toys::Toys(const Palette& palette, Node ground, Physics& physics, Grabber& grabber)
    : scene_(grabber.rig().scene()), physics_(physics), grabber_(grabber) {
    add_block(scene_, ground, palette.wood, {-0.55F, 1.1F, 0.79F}, {0.55F, 1.65F, table_height});
    for (const float x : {-0.46F, 0.38F}) {
        add_block(scene_, ground, palette.slate, {x, 1.18F, 0}, {x + 0.08F, 1.57F, 0.79F});
    }
    const MeshId ball = scene_.add(make_sphere(0.06F));
    float x = -0.4F;
    for (const MaterialId material :
         {palette.teal, palette.gold, palette.red, palette.steel, palette.yellow}) {
        add({.mesh = ball,
             .material = material,
             .position = {x, 1.25F, table_height + 0.06F},
             .name = "ball"},
            {.shape = BodyShape::sphere, .mass = 0.4F, .bounce = 0.55F});
        x += 0.2F;
    }
    add({.mesh = scene_.add(make_torus(0.09F, 0.022F)),
         .material = palette.copper,
         .position = {-0.3F, 1.5F, table_height + 0.023F}},
        {.mass = 0.3F});
    add({.mesh = scene_.add(make_cone(0.07F, 0.2F)),
         .material = palette.marble,
         .position = {0.3F, 1.5F, table_height + 0.101F}},
        {.mass = 0.3F});

    add_block(scene_, ground, palette.masonry, {-2.6F, 3.6F, 0}, {-1.4F, 4, 0.9F});
    const MeshId cube = scene_.add(make_box({0.2F, 0.2F, 0.2F}));
    const MaterialId colors[] = {palette.teal, palette.yellow, palette.red, palette.gold};
    for (int row = 0; row < 4; ++row) {
        for (int place = row; place < 7 - row; place += 2) {
            const Point<Parent> middle{-2.36F + 0.12F * static_cast<float>(place), 3.8F,
                                       1 + 0.2F * static_cast<float>(row)};
            add({.mesh = cube, .material = colors[row], .position = middle, .name = "block"},
                {.shape = BodyShape::box, .mass = 0.15F});
        }
    }
}

void Toys::add(const NodeDescription& look, const RigidBody& body) {
    const Node node = scene_.add_node(look);
    physics_.add(node, body);
    grabber_.add(node, {.second_hand = SecondHand::stretches});
    toys_.push_back({node, scene_.placement(node)});
}

void Toys::send_home(const Toy& toy) {
    for (const Hand hand : both_hands) {
        if (grabber_.held(hand) == toy.node) grabber_.release(hand);
    }
    scene_.set_placement(toy.node, toy.home);
    physics_.set_motion(toy.node, {});
}

void Toys::update() {
    for (const Toy& toy : toys_) {
        if (scene_.model_to_world(toy.node).position.z < -5) send_home(toy);
    }
}

void Toys::tidy_up() {
    for (const Toy& toy : toys_) send_home(toy);
}

Desk::Desk(Scene& scene, const Palette& palette, Node ground, Grabber& grabber)
    : top(add_desk_top(scene, palette, ground)),
      button(grabber, scene.add_node({.mesh = scene.add(make_cylinder(0.05F, 0.04F)),
                                      .material = palette.red,
                                      .position = {-0.31F, 0.04F, 0.01F},
                                      .parent = top,
                                      .name = "button"})),
      slider(grabber,
             scene.add_node({.mesh = scene.add(make_box({0.04F, 0.08F, 0.04F})),
                             .material = palette.yellow,
                             .position = {-0.15F, 0.04F, 0.02F},
                             .parent = top,
                             .name = "slider"}),
             {.travel = {0.3F, 0, 0}}),
      lever(grabber, add_lever_arm(scene, palette, top), {.swing = -80_deg, .stops = 5}) {}

}  // namespace demo
