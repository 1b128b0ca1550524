#include "gltf/node_transform.hpp"

namespace vergence::gltf {
namespace {

Placement<Model, Parent> to_house_placement(const Vec3& position, const Quat& rotation,
                                            const Vec3& scale, const Element& source) {
    if (!scalar::is_finite(length(rotation.xyzw())))
        source.invalid("a rotation is not of unit length");
    return {Point<Parent>(to_house_axes.point(position)),
            normalize(to_house_axes.rotation(rotation)), to_house_axes.scale(scale)};
}

/// Jacobi's method: turns pairs of rows until all are at right angles. Returns the rotation R for
/// which the matrix as it was is R times the matrix as it is left, or nothing if none was needed.
std::optional<Quat> remove_shear(Mat3& linear) {
    Mat3 turned = Mat3::identity();
    for (int step = 0; step < 24; ++step) {
        const int i = step % 3 / 2, j = step % 3 == 0 ? 1 : 2;
        const Vec3 a = linear.row(i), b = linear.row(j);
        // Six printed digits leave this much.
        if (!(std::abs(dot(normalize(a), normalize(b))) > 1e-5F)) continue;
        const Angle angle = radians(std::atan2(2 * dot(a, b), dot(a, a) - dot(b, b)) / 2);
        for (Mat3* matrix : {&linear, &turned}) {
            const Vec3 first = matrix->row(i), second = matrix->row(j);
            matrix->set_row(i, first * cos(angle) + second * sin(angle));
            matrix->set_row(j, second * cos(angle) - first * sin(angle));
        }
        // Of two parallel rows, the second is left as rounding noise, which has no direction.
        if (length(linear.row(j)) < 1e-6F * length(linear.row(i))) linear.set_row(j, {});
    }
    if (turned == Mat3::identity()) return std::nullopt;
    return to_quaternion(transpose(turned));
}

/// Like `decompose` for rows at right angles, but also where a scale of zero has wiped some out.
Placement<Model, Parent> split_scale(const Affine<Model, Model>& transform) {
    Vec3 scale, axes[3];
    for (int i = 0; i < 3; ++i) {
        scale[i] = length(transform.linear.row(i));
        axes[i] = normalize(transform.linear.row(i));
    }
    int longest = 0;
    for (int i = 1; i < 3; ++i) longest = scale[i] > scale[longest] ? i : longest;
    int middle = (longest + 1) % 3, shortest = (longest + 2) % 3;
    if (scale[middle] < scale[shortest]) std::swap(middle, shortest);
    if (scale[longest] == 0) axes[longest][longest] = 1;
    if (scale[middle] == 0) {
        const Vec3 aside = std::abs(axes[longest].x) < 0.5F ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
        axes[middle] = normalize(cross(axes[longest], aside));
    }
    const Vec3 right_handed = cross(axes[(shortest + 1) % 3], axes[(shortest + 2) % 3]);
    if (dot(right_handed, axes[shortest]) < 0) scale[shortest] = -scale[shortest];
    axes[shortest] = right_handed;
    return {relabel<Parent>(transform.position),
            to_quaternion(Mat3::from_rows(axes[0], axes[1], axes[2])), scale};
}

}  // namespace

Affine<Model, Model> to_house_transform(const std::array<float, 16>& matrix) {
    const auto column = [&](std::size_t i) {
        return Vec3{matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
    };
    return {to_house_axes.linear(Mat3::from_rows(column(0), column(1), column(2))),
            Point<Model>(to_house_axes.point(column(3)))};
}

NodeTransform read_node_transform(const Element& node) {
    if (const Element matrix = node["matrix"]) {
        Affine<Model, Model> transform = to_house_transform(matrix.numbers<16>({}));
        const std::optional<Quat> first_rotation = remove_shear(transform.linear);
        const Placement<Model, Parent> placement = split_scale(transform);
        if (!is_finite(placement.scale)) matrix.invalid("its scale is not finite");
        return {placement, first_rotation};
    }
    const auto t = node["translation"].numbers<3>({0, 0, 0});
    const auto r = node["rotation"].numbers<4>({0, 0, 0, 1});
    const auto s = node["scale"].numbers<3>({1, 1, 1});
    return {
        to_house_placement({t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}, node)};
}

std::vector<Placement<Model, Parent>> read_instances(Document& document, const Element& extension) {
    const Element attributes = extension.at("attributes");
    std::size_t count = 1;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
        if (const Element source = attributes[name]) count = document.accessor(source).count;
    }
    document.reserve(2 * count * sizeof(Placement<Model, Parent>), extension);
    const auto read = [&]<class Value>(const char* name, std::size_t components, Value fallback) {
        const Element source = attributes[name];
        if (!source) return std::vector<Value>(count, fallback);
        const Accessor& accessor = document.accessor(source).expect(components, source);
        if (accessor.count != count) {
            source.invalid("it has {} elements for {} instances", accessor.count, count);
        }
        return accessor.read<Value>();
    };
    const auto positions = read("TRANSLATION", 3, Vec3{});
    const auto rotations = read("ROTATION", 4, Quat{});
    const auto scales = read("SCALE", 3, Vec3{1, 1, 1});
    std::vector<Placement<Model, Parent>> instances(count);
    for (std::size_t i = 0; i < count; ++i) {
        instances[i] = to_house_placement(positions[i], rotations[i], scales[i], extension);
    }
    return instances;
}

}  // namespace vergence::gltf
