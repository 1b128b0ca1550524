// The arithmetic of each job, on one vector of values. Highway reads this once for each target.
#if defined(VERGENCE_BULK_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef VERGENCE_BULK_KERNELS
#undef VERGENCE_BULK_KERNELS
#else
#define VERGENCE_BULK_KERNELS
#endif

#include <limits>

#include <hwy/highway.h>

#include <vergence/math/quaternion.hpp>

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hn::MulAdd;
using hn::MulSub;
using hn::NegMulAdd;

constexpr hn::ScalableTag<float> floats;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

struct Triple {
    Floats x, y, z;
};

struct Quad {
    Floats x, y, z, w;
};

/// One vector's worth of each input column, numbered through all the inputs.
struct Reader {
    HWY_INLINE Floats operator()(int column) const {
        return hn::LoadU(floats, columns[column] + at);
    }
    HWY_INLINE Triple triple(int first) const {
        return {(*this)(first), (*this)(first + 1), (*this)(first + 2)};
    }
    HWY_INLINE Quad quad(int first) const {
        return {(*this)(first), (*this)(first + 1), (*this)(first + 2), (*this)(first + 3)};
    }

    const float* const* columns;
    std::size_t at;
};

HWY_INLINE void put(Floats* out, const Triple& v) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

HWY_INLINE void put(Floats* out, const Quad& v) {
    put(out, Triple{v.x, v.y, v.z});
    out[3] = v.w;
}

HWY_INLINE Floats dot(const Quad& a, const Quad& b) {
    return MulAdd(a.x, b.x, MulAdd(a.y, b.y, MulAdd(a.z, b.z, a.w * b.w)));
}

HWY_INLINE Quad hamilton(const Quad& a, const Quad& b) {
    return {MulAdd(a.w, b.x, MulAdd(a.x, b.w, MulSub(a.y, b.z, a.z * b.y))),
            MulAdd(a.w, b.y, MulAdd(a.y, b.w, MulSub(a.z, b.x, a.x * b.z))),
            MulAdd(a.w, b.z, MulAdd(a.z, b.w, MulSub(a.x, b.y, a.y * b.x))),
            NegMulAdd(a.x, b.x, NegMulAdd(a.y, b.y, MulSub(a.w, b.w, a.z * b.z)))};
}

/// `cross(q.xyz, v) + plus`.
HWY_INLINE Triple cross_add(const Quad& q, const Triple& v, const Triple& plus) {
    return {MulAdd(q.y, v.z, NegMulAdd(q.z, v.y, plus.x)),
            MulAdd(q.z, v.x, NegMulAdd(q.x, v.z, plus.y)),
            MulAdd(q.x, v.y, NegMulAdd(q.y, v.x, plus.z))};
}

struct TransformPoints {
    static constexpr int inputs = 3, outputs = 3;

    HWY_INLINE explicit TransformPoints(const float* affine) {
        HWY_UNROLL(12)
        for (int i = 0; i < 12; ++i) m[i] = all(affine[i]);
    }
    HWY_INLINE void operator()(Reader in, Floats* out) const {
        const auto [x, y, z] = in.triple(0);
        HWY_UNROLL(3)
        for (int i = 0; i < 3; ++i) {
            out[i] = MulAdd(x, m[i], MulAdd(y, m[3 + i], MulAdd(z, m[6 + i], m[9 + i])));
        }
    }

    Floats m[12];
};

struct MultiplyQuaternions {
    static constexpr int inputs = 8, outputs = 4;

    HWY_INLINE void operator()(Reader in, Floats* out) const {
        put(out, hamilton(in.quad(0), in.quad(4)));
    }
};

struct MultiplyPoses {
    static constexpr int inputs = 14, outputs = 7;

    HWY_INLINE void operator()(Reader in, Floats* out) const {
        const Quad q = in.quad(10);
        // A vector v turns into v + 2 cross(q, cross(q, v) + w v).
        const Triple v = in.triple(0);
        const auto [x, y, z] = cross_add(q, v, {q.w * v.x, q.w * v.y, q.w * v.z});
        put(out, cross_add(q, {x + x, y + y, z + z}, {v.x + in(7), v.y + in(8), v.z + in(9)}));
        put(out + 3, hamilton(q, in.quad(3)));
    }
};

struct MultiplyMatrices {
    static constexpr int inputs = 32, outputs = 16;

    HWY_INLINE void operator()(Reader in, Floats* out) const {
        HWY_UNROLL(4)
        for (int row = 0; row < 16; row += 4) {
            const Quad a = in.quad(row);
            HWY_UNROLL(4)
            for (int i = 0; i < 4; ++i) {
                out[row + i] = dot(a, {in(16 + i), in(20 + i), in(24 + i), in(28 + i)});
            }
        }
    }
};

struct InvertMatrices {
    static constexpr int inputs = 16, outputs = 16;

    /// The 2x2 determinants of two rows, named by their columns.
    struct Minors {
        Floats xy, xz, xw, yz, yw, zw;
    };

