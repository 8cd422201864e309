// One tile of one pass of a device sort. The team orders the tile by digit in shared memory, so
// that each digit's keys leave as one run.
#pragma once

#include <functional>
#include <utility>

#include "device/sort_plan.hpp"
#include "kith/buffer/execution/opaque.hpp"
#include "kith/buffer/execution/prefetch.hpp"
#include "kith/buffer/execution/team.hpp"
#include "kith/buffer/execution/warp_match.hpp"

namespace kith::detail {

/// One thread's part in dealing a tile. A warp holds consecutive rows of keys, a key to a lane, and
/// the first `radix` threads each look after a digit as well.
template <TeamType Team, KeyWord Word, ValueWord Value, TileShape shape>
class TileDealer {
  using Warp = typename Team::Warp;
  static constexpr Index rows = shape.rows;
  static constexpr Index warps = Team::size / Warp::size;
  static constexpr int slot_bits = 16;
  static_assert(Team::size == shape.threads && Team::size >= radix &&
                shape.size() <= 1 << slot_bits);

 public:
  using Memory = TileMemory<Word, Value, shape, warps>;

  KITH_INLINE TileDealer(const SortPlan<Word, Value, shape>& plan, Index pass, Index tile,
                         Memory& memory)
      : plan_(plan),
        memory_(memory),
        pass_(pass),
        rank_(opaque(Team::rank())),
        tile_(tile),
        size_(plan.size_of(tile)) {}

  KITH_INLINE void deal() {
    const Index start = has_digit() ? plan_.starts[pass() * radix + rank_] : 0;
    load_column(plan_.after(pass()).keys, keys_);
    if constexpr (shape.lead != 0) {
      prefetch_column(plan_.after(pass()).values, tile_);
      prefetch_column(plan_.after(pass()).keys, tile_ + shape.lead);
    }
    count_in_warp();
    Team::barrier();
    const Index count = lay_out_digits(start);
    Team::barrier();
    find_slots();

    constexpr Index key_rows = shape.staged_rows(sizeof(Word));
    KITH_UNROLL
    for (Index first = 0; first < rows; first += key_rows) {
      stage(keys_, first, memory_.keys);
      if (first == 0) {  // the later the look-back, the less it waits
        load_values();
        if (has_digit())
          memory_.displacement[rank_] += plan_.chain(pass()).look_back(tile_, rank_, count);
      }
      Team::barrier();
      write_keys(first, first + key_rows);
    }
    if constexpr (has_values<Value>) {
      constexpr Index value_rows = shape.staged_rows(sizeof(Value));
      KITH_UNROLL
      for (Index first = 0; first < rows; first += value_rows) {
        stage(values_, first, memory_.values);
        Team::barrier();
        write_values(first, first + value_rows);
      }
    }
  }

 private:
  /// What follows from the pass is worked out where it is used, and holds no register until then.
  KITH_INLINE Index pass() const { return opaque(pass_); }
  KITH_INLINE bool has_digit() const { return rank_ < radix; }
  KITH_INLINE Index first_item() const { return (rank_ - Warp::lane()) * rows + Warp::lane(); }

  /// Calls `body(row)` for each row whose item, `first + row * stride`, is in the tile.
  template <std::invocable<Index> Body>
  KITH_INLINE void for_each_row(Index first, Index stride, const Body& body) const {
    if (size_ == shape.size()) {
      KITH_UNROLL
      for (Index row = 0; row < rows; ++row) body(row);
    } else {
      const auto left = static_cast<int>(size_ - first);
      KITH_UNROLL
      for (Index row = 0; row < rows; ++row)
        if (static_cast<int>(row * stride) < left) body(row);
    }
  }

  /// A mark names this warp's counter for a digit by its offset in bytes. Given the digit itself,
  /// ptxas would hold the counter's address in a second register.
  KITH_INLINE Index mark_of(Index digit) const {
    return opaque(Index{sizeof(Index)} * (rank_ / Warp::size * radix + digit));
  }
  KITH_INLINE Index& counter(Index mark) {
    return *reinterpret_cast<Index*>(reinterpret_cast<char*>(&memory_.of_warp) + mark);
  }

  template <KeyWord T>
  KITH_INLINE void load_column(const T* column, std::array<T, rows>& items) {
    const T* const own = column + std::size_t{tile_} * shape.size() + first_item();
    items = {};
    for_each_row(first_item(), Warp::size,
                 [&](Index row) KITH_INLINE_LAMBDA { items[row] = own[row * Warp::size]; });
  }

  /// Fetches a tile that will be loaded soon. The last tile may be short, and is left alone.
  template <ValueWord T>
  KITH_INLINE void prefetch_column(const T* column, Index tile) const {
    constexpr Index per_line = device_cache_line / sizeof(T);
    if (column == nullptr || tile + 1 >= plan_.tiles) return;
    constexpr Index size = shape.size();
    KITH_NO_UNROLL
    for (Index i = rank_ * per_line; i < size; i += Team::size * per_line)
      prefetch_to_device_cache(column + tile * size + i);
  }

  KITH_INLINE void load_values() {
    if constexpr (has_values<Value>) {
      if (const Value* const values = plan_.after(pass()).values; values != nullptr) {
        load_column(values, values_);
        return;
      }
      KITH_UNROLL
      for (Index row = 0; row < rows; ++row)
        values_[row] = tile_ * shape.size() + first_item() + row * Warp::size;
    }
  }

