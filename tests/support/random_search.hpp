// A search with a random choice of every option, and its answer by brute force.
#pragma once

#include <numeric>

#include "support/all_images.hpp"

namespace kith::testing {

/// For searches of other sizes than a few dozen points that lie about 1 apart.
struct SearchStyle {
  int dimensions = 3;
  /// Multiplies the cells and cutoffs.
  double unit = 1;
  /// Multiplies the cutoffs again.
  double range = 1;
  /// Whether a few radii are near the unit, however short the cutoffs are.
  bool giants = false;
  /// Whether the only options are one cutoff and a cell.
  bool plain = false;
  bool may_have_queries = true;
  /// Gives the points of one system, from its cell and the cutoff.
  std::function<Cloud<double>(const PeriodicCell&, double cutoff)> cloud = {};
};

template <Precision Real>
class RandomSearch {
 public:
  explicit RandomSearch(unsigned seed, SearchStyle style = {})
      : random_(seed), style_(std::move(style)) {
    const bool has_queries = one_in(4) && style_.may_have_queries;
    const bool has_systems = one_in(4) && !style_.plain;
    const bool own_cells = has_systems && one_in(2);
    cutoff_ = style_.unit * style_.range * pick({0, 0.25, 0.5, 0.5, 1, 1, 1.37, 2.5});
    for (auto systems = has_systems ? random_() % 4 + 1 : 1; systems > 0; --systems) {
      cells_.push_back(own_cells || cells_.empty() ? random_cell() : cells_.front());
      add_system(points_);
      if (has_queries) add_system(queries_);
    }
    choose_cutoffs(has_queries);
    const bool gather = options_.radii && options_.radii->rule == RadiusRule::gather;
    options_.half = !has_queries && !gather && one_in(2);
    if (options_.half && one_in(3)) options_.global_ids = points_.global_ids;
    if (!own_cells) options_.cell = cells_.front();
    if (has_systems) options_.systems = Systems{points_.starts};
    if (has_systems && has_queries) options_.systems->query_starts = queries_.starts;
    if (own_cells) options_.systems->cells = cells_;
    homes_ = has_queries ? &queries_ : &points_;
    choose_rows();
    if (style_.plain) options_ = {.cutoff = cutoff_, .cell = cells_.front()};
  }
  RandomSearch(const RandomSearch&) = delete;
  RandomSearch& operator=(const RandomSearch&) = delete;

  const SearchOptions& options() const { return options_; }
  double cutoff() const { return cutoff_; }
  const PeriodicCell& first_cell() const { return cells_.front(); }
  const Cloud<Real>& points() const { return points_.positions; }
  const Cloud<Real>& homes() const { return homes_->positions; }
  const std::vector<Real>& radii() const { return points_.radii; }
  Index rows() const { return static_cast<Index>(homes_->positions.size()); }
  SearchSets<Real> sets() const {
    const auto view = [&](const Cloud<Real>& cloud) {
      return detail::adjacent_coordinates(reinterpret_cast<const Real*>(cloud.data()), 3,
                                          cloud.size(), style_.dimensions, Device::host());
    };
    SearchSets<Real> sets{view(points_.positions)};
    if (homes_ != &points_) sets.queries = view(queries_.positions);
    return sets;
  }

  /// In order of i, j and shift.
  Entries<Real> answer() const {
    Entries<Real> entries;
    for (Index i = 0; i < rows(); ++i) std::ranges::copy(row(i), std::back_inserter(entries));
    return entries;
  }

  Entries<Real> row(Index i) const {
    const auto system = std::ranges::upper_bound(homes_->starts, i) - homes_->starts.begin() - 1;
    Entries<Real> entries;
    if (!is_searched(i)) return entries;
    for (Index j = points_.starts[system]; j < points_.starts[system + 1]; ++j)
      add_images(entries, i, j, homes_->positions[i], points_.positions[j], cells_[system],
                 cutoff_of(i, j));
    std::erase_if(entries, [&](const Entry<Real>& entry) { return !is_kept(entry); });
    return entries;
  }

 private:
  static constexpr Index types = 3;

  struct Set {
    Cloud<Real> positions;
    std::vector<Real> radii;
    std::vector<Index> types;
    std::vector<std::uint64_t> global_ids;
    std::vector<Index> starts{0};
  };

  bool one_in(unsigned chances) { return random_() % chances == 0; }
  double pick(std::initializer_list<double> values) {
    return values.begin()[random_() % values.size()];
  }
  double between(double low, double high) {
    return std::uniform_real_distribution<double>(low, high)(random_);
  }

