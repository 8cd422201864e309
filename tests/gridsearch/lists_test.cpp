// The properties that every radius search has.
#include "kith/gridsearch.hpp"
#include "support/cloud_properties.hpp"
#include "support/large_lists.hpp"
#include "support/option_properties.hpp"

namespace kith::testing {
namespace {

TEST(GridProperty, Float3D) { matches_all_pairs<Grid, float, 3>(); }
TEST(GridProperty, Float2D) { matches_all_pairs<Grid, float, 2>(); }
TEST(GridProperty, Double3D) { matches_all_pairs<Grid, double, 3>(); }
TEST(GridProperty, Double2D) { matches_all_pairs<Grid, double, 2>(); }

TEST(GridOptions, ListsInFloat) { lists_match<Grid, float>(); }
TEST(GridOptions, ListsInDouble) { lists_match<Grid, double>(); }
TEST(GridOptions, CallbacksInFloat) { callbacks_match<Grid, float>(); }
TEST(GridOptions, CallbacksInDouble) { callbacks_match<Grid, double>(); }
TEST(GridOptions, SortedRows) { sorted_rows_match<Grid>(); }
TEST(GridOptions, FiltersKeepAndTag) { filters_keep_and_tag<Grid>(); }

TEST(LargeGrid, RowsOfEveryLength) { rows_of_every_length<Grid>(); }
TEST(LargeGrid, HalfListsAndQueriesInDouble) { half_lists_and_queries_in_double<Grid>(); }
TEST(LargeGrid, AThinShellWithADenseKnot) { thin_shell_with_a_dense_knot<Grid>(); }
TEST(LargeGrid, AFewQueriesAgainstManyIdenticalPoints) {
  few_queries_against_many_identical_points<Grid>();
}

}  // namespace
}  // namespace kith::testing
