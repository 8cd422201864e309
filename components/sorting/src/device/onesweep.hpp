// The device sort: least digit first, reading and writing each key once per pass (Onesweep; Adinets
// and Merrill 2022). All of it is one launch. Phases hand out tiles in order, so a tile looks back
// only at tiles that a running team holds or has finished.
#pragma once

#include "device/count_digits.hpp"
#include "device/deal_tile.hpp"
#include "kith/buffer/execution/phases.hpp"
#include "kith/buffer/memory/buffer.hpp"

namespace kith::detail {

template <KeyWord Word, ValueWord Value, TileShape shape>
struct OnesweepPhases {
  SortPlan<Word, Value, shape> plan;

  template <class Visitor>
  KITH_INLINE void visit(Visitor&& visitor) const {
    const Index passes = plan.passes.count();
    visitor(Phase{1, [this, passes]<TeamType Team>(Team, Index) KITH_INLINE_LAMBDA {
                    KITH_NO_UNROLL
                    for (Index i = Team::rank(); i < passes * radix; i += Team::size)
                      plan.starts[i] = 0;
                  }});
    const Index group = (plan.tiles - 1) / most_counting_tiles + 1;
    visitor(Phase{(plan.tiles - 1) / group + 1,
                  [this, group]<TeamType Team>(Team, Index number) KITH_INLINE_LAMBDA {
                    this->template prepare<Team>(number * group,
                                                 std::min(plan.tiles, (number + 1) * group));
                  }});
    KITH_NO_UNROLL
    for (Index pass = 0; pass < passes; ++pass)
      visitor(Phase{plan.tiles, [this, pass]<TeamType Team>(Team, Index tile)
                                    KITH_INLINE_LAMBDA { this->template deal<Team>(pass, tile); }});
  }

 private:
  template <TeamType Team>
  using SharedMemory =
      typename Team::template Shared<TileMemory<Word, Value, shape, Team::size / Team::Warp::size>>;

  template <TeamType Team>
  KITH_INLINE void prepare(Index first_tile, Index last_tile) const {
    KITH_NO_UNROLL
    for (Index i = first_tile * radix + Team::rank(); i < last_tile * radix; i += Team::size)
      plan.chain(0).clear(i / radix, i % radix);
    // NOLINTNEXTLINE(misc-const-correctness): some teams hold the value in this object
    SharedMemory<Team> memory;
    count_digits<Team>(plan.input.keys, std::size_t{first_tile} * shape.size(),
                       std::min(std::size_t{plan.count}, std::size_t{last_tile} * shape.size()),
                       plan.order, plan.passes, memory->of_pass.data(), plan.starts);
  }

  template <TeamType Team>
  KITH_INLINE void deal(Index pass, Index tile) const {
    if constexpr (Team::size == 1)
      deal_tile_alone(plan, pass, tile);
    else
      TileDealer<Team, Word, Value, shape>(plan, pass, tile, *SharedMemory<Team>{}).deal();
  }
};

/// The scratch memory of one sort of at least one key, and the phases that run it.
template <KeyWord Word, ValueWord Value, TileShape shape>
class Onesweep {
 public:
  Onesweep(const Context& context, const KeyFormat& format, Index count, Columns<Word, Value> input,
           Columns<Word, Value> output)
      : passes_(format, input.keys == output.keys),
        tiles_(static_cast<Index>(divide_rounding_up(count, shape.size()))),
        counters_(context, (passes_.count() + std::size_t{2} * tiles_) * radix),
        scratch_(context, passes_.count() > 1 ? count : 0),
        // In place, an odd number of passes goes round three arrays, which spares a copy.
        spare_(context, input.keys == output.keys && passes_.count() % 2 != 0 ? count : 0),
        plan_{.input = input,
              .first_target = first_target(output),
              .scratch = scratch_.columns(),
              .output = output,
              .starts = counters_.data(),
              .chains = counters_.data() + passes_.count() * radix,
              .order = KeyOrder<Word>(format),
              .passes = passes_,
              .count = count,
              .tiles = tiles_} {}

  OnesweepPhases<Word, Value, shape> phases() const { return {plan_}; }

 private:
  struct Storage {
    Storage(const Context& context, Index count)
        : keys(context, count), values(context, has_values<Value> ? count : 0) {}
    Columns<Word, Value> columns() { return {keys.data(), values.data()}; }

    Buffer<Word> keys;
    Buffer<Value> values;
  };

  Columns<Word, Value> first_target(Columns<Word, Value> output) {
    if (passes_.count() % 2 == 0) return scratch_.columns();
    return spare_.keys.empty() ? output : spare_.columns();
  }

  Passes passes_;
  Index tiles_;
  Buffer<Index> counters_;
  Storage scratch_;
  Storage spare_;
  SortPlan<Word, Value, shape> plan_;
};

}  // namespace kith::detail
