vec4 effect(Pixel pixel) {
    return pixel.world_direction.z > 0 ? pixel.color : vec4(0);
}
