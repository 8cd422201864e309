// Clouds large enough for the ways of building a list that small ones never take. Every target must
// give the same bytes, and a sample of rows is checked against all-pairs search.
#pragma once

#include "support/all_pairs.hpp"
#include "support/lists.hpp"

namespace kith::testing {

template <template <Precision> class Search, Precision Real>
void check_large_list(const Cloud<Real>& homes, const Cloud<Real>& points, double cutoff,
                      ListKind kind) {
  SearchSets<Real> sets{view_points(points)};
  if (kind == ListKind::directed) sets.queries = view_points(homes);
  const SearchOptions options{.cutoff = cutoff, .half = kind == ListKind::half};
  const Table rows = sorted(same_on_every_target(
      [&](Context& context) { return list_by<Search>(context, sets, options); }));
  ASSERT_EQ(rows.size(), homes.size());
  for (Index i = 0; i < homes.size(); i += static_cast<Index>(homes.size() / 97))
    ASSERT_EQ(rows[i], reference_row(homes, points, i, cutoff, kind)) << "row " << i;

  std::vector<Index> lengths;
  for (const auto& row : rows) lengths.push_back(static_cast<Index>(row.size()));
  EXPECT_TRUE(download(counts_by<Search>(contexts().back(), sets, options).per_row) == lengths);
}

inline double cutoff_for(double neighbours, std::size_t count) {
  return std::cbrt(neighbours / static_cast<double>(count) / 4.19);
}

template <template <Precision> class Search>
void rows_of_every_length() {
  const auto points = uniform_cloud<float>(50001, 1);
  for (const double neighbours : {0.1, 12.0, 40.0, 75.0, 110.0, 170.0})
    check_large_list<Search>(points, points, cutoff_for(neighbours, points.size()), ListKind::full);
}

template <template <Precision> class Search>
void half_lists_and_queries_in_double() {
  const auto points = uniform_cloud<double>(50021, 2);
  check_large_list<Search>(points, points, cutoff_for(30, points.size()), ListKind::half);
  check_large_list<Search>(uniform_cloud<double>(51003, 3, 1.2), points,
                           cutoff_for(12, points.size()), ListKind::directed);
}

template <template <Precision> class Search>
void thin_shell_with_a_dense_knot() {
  auto points = uniform_cloud<float>(100000, 4);
  for (auto& [x, y, z] : points) {
    const float length = std::hypot(x, y, z);
    x /= length, y /= length, z /= length;
  }
  std::fill_n(points.begin() + 5, 150, points[0]);
  check_large_list<Search>(points, points, 0.006, ListKind::full);
  points.push_back({1e30F, 1e30F, -1e30F});
  check_large_list<Search>(points, points, 0.006, ListKind::half);
}

/// Radii from a hundredth of the spacing to the whole box, so that rows have every length.
template <template <Precision> class Search>
void radii_of_every_size() {
  const auto points = uniform_cloud<float>(12000, 5);
  std::vector<float> radii(points.size());
  for (Index i = 0; i < points.size(); ++i)
    radii[i] = i % 3 == 0 ? 0.0005F : 8 / static_cast<float>(i + 4);
  for (const RadiusRule rule : {RadiusRule::gather, RadiusRule::sum}) {
    const SearchSets<float> sets{view_points(points)};
    const SearchOptions options{.radii = Radii{rule, radii}};
    const Table rows = sorted(same_on_every_target(
        [&](Context& context) { return list_by<Search>(context, sets, options); }));
    for (Index i = 0; i < points.size(); i += 1 + i / 4) {
      std::vector<Index> expected;
      for (Index j = 0; j < points.size(); ++j)
        if (i != j &&
            in_range(points[i], points[j], radii[i] + (rule == RadiusRule::sum ? radii[j] : 0)))
          expected.push_back(j);
      ASSERT_EQ(rows[i], expected) << "row " << i;
    }
    const auto lengths = download(counts_by<Search>(contexts().back(), sets, options).per_row);
    for (Index i = 0; i < points.size(); ++i) ASSERT_EQ(lengths[i], rows[i].size());
  }
}

template <template <Precision> class Search>
void few_queries_against_many_identical_points() {
  Cloud<float> points(300000, {1, 2, 3});
  points.back() = {50, 60, 70};
  Cloud<float> queries(97, {9, 9, 9});
  queries[1] = {1, 2, 3.5};
  check_large_list<Search>(queries, points, 1, ListKind::directed);
}

}  // namespace kith::testing
