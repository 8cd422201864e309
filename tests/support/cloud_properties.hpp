// Random awkward clouds against all-pairs search.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "support/all_pairs.hpp"
#include "support/lists.hpp"
#include "support/property.hpp"

namespace kith::testing {

/// Clumps whose sizes and distances, in cutoffs, range from nothing to beyond any table. Some are
/// flat along an axis, and some snap to a lattice that puts pairs exactly at the cutoff.
template <Precision Real, std::size_t dimensions>
Cloud<Real, dimensions> clumps(double cutoff, std::mt19937& random) {
  const auto pick = [&](std::initializer_list<double> values) {
    return values.begin()[random() % values.size()];
  };
  std::uniform_real_distribution<double> unit(-1, 1);
  Cloud<Real, dimensions> points;
  const double farthest = pick({0, 0, 4, 1e3, 1e7, 1e12, 0x1p53, 0x1p60, 1e25});
  for (auto clump = random() % 4; clump > 0; --clump) {
    std::array<double, dimensions> centre{};
    std::array<double, dimensions> width{};
    for (double& value : centre) value = cutoff * farthest * unit(random);
    for (double& value : width) value = pick({0, 0.5, 2, 2, 6, 6, 40});
    const bool snapped = random() % 3 == 0;
    for (auto count = static_cast<int>(pick({1, 3, 31, 33, 65, 250})); count > 0; --count) {
      auto& point = points.emplace_back();
      for (std::size_t axis = 0; axis < dimensions; ++axis) {
        const double offset = width[axis] * unit(random);
        point[axis] =
            static_cast<Real>(centre[axis] + cutoff * (snapped ? std::round(offset) : offset));
      }
    }
  }
  std::ranges::shuffle(points, random);
  return points;
}

template <template <Precision> class Search, Precision Real, std::size_t dimensions>
void matches_all_pairs() {
  check_property([] {
    std::mt19937 random(any_seed());
    const double scale = *rc::gen::element(1.0, 0.1, 0.37, 1e-6, 1e9, 1e-22);
    const double cutoff = *rc::gen::weightedElement<double>({{9, scale}, {1, 0}});
    const auto kind = *rc::gen::element(ListKind::full, ListKind::half, ListKind::directed);
    auto points = clumps<Real, dimensions>(scale, random);
    auto homes = points;
    if (kind == ListKind::directed) {
      homes.resize(homes.size() / 2);
      points.erase(points.begin(), points.begin() + points.size() / 3);
      for (const auto& stranger : clumps<Real, dimensions>(scale, random))
        homes.push_back(stranger);
    }
    SearchSets<Real> sets{view_points(points)};
    if (kind == ListKind::directed) sets.queries = view_points(homes);
    const SearchOptions options{.cutoff = cutoff, .half = kind == ListKind::half};

    const Table expected = all_pairs(homes, points, cutoff, kind);
    RC_ASSERT(sorted(same_on_every_target([&](Context& context) {
                return list_by<Search>(context, sets, options);
              })) == expected);
    std::vector<Index> lengths;
    for (const auto& row : expected) lengths.push_back(static_cast<Index>(row.size()));
    for (Context& context : contexts())
      RC_ASSERT(download(counts_by<Search>(context, sets, options).per_row) == lengths);
  });
}

}  // namespace kith::testing
