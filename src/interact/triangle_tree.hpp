// Bullet's search tree over the triangles of one mesh.
#pragma once

#include <optional>

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include <vergence/math/intersect.hpp>
#include <vergence/scene/scene.hpp>

namespace vergence {

template <class In>
btVector3 to_bullet(const Point<In>& point) {
    return {point.x, point.y, point.z};
}

template <class In>
Point<In> from_bullet(const btVector3& point) {
    return {point.x(), point.y(), point.z()};
}

/// Keeps its own copy of the triangles, since the scene may drop or replace the mesh.
class TriangleTree {
public:
    /// The mesh must have triangles.
    explicit TriangleTree(const PreparedMesh& mesh);
    TriangleTree(const TriangleTree&) = delete;
    TriangleTree& operator=(const TriangleTree&) = delete;

    const Box<Model>& box() const { return box_; }
    btBvhTriangleMeshShape& shape() { return *shape_; }

    /// These two call `visit` with each triangle that may be there.
    template <class Visit>
    void visit_within(const Box<Model>& box, Visit visit) const {
        Visitor<Visit> visitor(visit);
        shape_->processAllTriangles(&visitor, to_bullet(box.min), to_bullet(box.max));
    }
    template <class Visit>
    void visit_along(const Point<Model>& from, const Point<Model>& to, Visit visit) {
        Visitor<Visit> visitor(visit);
        shape_->performRaycast(&visitor, to_bullet(from), to_bullet(to));
    }

private:
    template <class Visit>
    struct Visitor final : btTriangleCallback {
        explicit Visitor(Visit& given) : visit(given) {}
        void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
            visit(Triangle<Model>{from_bullet<Model>(corners[0]), from_bullet<Model>(corners[1]),
                                  from_bullet<Model>(corners[2])});
        }
        Visit& visit;
    };

    Box<Model> box_;
    std::vector<Vec3> positions_;
    std::vector<std::uint32_t> indices_;
    btTriangleIndexVertexArray parts_;
    std::optional<btBvhTriangleMeshShape> shape_;
};

/// At and under `root`, or everywhere if it is null.
std::vector<Node> nodes_with_triangles(const Scene& scene, Node root);

/// One for each of those nodes. Nodes that show one mesh share its tree.
std::vector<std::shared_ptr<TriangleTree>> trees_of(const Scene& scene,
                                                    std::span<const Node> nodes);

}  // namespace vergence
