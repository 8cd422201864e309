// The operator searches on eight objects, against answers worked out by brute force.
#include "gridsearch/operator_support.hpp"

namespace kith::testing {
namespace {

template <Precision Real>
Cloud<Real> three_homes() {
  return {{-0.25, 0.5, 0.5}, {2, 0.5, 0.5}, {100, 0, 0}};
}

/// "home-near" for each pair, row after row.
std::string listed(const Table& rows) {
  std::string text;
  for (Index home = 0; home < rows.size(); ++home)
    for (const Index near : rows[home]) text += describe(text.empty() ? "" : " ", home, "-", near);
  return text;
}

template <BinnedCells Cells>
void expect_known_pairs(Context& context, const Cells& cells) {
  const auto rows = [&](const auto& search) { return recorded_rows(context, 8, 8, search); };
  const auto half = [&](double cutoff) {
    return rows([&](RecordPairs op) { return search_insiders_half(context, cells, cutoff, op); });
  };
  EXPECT_EQ(listed(half(0.75)), "1-0 1-3 1-4 1-2 2-0 6-7");
  EXPECT_EQ(listed(unordered(half(2.5))),
            "0-1 0-2 0-3 0-4 0-5 1-2 1-3 1-4 1-5 2-3 2-4 2-5 3-4 5-6 5-7 6-7");
  EXPECT_EQ(
      listed(rows([&](RecordPairs op) { return search_insiders_full(context, cells, 0.75, op); })),
      "0-1 0-2 1-2 1-4 1-3 1-0 2-1 2-0 3-1 4-1 6-7 7-6");
  EXPECT_EQ(listed(rows([&](RecordPairs op) {
              return search_insiders_full<StencilKind::forward>(context, cells, 0.75, op);
            })),
            "1-0 1-3 1-4 1-2 2-0 6-7");
  const auto homes = three_homes<typename CellsViewOf<Cells>::Real>();
  const auto outsiders = [&](double cutoff) {
    return rows(
        [&](RecordPairs op) { return search_outsiders(context, cells, homes, cutoff, op); });
  };
  EXPECT_EQ(listed(outsiders(0.75)), "0-1 1-0");
  EXPECT_EQ(listed(outsiders(1)), "0-1 1-0 1-5");
}

TEST(OperatorAnswers, CellIdsSlotMapAndStarts) {
  std::vector<Offset> ids;
  for (const auto& point : eight_objects<float>()) ids.push_back(small_grid().cell_id(point));
  EXPECT_THAT(ids, ::testing::ElementsAre(4, 0, 0, 2, 1, 12, 15, 15));
  on_every_target([](Context& context) {
    const CellList cells(context, small_grid(), eight_objects<float>());
    EXPECT_EQ(download(cells.slot_map()), eight_slots());
    EXPECT_EQ(download(cells.cell_starts()), eight_starts());
  });
}

TEST(OperatorAnswers, PairsInBuiltCells) {
  on_every_target([](Context& context) {
    expect_known_pairs(context, CellList(context, small_grid(), eight_objects<float>()));
    expect_known_pairs(
        context, CellList<double, std::uint64_t>(context, small_grid(), eight_objects<double>()));
  });
}

TEST(OperatorAnswers, PairsInSuppliedCellsWithOrWithoutAClosingEntry) {
  const auto points = eight_objects<float>();
  const auto slots = eight_slots();
  const auto starts = eight_starts();
  on_every_target([&](Context& context) {
    for (const std::size_t entries : {16, 17})
      expect_known_pairs(context, supply_cells(context, small_grid(), slots,
                                               view_of(starts).slice(0, entries), points));
  });
}

TEST(OperatorAnswers, RoundingMakesAPairOfPointsTwoCellsApart) {
  struct WithFilter : DoNothing {
    bool filter(Index home, Index near, bool other_cell) const {
      return standard_filter<SearchKind::half>(home, near, other_cell);
    }
  };
  const Cloud<double> points{{1 - 0x1p-53, 0.5, 0.5}, {2, 0.5, 0.5}};
  on_every_target([&](Context& context) {
    const CellList cells(context, small_grid(), points);
    EXPECT_EQ(search_insiders_half(context, cells, 1, DoNothing{}), 1);
    EXPECT_EQ(search_insiders_half(context, cells, 1, WithFilter{}), 1);
    EXPECT_EQ(search_insiders_full(context, cells, 1, DoNothing{}), 2);
  });
}

enum class Hook { none, begin, home_position, filter, near_position, operate, end };

struct Call {
  Hook hook;
  Index home, near;
  bool other_cell;
};

constexpr Index most_calls = 32;

/// Has every hook, and logs each call with the home that it is made for.
template <SearchKind kind>
struct Tracer {
  PointsView<float> homes, nears;
  Call* calls;
  Index* lengths;
  Index current = 0;

