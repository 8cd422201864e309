// A value for each pair that outlasts rebuilds, such as the slip of a contact.
#pragma once

#include "kith/buffer/algorithms/copy.hpp"
#include "kith/neighbours/steps/verlet_list.hpp"

namespace kith {

/// For a value that is the same from both ends of its pair.
struct KeepOnSwap {
  template <Portable T>
  constexpr T operator()(const T& value) const {
    return value;
  }
};

/// For a number or a std::array that points from i to j.
struct NegateOnSwap {
  template <Portable T>
  constexpr T operator()(T value) const {
    if constexpr (std::ranges::range<T>)
      for (auto& part : value) part = -part;
    else
      value = -value;
    return value;
  }
};

/// One T for each entry of a VerletList whose options ask for `history`. `swap(value)` runs in a
/// kernel, and gives the value of (j, i) from that of (i, j).
template <Portable T, class Swap = KeepOnSwap>
  requires Portable<Swap> && std::is_invocable_r_v<T, const Swap&, const T&>
class PairHistory {
 public:
  /// A new pair starts with `fresh`.
  explicit PairHistory(const T& fresh = {}, const Swap& swap = {}) : fresh_(fresh), swap_(swap) {}

  /// The values of the list's entries, in the context's memory. If the list was rebuilt, they are
  /// carried over first. Throws std::logic_error if it was rebuilt twice since the last call.
  template <Precision Real, class Compiled = detail::CompiledFor>
  View<T> follow(Context& context, const VerletList<Real>& list) {
    const detail::BuildStamps stamps = list.stamps();
    if (stamp_ == stamps.latest) return values_.view();
    if (stamp_ != 0 && stamp_ != stamps.previous)
      throw std::logic_error(
          "kith: the history belongs to another list, or its list was rebuilt twice without it");
    const View<const PreviousEntry> previous = list.previous_entries();
    if (previous.location() != context.device())
      throw std::invalid_argument("kith: the list was built on another device");
    Buffer<T> next(context, previous.size());
    if (stamp_ == 0)
      fill(context, next, fresh_);
    else
      for_each(context, previous.size(),
               Carry{previous.data(), values_.data(), next.data(), fresh_, swap_});
    values_ = std::move(next);
    stamp_ = stamps.latest;
    return values_.view();
  }

  const T& fresh() const { return fresh_; }

 private:
  struct Carry {
    const PreviousEntry* previous;
    const T* from;
    T* to;
    T fresh;
    Swap swap;

    KITH_INLINE void operator()(std::size_t entry) const {
      const PreviousEntry source = previous[entry];
      if (!source.exists())
        to[entry] = fresh;
      else if (source.swapped())
        to[entry] = swap(from[source.entry()]);
      else
        to[entry] = from[source.entry()];
    }
  };

  Buffer<T> values_;
  std::uint64_t stamp_ = 0;
  T fresh_;
  Swap swap_;
};

}  // namespace kith
