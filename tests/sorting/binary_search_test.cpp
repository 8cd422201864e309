#include "kith/sorting/binary_search.hpp"

#include "sorting/reference.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

template <SortKey Key>
void expect_standard_bounds(std::size_t count, Spread spread, const SortOptions& options) {
  const auto keys = make_keys<Key>(count, spread);
  const auto sorted = permuted(keys, stable_order(keys, options));
  std::vector<Key> queries = extreme_keys<Key>();
  std::ranges::copy(keys, std::back_inserter(queries));
  std::ranges::copy(make_keys<Key>(101), std::back_inserter(queries));

  const auto less = [&](Key a, Key b) { return comes_before(a, b, options); };
  std::vector<Index> lower;
  std::vector<Index> upper;
  for (const Key query : queries) {
    const auto ties = std::ranges::equal_range(sorted, query, less);
    lower.push_back(static_cast<Index>(ties.begin() - sorted.begin()));
    upper.push_back(static_cast<Index>(ties.end() - sorted.begin()));
  }
  on_every_target([&](Context& context) {
    EXPECT_EQ(download(lower_bounds(context, upload(context, sorted), queries, options)), lower);
    EXPECT_EQ(download(upper_bounds(context, sorted, upload(context, queries), options)), upper);
  });
}

TEST(BinarySearch, MatchesTheStandardLibrary) {
  for (const std::size_t count : {0, 1, 2, 3, 6, 7, 8, 9000})
    for (const Spread spread : {Spread::any_bits, Spread::extremes})
      for (const bool descending : {false, true}) {
        SCOPED_TRACE(describe(count, " keys, descending: ", descending));
        expect_standard_bounds<float>(count, spread, {.descending = descending});
        expect_standard_bounds<double>(count, spread, {.descending = descending});
        expect_standard_bounds<std::int64_t>(count, spread, {.descending = descending});
        expect_standard_bounds<Index>(count, spread, {descending, 4, 12});
      }
}

TEST(BinarySearch, AnswersNoQueriesWithNothing) {
  on_every_target([](Context& context) {
    EXPECT_TRUE(lower_bounds(context, std::vector{1, 2}, std::vector<int>{}).empty());
  });
}

}  // namespace
}  // namespace kith::testing
