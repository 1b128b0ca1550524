// How values are spelled, for stream.hpp and fmt.hpp. Matrices read row by row, however stored.
#pragma once

#include <vergence/math/layouts.hpp>
#include <vergence/math/tangents.hpp>

namespace vergence::detail {

/// `out` takes text and numbers.
template <class Out, class T, int N, Storage S>
void spell(Out& out, const Vector<T, N, S>& v) {
    for (int i = 0; i < N; ++i) {
        out(i == 0 ? "(" : ", ");
        out(v[i]);
    }
    out(")");
}

template <class Out, Kind K, class In, class T>
void spell(Out& out, const Spatial<K, In, T>& v) {
    constexpr const char* kinds[] = {"point", "direction", "normal", "angular_velocity"};
    out(kinds[static_cast<int>(K)]);
    spell(out, v.xyz());
}

template <class Out, class T, Storage S>
void spell(Out& out, const Quaternion<T, S>& q) {
    out("xyzw");
    spell(out, q.xyzw());
}

template <class Out, class T, int R, int C, Side V, Order O, Storage S>
void spell(Out& out, const Matrix<T, R, C, V, O, S>& m) {
    for (int row = 0; row < R; ++row) {
        out(row > 0 ? ", " : V == Side::row ? "v * [" : "[");
        spell(out, m.row(row));
    }
    out(V == Side::row ? "]" : "] * v");
}

template <class Out, class T>
void spell(Out& out, BasicAngle<T> angle) {
    out(angle.degrees());
    out(" deg");
}

template <class Out>
void spell(Out& out, Duration duration) {
    out(duration.seconds());
    out(" s");
}

template <class Out, class T>
void spell(Out& out, const BasicTangents<T>& edges) {
    out("left_right_down_up");
    spell(out, Vector<T, 4>{edges.left, edges.right, edges.down, edges.up});
}

template <class Out, AnyTransform X>
void spell(Out& out, const X& transform) {
    if constexpr (requires { transform.rotation; }) {
        spell(out, transform.position);
        out(" ");
        spell(out, transform.rotation);
        if constexpr (!Rigid<X>) {
            out(" scale");
            spell(out, transform.scale);
        }
    } else {
        spell(out, to_matrix<Matrix<typename X::Scalar, 4, 4, X::side>>(transform));
    }
}

/// Bare numbers convert to `Duration` only to be refused, so they must not match.
template <class Value>
concept Spellable = std::is_class_v<Value> && requires(int out, Value value) { spell(out, value); };

}  // namespace vergence::detail