  void log(Hook hook, Index home, Index near = 0, bool other_cell = false) {
    current = home;
    calls[home * most_calls + lengths[home]++ % most_calls] = {hook, home, near, other_cell};
  }

  Index home_count() const { return homes.size(); }
  Index near_count() const { return nears.size(); }
  void begin(Index home) { log(Hook::begin, home); }
  void end(Index home) { log(Hook::end, home); }
  void operate(Index home, Index near) { log(Hook::operate, home, near); }
  Vec3<float> home_position(Index home) {
    log(Hook::home_position, home);
    return homes[home];
  }
  Vec3<float> near_position(Index near) {
    log(Hook::near_position, current, near);
    return nears[near];
  }
  bool filter(Index home, Index near, bool other_cell) {
    log(Hook::filter, home, near, other_cell);
    return standard_filter<kind>(home, near, other_cell) &&
           (!is_full(kind) || squared_distance(homes[home], nears[near]) <= 0.5625F);
  }
};

std::string text_of(const Call& call) {
  switch (call.hook) {
    case Hook::begin: return describe("begin(", call.home, ") ");
    case Hook::home_position: return describe("homepos(", call.home, ") ");
    case Hook::filter:
      return describe("filter(", call.home, ",", call.near, call.other_cell ? ",T) " : ",F) ");
    case Hook::near_position: return describe("nearpos(", call.near, ") ");
    case Hook::operate: return describe("operate(", call.home, ",", call.near, ") ");
    case Hook::end: return describe("end(", call.home, ") ");
    default: return "";
  }
}

template <SearchKind kind>
void expect_trace(Index home, const std::string& expected) {
  const auto slots = eight_slots();
  const auto starts = eight_starts();
  on_every_target([&](Context& context) {
    const auto nears = upload(context, eight_objects<float>());
    const auto outsiders = upload(context, three_homes<float>());
    auto calls = upload(context, std::vector<Call>(8 * most_calls));
    auto lengths = upload(context, std::vector<Index>(8));
    const Tracer<kind> op{view_points(kind == SearchKind::outsider ? outsiders : nears),
                          view_points(nears), calls.data(), lengths.data()};
    const auto cells = supply_cells<float>(context, small_grid(), slots, starts);
    if constexpr (kind == SearchKind::outsider)
      search_outsiders(context, cells, 0.75, op);
    else if constexpr (kind == SearchKind::half)
      search_insiders_half(context, cells, 0.75, op);
    else
      search_insiders_full<is_forward(kind) ? StencilKind::forward : StencilKind::whole>(
          context, cells, 0.75, op);
    std::string trace;
    for (const Call& call : download(calls.view().slice(home * most_calls, most_calls)))
      trace += text_of(call);
    EXPECT_EQ(trace, expected + " ");
  });
}

TEST(OperatorTrace, Outsider) {
  expect_trace<SearchKind::outsider>(
      0,
      "homepos(0) filter(0,1,F) nearpos(1) operate(0,1) filter(0,2,F) nearpos(2) filter(0,4,F) "
      "nearpos(4) filter(0,3,F) nearpos(3) filter(0,0,F) nearpos(0)");
}

TEST(OperatorTrace, InsiderHalf) {
  expect_trace<SearchKind::half>(
      1,
      "homepos(1) filter(1,0,T) nearpos(0) operate(1,0) filter(1,3,T) nearpos(3) operate(1,3) "
      "filter(1,4,T) nearpos(4) operate(1,4) filter(1,1,F) filter(1,2,F) nearpos(2) operate(1,2)");
}

TEST(OperatorTrace, InsiderFull) {
  expect_trace<SearchKind::full>(
      0,
      "begin(0) homepos(0) filter(0,1,T) operate(0,1) filter(0,2,T) operate(0,2) filter(0,4,T) "
      "filter(0,3,T) filter(0,0,F) end(0)");
}

TEST(OperatorTrace, InsiderFullWithTheForwardStencil) {
  expect_trace<SearchKind::full_forward>(0, "begin(0) homepos(0) filter(0,0,F) end(0)");
  expect_trace<SearchKind::full_forward>(
      6, "begin(6) homepos(6) filter(6,6,F) filter(6,7,F) operate(6,7) end(6)");
}

}  // namespace
}  // namespace kith::testing
