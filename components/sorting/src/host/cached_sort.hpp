// A stable sort of records that fit in one core's cache. Two counting passes over the highest bits
// that differ leave few ties, however wide the keys are; those are then sorted on their own.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "columns.hpp"
#include "host/counting_pass.hpp"

namespace kith::detail {

template <KeyWord Word, ValueWord Value>
struct Record {
  Word key;
  [[no_unique_address]] Value value;
};

/// The bits from the lowest to the highest that is set in a word that is not zero.
struct BitSpan {
  template <KeyWord Word>
  constexpr explicit BitSpan(Word bits)
      : begin(std::countr_zero(bits)), end(word_bits<Word> - std::countl_zero(bits)) {}

  constexpr int size() const { return end - begin; }

  int begin;
  int end;
};

template <KeyWord Word, ValueWord Value, std::invocable<Word> Ordinal>
class CachedSort {
 public:
  using Records = std::span<Record<Word, Value>>;

  /// `spare` has room for as many records as any call sorts.
  CachedSort(Ordinal ordinal_of, Word compared, Record<Word, Value>* spare)
      : ordinal_of_(ordinal_of), compared_(compared), spare_(spare) {}

  // NOLINTNEXTLINE(misc-no-recursion): each level settles at least ten bits
  void operator()(Records records) const {
    if (records.size() <= host_tuning::most_by_insertion) {
      insert_each(records);
      return;
    }
    // Evenly spaced keys in order would make all the buckets fall on the same few sets of the
    // cache.
    if (first_descent(records.begin(), records.end()) == records.end()) return;
    if (always_descends(records)) {
      std::reverse(records.begin(), records.end());
      return;
    }

    const BitSpan bits(differing_bits(records));
    const int begin = std::max(bits.begin, bits.end - 2 * digit_width(records.size(), bits));
    const int middle = (begin + bits.end) / 2;
    sort_by_digits(records, Digit::of_bits(begin, middle), Digit::of_bits(middle, bits.end));
    if (begin == bits.begin) return;

    for (auto next = first_descent(records.begin(), records.end()); next != records.end();) {
      const auto ties = [&, top = ordinal(*next) >> begin](const Record<Word, Value>& record) {
        return ordinal(record) >> begin == top;
      };
      const auto first = std::find_if_not(std::reverse_iterator(next), records.rend(), ties).base();
      const auto last = std::find_if_not(next, records.end(), ties);
      (*this)({first, last});
      next = first_descent(last, records.end());
    }
  }

 private:
  Word ordinal(const Record<Word, Value>& record) const {
    return ordinal_of_(record.key) & compared_;
  }

  /// Wide enough that about one record in fifty ties, or that none does if that costs little more.
  static int digit_width(std::size_t count, BitSpan bits) {
    const int count_bits = word_bits<std::uint64_t> - std::countl_zero(std::uint64_t{count});
    const int for_no_ties = (bits.size() + 1) / 2;
    if (for_no_ties <= std::min(count_bits - 2, host_tuning::widest_digit)) return for_no_ties;
    return std::min(count_bits / 2 + 3, host_tuning::widest_digit);
  }

  Word differing_bits(Records records) const {
    const Word first = ordinal_of_(records.front().key);
    Word bits = 0;
    for (const auto& record : records) bits |= ordinal_of_(record.key) ^ first;
    return bits & compared_;
  }

  auto first_descent(typename Records::iterator first, typename Records::iterator last) const {
    return std::is_sorted_until(
        first, last, [*this](const auto& a, const auto& b) { return ordinal(a) < ordinal(b); });
  }

  bool always_descends(Records records) const {
    return std::ranges::adjacent_find(records, [*this](const auto& a, const auto& b) {
             return ordinal(a) <= ordinal(b);
           }) == records.end();
  }

  void insert_each(Records records) const {
    const CachedSort local = *this;  // so that stores cannot alias it
    for (std::size_t i = 1; i < records.size(); ++i) {
      const auto record = records[i];
      std::size_t slot = i;
      for (; slot > 0 && local.ordinal(record) < local.ordinal(records[slot - 1]); --slot)
        records[slot] = records[slot - 1];
      records[slot] = record;
    }
  }

  void sort_by_digits(Records records, Digit low, Digit high) const {
    const Ordinal ordinal_of = ordinal_of_;
    BucketCursors next_low;
    BucketCursors next_high;
    std::fill_n(next_low.begin(), low.mask + 1, 0);
    std::fill_n(next_high.begin(), high.mask + 1, 0);
    count_items(
        0, records.size(), [=](std::size_t i) { return ordinal_of(records[i].key); },
        [&](Word bits) {
          ++next_low[low(bits)];
          ++next_high[high(bits)];
        });
    const auto deal = [ordinal_of](Records from, Records to, Digit digit, BucketCursors& next) {
      std::exclusive_scan(next.begin(), next.begin() + digit.mask + 1, next.begin(), Index{0});
      deal_items(
          0, from.size(), [=](std::size_t i) { return from[i]; },
          [=](const auto& record) { return digit(ordinal_of(record.key)); }, next,
          [=](Index slot, const auto& record) { to[slot] = record; });
    };
    deal(records, {spare_, records.size()}, low, next_low);
    deal({spare_, records.size()}, records, high, next_high);
  }

  Ordinal ordinal_of_;
  Word compared_;
  Record<Word, Value>* spare_;
};

}  // namespace kith::detail
