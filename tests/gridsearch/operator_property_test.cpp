// Random grids, clouds and removed objects against all-pairs search.
#include "gridsearch/operator_support.hpp"
#include "support/property.hpp"

namespace kith::testing {
namespace {

template <Precision Real>
struct Scene {
  CellGrid grid;
  double cutoff;
  Cloud<Real> points, homes;
  Index removed_every;  // ids that leave this remainder 1 are removed; 1 removes none

  bool is_removed(Index id) const { return id % removed_every == 1; }

  Table expected(ListKind kind) const {
    const bool directed = kind == ListKind::directed;
    Table rows = all_pairs(directed ? homes : points, points, cutoff, kind);
    for (Index home = 0; home < rows.size(); ++home)
      std::erase_if(rows[home], [&](Index near) {
        return is_removed(near) || (!directed && is_removed(home));
      });
    return rows;
  }
};

/// Points spill over the grid's faces, and some sit on or an ulp beside the faces of cells, where
/// pairs are exactly at the cutoff.
template <Precision Real>
Scene<Real> random_scene() {
  std::mt19937 random(any_seed());
  const auto pick = [&](std::initializer_list<double> values) {
    return values.begin()[random() % values.size()];
  };
  const double size = pick({1, 0.1, 0.37, 1e-6, 1e9, 1e-22});
  Vec3<double> origin{};
  Vec3<std::int64_t> dimensions{};
  for (double& value : origin) value = size * pick({0, 0, -2.5, 1e4, -1e7});
  for (auto& value : dimensions) value = static_cast<std::int64_t>(pick({1, 2, 3, 7}));
  const auto cloud = [&] {
    Cloud<Real> points(static_cast<std::size_t>(pick({0, 1, 2, 33, 100, 260})));
    const bool snapped = random() % 2 == 0;
    for (auto& point : points)
      for (int axis = 0; axis < 3; ++axis) {
        const double cell = std::uniform_real_distribution<double>(
            -1.5, static_cast<double>(dimensions[axis]) + 1.5)(random);
        const auto value =
            static_cast<Real>(origin[axis] + size * (snapped ? std::round(cell) : cell));
        point[axis] = std::nextafter(value, value * static_cast<Real>(pick({0, 1, 1, 2})));
      }
    return points;
  };
  return {{origin, size, dimensions},
          size * pick({0, 0.3, 0.9, 1, 1, 2, 2.5, 20}),
          cloud(),
          cloud(),
          static_cast<Index>(pick({1, 1, 2, 5}))};
}

/// Does what the defaults do, through hooks.
template <SearchKind kind, Precision Real>
struct RecordThroughHooks : RecordPairs {
  PointsView<Real> homes, nears;
  Real squared_cutoff;

  Vec3<Real> home_position(SearchId auto id) const { return homes[static_cast<Index>(id)]; }
  Vec3<Real> near_position(SearchId auto id) const { return nears[static_cast<Index>(id)]; }
  bool filter(SearchId auto home, SearchId auto near, bool other_cell) const {
    return standard_filter<kind>(home, near, other_cell) &&
           (!is_full(kind) ||
            squared_distance(home_position(home), near_position(near)) <= squared_cutoff);
  }
};

template <bool through_hooks, Precision Real, BinnedCells Cells>
void matches_all_pairs(Context& context, const Scene<Real>& scene, const Cells& cells) {
  const auto points = upload(context, scene.points);
  const auto homes = upload(context, scene.homes);
  const auto rows = [&]<SearchKind kind>(const auto& search) {
    const auto own = view_points(kind == SearchKind::outsider ? homes : points);
    return recorded_rows(context, own.size(), points.size(), [&](RecordPairs op) {
      if constexpr (through_hooks)
        return search(RecordThroughHooks<kind, Real>{op, own, view_points(points),
                                                     checked_cutoff<Real>(scene.cutoff).squared});
      else
        return search(op);
    });
  };
  const double cutoff = scene.cutoff;
  RC_ASSERT(sorted(rows.template operator()<SearchKind::outsider>([&](const auto& op) {
              return search_outsiders(context, cells, homes, cutoff, op);
            })) == scene.expected(ListKind::directed));
  RC_ASSERT(unordered(rows.template operator()<SearchKind::half>([&](const auto& op) {
              return search_insiders_half(context, cells, cutoff, op);
            })) == scene.expected(ListKind::half));
  RC_ASSERT(sorted(rows.template operator()<SearchKind::full>([&](const auto& op) {
              return search_insiders_full(context, cells, cutoff, op);
            })) == scene.expected(ListKind::full));
  RC_ASSERT(unordered(rows.template operator()<SearchKind::full_forward>([&](const auto& op) {
              return search_insiders_full<StencilKind::forward>(context, cells, cutoff, op);
            })) == scene.expected(ListKind::half));
}

template <Precision Real, CellListId Id, bool through_hooks>
void built_cells_match_all_pairs() {
  check_property(
      [] {
        const auto scene = random_scene<Real>();
        const bool sizes_itself = *rc::gen::element(false, false, true);
        for (Context& context : contexts()) {
          const CellGrid grid =
              sizes_itself ? grid_around(context, scene.points, scene.cutoff) : scene.grid;
          CellList<Real, Id> cells(context, grid, scene.points);
          RC_ASSERT(download(cells.slot_map()) == HostBinning<Id>(grid, scene.points).slot_map);
          remove_objects(context, cells,
                         [every = scene.removed_every](Id id) { return id % every == 1; });
          matches_all_pairs<through_hooks>(context, scene, cells);
        }
      },
      100);
}

template <Precision Real, SearchId Id, bool through_hooks>
void compressed_cells_match_all_pairs() {
  check_property(
      [] {
        const auto scene = random_scene<Real>();
        HostBinning<Id> binning(scene.grid, scene.points);
        for (Id& id : binning.slot_map)
          if (scene.is_removed(static_cast<Index>(id))) id = removed_id<Id>;
        for (Context& context : contexts()) {
          const auto occupied = upload(context, binning.cell_of_slot);
          auto bad_queries = upload(context, std::vector<Index>{0});
          const OccupiedCells table{occupied.view(), scene.grid.cell_count(), bad_queries.data()};
          matches_all_pairs<through_hooks>(
              context, scene,
              supply_cells(context, scene.grid, binning.slot_map, table, scene.points));
          RC_ASSERT(download(bad_queries)[0] == 0U);
        }
      },
      100);
}

TEST(OperatorProperty, BuiltFloat32BitIds) {
  built_cells_match_all_pairs<float, std::uint32_t, false>();
}
TEST(OperatorProperty, BuiltFloat64BitIdsWithHooks) {
  built_cells_match_all_pairs<float, std::uint64_t, true>();
}
TEST(OperatorProperty, BuiltDouble32BitIds) {
  built_cells_match_all_pairs<double, std::uint32_t, false>();
}
TEST(OperatorProperty, CompressedFloatSignedIds) {
  compressed_cells_match_all_pairs<float, std::int32_t, false>();
}
TEST(OperatorProperty, CompressedDouble64BitIdsWithHooks) {
  compressed_cells_match_all_pairs<double, std::uint64_t, true>();
}

}  // namespace
}  // namespace kith::testing