  /// Square or triclinic, of either hand, sometimes strongly skewed, periodic along any axes.
  PeriodicCell random_cell() {
    PeriodicCell cell;
    const double tilt = pick({0, 0, 0.3});
    for (int k = 0; k < 3; ++k) {
      const double length = style_.unit * pick({1, 2, 2.7, 4, -4, 9.1, 9.1});
      for (int axis = 0; axis < 3; ++axis)
        cell.vectors[k][axis] = length * (axis == k ? 1 : tilt * between(-1, 1));
    }
    if (one_in(4)) {
      const double skew = pick({1, -3, 7});
      for (int axis = 0; axis < 3; ++axis) cell.vectors[1][axis] += skew * cell.vectors[0][axis];
    }
    if (one_in(3))
      for (bool& periodic : cell.periodic) periodic = one_in(2);
    if (style_.dimensions == 2) {
      cell.vectors[0][2] = cell.vectors[1][2] = 0;
      cell.vectors[2] = {};
      cell.periodic[2] = false;
    }
    return one_in(6) ? open_space : cell;
  }

  /// Points in and round the last cell. On a lattice, many are on its faces or exactly a cutoff
  /// apart.
  void add_few_points(Set& set) {
    const bool on_lattice = one_in(2);
    const double farthest = pick({0, 0, 1, 50});
    for (auto count = static_cast<int>(pick({0, 1, 2, 17, 33, 45})); count > 0; --count) {
      Vec3<double> position{};
      for (double& value : position)
        value = on_lattice ? 0.5 * std::round(between(-2, 8)) : between(-1, 4);
      for (const Vec3<double>& vector : cells_.back().vectors) {
        const double cells_away = std::round(between(-farthest, farthest));
        for (int axis = 0; axis < 3; ++axis) position[axis] += cells_away * vector[axis];
      }
      add_point(set, position);
    }
  }

  void add_point(Set& set, const Vec3<double>& position) {
    set.positions.push_back(
        {Real(position[0]), Real(position[1]), style_.dimensions == 3 ? Real(position[2]) : 0});
    set.radii.push_back(Real(cutoff_ * pick({0, 0.25, 0.5, 0.5, 0.7})));
    set.types.push_back(static_cast<Index>(random_() % types));
    set.global_ids.push_back(std::uint64_t{random_() % 12} << 31);
  }

  void add_system(Set& set) {
    if (style_.cloud)
      for (const auto& position : style_.cloud(cells_.back(), cutoff_)) add_point(set, position);
    else
      add_few_points(set);
    set.starts.push_back(static_cast<Index>(set.positions.size()));
  }

  void grow_a_few_radii() {
    for (Set* set : {&points_, &queries_})
      for (int giant = 0; giant < 3 && !set->radii.empty(); ++giant)
        set->radii[random_() % set->radii.size()] = Real(style_.unit * pick({0.05, 0.2, 0.4}));
  }

  void choose_cutoffs(bool has_queries) {
    if (one_in(3)) {
      if (style_.giants) grow_a_few_radii();
      options_.radii = Radii{static_cast<RadiusRule>(random_() % 3), points_.radii};
      if (has_queries) options_.radii->of_queries = queries_.radii;
    } else if (one_in(4)) {
      for (Index a = 0; a < types; ++a)
        for (Index b = 0; b <= a; ++b)
          table_[a * types + b] = table_[b * types + a] = cutoff_ * pick({0, 0.5, 0.8, 1});
      options_.types = TypeCutoffs{table_, points_.types};
      if (has_queries) options_.types->of_queries = queries_.types;
    } else {
      options_.cutoff = cutoff_;
    }
  }

  void choose_rows() {
    if (one_in(6)) options_.rows = IndexRange{rows() / 4, rows() - rows() / 3};
    if (!one_in(6)) return;
    for (Index i = rows(); i-- > 0;)
      if (one_in(2)) subset_.push_back(i);
    options_.row_subset = subset_;
  }

  Real cutoff_of(Index i, Index j) const {
    if (options_.types) return Real(table_[homes_->types[i] * types + points_.types[j]]);
    if (!options_.radii) return Real(cutoff_);
    const Real own = homes_->radii[i];
    if (options_.radii->rule == RadiusRule::gather) return own;
    return options_.radii->rule == RadiusRule::max ? std::max(own, points_.radii[j])
                                                   : own + points_.radii[j];
  }

  bool is_searched(Index i) const {
    if (options_.rows && (i < options_.rows->first || i >= options_.rows->last)) return false;
    return !options_.row_subset.is_set() || std::ranges::count(subset_, i) > 0;
  }

  bool is_kept(const Entry<Real>& entry) const {
    if (homes_ != &points_) return true;
    if (entry.i == entry.j) return options_.half ? entry.shift > Shift{} : entry.shift != Shift{};
    if (!options_.global_ids.is_set()) return !options_.half || entry.i < entry.j;
    const auto& ids = points_.global_ids;
    return ids[entry.i] == ids[entry.j] ? entry.separation > Vec3<Real>{}
                                        : ids[entry.i] < ids[entry.j];
  }

  std::mt19937 random_;
  SearchStyle style_;
  double cutoff_;
  std::array<double, std::size_t{types} * types> table_{};
  std::vector<PeriodicCell> cells_;
  Set points_;
  Set queries_;
  const Set* homes_;
  std::vector<Index> subset_;
  SearchOptions options_;
};

}  // namespace kith::testing
