void vertex(inout Vertex v) {
    v.position.z += v.parameters.x + v.time;
}