    static HWY_INLINE Minors minors(const Quad& a, const Quad& b) {
        return {MulSub(a.x, b.y, a.y * b.x), MulSub(a.x, b.z, a.z * b.x),
                MulSub(a.x, b.w, a.w * b.x), MulSub(a.y, b.z, a.z * b.y),
                MulSub(a.y, b.w, a.w * b.y), MulSub(a.z, b.w, a.w * b.z)};
    }

    /// One column of the inverse, from its row's partner and the other two rows' minors.
    static HWY_INLINE void put_column(Floats* out, const Quad& r, const Minors& m, Floats factor) {
        out[0] = MulAdd(r.y, m.zw, MulSub(r.w, m.yz, r.z * m.yw)) * factor;
        out[4] = NegMulAdd(r.x, m.zw, MulSub(r.z, m.xw, r.w * m.xz)) * factor;
        out[8] = MulAdd(r.x, m.yw, MulSub(r.w, m.xy, r.y * m.xw)) * factor;
        out[12] = NegMulAdd(r.x, m.yz, MulSub(r.y, m.xz, r.z * m.xy)) * factor;
    }

    HWY_INLINE void operator()(Reader in, Floats* out) const {
        using Limits = std::numeric_limits<float>;
        const Minors top = minors(in.quad(0), in.quad(4)), low = minors(in.quad(8), in.quad(12));
        const Floats a = MulAdd(top.xy, low.zw, top.zw * low.xy);
        const Floats b = MulAdd(top.xw, low.yz, top.yz * low.xw);
        const Floats c = MulAdd(top.xz, low.yw, top.yw * low.xz);
        const Floats volume = a + b - c, factor = all(1) / volume;
        put_column(out, in.quad(4), low, factor);
        put_column(out + 1, in.quad(0), low, hn::Neg(factor));
        put_column(out + 2, in.quad(12), top, factor);
        put_column(out + 3, in.quad(8), top, hn::Neg(factor));

        Floats sums[4];
        HWY_UNROLL(4)
        for (int i = 0; i < 4; ++i) sums[i] = (out[i] + out[4 + i]) + (out[8 + i] + out[12 + i]);
        const Floats rounding = MulAdd(hn::Abs(a) + hn::Abs(b) + hn::Abs(c),
                                       all(4 * Limits::epsilon()), all(Limits::min()));
        const auto sound = hn::And(hn::Abs(volume) > rounding,
                                   hn::IsFinite((sums[0] + sums[1]) + (sums[2] + sums[3])));
        HWY_UNROLL(16)
        for (int i = 0; i < 16; ++i) out[i] = hn::IfThenElseZero(sound, out[i]);
    }
};

struct ComposePlacements {
    static constexpr int inputs = 10, outputs = 12;

    HWY_INLINE void operator()(Reader in, Floats* out) const {
        const auto [x, y, z, w] = in.quad(3);
        const Floats x2 = x + x, y2 = y + y, z2 = z + z, wx = w * x2, wy = w * y2, wz = w * z2;
        const Floats less_xx = NegMulAdd(x, x2, all(1)), less_yy = NegMulAdd(y, y2, all(1));
        const auto [sx, sy, sz] = in.triple(7);
        put(out,
            Triple{NegMulAdd(z, z2, less_yy) * sx, MulAdd(x, y2, wz) * sx, MulSub(x, z2, wy) * sx});
        put(out + 3,
            Triple{MulSub(x, y2, wz) * sy, NegMulAdd(z, z2, less_xx) * sy, MulAdd(y, z2, wx) * sy});
        put(out + 6,
            Triple{MulAdd(x, z2, wy) * sz, MulSub(y, z2, wx) * sz, NegMulAdd(y, y2, less_xx) * sz});
        put(out + 9, in.triple(0));
    }
};

/// By the series that a single `slerp` uses, which need no root and no branch.
struct SlerpQuaternions {
    static constexpr int inputs = 9, outputs = 4;

    template <std::size_t Terms>
    static HWY_INLINE Floats polynomial(Floats x, const float (&series)[Terms]) {
        Floats sum = all(series[0]);
        HWY_UNROLL(8)
        for (std::size_t i = 1; i < Terms; ++i) sum = MulAdd(sum, x, all(series[i]));
        return sum;
    }

    static HWY_INLINE Floats sinc(Floats square) {
        return polynomial(square, vergence::detail::sinc_series);
    }

    HWY_INLINE void operator()(Reader in, Floats* out) const {
        const Floats cosine = dot(in.quad(0), in.quad(4));
        const Floats gap = all(1) - hn::Abs(cosine);
        const Floats square = gap * polynomial(gap, vergence::detail::angle_square_series);
        const Floats t = hn::Clamp(in(8), all(0), all(1)), rest = all(1) - t;
        const Floats scale = all(1) / sinc(square);
        const Floats from = rest * sinc(rest * rest * square) * scale;
        const Floats to = hn::CopySignToAbs(hn::Abs(t), cosine) * sinc(t * t * square) * scale;
        HWY_UNROLL(4)
        for (int i = 0; i < 4; ++i) out[i] = MulAdd(in(i), from, in(4 + i) * to);
    }
};

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
