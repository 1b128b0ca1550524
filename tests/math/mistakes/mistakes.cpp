// Real mistakes, each beside its correction. Defining a mistake's macro must stop the compiler,
// with the words after the macro in its first error.
#include <vergence/math/convert.hpp>
#include <vergence/math/layouts.hpp>
#include <vergence/math/motion.hpp>

namespace vergence::mistakes {

struct Unreal : Space<axes::unreal> {};
using GlMatrix = Matrix<float, 4, 4, Side::column, Order::column_major>;

auto reversed_product(Pose<Eye, Head> eye_to_head, Pose<Head, Stage> head_to_stage) {
#ifdef REVERSED_PRODUCT  // in the reverse order
    return head_to_stage * eye_to_head;
#else
    return eye_to_head * head_to_stage;
#endif
}

auto reversed_column_product(column_vectors::Pose<Head, Eye> head_from_eye,
                             column_vectors::Pose<Stage, Head> stage_from_head) {
#ifdef REVERSED_COLUMN_PRODUCT  // in the reverse order
    return head_from_eye * stage_from_head;
#else
    return stage_from_head * head_from_eye;
#endif
}

auto missing_inverse(Pose<Grip, Stage> grip_to_stage, Pose<Head, Stage> head_to_stage) {
#ifdef MISSING_INVERSE  // an inverse or a step is missing
    return grip_to_stage * head_to_stage;
#else
    return grip_to_stage * inverse(head_to_stage);
#endif
}

auto missing_eye_offset(Pose<Stage, Head> view, Projection<Eye, Clip> lens) {
#ifdef MISSING_EYE_OFFSET  // an inverse or a step is missing
    return view * lens;
#else
    return view * Pose<Head, Eye>{} * lens;
#endif
}

Pose<World, Head> pose_as_view(Pose<Head, World> head_to_world) {
#ifdef POSE_AS_VIEW  // the opposite way
    return head_to_world;
#else
    return inverse(head_to_world);
#endif
}

Pose<Head, World> stage_pose_as_world_pose(Pose<Head, Stage> head, Pose<Stage, World> rig) {
#ifdef STAGE_POSE_AS_WORLD_POSE  // joins other spaces
    return head;
#else
    return head * rig;
#endif
}

auto point_in_wrong_space(Point<World> point, Pose<Head, World> head_to_world) {
#ifdef POINT_IN_WRONG_SPACE  // not in the space that this transform starts from
    return point * head_to_world;
#else
    return point * inverse(head_to_world);
#endif
}

Point<World> stage_point_as_world_point(Point<Stage> hand, Pose<Stage, World> rig) {
#ifdef STAGE_POINT_AS_WORLD_POINT  // in another space
    return hand;
#else
    return hand * rig;
#endif
}

auto mixed_spaces(Point<Stage> hand, Point<World> door, Pose<Stage, World> rig) {
#ifdef MIXED_SPACES  // in different spaces
    return distance(hand, door);
#else
    return distance(hand * rig, door);
#endif
}

auto point_plus_point(Point<World> a, Point<World> b) {
#ifdef POINT_PLUS_POINT  // two points cannot be added
    return a + b;
#else
    return lerp(a, b, 0.5F);
#endif
}

auto point_as_direction(Point<World> target, Point<World> eye) {
#ifdef POINT_AS_DIRECTION  // a point has no length or direction
    return normalize(target);
#else
    return normalize(target - eye);
#endif
}

Normal<Model> direction_as_normal(Direction<Model> across) {
#ifdef DIRECTION_AS_NORMAL  // one cannot stand for another
    return across;
#else
    return Normal<Model>(normalize(across).xyz());
#endif
}

auto spin_plus_velocity(Direction<Stage> velocity, AngularVelocity<Stage> spin,
                        Direction<Stage> arm) {
#ifdef SPIN_PLUS_VELOCITY  // only values of one kind add up
    return velocity + spin;
#else
    return velocity + cross(spin, arm);
#endif
}

auto local_spin_in_extrapolation(Pose<Head, Stage> head, AngularVelocity<Head> spin) {
#ifdef LOCAL_SPIN_IN_EXTRAPOLATION  // in different spaces
    return extrapolate(head, Direction<Stage>{}, spin, seconds(1));
#else
    return extrapolate(head, Direction<Stage>{}, spin * head, seconds(1));
#endif
}

auto projected_normal(Normal<Eye> normal, Projection<Eye, Clip> lens) {
#ifdef PROJECTED_NORMAL  // only points and directions can be projected
    return normal * lens;
#else
    return Direction<Eye>(normal.xyz()) * lens;
#endif
}

auto element_by_storage(const Mat4& m) {
#ifdef ELEMENT_BY_STORAGE  // would depend on the storage order
    return m[0].x;
#else
    return m(0, 0);
#endif
}

auto column_vector_on_row_matrix(const Mat4& m, Vec4 v) {
#ifdef COLUMN_VECTOR_ON_ROW_MATRIX  // this matrix is for row vectors
    return m * v;
#else
    return v * m;
#endif
}

auto row_vector_on_column_matrix(const GlMatrix& m, Vec4 v) {
#ifdef ROW_VECTOR_ON_COLUMN_MATRIX  // this matrix is for column vectors
    return v * m;
#else
    return m * v;
#endif
}

auto point_after_row_transform(Pose<Head, Stage> head_to_stage, Point<Head> nose) {
#ifdef POINT_AFTER_ROW_TRANSFORM  // this transform is for row vectors
    return head_to_stage * nose;
#else
    return nose * head_to_stage;
#endif
}

auto mixed_matrix_sides(const Mat4& ours, const GlMatrix& theirs) {
#ifdef MIXED_MATRIX_SIDES  // one matrix is for row vectors and the other
    return ours * theirs;
#else
    return ours * matrix_cast<Mat4>(theirs);
#endif
}

auto mixed_transform_sides(Pose<Eye, Head> ours, column_vectors::Pose<Stage, Head> theirs) {
#ifdef MIXED_TRANSFORM_SIDES  // one transform is for row vectors and the other
    return ours * theirs;
#else
    return ours * for_row_vectors(theirs);
#endif
}

GlMatrix silent_change_of_layout(const Mat4& m) {
#ifdef SILENT_CHANGE_OF_LAYOUT  // differ in their conventions
    return m;
#else
    return matrix_cast<GlMatrix>(m);
#endif
}

auto vector_without_w(const Mat4& m, Vec3 v) {
#ifdef VECTOR_WITHOUT_W  // extend a point by 1
    return v * m;
#else
    return extend(v, 1) * m;
#endif
}

auto bare_angle() {
#ifdef BARE_ANGLE  // a bare number is not an angle
    return rotation_z(90);
#else
    return rotation_z(90_deg);
#endif
}

auto angle_converted_twice(Angle angle) {
#ifdef ANGLE_CONVERTED_TWICE  // to read an angle
    return degrees(angle);
#else
    return angle.degrees();
#endif
}

auto bare_duration(Duration now) {
#ifdef BARE_DURATION  // a bare number is not a duration
    return now + 11;
#else
    return now + milliseconds(11);
#endif
}

auto mirror_as_pose() {
#ifdef MIRROR_AS_POSE  // a pose cannot mirror
    return Pose<World, Camera>{};
#else
    return Affine<World, Camera>{};
#endif
}

auto centimetres_as_pose() {
#ifdef CENTIMETRES_AS_POSE  // a pose cannot scale
    return Pose<Unreal, Camera>{};
#else
    return conversion<Unreal, Camera>();
#endif
}

Pose<Model, World> affine_as_pose(Affine<Model, World> model_to_world) {
#ifdef AFFINE_AS_POSE  // an Affine may scale or mirror
    return model_to_world;
#else
    return *try_pose(model_to_world);
#endif
}

auto matrix_as_pose(const Mat4& m) {
#ifdef MATRIX_AS_POSE  // a matrix may scale, shear or mirror
    return from_matrix<Pose<Model, World>>(m);
#else
    return try_pose(from_matrix<Affine<Model, World>>(m));
#endif
}

auto relabelled_axes(Point<Unreal> point) {
#ifdef RELABELLED_AXES  // different axes: convert instead
    return relabel<World>(point);
#else
    return convert<World>(point);
#endif
}

auto mixed_precision(Point<Head> nose, Pose<Head, World, double> head) {
#ifdef MIXED_PRECISION  // float and double do not mix
    return nose * head;
#else
    return cast<double>(nose) * head;
#endif
}

}  // namespace vergence::mistakes
