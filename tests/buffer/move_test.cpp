#include <algorithm>
#include <numeric>

#include "buffer/values.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;

template <std::size_t size>
using Bytes = std::array<std::uint8_t, size>;

template <Portable T>
std::vector<T> random_elements(std::size_t count) {
  std::vector<T> values(count);
  transfer(random_numbers<std::uint8_t>(count * sizeof(T)),
           detail::view_as<std::uint8_t>(view_of(values)));
  return values;
}

/// Each size takes a different width of word, or number of words.
template <class T>
class Elements : public ::testing::Test {};
using ElementTypes = ::testing::Types<Bytes<1>, Bytes<2>, Bytes<4>, Bytes<8>, Bytes<12>, Bytes<16>,
                                      Bytes<20>, Bytes<24>, Bytes<40>, Bytes<48>>;
TYPED_TEST_SUITE(Elements, ElementTypes, );

TYPED_TEST(Elements, FillAndCopyTouchOnlyTheirSlice) {
  const auto values = random_elements<TypeParam>(80100);
  on_every_target([&](Context& context) {
    for (const std::size_t first : {0, 1})
      for (const std::size_t count : {0, 3, 40000, 40001}) {
        auto found = upload(context, values);
        auto expected = values;
        const std::size_t second = 40064 + first;
        copy(context, found.view().slice(first, count), found.view().slice(second, count));
        std::copy_n(&values[first], count, &expected[second]);
        fill(context, found.view().slice(first, count), values.back());
        std::fill_n(&expected[first], count, values.back());
        EXPECT_TRUE(same_bytes(download(found), expected)) << count << " from " << first;
      }
  });
}

TYPED_TEST(Elements, GatherAndScatterFollowTheIndices) {
  const auto values = random_elements<TypeParam>(50000);
  std::vector<Index> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(3));
  for (const std::size_t count : {0, 1, 2049, 45000}) {
    const auto indices = view_of(order).slice(0, count);
    std::vector<TypeParam> gathered(count);
    auto scattered = values;
    for (std::size_t i = 0; i < count; ++i) {
      gathered[i] = values[indices[i]];
      scattered[indices[i]] = values[i];
    }
    on_every_target([&](Context& context) {
      EXPECT_TRUE(same_bytes(download(gather(context, values, indices)), gathered));
      auto target = values;
      scatter(context, view_of(values).slice(0, count), indices, target);
      EXPECT_TRUE(same_bytes(target, scattered));
    });
  }
}

TEST(Gather, NamesTheFirstBadIndex) {
  on_every_target([](Context& context) {
    auto values = upload(context, std::array{7, 8, 9});
    const std::array<Index, 4> indices{2, 3, 0, ~Index{0}};
    EXPECT_THAT([&] { return gather(context, values, indices); },
                is_refused("indices[1] is 3 but 'from' has 3"));
    EXPECT_THAT([&] { return gather(context, Buffer<int>{}, indices); }, is_refused("indices[0]"));
    EXPECT_THAT([&] { scatter(context, std::array{1, 2, 3, 4}, indices, values); },
                is_refused("indices[1] is 3 but 'to' has 3"));
    EXPECT_THAT(download(values), ElementsAre(7, 8, 9));
  });
}

TEST(Moves, RefuseUnequalSizesOverlapsAndForeignMemory) {
  on_every_target([](Context& context) {
    std::array values{7, 8, 9};
    const std::array<Index, 3> indices{2, 1, 0};
    const View<int> two = view_of(values).slice(0, 2);
    EXPECT_THAT([&] { gather(context, values, indices, two); }, is_refused("'to' has 2"));
    EXPECT_THAT([&] { scatter(context, two, indices, values); }, is_refused("'from' has 2"));
    EXPECT_THAT([&] { gather(context, values, indices, values); }, is_refused("overlap"));
    EXPECT_THAT([&] { copy(context, two, view_of(values).slice(1, 2)); }, is_refused("overlap"));
    EXPECT_THAT([&] { fill(context, View(values.data(), 3, Device::number(9)), 0); },
                is_refused("'values' is on device 9"));
    EXPECT_THAT([&] { fill(context, View<int>(nullptr, 3), 0); }, is_refused("null pointer"));
    EXPECT_THAT([&] { copy(context, View<int>(nullptr, 2), two); }, is_refused("null pointer"));
    EXPECT_THAT(values, ElementsAre(7, 8, 9));
  });
}

}  // namespace
}  // namespace kith::testing
