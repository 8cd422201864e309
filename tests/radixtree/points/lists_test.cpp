// The properties that every radius search has.
#include "kith/radixtree/points.hpp"
#include "support/cloud_properties.hpp"
#include "support/large_lists.hpp"
#include "support/option_properties.hpp"

namespace kith::testing {
namespace {

TEST(TreeProperty, Float3D) { matches_all_pairs<TreeSearch, float, 3>(); }
TEST(TreeProperty, Float2D) { matches_all_pairs<TreeSearch, float, 2>(); }
TEST(TreeProperty, Double3D) { matches_all_pairs<TreeSearch, double, 3>(); }
TEST(TreeProperty, Double2D) { matches_all_pairs<TreeSearch, double, 2>(); }

TEST(TreeOptions, ListsInFloat) { lists_match<TreeSearch, float>(); }
TEST(TreeOptions, ListsInDouble) { lists_match<TreeSearch, double>(); }
TEST(TreeOptions, CallbacksInFloat) { callbacks_match<TreeSearch, float>(); }
TEST(TreeOptions, CallbacksInDouble) { callbacks_match<TreeSearch, double>(); }
TEST(TreeOptions, SortedRows) { sorted_rows_match<TreeSearch>(); }
TEST(TreeOptions, FiltersKeepAndTag) { filters_keep_and_tag<TreeSearch>(); }

TEST(LargeTree, RadiiOfEverySize) { radii_of_every_size<TreeSearch>(); }
TEST(LargeTree, RowsOfEveryLength) { rows_of_every_length<TreeSearch>(); }
TEST(LargeTree, HalfListsAndQueriesInDouble) { half_lists_and_queries_in_double<TreeSearch>(); }
TEST(LargeTree, AThinShellWithADenseKnot) { thin_shell_with_a_dense_knot<TreeSearch>(); }
TEST(LargeTree, AFewQueriesAgainstManyIdenticalPoints) {
  few_queries_against_many_identical_points<TreeSearch>();
}

}  // namespace
}  // namespace kith::testing
