// A thread moves one word, not one element, so that a warp's accesses to each element merge.
#include "kith/buffer/algorithms/gather.hpp"

#include "kith/buffer/algorithms/reduce.hpp"
#include "words.hpp"

namespace kith::detail {
namespace {

void check_indices(Context& context, const IndexNames& names, View<const Index> indices,
                   std::size_t size) {
  const auto bad =
      find_first(context, indices.size(),
                 [size, index = indices.data()](std::size_t i) { return index[i] >= size; });
  if (bad)
    throw std::invalid_argument(describe("kith::", names.function, ": ", names.indices, "[", *bad,
                                         "] is ", download(indices.slice(*bad, 1)).front(),
                                         " but '", names.array, "' has ", size, " elements"));
}

template <Portable Word>
struct IndexedWord {
  Word word;
  Index index;
};

/// Returns whether every index was in range. `from` is not empty.
template <Portable Word, std::convertible_to<std::size_t> Words>
bool gather_words(Context& context, View<const Word> from, View<const Index> indices, View<Word> to,
                  Words words) {
  const auto last = static_cast<Index>(std::min<std::size_t>(from.size() / words - 1, ~Index{0}));
  Readback<bool> in_range(context, true);
  const auto load = [=, source = from.data(), index_of = indices.data()](std::size_t i) {
    const Index index = index_of[i / words];
    const std::size_t safe = index < last ? index : last;
    return IndexedWord<Word>{load_word(source + safe * words + i % words), index};
  };
  const auto store = [last, target = to.data(), verdict = in_range.slot()](
                         std::size_t i, const IndexedWord<Word>& item) {
    store_word(target + i, item.word);
    if (item.index > last) atomic_store(verdict, false);
  };
  transform<tuning::loads_in_flight(sizeof(Word))>(context, to.size(), load, store);
  return in_range.get();
}

template <Portable Word, std::convertible_to<std::size_t> Words>
void scatter_words(Context& context, View<const Word> from, View<const Index> indices,
                   View<Word> to, Words words) {
  const auto load = [words, source = from.data(), index_of = indices.data()](std::size_t i) {
    return IndexedWord<Word>{load_word(source + i), index_of[i / words]};
  };
  const auto store = [words, target = to.data()](std::size_t i, const IndexedWord<Word>& item) {
    store_word(target + std::size_t{item.index} * words + i % words, item.word);
  };
  transform<tuning::loads_in_flight(sizeof(Word))>(context, from.size(), load, store);
}

}  // namespace

void gather_bytes(Context& context, View<const std::byte> from, View<const Index> indices,
                  View<std::byte> to, std::size_t element_bytes, const IndexNames& names) {
  check_disjoint("gather", {"from", from}, {"to", to});
  check_disjoint("gather", {"indices", indices}, {"to", to});
  const auto source = stage_input(context, from, "from");
  const auto index = stage_input(context, indices, "indices");
  const auto target = stage_output(context, to, "to");
  bool in_range = false;
  if (!from.empty())
    with_widest_word(element_bytes, {source.data(), target.data()}, [&]<Portable Word>(Word) {
      with_words_per_element<Word>(element_bytes, [&](auto words) {
        in_range = gather_words(context, view_as<const Word>(source.view()), index.view(),
                                view_as<Word>(target.view()), words);
      });
    });
  if (!in_range) check_indices(context, names, index.view(), from.size() / element_bytes);
  target.write_back();
}

void scatter_bytes(Context& context, View<const std::byte> from, View<const Index> indices,
                   View<std::byte> to, std::size_t element_bytes) {
  check_disjoint("scatter", {"from", from}, {"to", to});
  check_disjoint("scatter", {"indices", indices}, {"to", to});
  const auto source = stage_input(context, from, "from");
  const auto index = stage_input(context, indices, "indices");
  const auto target = stage_in_out(context, to, "to");
  check_indices(context, {"scatter", "indices", "to"}, index.view(), to.size() / element_bytes);
  with_widest_word(element_bytes, {source.data(), target.data()}, [&]<Portable Word>(Word) {
    with_words_per_element<Word>(element_bytes, [&](auto words) {
      scatter_words(context, view_as<const Word>(source.view()), index.view(),
                    view_as<Word>(target.view()), words);
    });
  });
  target.write_back();
}

}  // namespace kith::detail
