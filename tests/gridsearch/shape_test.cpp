#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <vector>

#include "kith/gridsearch/detail/grid_shape.hpp"

namespace kith::detail {
namespace {

constexpr Box<double> vast{{-1e30, -1e30, -1e30}, {1e30, 1e30, 1e30}};

TEST(GridShape, RunsNeverOverlapAtAnyTableSize) {
  for (Index count = 1; count < Index{1} << 31; count *= 2) {
    for (const Box<double>& bounds : {vast, Box<double>{{0, 0, 0}, {1e9, 1e9, 300}}}) {
      const Stencil stencil = choose_grid_shape(bounds, count, 1).stencil;
      EXPECT_LE(stencil.buckets, std::max<Offset>(4096, Offset{10} * count));
      ASSERT_EQ(stencil.runs, 9);
      ASSERT_LT(stencil.slack, stencil.buckets);
      for (Index a = 0; a < 9; ++a)
        for (Index b = 0; b < 9; ++b) {
          const Index gap = (stencil.run_offset(a) - stencil.run_offset(b)) & stencil.mask;
          EXPECT_TRUE(a == b || gap >= stencil.run_length + stencil.slack) << count << " points";
        }
    }
  }
}

/// The mean number of other points in a point's bucket, for a block of points `spacing` apart.
double strangers(const Vec3<int>& block, double spacing, const Box<double>& bounds) {
  const Index count = block[0] * block[1] * block[2];
  const GridShape shape = choose_grid_shape(bounds, count, 1);
  std::vector<Index> sizes(shape.stencil.buckets);
  double pairs = 0;
  for (int x = 0; x < block[0]; ++x)
    for (int y = 0; y < block[1]; ++y)
      for (int z = 0; z < block[2]; ++z)
        pairs += sizes.at(shape.map(Vec3<double>{x * spacing, y * spacing, z * spacing}))++;
  return 2 * pairs / count;
}

TEST(GridShape, SpreadsLinesSheetsAndBlocksOverASharedTable) {
  const std::vector<Vec3<int>> blocks{{250000, 1, 1}, {1, 250000, 1}, {1, 1, 250000},
                                      {500, 500, 1},  {500, 1, 500},  {1, 500, 500},
                                      {63, 63, 63},   {8, 8, 4000},   {4000, 8, 8}};
  for (const Vec3<int>& block : blocks)
    for (const double spacing : {1.01, 2.0, 64.0, 1024.0}) {
      const Box<double> shallow{{0, 0, 0}, {1e9, 1e9, block[2] * spacing + 3}};
      for (const Box<double>& bounds : {vast, shallow})
        EXPECT_LT(strangers(block, spacing, bounds), 8)
            << block[0] << " x " << block[1] << " x " << block[2] << " at " << spacing;
    }
}

TEST(CellCoordinate, IsExactWhereTheProductIsNot) {
  constexpr double coordinate = 0x1p52 + 1;
  EXPECT_EQ(cell_coordinate(coordinate, 9), 9 * (std::int64_t{1} << 52) + 9);
  EXPECT_EQ(cell_coordinate(-coordinate, 1.5), -3 * (std::int64_t{1} << 51) - 2);
  EXPECT_EQ(cell_coordinate(-0.25, 2), -1);
}

}  // namespace
}  // namespace kith::detail
