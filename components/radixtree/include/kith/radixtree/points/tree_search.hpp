// Radius searches on a tree, with all the options and results of the grid's.
#pragma once

#include "kith/pairs.hpp"
#include "kith/radixtree/points/point_tree.hpp"
#include "kith/radixtree/points/tree_walk.hpp"

namespace kith {

/// PairSearch has the members that search it. Bad input throws std::invalid_argument, and a job
/// that cannot fit OutOfMemory.
template <Precision Real>
class KITH_API TreeSearch : public PairSearch<TreeSearch<Real>, Real> {
 public:
  static constexpr Method method = Method::tree;

  /// Builds a tree of its own.
  TreeSearch(Context& context, const SearchSets<Real>& sets, const SearchOptions& options);

  template <PointSet Points>
  TreeSearch(Context& context, const Points& points, const SearchOptions& options)
      : TreeSearch(context, SearchSets<Real>{view_points(points)}, options) {}

  template <PointSet Queries, PointSet Points>
  TreeSearch(Context& context, const Queries& queries, const Points& points,
             const SearchOptions& options)
      : TreeSearch(context, SearchSets<Real>{view_points(points), view_points(queries)}, options) {}

  /// Searches the points that `tree` has now, in its cell unless the options give one. In open
  /// space it shares the tree's memory and sorts nothing. Images and systems need a tree of its
  /// own.
  TreeSearch(Context& context, const PointTree<Real>& tree, const SearchOptions& options)
      : TreeSearch(context, source_for(context, tree, {}, options), options.contents) {}

  template <PointSet Queries>
  TreeSearch(Context& context, const Queries& queries, const PointTree<Real>& tree,
             const SearchOptions& options)
      : TreeSearch(context, source_for(context, tree, view_points(queries), options),
                   options.contents) {}

  // The rest is for the searches that are built on this one.

  TreeSearch(Context& context, detail::SearchInput<Real> input, const ListContents& contents)
      : TreeSearch(context, Source{std::move(input), nullptr}, contents) {}

  detail::PairTest<Real> test() const;

  template <detail::SearchMode mode>
  detail::TreeWalk<Real, mode> walk() const {
    return {test(), nodes_, reach_, largest_radius_.data(), ids_.data()};
  }

 private:
  struct Source {
    detail::SearchInput<Real> input;
    std::shared_ptr<const detail::PointTreeState<Real>> tree;  // null to build one
  };

  TreeSearch(Context& context, Source source, const ListContents& contents);
  static Source source_for(Context& context, const PointTree<Real>& tree,
                           const std::optional<PointsView<Real>>& queries, SearchOptions options);
  void build_tree(Context& context, const detail::SearchInput<Real>& input);
  void borrow_tree(Context& context, const detail::SourceSet<Real>& source);
  void compile_passes();

  std::shared_ptr<const detail::PointTreeState<Real>> tree_;
  std::optional<detail::SlotSet<Real>> points_;  // unset if the tree's own slots will do
  std::optional<detail::SlotSet<Real>> queries_;
  Buffer<detail::StoredNode<Real>> own_nodes_;
  detail::FittedNodes<Real> nodes_{};
  Buffer<Real> largest_radius_;
  Buffer<detail::IdSpan> ids_;
  Real reach_;
};

template <PointSet Points>
TreeSearch(Context&, const Points&, const SearchOptions&) -> TreeSearch<RealOf<Points>>;
template <PointSet Queries, PointSet Points>
TreeSearch(Context&, const Queries&, const Points&, const SearchOptions&)
    -> TreeSearch<RealOf<Points>>;

extern template class TreeSearch<float>;
extern template class TreeSearch<double>;

/// Row i holds the other points of the tree that are in range of point i.
template <Precision Real>
[[nodiscard]] NeighbourList find_neighbours(Context& context, const PointTree<Real>& tree,
                                            const SearchOptions& options) {
  NeighbourList list;
  TreeSearch<Real>(context, tree, options).build_list(context, list);
  return list;
}

/// Row i holds the points of the tree that are in range of query i.
template <PointSet Queries>
[[nodiscard]] NeighbourList find_neighbours(Context& context, const Queries& queries,
                                            const PointTree<RealOf<Queries>>& tree,
                                            const SearchOptions& options) {
  NeighbourList list;
  TreeSearch<RealOf<Queries>>(context, queries, tree, options).build_list(context, list);
  return list;
}

}  // namespace kith
