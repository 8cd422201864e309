// What a batch of rays hits.
#pragma once

#include "kith/geometry/ray.hpp"
#include "kith/pairs/neighbour_list.hpp"

namespace kith {

/// Row i holds the objects that ray i hits, in order of t and then of number.
template <Precision Real>
class HitList : public NeighbourList {
 public:
  using Barycentrics = std::array<Real, 2>;

  HitList(Rows<Index> rows, Buffer<Real> t, Buffer<Barycentrics> barycentrics)
      : t_(std::move(t)), barycentrics_(std::move(barycentrics)) {
    storage() = {.kind = ListKind::directed, .rows = std::move(rows), .method = Method::tree};
  }

  /// Goes with `indices()`, entry by entry.
  View<const Real> t() const { return t_.view(); }
  /// A hit's u and v, likewise. Empty unless the objects are triangles.
  View<const Barycentrics> barycentrics() const { return barycentrics_.view(); }

 private:
  Buffer<Real> t_;
  Buffer<Barycentrics> barycentrics_;
};

/// A copy of the list that the host can read. Its memory is pooled, and pinned for the device.
template <Precision Real>
[[nodiscard]] HitList<Real> to_host(const Context& context, const HitList<Real>& list) {
  const auto copy = [&]<Portable T>(View<const T> column) {
    Buffer<T> on_host(context.host_pool(), column.size());
    transfer(column, on_host);
    return on_host;
  };
  return {to_host(context, list.storage().rows), copy(list.t()), copy(list.barycentrics())};
}

/// The same, without a copy if the list is on the host already.
template <Precision Real>
[[nodiscard]] HitList<Real> to_host(const Context& context, HitList<Real>&& list) {
  return list.location().is_host() ? std::move(list) : to_host(context, std::as_const(list));
}

}  // namespace kith
