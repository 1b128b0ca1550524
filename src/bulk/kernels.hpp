// The arithmetic of each job, on one vector of values. Highway reads this once for each target.
#if defined(VERGENCE_BULK_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef VERGENCE_BULK_KERNELS
#undef VERGENCE_BULK_KERNELS
#else
#define VERGENCE_BULK_KERNELS
#endif

#include <limits>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <vergence/math/quaternion.hpp>

#include "bulk/blocks.hpp"

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hn::MulAdd;
using hn::MulSub;
using hn::NegMulAdd;

constexpr hn::CappedTag<float, block_size> floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);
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

/// Into the outer caches only, which measures faster than into the first.
HWY_INLINE void prefetch(const float* line) {
#if HWY_COMPILER_MSVC
    hwy::Prefetch(line);
#else
    __builtin_prefetch(line, 0, 1);
#endif
}

/// One vector of values in a block.
template <bool Prefetches>
struct Reader {
    HWY_INLINE Floats operator()(int part) const {
        // The processor's own prefetcher is slow to follow reads that come in bursts.
        if constexpr (Prefetches) prefetch(first + (part + 4) * block_size);
        return hn::Load(floats, first + part * block_size);
    }
    HWY_INLINE Triple triple(int part) const {
        return {(*this)(part), (*this)(part + 1), (*this)(part + 2)};
    }
    HWY_INLINE Quad quad(int part) const {
        return {(*this)(part), (*this)(part + 1), (*this)(part + 2), (*this)(part + 3)};
    }

    const float* first;
};

/// A result may overwrite an input, so a kernel reads each part before it writes that part.
template <bool PastTheCaches>
struct Writer {
    HWY_INLINE void put(int part, Floats v) const {
        if constexpr (PastTheCaches) {
            hn::Stream(v, floats, first + part * block_size);
        } else {
            hn::Store(v, floats, first + part * block_size);
        }
    }
    HWY_INLINE void put(int part, const Triple& v) const {
        put(part, v.x);
        put(part + 1, v.y);
        put(part + 2, v.z);
    }
    HWY_INLINE void put(int part, const Quad& v) const {
        put(part, Triple{v.x, v.y, v.z});
        put(part + 3, v.w);
    }

    float* first;
};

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

// Each kernel gives the widths of its inputs and of its result.

struct TransformPoints {
    static constexpr std::size_t inputs[] = {3}, output = 3;

    HWY_INLINE explicit TransformPoints(const float* affine) {
        HWY_UNROLL(12)
        for (int i = 0; i < 12; ++i) m[i] = all(affine[i]);
    }
    HWY_INLINE void operator()(auto out, auto points) const {
        const auto [x, y, z] = points.triple(0);
        HWY_UNROLL(3)
        for (int i = 0; i < 3; ++i)
            out.put(i, MulAdd(x, m[i], MulAdd(y, m[3 + i], MulAdd(z, m[6 + i], m[9 + i]))));
    }

    Floats m[12];
};

struct MultiplyQuaternions {
    static constexpr std::size_t inputs[] = {4, 4}, output = 4;

    HWY_INLINE void operator()(auto out, auto a, auto b) const {
        out.put(0, hamilton(a.quad(0), b.quad(0)));
    }
};

struct MultiplyPoses {
    static constexpr std::size_t inputs[] = {7, 7}, output = 7;

    HWY_INLINE void operator()(auto out, auto a, auto b) const {
        const Triple v = a.triple(0), p = b.triple(0);
        const Quad first = a.quad(3), q = b.quad(3);
        // A vector v turns into v + 2 cross(q, cross(q, v) + w v).
        const auto [x, y, z] = cross_add(q, v, {q.w * v.x, q.w * v.y, q.w * v.z});
        out.put(0, cross_add(q, {x + x, y + y, z + z}, {v.x + p.x, v.y + p.y, v.z + p.z}));
        out.put(3, hamilton(q, first));
    }
};

struct MultiplyMatrices {
    static constexpr std::size_t inputs[] = {16, 16}, output = 16;

    HWY_INLINE void operator()(auto out, auto a, auto b) const {
        const Quad p = b.quad(0), q = b.quad(4), r = b.quad(8), s = b.quad(12);
        HWY_UNROLL(4)
        for (int part = 0; part < 16; part += 4) {
            const Quad row = a.quad(part);
            out.put(part, Quad{dot(row, {p.x, q.x, r.x, s.x}), dot(row, {p.y, q.y, r.y, s.y}),
                               dot(row, {p.z, q.z, r.z, s.z}), dot(row, {p.w, q.w, r.w, s.w})});
        }
    }
};

