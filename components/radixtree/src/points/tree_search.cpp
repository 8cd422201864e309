#include "kith/radixtree/points/tree_search.hpp"

#include "points/fitters.hpp"

namespace kith {
namespace detail {
namespace {

template <Precision Real>
struct SourceFiller {
  SourceSet<Real> source;
  SlotSetView<Real> slots;

  KITH_INLINE Image<Real> load(Index item) const { return source[item]; }
  KITH_INLINE void store(Index slot, Index item, const Image<Real>& image) const {
    slots.store(slot, source, item, image);
  }
};

/// Takes positions from a tree's slots, and all else from the source.
template <Precision Real>
struct BorrowingFiller {
  SourceSet<Real> source;
  SlotSetView<Real> slots;
  SlotPointsView<Real> tree;

  KITH_INLINE Index load(Index item) const { return item; }
  KITH_INLINE void store(Index slot, Index item, Index) const {
    slots.store(slot, source, item, {tree[slot].position, item});
  }
};

/// Classes of radii, from the largest down.
template <Precision Real>
struct RadiusClasses {
  Real largest = 0;
  Index count = 1;

  /// Radii well below the points' spacing gain nothing by being told apart.
  static RadiusClasses of(const SearchInput<Real>& input) {
    constexpr Index most = 8;
    constexpr double most_cells_per_item = 8;
    const auto& [low, high] = input.space.bounds;
    RadiusClasses classes{input.radius_range[1]};
    for (Real limit = classes.largest / radius_class_factor;
         classes.count < most && limit > input.radius_range[0]; limit /= radius_class_factor) {
      double cells = 1;
      for (int axis = 0; axis < 3; ++axis)
        cells *= std::max(1.0, (double{high[axis]} - low[axis]) / limit);
      if (cells > most_cells_per_item * input.points.items) break;
      ++classes.count;
    }
    return classes;
  }

