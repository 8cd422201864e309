// Several sets of points, such as fluids and walls, and a table of which searches which.
#pragma once

#include <map>

#include "kith/geometry/points.hpp"
#include "kith/gridsearch/grid.hpp"

namespace kith {

/// The points of set `from` look for neighbours in set `to`. Sets have any numbers that you like.
struct SetLink {
  Index from;
  Index to;

  friend auto operator<=>(const SetLink&, const SetLink&) = default;
};

/// As in SearchOptions. Set exactly one of `cutoff` and `radii`.
struct SetOptions {
  std::optional<double> cutoff = {};
  /// The rule for the radii that each set is placed with.
  std::optional<RadiusRule> radii = {};
  /// For the links from a set to itself.
  bool half = false;
  std::optional<PeriodicCell> cell = {};
  ListContents contents = {};
};

/// A set is indexed once each time that it is placed, however many links lead to it, and again only
/// if the cell changes or a cutoff outgrows the index. So a set that is placed once is static.
/// Bad input throws std::invalid_argument, and changes nothing.
template <Precision Real>
class KITH_API SetSearch {
 public:
  SetSearch(const std::vector<SetLink>& table, const SetOptions& options);

  /// Gives a set its points, and their radii if the options have a rule. It copies them.
  template <PointSet Points>
    requires std::same_as<RealOf<Points>, Real>
  void place(Context& context, Index set, const Points& points,
             const ArrayOption<float, double>& radii = {}) {
    copy_in(context, set, view_points(points), radii);
  }

  void set_options(const SetOptions& options);

  /// Builds the list of each link whose sets or options have changed.
  void update(Context& context);

  /// A row for each point of `from`, which holds indices into `to`. Throws std::logic_error if it
  /// needs an update.
  const NeighbourList& list(Index from, Index to) const;

  /// The search behind that list, for callbacks and filters. It needs no update, and is valid until
  /// one of its sets or the options change.
  const Grid<Real>& grid(Context& context, Index from, Index to);

  std::uint64_t times_indexed(Index set) const;

 private:
  struct Set {
    std::optional<Points<Real>> points;
    std::optional<Buffer<Real>> radii;
    /// Some grid that has this set as its points.
    std::shared_ptr<const Grid<Real>> index;
    std::uint64_t times_indexed = 0;
    /// Readings of `places_`.
    std::uint64_t placed_at = 0, indexed_at = 0;
  };

  struct Link {
    std::shared_ptr<const Grid<Real>> grid;
    NeighbourList list;
    bool list_is_current = false;
  };

  void copy_in(Context& context, Index number, const PointsView<Real>& points,
               const ArrayOption<float, double>& radii);
  Set& placed_set(Index number);
  SearchOptions options_between(const Set* from, const Set& to) const;
  void search_itself(Context& context, Index number);
  std::shared_ptr<const Grid<Real>> grid_between(Context& context, const Set& from, Set& to);
  void index_with(Set& set, Grid<Real> grid);

  SetOptions options_;
  std::map<Index, Set> sets_;
  std::map<SetLink, Link> links_;
  std::uint64_t places_ = 0;
};

extern template class SetSearch<float>;
extern template class SetSearch<double>;

}  // namespace kith
