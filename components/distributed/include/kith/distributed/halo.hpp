// Ghosts: copies of the other ranks' points that may be in range of this rank's own.
//
// A point is a ghost at most once on a rank, at its position as given, whichever of its periodic
// images are near. An array "with ghosts" has the owned points' values and then the ghosts'.
#pragma once

#include "kith/buffer/algorithms/copy.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "kith/distributed/detail/shipment.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith {

/// Set one of `cutoff` and `radii`. All but the radii themselves is the same on all ranks.
struct HaloOptions {
  std::optional<double> cutoff = {};
  /// Of the owned points.
  std::optional<Radii> radii = {};
  /// Extra range, so that the halo serves until some point has moved by half of it.
  double skin = 0;
  std::optional<PeriodicCell> cell = {};
};

namespace detail {

/// What a halo was planned for.
template <Precision Real>
struct HaloBasis {
  std::optional<double> cutoff;
  std::optional<RadiusRule> rule;
  double skin = 0;
  std::optional<PeriodicCell> cell;
  Buffer<Real> coordinates;
  Buffer<Real> radii;
};

}  // namespace detail

/// Arrays have `width` elements for each point, and are on the host or the context's device.
class KITH_API Halo {
 public:
  /// Finds the ghosts for `points`, which may be shared among the ranks in any way.
  template <PointSet Points>
    requires Precision<RealOf<Points>>
  Halo(Context& context, const Communicator& world, const Points& points,
       const HaloOptions& options)
      : Halo(plan(context, world, view_points(points), options)) {}

  /// A halo that moves arrays, but covers no points.
  explicit Halo(detail::Shipment shipment) : shipment_(std::move(shipment)) {}

  Index owned() const { return shipment_.sources(); }
  Index ghosts() const { return shipment_.arrivals(); }
  Index size() const { return owned() + ghosts(); }
  const Communicator& world() const { return shipment_.world(); }

  /// A new array with ghosts, in the context's memory, from the owned points' values.
  template <Viewable Values>
  [[nodiscard]] Buffer<ElementOf<Values>> extend(Context& context, const Values& values,
                                                 std::size_t width = 1) const {
    Buffer<ElementOf<Values>> all;
    shipment_.send(context, width * sizeof(ElementOf<Values>), [&] {
      detail::check_per_point("values", view_of(values).size(), owned(), width);
      all.reset(context, size() * width);
      copy(context, values, all.view().slice(0, owned() * width));
      return owned_to_ghosts(all.view(), width);
    });
    return all;
  }

  /// Overwrites the ghosts' values with their owners'.
  template <Writable Values>
  void refresh(Context& context, Values&& values, std::size_t width = 1) const {
    shipment_.send(context, width * sizeof(ElementOf<Values>), [&] {
      detail::check_per_point("values", view_of(values).size(), size(), width);
      return owned_to_ghosts(view_of(values), width);
    });
  }

  /// Whether on all ranks the owned points, which come first in `points`, are within half the skin
  /// of where they were.
  template <PointSet Points>
    requires Precision<RealOf<Points>>
  [[nodiscard]] bool covers(Context& context, const Points& points) const {
    bool strayed = false;
    world().together([&] { strayed = first_stray(context, view_points(points)).has_value(); });
    return !world().any(strayed);
  }

  // The rest is for this component, and is not collective.

  const detail::Shipment& shipment() const { return shipment_; }
  /// Throws std::invalid_argument unless the ghosts are all that this search needs.
  template <class Real>
  void check_search(Context& context, const PointsView<Real>& points,
                    const SearchOptions& options) const;

 private:
  template <class Real>
  static Halo plan(Context& context, const Communicator& world, const PointsView<Real>& points,
                   const HaloOptions& options);
  template <class Real>
  std::optional<std::size_t> first_stray(Context& context, const PointsView<Real>& points) const;
  template <class Real>
  const detail::HaloBasis<Real>& basis() const;

  template <Portable T>
  detail::Ends owned_to_ghosts(View<T> all, std::size_t width) const {
    return {detail::bytes_of(all.slice(0, owned() * width)),
            detail::view_as<std::byte>(all.slice(owned() * width, ghosts() * width))};
  }

  detail::Shipment shipment_;
  std::variant<std::monostate, detail::HaloBasis<float>, detail::HaloBasis<double>> basis_;
};

namespace detail {

struct AddParts {
  template <class T>
  KITH_INLINE T operator()(const T& a, const T& b) const {
    return static_cast<T>(a + b);
  }
  template <class T, std::size_t size>
  KITH_INLINE std::array<T, size> operator()(std::array<T, size> a,
                                             const std::array<T, size>& b) const {
    for (std::size_t k = 0; k < size; ++k) a[k] = (*this)(a[k], b[k]);
    return a;
  }
};

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// In an array with ghosts, sets each owned value to `combine(value, that of a ghost)` for each of
/// its ghosts, in order of rank. By default it adds numbers or std::arrays of them.
template <Writable Values,
          std::invocable<ElementOf<Values>, ElementOf<Values>> Combine = detail::AddParts>
void send_to_owners(Context& context, const Halo& halo, Values&& values, Combine combine = {},
                    std::size_t width = 1) {
  using T = ElementOf<Values>;
  const detail::Shipment& shipment = halo.shipment();
  const View<T> all = view_of(values);
  const std::size_t owned = halo.owned() * width;
  Buffer<T> returned;
  shipment.send_back(context, width * sizeof(T), [&] {
    detail::check_per_point("values", all.size(), halo.size(), width);
    returned.reset(context, shipment.picks().size() * width);
    return detail::Ends{detail::bytes_of(all.slice(owned, all.size() - owned)),
                        detail::view_as<std::byte>(returned.view())};
  });
  halo.world().together([&] {
    const auto staged = stage_in_out(context, all.slice(0, owned), "values");
    const auto picks = stage_input(context, shipment.picks(), "halo");
    for (const detail::Leg& leg : shipment.route().out)  // a leg names no point twice
      for_each(context, leg.count * width,
               [combine, width, value = staged.data(), pick = picks.data() + leg.first,
                part = returned.data() + leg.first * width](std::size_t k) {
                 T& own = value[pick[k / width] * width + k % width];
                 own = combine(own, part[k]);
               });
    staged.write_back();
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
