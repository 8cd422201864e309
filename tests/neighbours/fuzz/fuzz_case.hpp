// One random search, by the grid, the tree and brute force.
#pragma once

#include "../../radixtree/points/all_nearest.hpp"
#include "../groups/reference.hpp"
#include "awkward_clouds.hpp"
#include "kith/neighbours.hpp"

namespace kith::testing {

enum class Operation { list, nearest, groups };

/// Grid and tree must agree on every row, and two targets on every byte. Brute force checks as many
/// rows as it can afford, which is all of a small case.
template <Precision Real>
class FuzzCase {
 public:
  FuzzCase(Dice& dice, Index count, Operation operation)
      : dice_(dice),
        operation_(operation),
        count_(count),
        context_(contexts().back().is_host() ? any_host() : contexts().back()),
        witness_(any_host()) {}

  void run() {
    choose_search();
    SCOPED_TRACE(describe(search_->points().size(), " points, ", search_->rows(), " rows, ",
                          sizeof(Real), "-byte reals, on ", name_of(context_)));
    if (operation_ == Operation::list) check_list();
    if (operation_ == Operation::nearest) check_nearest();
    if (operation_ == Operation::groups) check_groups();
  }

 private:
  static constexpr Offset most_entries = 9'000'000;
  static constexpr Offset most_entries_with_extras = 1'000'000;
  static constexpr std::size_t brute_force_pairs = 150'000;

  /// One lane is slow, and does nothing different on many points.
  Context& any_host() {
    const std::size_t hosts = available_simd().size();
    const Index level = dice_.below(hosts);
    return contexts()[level == 0 && count_ > 10000 ? hosts - 1 : level];
  }

  /// Draws again, with shorter cutoffs, until the list is of a size that can be checked.
  void choose_search() {
    // The reference for the nearest looks outwards from half a unit, through every image.
    const bool is_nearest = operation_ == Operation::nearest;
    const double tiniest = count_ > 10000 ? 1e-15 : 1e-18;  // squares that underflow are slow
    SearchStyle style{
        .dimensions = dice_.one_in(4) ? 2 : 3,
        .unit = is_nearest ? 1 : dice_.pick({1.0, 1.0, 1.0, 0.37, 1e-9, 1e9, tiniest}),
        .giants = dice_.one_in(2),
        .plain = operation_ != Operation::list,
        .may_have_queries = operation_ != Operation::groups};
    style.range = std::pow(dice_.pick({5.0, 50.0, 300.0}) / (count_ + 100), 1.0 / style.dimensions);
    for (;; style.range /= 2) {
      style.cloud = AwkwardClouds(dice_.below(~0U), count_, style, !is_nearest && dice_.one_in(3));
      search_.emplace(dice_.below(~0U), style);
      options_ = search_->options();
      sets_ = search_->sets();
      entries_ = count_neighbours(context_, *sets_, options_).total;
      if (entries_ <= std::min(most_entries, Offset{2000} * (count_ + 10))) return;
    }
  }

  std::vector<Index> rows_to_check() {
    const std::size_t affordable = brute_force_pairs / (search_->points().size() + 1) + 2;
    std::vector<Index> rows(std::min<std::size_t>(affordable, search_->rows()));
    std::iota(rows.begin(), rows.end(), 0);
    if (rows.size() < search_->rows())
      for (Index& row : rows) row = dice_.below(search_->rows());
    return rows;
  }

  static Entries<Real> row_of(const Entries<Real>& entries, Index i) {
    const auto row = std::ranges::equal_range(entries, i, {}, &Entry<Real>::i);
    return {row.begin(), row.end()};
  }

  NeighbourList list_on(Context& context, Method method, const ListContents& contents = {}) {
    SearchOptions options = options_;
    options.method = method;
    options.contents = contents;
    NeighbourList list;
    rebuild(context, list, *sets_, options);
    return list;
  }

  /// The rows, sorted, once all ways of finding them agree.
  Table agreed_rows() {
    Table agreed;
    for (const Method method : {Method::grid, Method::tree}) {
      SCOPED_TRACE(method == Method::grid ? "grid" : "tree");
      const NeighbourList list = list_on(context_, method);
      EXPECT_EQ(list.entries(), entries_);
      Table rows = table_of(list);
      if (&witness_ != &context_) {
        EXPECT_TRUE(table_of(list_on(witness_, method)) == rows) << "on " << name_of(witness_);
      }
      rows = sorted(std::move(rows));
      if (method == Method::tree) {
        EXPECT_TRUE(rows == agreed) << "the rows are not the grid's";
      }
      agreed = std::move(rows);
    }
    return agreed;
  }

