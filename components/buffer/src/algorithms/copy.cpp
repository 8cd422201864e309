#include "kith/buffer/algorithms/copy.hpp"

#include <cstring>

#include "kith/buffer/algorithms/transform.hpp"
#include "words.hpp"

namespace kith::detail {
namespace {

template <Portable Word>
struct StoreWord {
  Word* words;

  KITH_INLINE void operator()(std::size_t i, const Word& word) const {
    store_word(words + i, word);
  }
};

/// Fills with an element of which a whole number make a word.
template <Portable Word>
void fill_short(Context& context, View<std::byte> values, View<const std::byte> element) {
  std::array<std::byte, sizeof(Word)> bytes;
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = element[i % element.size()];
  transform(
      context, values.size() / sizeof(Word),
      [word = std::bit_cast<Word>(bytes)](std::size_t) { return word; },
      StoreWord<Word>{view_as<Word>(values).data()});
}

template <Portable Word>
void fill_long(Context& context, View<std::byte> values, View<const std::byte> element) {
  const auto pattern = upload(context, element);
  with_words_per_element<Word>(element.size(), [&](auto words) {
    transform(
        context, values.size() / sizeof(Word),
        [words, word = view_as<const Word>(pattern.view()).data()](std::size_t i) {
          return word[i % words];
        },
        StoreWord<Word>{view_as<Word>(values).data()});
  });
}

template <Portable Word>
void copy_words(Context& context, View<const Word> from, View<Word> to) {
  transform(
      context, from.size(), [word = from.data()](std::size_t i) { return load_word(word + i); },
      StoreWord<Word>{to.data()});
}

}  // namespace

void fill_bytes(Context& context, View<std::byte> values, View<const std::byte> element) {
  if (values.empty()) return;
  const auto out = stage_output(context, values, "values");
  const bool is_short = sizeof(WideWord) % element.size() == 0;
  with_widest_word(is_short ? out.size() : element.size(), {out.data()}, [&]<Portable Word>(Word) {
    if (sizeof(Word) % element.size() == 0)
      fill_short<Word>(context, out.view(), element);
    else
      fill_long<Word>(context, out.view(), element);
  });
  out.write_back();
}

void copy_within(Context& context, View<const std::byte> from, View<std::byte> to) {
  check_reachable(context, from, "from");
  check_reachable(context, to, "to");
  if (from.empty()) return;
  if (from.location() != context.device() || to.location() != context.device()) {
    transfer(from, to);
  } else if (context.is_host()) {
    const std::pair ends(from.data(), to.data());
    const RangeFunction copy_piece = [](const void* closure, std::size_t first, std::size_t last) {
      const auto [source, target] = *static_cast<decltype(&ends)>(closure);
      std::memcpy(target + first, source + first, last - first);
    };
    run_ranges(context.threads(), from.size(), tuning::host_grain * sizeof(WideWord), copy_piece,
               &ends);
  } else {
    with_widest_word(from.size(), {from.data(), to.data()}, [&]<Portable Word>(Word) {
      copy_words(context, view_as<const Word>(from), view_as<Word>(to));
    });
  }
}

}  // namespace kith::detail