  KITH_INLINE Index number_of(Real radius) const {
    Index number = 0;
    for (Real limit = largest / radius_class_factor; number + 1 < count && radius < limit;
         limit /= radius_class_factor)
      ++number;
    return number;
  }
};

/// Arranges the items of a set. Each system, or else each class of radii, gets a subtree.
template <Precision Real>
Hierarchy arrange_set(Context& context, const SourceSet<Real>& source,
                      const std::optional<Box<Real>>& bounds, Index systems,
                      RadiusClasses<Real> by_radius) {
  ItemClasses classes{nullptr, systems > 1 ? systems : by_radius.count};
  Buffer<Index> class_of_item(context, classes.count > 1 ? source.items : 0);
  Buffer<Real> images(context,
                      source.lattices.cells != nullptr ? std::size_t{3} * source.items : 0);
  if (!class_of_item.empty() || !images.empty()) {
    for_each(context, source.items,
             [=, out = images.data(), class_of = class_of_item.data()](Index item) {
               const Image<Real> image = source[item];
               if (out != nullptr)
                 for (int axis = 0; axis < 3; ++axis)
                   out[std::size_t{3} * item + axis] = image.position[axis];
               if (class_of != nullptr)
                 class_of[item] = systems > 1 ? source.system_of_point[image.id()]
                                              : by_radius.number_of(source.radii[image.id()]);
             });
  }
  classes.of_item = class_of_item.data();
  const PointsView<Real> centres =
      images.empty() ? source.points
                     : adjacent_coordinates<Real>(images.data(), 3, source.items,
                                                  source.points.dimensions(), context.device());
  return arrange(context, centres, bounds ? *bounds : bounds_of(context, centres), points_per_leaf,
                 classes);
}

}  // namespace
}  // namespace detail

template <Precision Real>
TreeSearch<Real>::TreeSearch(Context& context, const SearchSets<Real>& sets,
                             const SearchOptions& options)
    : TreeSearch(context, detail::prepare_search(context, sets, options, detail::Purpose::any),
                 options.contents) {}

template <Precision Real>
auto TreeSearch<Real>::source_for(Context& context, const PointTree<Real>& tree,
                                  const std::optional<PointsView<Real>>& queries,
                                  SearchOptions options) -> Source {
  tree.check(context);
  const detail::SlotPointsView<Real> slots = tree.state()->data.points;
  if (!options.cell && (!options.systems || options.systems->cells.empty()))
    options.cell = tree.cell();
  if (!options.cell && !options.systems)
    return {detail::prepare_search<Real>(
                context, {slots.positions(tree.dimensions(), context.device()), queries}, options,
                detail::Purpose::over_tree),
            tree.state()};

  Buffer<Real> given(context, std::size_t{3} * tree.size());
  for_each(context, tree.size(), [slots, out = given.data()](Index slot) {
    const detail::SlotPoint<Real> point = slots[slot];
    for (int axis = 0; axis < 3; ++axis)
      out[std::size_t{3} * point.id + axis] = point.position[axis];
  });
  const auto points = detail::adjacent_coordinates<Real>(given.data(), 3, tree.size(),
                                                         tree.dimensions(), context.device());
  Source source{
      detail::prepare_search<Real>(context, {points, queries}, options, detail::Purpose::any),
      nullptr};
  source.input.source_arrays.add(std::move(given));
  return source;
}

template <Precision Real>
TreeSearch<Real>::TreeSearch(Context& context, Source source, const ListContents& contents)
    : PairSearch<TreeSearch, Real>(context, std::move(source.input.terms), contents),
      tree_(std::move(source.tree)),
      reach_(static_cast<Real>(source.input.space.reach)) {
  const detail::SearchInput<Real>& input = source.input;
  if (tree_)
    borrow_tree(context, input.points);
  else
    build_tree(context, input);
  if (input.queries) {
    const auto hierarchy =
        detail::arrange_set<Real>(context, *input.queries, {}, input.systems, {});
    queries_.emplace(context, *input.queries);
    for_each(context, input.queries->items,
             [filler = detail::SourceFiller<Real>{*input.queries, queries_->view()},
              order = hierarchy.order.data()](Index slot) {
               filler.store(slot, order[slot], filler.load(order[slot]));
             });
  }
  if (input.systems > 1) this->terms_.mode = detail::SearchMode::general;
  compile_passes();
}

template <Precision Real>
void TreeSearch<Real>::build_tree(Context& context, const detail::SearchInput<Real>& input) {
  const auto hierarchy =
      detail::arrange_set<Real>(context, input.points, input.space.bounds, input.systems,
                                detail::RadiusClasses<Real>::of(input));
  const detail::SlotSetView<Real>& slots = points_.emplace(context, input.points).view();
  own_nodes_ = {context, hierarchy.node_ids()};
  nodes_ = {own_nodes_.data(), hierarchy.leaves};
  if (slots.radii != nullptr) largest_radius_ = {context, hierarchy.node_ids()};
  if (input.systems > 1) ids_ = {context, hierarchy.node_ids()};
  detail::fit(context, hierarchy, detail::SourceFiller<Real>{input.points, slots},
              detail::point_box_fitter(own_nodes_.data(), hierarchy, slots.points),
              detail::radius_fitter(largest_radius_.data(), slots.radii),
              detail::id_fitter(ids_.data(), slots.points));
}

template <Precision Real>
void TreeSearch<Real>::borrow_tree(Context& context, const detail::SourceSet<Real>& source) {
  nodes_ = tree_->data.nodes;
  if (source.is_plain()) return;
  const detail::Hierarchy& hierarchy = tree_->order->hierarchy;
  const detail::SlotSetView<Real>& slots = points_.emplace(context, source).view();
  if (slots.radii != nullptr) largest_radius_ = {context, hierarchy.node_ids()};
  detail::fit(context, hierarchy, detail::BorrowingFiller<Real>{source, slots, tree_->data.points},
              detail::radius_fitter(largest_radius_.data(), slots.radii));
}

template <Precision Real>
detail::PairTest<Real> TreeSearch<Real>::test() const {
  const auto candidates = [&] {
    if (points_) return points_->view();
    const detail::SlotPointsView<Real>& slots = tree_->data.points;
    return detail::SlotSetView<Real>{slots,   nullptr, nullptr, {{}, 0, 0, 3, Device::host()},
                                     nullptr, nullptr, nullptr};
  }();
  return {queries_ ? queries_->view() : candidates, candidates, this->terms_.rules};
}

template class TreeSearch<float>;
template class TreeSearch<double>;

}  // namespace kith
