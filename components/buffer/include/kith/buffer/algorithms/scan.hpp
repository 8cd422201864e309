// A scan of values that a function produces, as phases that can be joined to others.
#pragma once

#include "kith/buffer/algorithms/detail/ladder.hpp"
#include "kith/buffer/execution/phases.hpp"
#include "kith/buffer/memory/transfer.hpp"

namespace kith {
namespace detail {

struct IgnoreTotal {
  template <Portable T>
  constexpr void operator()(const T&) const {}
};

/// GPU teams make one pass, in which a tile waits for earlier ones. Lone threads may share cores,
/// so they never wait: they total the tiles in a pass of its own, unless one tile is the whole
/// range.
template <ScanShape shape, MonoidType M, Loader Load, Portable Store, Portable Finish>
struct ScanPhases {
  using T = typename M::Value;
  enum class Step { total_tiles, complete_ladder, scan_tiles };

  std::size_t count;
  Ladder<M> ladder;
  bool two_passes;
  Load load;
  Store store;
  Finish finish;

  template <Step step>
  struct Body {
    ScanPhases scan;

    template <TeamType Team>
    KITH_INLINE void operator()(Team, [[maybe_unused]] Index tile) const {
      if constexpr (Team::size > 1) {
        if constexpr (step == Step::scan_tiles) scan.template scan_as_team<Team>(tile);
      } else if constexpr (step == Step::total_tiles) {
        scan.ladder.post(tile, scan.solo_tile(tile).total());
      } else if constexpr (step == Step::complete_ladder) {
        scan.ladder.complete();
      } else {
        const T through = scan.solo_tile(tile).scan(scan.ladder.before(tile), scan.store);
        if (tile + 1 == scan.ladder.tiles) scan.finish(through);
      }
    }
  };

  template <class Visitor>
  KITH_INLINE void visit(Visitor&& visitor) const {
    visitor(Phase{two_passes ? ladder.tiles - 1 : 0, Body<Step::total_tiles>{*this}});
    visitor(Phase{two_passes ? 1U : 0U, Body<Step::complete_ladder>{*this}});
    visitor(Phase{ladder.tiles, Body<Step::scan_tiles>{*this}});
  }

  KITH_INLINE SoloTile<shape, M, Load> solo_tile(Index tile) const {
    const std::size_t first = std::size_t{tile} * shape.items();
    return {first, tile + 1 == ladder.tiles ? count : first + shape.items(), ladder.combine, load};
  }

  template <TeamType Team>
  KITH_INLINE void scan_as_team(Index number) const {
    const std::size_t first = std::size_t{number} * shape.items();
    const Index size = count_up_to(shape.items(), first, count);
    TeamTile<Team, shape, M, Load, ScanPhases> tile(first, size, ladder.combine, load);
    const T before = ladder.template exchange<Team>(number, tile.total());
    const T through = tile.scan(before, ladder.combine, store);
    if (number + 1 == ladder.tiles && Team::rank() == (size == 0 ? 0 : (size - 1) / shape.run))
      finish(through);
  }
};

/// A scan with a launch to itself: a team for each tile. Tiles are handed out as teams start, so a
/// team waits only for teams that are running.
template <Phases OneScan>
struct LoneScan {
  std::uint64_t* started;
  OneScan scan;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index) const {
    struct Ticket {
      Index tile;
    };
    typename Team::template Shared<Ticket> ticket;
    if (scan.ladder.tiles > 1) {
      if (Team::rank() == 0) {
        ticket->tile = static_cast<Index>(atomic_add(started, 1));
        if (ticket->tile + 1 == scan.ladder.tiles) atomic_store(started, 0);
      }
      Team::barrier();
    }
    scan.template scan_as_team<Team>(scan.ladder.tiles > 1 ? ticket->tile : 0);
  }
};

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// The scratch memory of a scan of `count` values, and the phases that run it.
template <Portable T, ScanShape shape = detail::tuning::fused_scan_shape(sizeof(T))>
class Scan {
 public:
  Scan(const Context& context, std::size_t count)
      : count_(count),
        tiles_(static_cast<Index>(count == 0 ? 1 : divide_rounding_up(count, shape.items()))),
        on_gpu_(!context.is_host() && detail::devices_are_gpus),
        one_thread_(context.is_host() &&
                    (context.threads() == 1 || count <= detail::tuning::host_grain)),
        memory_(context, detail::ladder_words<T>(tiles_)) {}

  /// Phases, to be run once, that call `store(i, before, item)` for each i in [0, count). `item` is
  /// `load(i)`, and `before` combines the items before it, each converted to T. `store` may
  /// overwrite what `load(i)` read. One thread calls `finish(total)`.
  template <Loader Load, std::invocable<std::size_t, T, LoadedBy<Load>> Store,
            Operator<T> Combine = std::plus<T>, std::invocable<T> Finish = detail::IgnoreTotal>
  auto phases(Load load, Store store, T identity = {}, Combine combine = {}, Finish finish = {}) {
    using Monoid = detail::Monoid<T, Combine>;
    const bool serial = one_thread_ && Monoid::any_grouping;
    return detail::ScanPhases<shape, Monoid, Load, Store, Finish>{
        count_,
        {memory_.template open<T>(), serial ? 1 : tiles_, {identity, combine}},
        !on_gpu_ && !serial,
        load,
        store,
        finish};
  }

  /// Runs `phases(arguments...)` at once.
  template <Portable... Arguments>
  void run(Context& context, Arguments... arguments) {
    constexpr TeamShape team{shape.threads};
    auto scan = phases(arguments...);
    if constexpr (detail::devices_are_gpus) {
      // Not through run_phases, which would compile a second kernel.
      if (context.is_host())
        return scan.visit([&](const auto& phase) {
          detail::for_each_on_host(context, phase.tiles, 1, [body = phase.body](std::size_t tile) {
            body(SoloTeam{}, static_cast<Index>(tile));
          });
        });
      detail::launch_teams<team>(context.device(), tiles_,
                                 detail::LoneScan<decltype(scan)>{memory_.counter(), scan});
    } else {
      run_phases<team>(context, scan);
    }
  }

 private:
  std::size_t count_;
  Index tiles_;
  bool on_gpu_;
  bool one_thread_;
  detail::MailboxMemory memory_;
};

/// For a scan that is not joined to other phases. Its items are no larger than an Item.
template <Portable T, Portable Item = T>
using WideScan = Scan<T, detail::tuning::lone_scan_shape(std::max(sizeof(T), sizeof(Item)))>;

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