  void check_list() {
    const Table rows = agreed_rows();
    const bool has_extras = entries_ <= most_entries_with_extras;
    ListContents contents = everything;
    contents.order = dice_.pick({RowOrder::any, RowOrder::by_index, RowOrder::by_distance});
    Entries<Real> entries;
    if (has_extras) {
      entries = entries_in_order(Method::grid, contents);
      EXPECT_TRUE(entries == entries_in_order(Method::tree, contents)) << "the extras differ";
      EXPECT_TRUE(table_of(entries, search_->rows()) == rows) << "extras change the rows";
    }
    for (const Index i : rows_to_check()) {
      const Entries<Real> expected = search_->row(i);
      ASSERT_EQ(rows[i], indices_in(expected)) << "row " << i;
      if (has_extras) {
        ASSERT_EQ(row_of(entries, i), expected);
      }
    }
  }

  /// Checks the order that was asked for, and returns them in that of the reference.
  Entries<Real> entries_in_order(Method method, const ListContents& contents) {
    Entries<Real> entries = entries_of<Real>(context_, list_on(context_, method, contents));
    EXPECT_TRUE(std::ranges::is_sorted(entries, {}, [&](const Entry<Real>& entry) {
      return std::tuple(entry.i,
                        contents.order == RowOrder::by_distance ? entry.squared_distance : 0,
                        contents.order == RowOrder::any ? 0 : entry.j);
    }));
    return sorted(std::move(entries));
  }

  static std::vector<Index> indices_in(const Entries<Real>& entries) {
    std::vector<Index> indices;
    for (const auto& entry : entries) indices.push_back(entry.j);
    return indices;
  }

  void check_nearest() {
    NearestOptions options{.k = dice_.pick<std::size_t>({1, 3, 8, 9, 16, 17, 32, 33, 64, 65, 150})};
    if (options.k * search_->rows() > 3 * most_entries_with_extras) options.k = 1 + dice_.below(40);
    if (dice_.one_in(2)) options.within = search_->cutoff();
    const Cloud<Real>& points = search_->points();
    const auto search = [&](Context& context) {
      const Tree tree(context, sets_->points, {.cell = options_.cell});
      return sets_->queries ? nearest(context, *sets_->queries, tree, options)
                            : nearest(context, tree, options);
    };
    const Table rows = table_of(search(context_));
    if (&witness_ != &context_) {
      EXPECT_TRUE(table_of(search(witness_)) == rows) << "on " << name_of(witness_);
    }
    check_against_the_grid(rows, options);

    options.contents = everything;
    const Entries<Real> entries = entries_of<Real>(context_, search(context_));
    EXPECT_TRUE(table_of(entries, rows.size()) == rows) << "extras change the rows";
    for (const Index i : rows_to_check())
      ASSERT_EQ(row_of(entries, i), nearest_row(points, search_->first_cell(), i,
                                                search_->homes()[i], !sets_->queries, options));
  }

  /// The nearest start with those within the cutoff.
  void check_against_the_grid(const Table& nearest_rows, const NearestOptions& options) {
    Table near = table_of(list_on(context_, Method::grid, {.order = RowOrder::by_distance}));
    for (Index i = 0; i < near.size(); ++i) {
      near[i].resize(std::min(near[i].size(), options.k));
      std::vector<Index> row = nearest_rows[i];
      if (!options.within) row.resize(std::min(row.size(), near[i].size()));
      ASSERT_EQ(row, near[i]) << "row " << i << ", k " << options.k;
    }
  }

  void check_groups() {
    const Table rows = agreed_rows();
    const Cloud<Real>& points = search_->points();
    for (const Index i : rows_to_check())
      ASSERT_EQ(rows[i], indices_in(search_->row(i))) << "row " << i;
    const auto mean = static_cast<Index>(entries_ / (points.size() + 1));
    for (const Index min_points : {1U, dice_.pick({2U, 3U, 5U, mean + 1, 2 * mean + 2})}) {
      const Groups groups =
          find_groups(context_, sets_->points,
                      {.link = options_.cutoff, .min_points = min_points, .cell = options_.cell});
      EXPECT_TRUE(download(groups.labels) == reference_labels(rows, min_points))
          << "min_points " << min_points;
    }
  }

  Dice& dice_;
  Operation operation_;
  Index count_;
  Context& context_;
  Context& witness_;
  std::optional<RandomSearch<Real>> search_;
  std::optional<SearchSets<Real>> sets_;
  SearchOptions options_;
  Offset entries_ = 0;
};

}  // namespace kith::testing
