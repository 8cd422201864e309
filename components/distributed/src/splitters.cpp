#include "splitters.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kith/buffer/algorithms/gather.hpp"
#include "kith/sorting/binary_search.hpp"

namespace kith::detail {
namespace {

using Words = std::vector<std::uint64_t>;

constexpr int curve_bits = 63;
/// The bits of the splitters that one reduction settles.
constexpr int digit_bits = 7;
constexpr std::size_t digits = std::size_t{1} << digit_bits;

/// The cell of the curve in which a boundary lies.
struct Bracket {
  std::uint64_t target;  // the load that should come before the boundary
  std::uint64_t code;
  std::uint64_t load_before;
  std::uint64_t load_inside;
};

Words loads_before(Context& context, const Curve& curve, const Words& codes) {
  return download(
      gather(context, curve.load_before, lower_bounds(context, curve.sorted.keys, codes)));
}

/// Narrows each bracket to one of its parts of 2^`bits` codes.
void narrow(Context& context, const Communicator& world, const Curve& curve, int bits,
            std::vector<Bracket>& brackets) {
  Words loads;
  world.together([&] {
    Words codes;
    for (const Bracket& bracket : brackets)
      for (std::uint64_t digit = 0; digit <= digits; ++digit)
        codes.push_back(bracket.code + (digit << bits));
    loads = loads_before(context, curve, codes);
  });
  world.sum_each(loads);
  const std::uint64_t* load = loads.data();
  for (Bracket& bracket : brackets) {
    const auto digit = static_cast<std::uint64_t>(
        std::upper_bound(load + 1, load + digits, bracket.target) - (load + 1));
    bracket = {bracket.target, bracket.code + (digit << bits), load[digit],
               load[digit + 1] - load[digit]};
    load += digits + 1;
  }
}

/// Brackets of single codes are split among their points, in order of rank.
Splitters split_within_codes(Context& context, const Communicator& world, const Curve& curve,
                             const std::vector<Bracket>& brackets) {
  Splitters splitters;
  Words before;
  Words inside;
  world.together([&] {
    Words next;
    for (const Bracket& bracket : brackets) {
      splitters.codes.push_back(bracket.code);
      next.push_back(bracket.code + 1);
    }
    before = loads_before(context, curve, splitters.codes);
    inside = loads_before(context, curve, next);
    for (std::size_t k = 0; k < inside.size(); ++k) inside[k] -= before[k];
  });
  Words on_lower_ranks = inside;
  world.sum_each_below(on_lower_ranks);
  world.together([&] {
    for (std::size_t k = 0; k < brackets.size(); ++k) {
      const std::uint64_t taken = brackets[k].load_before + on_lower_ranks[k];
      if (brackets[k].target > taken) before[k] += std::min(brackets[k].target - taken, inside[k]);
    }
    splitters.cuts = download(lower_bounds(context, curve.load_before, before));
  });
  return splitters;
}

}  // namespace

std::vector<Index> cuts_at(Context& context, const Communicator& world, const Curve& curve,
                           const Words& codes) {
  std::vector<Index> cuts;
  world.together([&] {
    Words beyond = codes;
    for (std::size_t k = world.rank(); k < beyond.size(); ++k) ++beyond[k];
    cuts = download(lower_bounds(context, curve.sorted.keys, beyond));
  });
  return cuts;
}

bool is_balanced(Context& context, const Communicator& world, const Curve& curve,
                 std::vector<Index> cuts, double tolerance) {
  Words loads;
  world.together([&] {
    cuts.push_back(static_cast<Index>(curve.sorted.keys.size()));
    loads = download(gather(context, curve.load_before, cuts));
  });
  world.sum_each(loads);
  const double mean = static_cast<double>(loads.back()) / world.size();
  std::adjacent_difference(loads.begin(), loads.end(), loads.begin());
  return std::ranges::all_of(loads, [&](std::uint64_t load) {
    return std::abs(static_cast<double>(load) - mean) <= tolerance * mean;
  });
}

Splitters find_splitters(Context& context, const Communicator& world, const Curve& curve,
                         double tolerance) {
  if (world.size() == 1) return {};
  std::uint64_t own = 0;
  world.together([&] { own = loads_before(context, curve, {std::uint64_t{1} << curve_bits})[0]; });
  const std::uint64_t total = world.sum(own);
  const auto ranks = static_cast<std::uint64_t>(world.size());
  std::vector<Bracket> brackets;
  for (std::uint64_t rank = 1; rank < ranks; ++rank)
    brackets.push_back({total / ranks * rank + total % ranks * rank / ranks, 0, 0, total});

  const double allowed = tolerance / 4 * static_cast<double>(total) / world.size();
  const auto is_narrow = [allowed](const Bracket& bracket) {
    return static_cast<double>(bracket.load_inside) <= allowed;
  };
  int bits = curve_bits;
  while (!std::ranges::all_of(brackets, is_narrow)) {
    if (bits == 0) return split_within_codes(context, world, curve, brackets);
    bits -= digit_bits;
    narrow(context, world, curve, bits, brackets);
  }

  Splitters splitters;
  for (const Bracket& bracket : brackets) {
    const bool nearer_end = bracket.target - bracket.load_before > bracket.load_inside / 2;
    splitters.codes.push_back(bracket.code + (nearer_end ? std::uint64_t{1} << bits : 0));
  }
  world.together([&] {
    splitters.cuts = download(lower_bounds(context, curve.sorted.keys, splitters.codes));
  });
  return splitters;
}

}  // namespace kith::detail