struct InvertMatrices {
    static constexpr std::size_t inputs[] = {16}, output = 16;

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
    static HWY_INLINE Quad column(const Quad& r, const Minors& m, Floats factor) {
        return {MulAdd(r.y, m.zw, MulSub(r.w, m.yz, r.z * m.yw)) * factor,
                NegMulAdd(r.x, m.zw, MulSub(r.z, m.xw, r.w * m.xz)) * factor,
                MulAdd(r.x, m.yw, MulSub(r.w, m.xy, r.y * m.xw)) * factor,
                NegMulAdd(r.x, m.yz, MulSub(r.y, m.xz, r.z * m.xy)) * factor};
    }

    /// No less than a row's length, and not so small that its reciprocal could overflow a result.
    static HWY_INLINE Floats size(const Quad& r) {
        return (hn::Abs(r.x) + hn::Abs(r.y)) + (hn::Abs(r.z) + hn::Abs(r.w)) + all(1e-7F);
    }

    HWY_INLINE void operator()(auto out, auto in) const {
        const Quad p = in.quad(0), q = in.quad(4), r = in.quad(8), s = in.quad(12);
        const Minors top = minors(p, q), low = minors(r, s);
        const Floats volume = MulAdd(top.xy, low.zw, MulSub(top.zw, low.xy, top.xz * low.yw)) +
                              MulAdd(top.xw, low.yz, MulSub(top.yz, low.xw, top.yw * low.xz));
        // The product of the rows' sizes bounds the determinant's terms, and so its rounding.
        const Floats terms = (size(p) * size(q)) * (size(r) * size(s));
        const auto is_clear =
            hn::Abs(volume) > terms * all(8 * std::numeric_limits<float>::epsilon());
        if (HWY_UNLIKELY(!hn::AllTrue(floats, is_clear))) {
            const auto is_zero = hn::And(volume == all(0), terms < all(1e12F));
            if (!hn::AllTrue(floats, hn::Or(is_clear, is_zero)))
                return invert_one_by_one(in.first, out.first, lanes);
        }
        const Floats factor = hn::IfThenElseZero(is_clear, all(1) / volume);
        const Quad a = column(q, low, factor), b = column(p, low, hn::Neg(factor));
        const Quad c = column(s, top, factor), d = column(r, top, hn::Neg(factor));
        out.put(0, Quad{a.x, b.x, c.x, d.x});
        out.put(4, Quad{a.y, b.y, c.y, d.y});
        out.put(8, Quad{a.z, b.z, c.z, d.z});
        out.put(12, Quad{a.w, b.w, c.w, d.w});
    }
};

struct ComposePlacements {
    static constexpr std::size_t inputs[] = {10}, output = 12;

    HWY_INLINE void operator()(auto out, auto in) const {
        const Triple position = in.triple(0);
        const auto [x, y, z, w] = in.quad(3);
        const auto [sx, sy, sz] = in.triple(7);
        const Floats x2 = x + x, y2 = y + y, z2 = z + z, wx = w * x2, wy = w * y2, wz = w * z2;
        const Floats less_xx = NegMulAdd(x, x2, all(1)), less_yy = NegMulAdd(y, y2, all(1));
        out.put(0, Triple{NegMulAdd(z, z2, less_yy) * sx, MulAdd(x, y2, wz) * sx,
                          MulSub(x, z2, wy) * sx});
        out.put(3, Triple{MulSub(x, y2, wz) * sy, NegMulAdd(z, z2, less_xx) * sy,
                          MulAdd(y, z2, wx) * sy});
        out.put(6, Triple{MulAdd(x, z2, wy) * sz, MulSub(y, z2, wx) * sz,
                          NegMulAdd(y, y2, less_xx) * sz});
        out.put(9, position);
    }
};

/// By the series that a single `slerp` uses, which need no root and no branch.
struct SlerpQuaternions {
    static constexpr std::size_t inputs[] = {4, 4, 1}, output = 4;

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

    HWY_INLINE void operator()(auto out, auto a, auto b, auto fractions) const {
        const Quad p = a.quad(0), q = b.quad(0);
        const Floats cosine = dot(p, q);
        const Floats gap = all(1) - hn::Abs(cosine);
        const Floats square = gap * polynomial(gap, vergence::detail::angle_square_series);
        const Floats t = hn::Clamp(fractions(0), all(0), all(1)), rest = all(1) - t;
        const Floats scale = all(1) / sinc(square);
        const Floats from = rest * sinc(rest * rest * square) * scale;
        const Floats to = hn::CopySignToAbs(hn::Abs(t), cosine) * sinc(t * t * square) * scale;
        out.put(0, Quad{MulAdd(p.x, from, q.x * to), MulAdd(p.y, from, q.y * to),
                        MulAdd(p.z, from, q.z * to), MulAdd(p.w, from, q.w * to)});
    }
};

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