  /// Items past the end take the highest digit, and so the slots past the end. Only the last tile
  /// has any, and no tile reads its counts.
  KITH_INLINE void count_in_warp() {
    for (Index digit = 0; digit < radix; digit += Warp::size)
      memory_.of_warp[rank_ / Warp::size][digit + Warp::lane()] = 0;
    Warp::barrier();
    KITH_UNROLL
    for (Index& mark : marks_) mark = radix - 1;
    const Digit digit_of = plan_.passes.digit(pass());
    plan_.order.visit([&](auto ordinal_of) KITH_INLINE_LAMBDA {
      for_each_row(first_item(), Warp::size, [&](Index row) KITH_INLINE_LAMBDA {
        marks_[row] = digit_of(ordinal_of(keys_[row]));
      });
    });
    KITH_UNROLL
    for (Index& mark : marks_) {
      mark = mark_of(mark);
      atomic_add(&counter(mark), 1);
    }
  }

  /// Turns each warp's counts into its first slots, and returns the count of this thread's digit.
  KITH_INLINE Index lay_out_digits(Index start) {
    const Index digit = rank_;
    Index count = 0;
    if (has_digit()) {
      KITH_UNROLL
      for (Index warp = 0; warp < warps; ++warp) count += memory_.of_warp[warp][digit];
      plan_.chain(pass()).publish(tile_, digit, count);
      plan_.chain(pass() + 1).clear(tile_, digit);
    }
    const Index through = warp_inclusive_scan<Warp>(count, std::plus{});
    Index slot = scan_warps<Team>(through, Index{0}, std::plus{}).before + through - count;
    if (has_digit()) {
      memory_.displacement[digit] = start - slot;
      KITH_UNROLL
      for (Index warp = 0; warp < warps; ++warp)
        slot += std::exchange(memory_.of_warp[warp][digit], slot);
    }
    return count;
  }

  KITH_INLINE void find_slots() {
    KITH_UNROLL
    for (Index& mark : marks_) {
      const auto peers = matching_lanes<Warp, digit_bits>(mark / sizeof(Index));
      Index& next = counter(mark);
      mark = next + count_bits(peers & earlier_lanes<Warp>());
      Warp::barrier();
      if (peers >> Warp::lane() == 1) next = mark + 1;
      Warp::barrier();
    }
  }

  /// Fills `staged` with the rows of the sorted tile from `first` on.
  template <KeyWord T, std::size_t room>
  KITH_INLINE void stage(const std::array<T, rows>& items, Index first,
                         std::array<T, room>& staged) {
    Team::barrier();  // its bytes were in use
    KITH_UNROLL
    for (Index row = 0; row < rows; ++row) {
      const Index slot = marks_[row] % (1 << slot_bits) - first * Team::size;
      if (room == shape.size() || slot < room) staged[slot] = items[row];
    }
  }

  template <KeyWord T>
  KITH_INLINE void write(T* column, Index row, Index digit, T item) {
    column[memory_.displacement[digit] + rank_ + row * Team::size] = item;
  }

  KITH_INLINE void write_keys(Index first, Index last) {
    Word* const target = plan_.after(pass() + 1).keys;
    const Digit digit_of = plan_.passes.digit(pass());
    plan_.order.visit([&](auto ordinal_of) KITH_INLINE_LAMBDA {
      for_each_row(rank_, Team::size, [&](Index row) KITH_INLINE_LAMBDA {
        if (row < first || row >= last) return;
        const Word key = memory_.keys[rank_ + (row - first) * Team::size];
        const Index digit = digit_of(ordinal_of(key));
        write(target, row, digit, key);
        marks_[row] = opaque(marks_[row] | digit << slot_bits);
      });
    });
  }

  KITH_INLINE void write_values(Index first, Index last) {
    Value* const target = plan_.after(pass() + 1).values;
    for_each_row(rank_, Team::size, [&](Index row) KITH_INLINE_LAMBDA {
      if (row < first || row >= last) return;
      write(target, row, marks_[row] >> slot_bits,
            memory_.values[rank_ + (row - first) * Team::size]);
    });
  }

  const SortPlan<Word, Value, shape>& plan_;
  Memory& memory_;
  Index pass_;
  Index rank_;
  Index tile_;
  Index size_;
  std::array<Word, rows> keys_;
  std::array<Value, rows> values_;
  /// First each key's counter, then its slot, and at last also, above that, the digit of the key
  /// that this thread wrote. Sharing a register lets more teams run at once.
  std::array<Index, rows> marks_;
};

/// A team of one thread has no runs of writes to gain, and deals straight to the output.
template <KeyWord Word, ValueWord Value, TileShape shape>
void deal_tile_alone(const SortPlan<Word, Value, shape>& plan, Index pass, Index tile) {
  const Columns<Word, Value> source = plan.after(pass);
  const Columns<Word, Value> target = plan.after(pass + 1);

  const Index first = tile * shape.size();
  const Index last = first + plan.size_of(tile);
  const auto digit_of = [&, digit = plan.passes.digit(pass)](Index i) {
    return digit(plan.order(source.keys[i]));
  };
  DigitCounts next{};
  for (Index i = first; i < last; ++i) ++next[digit_of(i)];
  for (Index digit = 0; digit < radix; ++digit) {
    plan.chain(pass).publish(tile, digit, next[digit]);
    plan.chain(pass + 1).clear(tile, digit);
  }
  for (Index digit = 0; digit < radix; ++digit)
    next[digit] =
        plan.starts[pass * radix + digit] + plan.chain(pass).look_back(tile, digit, next[digit]);
  for (Index i = first; i < last; ++i)
    target.store(next[digit_of(i)]++, source.keys[i], source.value(i));
}

}  // namespace kith::detail
