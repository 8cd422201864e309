// Launches the passes of a walk. A component instantiates this once for each of its walks.
#pragma once

#include "kith/buffer/execution/for_each.hpp"
#include "kith/buffer/execution/groups.hpp"
#include "kith/pairs/detail/row_search.hpp"
#include "kith/pairs/detail/tuning.hpp"

namespace kith::detail {

template <Walk W, Sink S>
using HostPass = WalkPass<W, host_batch, S>;

#define KITH_COMPILE_WALK(...)                                                      \
  KITH_COMPILE_GROUPS(kith::detail::HostPass<__VA_ARGS__, kith::detail::CountSink>) \
  KITH_COMPILE_GROUPS(kith::detail::HostPass<__VA_ARGS__, kith::detail::ListSink>)  \
  KITH_COMPILE_GROUPS(kith::detail::HostPass<__VA_ARGS__, kith::detail::GatherSink>)

/// Defines the host passes of a kind of walk, in each precision and mode, at the SIMD level of the
/// file that it stands in.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template
#define KITH_COMPILE_WALKS(Walk)                                      \
  KITH_COMPILE_WALK(Walk<float, kith::detail::SearchMode::open>)      \
  KITH_COMPILE_WALK(Walk<float, kith::detail::SearchMode::periodic>)  \
  KITH_COMPILE_WALK(Walk<float, kith::detail::SearchMode::general>)   \
  KITH_COMPILE_WALK(Walk<double, kith::detail::SearchMode::open>)     \
  KITH_COMPILE_WALK(Walk<double, kith::detail::SearchMode::periodic>) \
  KITH_COMPILE_WALK(Walk<double, kith::detail::SearchMode::general>)
// NOLINTEND(bugprone-macro-parentheses)

inline namespace KITH_OFFLOAD_NAMESPACE {

template <Walk W>
class WalkSearch final : public RowSearch {
 public:
  WalkSearch(const W& walk, Index rows)
      : RowSearch(rows, walk.test.homes.points.size(), walk.test.homes.flags,
                  walk.test.candidates.points.size(), LongRowWalk<W>),
        walk_(walk) {}

  void gather(Simd level, const GatherSink& sink, Index homes) const override {
    const HostPass<W, GatherSink> pass{walk_, sink, all_homes(host_batch)};
    const std::size_t first = sink.first_home / host_batch;
    compiled_groups<HostPass<W, GatherSink>>(level)(&pass, first,
                                                    first + divide_rounding_up(homes, host_batch));
  }

 private:
  using Real = typename W::Real;
  static constexpr PassShape some_shape = LongRowWalk<W> ? narrow_shape : few_homes_shape;

  void count_all(Context& context, const CountSink& sink) const override {
    run_all<count_shape>(context, sink);
  }
  void fill_all(Context& context, const ListSink& sink) const override {
    run_all<fill_shape>(context, sink);
  }
  void count_some(Context& context, const CountSink& sink, HomeChoice homes) const override {
    run_on_device<some_shape>(context, sink, homes);
  }
  void fill_some(Context& context, const ListSink& sink, HomeChoice homes) const override {
    run_on_device<some_shape>(context, sink, homes);
  }

  void count_pieces(Context& context, const CountSink& sink, RowPieces pieces) const override {
    run_pieces(context, sink, pieces);
  }
  void fill_pieces(Context& context, const PieceSink& sink, RowPieces pieces) const override {
    run_pieces(context, sink, pieces);
  }

  void stage_all(Context& context, const Stage& stage, std::size_t shape) const override {
    [&]<std::size_t... each>(std::index_sequence<each...>) {
      ((shape == each ? stage_in_shape<stage_shapes[each]>(context, stage) : void()), ...);
    }(std::make_index_sequence<stage_shapes.size()>{});
  }

  template <StageShape shape>
  void stage_in_shape(Context& context, const Stage& stage) const {
    using Pass = StagePass<W, shape>;
    launch_teams<TeamShape{shape.threads}>(
        context.device(), divide_rounding_up(stage.homes.groups, Pass::rows_per_team),
        Pass{walk_, stage});
  }

  template <PassShape shape, Sink S>
  void run_all(Context& context, const S& sink) const {
    if (context.is_host()) {
      HomeChoice homes = all_homes(host_span);
      homes.span = host_span;
      const HostPass<W, S> pass{walk_, sink, homes};
      run_ranges(context.threads(), homes.groups, homes_per_host_range / host_span,
                 compiled_groups<HostPass<W, S>>(context.simd()), &pass);
    } else if constexpr (!LongRowWalk<W>) {  // which a device always stages
      if (walk_.test.homes.points.size() <= few_homes)
        run_on_device<few_homes_shape>(context, sink, all_homes(few_homes_shape.batch));
      else
        run_on_device<shape>(context, sink, all_homes(shape.batch));
    }
  }

  template <Sink S>
  void run_pieces(Context& context, const S& sink, RowPieces pieces) const {
    if constexpr (LongRowWalk<W>)
      for_each_device_group<Real, GroupShape{}>(context, pieces.size(),
                                                PiecePass<W, S>{walk_, sink, pieces});
  }

  template <PassShape shape, Sink S>
  void run_on_device(Context& context, const S& sink, HomeChoice homes) const {
    for_each_device_group<Real, GroupShape{.width = shape.width}>(
        context, homes.groups, WalkPass<W, shape.batch, S>{walk_, sink, homes});
  }

  HomeChoice all_homes(Index batch) const {
    return {static_cast<Index>(divide_rounding_up(walk_.test.homes.points.size(), batch)), batch};
  }

  W walk_;
};

struct PassesOfWalk {
  template <Walk W>
  std::unique_ptr<RowSearch> operator()(const W& walk, Index rows) const {
    return std::make_unique<WalkSearch<W>>(walk, rows);
  }
};

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
