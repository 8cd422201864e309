// Random combinations of cells, radii, types, systems and rows, in every form that a search takes.
#pragma once

#include <rapidcheck.h>

#include <map>

#include "support/lists.hpp"
#include "support/property.hpp"
#include "support/random_search.hpp"

namespace kith::testing {

template <template <Precision> class Search, Precision Real>
void lists_match() {
  check_property(
      [] {
        const RandomSearch<Real> search(any_seed());
        const Entries<Real> expected = search.answer();
        SearchOptions options = search.options();
        const Table bare = same_on_every_target(
            [&](Context& context) { return list_by<Search>(context, search.sets(), options); });
        RC_ASSERT(sorted(bare) == table_of(expected, search.rows()));

        options.contents = everything;
        for (Context& context : contexts()) {
          const auto entries =
              entries_of<Real>(context, list_by<Search>(context, search.sets(), options));
          RC_ASSERT(sorted(entries) == expected);
          RC_ASSERT(table_of(entries, search.rows()) == bare);
          RC_ASSERT(counts_by<Search>(context, search.sets(), options).total == expected.size());
        }
      },
      600);
}

template <template <Precision> class Search>
void sorted_rows_match() {
  check_property(
      [] {
        const RandomSearch<float> search(any_seed());
        SearchOptions options = search.options();
        options.contents = everything;
        auto expected = entries_of<float>(
            contexts().front(), list_by<Search>(contexts().front(), search.sets(), options));
        const bool by_distance = *rc::gen::element(false, true);
        options.contents.order = by_distance ? RowOrder::by_distance : RowOrder::by_index;
        std::multimap<std::tuple<Index, float, Index>, Entry<float>>
            in_order;  // keeps ties as they come
        for (const auto& entry : expected)
          in_order.emplace(std::tuple(entry.i, by_distance ? entry.squared_distance : 0, entry.j),
                           entry);
        expected.clear();
        for (const auto& [key, entry] : in_order) expected.push_back(entry);
        for (Context& context : contexts())
          RC_ASSERT(entries_of<float>(context, list_by<Search>(context, search.sets(), options)) ==
                    expected);
        options.contents = {.order = options.contents.order};
        for (Context& context : contexts())
          RC_ASSERT(std::ranges::equal(
              download(list_by<Search>(context, search.sets(), options).indices()), expected, {},
              {}, &Entry<float>::j));
      },
      60);
}

/// Callbacks see the list's entries, each row in its order.
template <template <Precision> class Search, Precision Real>
void callbacks_match() {
  check_property([] {
    const RandomSearch<Real> search(any_seed());
    SearchOptions options = search.options();
    options.contents = everything;
    for (Context& context : contexts()) {
      const Search<Real> built(context, search.sets(), options);
      NeighbourList list;
      built.build_list(context, list);
      const Entries<Real> expected = entries_of<Real>(context, list);

      auto next = upload(context, list.offsets());
      Buffer<Entry<Real>> seen(context, expected.size());
      for_each_pair(
          context, built, [cursor = next.data(), out = seen.view()](const Pair<Real>& pair) {
            if (const Offset at = cursor[pair.i]++; at < out.size())
              out[at] = {pair.i, pair.j, pair.shift, pair.separation, pair.squared_distance};
          });
      RC_ASSERT(download(next.view().slice(0, list.size())) ==
                download(list.offsets().slice(1, list.size())));
      RC_ASSERT(download(seen) == expected);

      std::vector<std::array<Real, 3>> sums(list.size());
      for (const auto& entry : expected)
        sums[entry.i] = {sums[entry.i][0] + entry.separation[1],
                         sums[entry.i][1] + entry.squared_distance,
                         sums[entry.i][2] + Real(entry.j)};
      RC_ASSERT(download(sum_over_neighbours(context, built,
                                             [](Index, Index j, Vec3<Real> d, Real squared) {
                                               return std::array{d[1], squared, Real(j)};
                                             })) == sums);
    }
  });
}

struct OddOnesOut {
  constexpr std::optional<Index> operator()(const Pair<float>& pair) const {
    if ((pair.i + pair.j + pair.shift[0]) % 3 == 0 || pair.squared_distance == 0.25F) return {};
    return pair.i * 1000 + pair.j * 10 + pair.shift[2];
  }
};

template <template <Precision> class Search>
void filters_keep_and_tag() {
  check_property(
      [] {
        const RandomSearch<float> search(any_seed());
        const auto tag_of = [](const Entry<float>& e) {
          return OddOnesOut{}({e.i, e.j, e.shift, e.separation, e.squared_distance});
        };
        Entries<float> expected = search.answer();
        std::erase_if(expected, [&](const auto& entry) { return !tag_of(entry); });
        SearchOptions options = search.options();
        for (Context& context : contexts()) {
          NeighbourList list;
          options.contents = everything;
          Search<float>(context, search.sets(), options).build_list(context, list, OddOnesOut{});
          const auto entries = entries_of<float>(context, list);
          RC_ASSERT(sorted(entries) == expected);
          const auto tags = download(list.tags());
          for (std::size_t at = 0; at < tags.size(); ++at)
            RC_ASSERT(tags[at] == *tag_of(entries[at]));

          options.contents = {};
          Search<float>(context, search.sets(), options)
              .build_list(context, list,
                          [](const Pair<float>& pair) { return OddOnesOut{}(pair).has_value(); });
          RC_ASSERT(table_of(list) == table_of(entries, search.rows()));
          RC_ASSERT_THROWS_AS(list.tags(), std::logic_error);
        }
      },
      100);
}

}  // namespace kith::testing
