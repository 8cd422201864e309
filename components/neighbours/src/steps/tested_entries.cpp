#include "kith/neighbours/steps/detail/tested_entries.hpp"

#include "kith/buffer/execution/host_fma.hpp"

namespace kith::detail {
namespace {

constexpr std::size_t block = 8;

constexpr std::size_t padded(Index count) { return (count + block - 1) / block * block; }

/// Calls `body(place)` for whole blocks of places, which compilers turn into SIMD without a tail.
template <std::invocable<std::size_t> Body>
KITH_INLINE void in_blocks(Index count, const Body& body) {
  KITH_NO_UNROLL
  for (std::size_t place = 0; place < padded(count); ++place) body(place);
}

}  // namespace

template <Precision Real>
KITH_INLINE void TestedEntries<Real>::load(const StepPairs<Real>& pairs, Index i, Offset first,
                                           Index count) {
  const StepPoint<Real>* const points = pairs.points;
  const Index* const indices = pairs.indices + first;
  const StepPoint<Real> home = points[i];
  const auto store = [&](std::size_t place, const StepPoint<Real> point) KITH_INLINE_LAMBDA {
    write(separations_, place, point.position);
    limits_[place] = point.range;
  };
  for (std::size_t lane = 0; lane < block; ++lane) store(padded(count) - block + lane, home);
  for (std::size_t place = 0; place < count; ++place) store(place, points[indices[place]]);
  Index far = 0;
  const Real unshifted_within = pairs.unshifted_within;
  in_blocks(count, [&](std::size_t place) KITH_INLINE_LAMBDA {
    const Vec3<Real> apart = vector_between(home.position, read(separations_, place));
    write(separations_, place, apart);
    squares_[place] = squared_length(apart);
    far |= squares_[place] > unshifted_within ? 1 : 0;
  });
  any_shifted_ = far != 0;
}

template <Precision Real>
KITH_INLINE void TestedEntries<Real>::add_shifts(const StepPairs<Real>& pairs, Index i,
                                                 Offset first, Index count) {
  const Lattice<Real> lattice = pairs.frames.of(i).lattice;
  if (pairs.built_shifts != nullptr)
    in_blocks(count, [&](std::size_t place) KITH_INLINE_LAMBDA {
      write(shifts_, place, pairs.stored_shift(first + std::min<Offset>(place, count - 1), i));
    });
  else
    in_blocks(count, [&](std::size_t place) KITH_INLINE_LAMBDA {
      write(shifts_, place, pairs.nearest_shift(lattice, read(separations_, place)));
    });
  in_blocks(count, [&](std::size_t place) KITH_INLINE_LAMBDA {
    const Vec3<Real> apart =
        pairs.shifted(lattice, read(separations_, place), read(shifts_, place));
    write(separations_, place, apart);
    squares_[place] = squared_length(apart);
  });
}

template <Precision Real>
KITH_INLINE void TestedEntries<Real>::choose(const StepPairs<Real>& pairs, Index i, Index count) {
  const Real own = pairs.points[i].range;
  const auto set_limit = [&](std::size_t place, Real cutoff)
                             KITH_INLINE_LAMBDA { limits_[place] = cutoff * cutoff; };
  if (pairs.type_cutoffs != nullptr)
    for (std::size_t place = 0; place < count; ++place)
      set_limit(place, pairs.cutoff_of_types(own, limits_[place]));
  else
    in_blocks(count, [&, radii = pairs.radii](std::size_t place) KITH_INLINE_LAMBDA {
      set_limit(place, radii.cutoff(own, limits_[place]));
    });
  std::size_t hits = 0;
  for (std::size_t place = 0; place < count; ++place) {
    hit_places_[hits] = miss_places_[place - hits] = static_cast<std::uint8_t>(place);
    hits += squares_[place] <= limits_[place] ? 1 : 0;
  }
  hits_ = static_cast<Index>(hits);
}

template <Precision Real>
void TestedEntries<Real>::test(const Context& context, const StepPairs<Real>& pairs, Index i,
                               Offset first, Index count) {
  with_fused_multiply_add(context, [=, this, &pairs]() KITH_INLINE_LAMBDA {
    load(pairs, i, first, count);
    if (any_shifted_) add_shifts(pairs, i, first, count);
    choose(pairs, i, count);
  });
}

template class TestedEntries<float>;
template class TestedEntries<double>;

}  // namespace kith::detail
