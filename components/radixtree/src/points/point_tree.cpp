#include "kith/pairs/detail/radii.hpp"
#include "points/fitters.hpp"
#include "points/tree_images.hpp"

namespace kith {
namespace detail {
namespace {

template <Precision Real>
struct PointFiller {
  PointsView<Real> points;
  SlotPointsView<Real> slots;
  bool* all_finite;

  KITH_INLINE void expect(Index id) const { points.prefetch(id); }
  KITH_INLINE Vec3<Real> load(Index id) const { return points[id]; }
  KITH_INLINE void store(Index slot, Index id, const Vec3<Real>& position) const {
    slots.store(slot, position, id);
    if (!is_finite(position)) atomic_store(all_finite, false);
  }
};

std::optional<PeriodicCell> if_periodic(const std::optional<PeriodicCell>& cell) {
  return is_periodic(cell) ? cell : std::nullopt;
}

template <Precision Real>
std::shared_ptr<PointTreeState<Real>> empty_state(Context& context,
                                                  const std::shared_ptr<const PointOrder>& order,
                                                  const std::optional<PeriodicCell>& cell) {
  const Hierarchy& hierarchy = order->hierarchy;
  return std::make_shared<PointTreeState<Real>>(PointTreeState<Real>{
      order, cell, SlotPoints<Real>(context, static_cast<Index>(hierarchy.order.size())),
      Buffer<StoredNode<Real>>(context, hierarchy.node_ids())});
}

/// Fills the slots and fits the boxes; and the ids, unless `ids` is null.
template <Precision Real>
void fit_points(Context& context, const PointsView<Real>& points, IdSpan* ids,
                PointTreeState<Real>& state) {
  const Hierarchy& hierarchy = state.order->hierarchy;
  const SlotPointsView<Real> slots = state.data.points;
  Readback<bool> all_finite(context, true);
  fit(context, hierarchy, PointFiller<Real>{points, slots, all_finite.slot()},
      point_box_fitter(state.nodes.data(), hierarchy, slots), id_fitter(ids, slots));
  if (!all_finite.get()) bounds_of(context, points);  // throws, and names the point
}

/// Whether the slot before has the same image, but from another position or by another shift.
template <Precision Real>
KITH_INLINE bool shares_only_its_image(const PointTreeData<Real>& tree, Index slot,
                                       const Vec3<Real>& image) {
  const auto are_equal = [](const Vec3<Real>& a, const Vec3<Real>& b) KITH_INLINE_LAMBDA {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
  };
  return are_equal(image_at(tree, slot - 1), image) &&
         !(are_equal(tree.points[slot - 1].position, tree.points[slot].position) &&
           are_equal(tree.images.shift_of(slot - 1), tree.images.shift_of(slot)));
}

/// As `fit_points`, once the slots and their images are placed.
template <Precision Real>
void fit_images(Context& context, IdSpan* ids, PointTreeState<Real>& state) {
  const Hierarchy& hierarchy = state.order->hierarchy;
  const auto box_of = [data = state.data](Index slot) KITH_INLINE_LAMBDA {
    const Vec3<Real> image = image_at(data, slot);
    Box<Real> box{image, image};
    // A box without extent must mean that its points are one as given, too.
    if (data.images.shifts != nullptr && slot > 0 && shares_only_its_image(data, slot, image))
      box.high[0] += std::max(std::abs(image[0]) * std::numeric_limits<Real>::epsilon(),
                              std::numeric_limits<Real>::min());
    return box;
  };
  fit(context, hierarchy, SlotsAsTheyAre{},
      BoxFitter{state.nodes.data(), hierarchy.linker(), box_of}, id_fitter(ids, state.data.points));
}

/// As `fit_points`, for at least one point in a periodic cell.
template <Precision Real>
void fit_in_cell(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
                 const Spread<Real>& spread, IdSpan* ids, PointTreeState<Real>& state) {
  if (spread.wrapping() == Wrapping{}) {
    describe_images(context, lattice, spread.in_cell, state);
    fit_points(context, points, ids, state);
  } else {
    place_wrapped(context, points, lattice, spread.wrapping(), state);
    fit_images(context, ids, state);
  }
}

template <Precision Real>
void fit_radii(Context& context, Buffer<Real> by_slot, PointTreeState<Real>& state) {
  state.radii = std::move(by_slot);
  state.largest_radius = Buffer<Real>(context, state.order->hierarchy.node_ids());
  fit(context, state.order->hierarchy, SlotsAsTheyAre{},
      radius_fitter(state.largest_radius.data(), state.radii.data()));
  state.data.radii = state.radii.data();
  state.data.largest_radius = state.largest_radius.data();
}

template <Precision Real>
void add_radii(Context& context, const ArrayOption<float, double>& radii,
               PointTreeState<Real>& state) {
  const Buffer<Index>& order = state.order->hierarchy.order;
  KeptAlive staged;
  const Real* const by_id =
      check_radii<Real>(context, radii, static_cast<Index>(order.size()), "radii", staged)
          .on_device;
  fit_radii(context, gather(context, View(by_id, order.size(), context.device()), order), state);
}

}  // namespace
}  // namespace detail

template <Precision R>
Tree<Vec3<R>>::Tree(Context& context, const PointsView<Real>& points, const TreeOptions& options)
    : home_(context),
      host_level_(context.is_host() ? context.simd() : Simd::none),
      dimensions_(points.dimensions()) {
  const Points<Real> staged = stage(context, points, "points");
  PointsView<Real> centres = staged.view();
  const auto cell = detail::if_periodic(options.cell);
  std::optional<detail::Lattice<Real>> lattice;
  if (cell) lattice = detail::lattice_of<Real>(*cell, dimensions_, "cell");
  const auto spread = cell ? detail::spread_of(context, centres, *lattice) : detail::Spread<Real>{};
  Box<Real> bounds = cell ? Box<Real>{spread.low, spread.high} : bounds_of(context, centres);
  Buffer<Vec3<Real>> images;
  if (spread.wrapping() != detail::Wrapping{}) {
    images = detail::wrapped_points(context, centres, *lattice, spread.wrapping());
    centres = detail::adjacent_coordinates(reinterpret_cast<const Real*>(images.data()), 3,
                                           images.size(), dimensions_, context.device());
    bounds = bounds_of(context, centres);
  }

  const auto order = std::make_shared<detail::PointOrder>();
  order->hierarchy = detail::arrange(context, centres, bounds, detail::points_per_leaf);
  order->ids = Buffer<detail::IdSpan>(context, order->hierarchy.node_ids());
  const auto state = detail::empty_state<Real>(context, order, cell);
  if (cell && points.size() > 0)
    detail::fit_in_cell(context, staged.view(), *lattice, spread, order->ids.data(), *state);
  else
    detail::fit_points(context, staged.view(), order->ids.data(), *state);
  if (options.radii.is_set()) detail::add_radii(context, options.radii, *state);
  state_ = state;
}

template <Precision R>
void Tree<Vec3<R>>::refit(Context& context, const PointsView<Real>& points,
                          const TreeOptions& changes) {
  check(context);
  if (points.size() != size() || points.dimensions() != dimensions_)
    throw std::invalid_argument(describe("kith: 'points' has ", points.size(), " points in ",
                                         points.dimensions(), " dimensions but the tree has ",
                                         size(), " in ", dimensions_));
  const Points<Real> staged = stage(context, points, "points");
  const auto state = detail::empty_state<Real>(
      context, state_->order, changes.cell ? detail::if_periodic(changes.cell) : cell());
  if (!state->cell) {
    detail::fit_points(context, staged.view(), nullptr, *state);
  } else if (const auto lattice = detail::lattice_of<Real>(*state->cell, dimensions_, "cell");
             size() > 0) {
    if (cell()) {
      detail::place_near(context, staged.view(), lattice, state_->data,
                         detail::lattice_of<Real>(*cell(), dimensions_, "cell"), *state);
      detail::fit_images(context, nullptr, *state);
    } else {
      detail::fit_in_cell(context, staged.view(), lattice,
                          detail::spread_of(context, staged.view(), lattice), nullptr, *state);
    }
  }
  if (changes.radii.is_set())
    detail::add_radii(context, changes.radii, *state);
  else if (!state_->radii.empty())
    detail::fit_radii(context, upload(context, state_->radii), *state);
  state_ = state;
}

template <Precision R>
detail::PointObjects<R> Tree<Vec3<R>>::objects() const {
  if (cell())
    throw std::invalid_argument("kith: boxes and overlaps need a tree without a periodic cell");
  return {state_->data.nodes, state_->data.points};
}

template class Tree<Vec3<float>>;
template class Tree<Vec3<double>>;

}  // namespace kith
