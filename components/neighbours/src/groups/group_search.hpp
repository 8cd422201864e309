// Launches the kernels that find the groups of one grid.
#pragma once

#include <optional>

#include "cores.hpp"
#include "kith/buffer/algorithms/scan.hpp"
#include "kith/buffer/memory/transfer.hpp"
#include "kith/pairs/detail/tuning.hpp"
#include "labels.hpp"
#include "linking.hpp"
#include "tangles.hpp"

namespace kith::detail {

template <Precision Real, SearchMode mode>
class GroupSearch {
 public:
  /// There is at least one point.
  GroupSearch(Context& context, const StencilWalk<Real, mode>& walk, Index points, Index min_points,
              LabelArray labels)
      : context_(context),
        around_(walk),
        min_points_(min_points),
        points_(points),
        labels_(labels),
        slot_of_point_(context, Around::periodic ? points : 0),
        parents_(context, slots()),
        lowest_(context, slots()),
        cores_(context, min_points > 1 ? slots() : 0),
        waiting_(context, slots()),
        counters_(context, 1),
        groups_{{parents_.data()}, lowest_.data(), min_points > 1 ? cores_.data() : nullptr} {}

  GroupTally run() && {
    plant();
    if (min_points_ > 1) search(MarkCores<Real, mode>{around_, groups_.cores, min_points_});
    if constexpr (Around::periodic) tie_ghosts();
    link();
    if (min_points_ > 1) search(AttachBorders<Real, mode>{around_, groups_});
    return write_labels();
  }

 private:
  using Around = Surroundings<Real, mode>;

  struct Counters {
    Index any_waiting = 0;
    GroupTally tally;
  };

  /// Each slot starts as a set of its own.
  void plant() {
    for_each(context_, slots(),
             [around = around_, groups = groups_, slot_of_point = slot_of_point_.data(),
              points = points_, labels = labels_, counters = counters_.data()](Index slot) {
               const Index id = around.id(slot);
               groups.forest.parents[slot] = slot;
               groups.lowest[slot] = id;
               if (Around::periodic && !around.is_ghost(slot)) slot_of_point[id] = slot;
               if (slot < points) labels.values[slot] = slot + labels.first_number;
               if (slot == 0) *counters = {};
             });
  }

  void tie_ghosts() {
    for_each(
        context_, slots(),
        [around = around_, groups = groups_, slot_of_point = slot_of_point_.data()](Index slot) {
          if (!around.is_ghost(slot)) return;
          const Index original = slot_of_point[around.id(slot)];
          if (groups.cores != nullptr) groups.cores[slot] = groups.cores[original];
          if (groups.is_core(slot)) groups.forest.unite(slot, original);
        });
  }

  /// Leaves the forest flat.
  void link() {
    const Waiting waiting{waiting_.data(), &counters_.data()->any_waiting};
    search(FirstRound<Real, mode>{around_, groups_, waiting});
    Buffer<Index> stretch_starts;
    std::optional<CurveOrder<Real>> curve;
    for (Offset steps = group_tuning::first_steps; flatten(); steps *= group_tuning::steps_growth) {
      const auto most_steps = static_cast<Index>(std::min<Offset>(steps, slots()));
      if (steps <= group_tuning::most_ordinary_steps) {
        find_stretches(stretch_starts,
                       [root = parents_.data()](std::size_t slot) { return root[slot]; });
        search(
            LaterRound<Real, mode>{around_, groups_, waiting, stretch_starts.data(), most_steps});
        continue;
      }
      if (!curve) curve.emplace(context_, around_);
      find_stretches(stretch_starts, [root = parents_.data(), slot = curve->slots()](
                                         std::size_t place) { return root[slot[place]]; });
      for_each(context_, slots(),
               TangledRound<Real, mode>{around_, groups_, waiting, curve->slots(), curve->boxes(),
                                        stretch_starts.data(), most_steps});
    }
  }

  /// Returns whether any home is waiting for another round.
  bool flatten() {
    Readback<Index> any_waiting(context_);
    for_each(context_, slots(),
             [groups = groups_, counters = counters_.data(), out = any_waiting.slot()](Index slot) {
               const Index root = groups.forest.flatten(slot);
               if (root != slot) groups.add_member(root, groups.lowest[slot]);
               if (slot == 0) *out = std::exchange(counters->any_waiting, 0);
             });
    return any_waiting.get() != 0;
  }

  template <std::invocable<std::size_t> RootAt>
  void find_stretches(Buffer<Index>& starts, RootAt root_at) {
    starts.reset(context_, slots());
    const auto later = [](Index a, Index b) { return a > b ? a : b; };
    const auto own_start = [root_at](std::size_t slot) {
      return slot > 0 && root_at(slot) != root_at(slot - 1) ? static_cast<Index>(slot) : 0;
    };
    const auto store = [=, start = starts.data()](std::size_t slot, Index before, Index own) {
      start[slot] = later(before, own);
    };
    WideScan<Index>(context_, slots()).run(context_, own_start, store, Index{0}, later);
  }

  GroupTally write_labels() {
    using Write = WriteLabels<Real, mode>;
    Readback<GroupTally> result(context_);
    GroupTally* const tally = &counters_.data()->tally;
    run_phases(context_,
               Phase{static_cast<Index>(divide_rounding_up(slots(), Write::per_tile)),
                     Write{around_, groups_, labels_, tally}},
               item_phase(1, [=, out = result.slot()](Index) { *out = *tally; }));
    return result.get();
  }

  Index slots() const { return around_.slots(); }

  /// Runs one of the bodies that host_passes.cpp lists, with each slot for a home.
  template <GroupBody Body>
  void search(const Body& body) {
    if (context_.is_host())
      run_ranges(context_.threads(), slots(), homes_per_host_task,
                 compiled_groups<Body>(context_.simd()), &body);
    else
      for_each_device_group<Real, group_tuning::home_shape>(context_, slots(), body);
  }

  Context& context_;
  Around around_;
  Index min_points_;
  Index points_;
  LabelArray labels_;
  Buffer<Index> slot_of_point_;
  Buffer<Index> parents_;
  Buffer<Index> lowest_;
  Buffer<std::uint8_t> cores_;
  Buffer<std::uint8_t> waiting_;
  Buffer<Counters> counters_;
  SlotGroups groups_;
};

}  // namespace kith::detail
