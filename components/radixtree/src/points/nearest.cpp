#include "kith/radixtree/points/nearest.hpp"

#include "kith/pairs/cutoff.hpp"
#include "kith/pairs/detail/row_search.hpp"
#include "points/packet_pass.hpp"
#include "points/row_measures.hpp"
#include "points/shortlist_pass.hpp"
#include "points/single_passes.hpp"

namespace kith::detail {
namespace {

template <Precision Real>
void check_options(const PointTree<Real>& tree, const std::optional<PointsView<Real>>& queries,
                   const NearestOptions& options) {
  if (queries && queries->dimensions() != tree.dimensions())
    throw std::invalid_argument(describe("kith: 'queries' has ", queries->dimensions(),
                                         " dimensions but 'points' has ", tree.dimensions()));
  if (options.cell)
    throw std::invalid_argument("kith: cell is set, but a tree has its own; give it to the tree");
  if (options.contents.order == RowOrder::by_index)
    throw std::invalid_argument(
        "kith: contents.order is by_index, but the nearest are in order of distance");
}

/// The most entries that a row can have.
template <Precision Real>
Index longest_row(const PointTree<Real>& tree, bool has_queries, std::size_t k) {
  if (tree.size() == 0) return 0;
  if (!tree.cell())
    return static_cast<Index>(std::min<std::size_t>(k, tree.size() - (has_queries ? 0 : 1)));
  if (k > most_points)
    throw std::invalid_argument(describe("kith: k is ", k, "; a row holds at most ", most_points));
  return static_cast<Index>(k);
}

/// Runs `search(job)`, whose threads each search for one row, to name the first that fails.
template <Precision Real, std::invocable<NearestJob<Real>> Search>
void refuse_if_any_fails(Context& context, NearestJob<Real> job, const Search& search) {
  auto first_failed = upload(context, std::array{no_point});
  job.first_failed = first_failed.data();
  search(job);
  if (const Index row = download(first_failed).front(); row != no_point)
    throw std::invalid_argument(describe(
        "kith: ", job.queries.foreign != nullptr ? "queries[" : "points[", row,
        "] is too far from its neighbours: the square of a distance overflows",
        job.queries.tree.images.lattice == nullptr ? "" : ", or they are too many cells away"));
}

/// The list's arrays for `entries` entries, uninitialised.
template <Precision Real>
ListColumns columns_for(Context& context, const ListContents& contents, Offset entries) {
  const std::size_t words =
      1 + (contents.shifts ? 3 : 0) + (contents.pair_array ? 2 : 0) +
      sizeof(Real) / 4 * ((contents.distances ? 1 : 0) + (contents.separations ? 3 : 0));
  check_room_for_entries(context, static_cast<double>(entries), words * sizeof(Index));
  ListColumns columns;
  columns.allocate_measures<Real>(context, contents, entries);
  if (contents.pair_array) columns.pair_array.emplace(context, entries);
  return columns;
}

template <Precision Real>
void run_lanes(Context& context, const NearestJob<Real>& job) {
  if (job.k <= largest_packet_k)
    run_packets(context, job);
  else
    run_shortlists(context, job);
}

/// In a large cell, most rows are those of the much faster search in open space.
template <Precision Real>
void run_lanes_inside_first(Context& context, NearestJob<Real> job) {
  constexpr Index fewest_points_per_k = 2000;  // so that about a third of the rows reach a face
  const PointTreeData<Real>& tree = job.queries.tree;
  if (tree.images.lattice == nullptr || tree.images.shifts != nullptr ||
      tree.points.size() / fewest_points_per_k < job.k)
    return run_lanes(context, job);

  Buffer<Real> reaches(context, job.size());
  NearestJob<Real> open = job;
  open.queries.tree.images = {};
  open.reaches = reaches.data();
  run_lanes(context, open);
  const Buffer<Index> at_faces = queries_that_need_images(context, job.queries, reaches.data());
  job.chosen = at_faces.data();
  job.chosen_count = static_cast<Index>(at_faces.size());
  if (!at_faces.empty()) run_lanes(context, job);
}

/// Packets and shortlists keep only distances and ids. Heaps do the longest rows, and all that the
/// others give up on.
template <Precision Real>
void fill_rows(Context& context, NearestJob<Real> job, const Readback<bool>& failed, Offset entries,
               ListColumns& columns) {
  constexpr std::size_t least_scratch = std::size_t{1} << 24;
  const ListColumns::Measures<Real> to = columns.measures<Real>();
  job.distances = to.distances;
  const auto from_heaps = [&](HeapRows rows) {
    const std::size_t scratch =
        context.is_host() ? least_scratch : std::max(least_scratch, entries * sizeof(Index));
    refuse_if_any_fails(context, job, [&](const NearestJob<Real>& each) {
      run_heaps(context, each, rows, scratch, to.shifts, to.separations);
    });
  };
  if (job.k > shortlist_shapes.back().largest_k) return from_heaps(HeapRows::all);

  const bool wants_images = to.shifts != nullptr || to.separations != nullptr;
  Buffer<Real> distances;
  if (wants_images && job.queries.tree.images.lattice != nullptr && job.distances == nullptr) {
    distances = {context, entries};
    job.distances = distances.data();
  }
  run_lanes_inside_first(context, job);
  if (wants_images) write_images(context, job, to.shifts, to.separations);
  job.distances = to.distances;
  distances = {};
  if (failed.get()) from_heaps(HeapRows::given_up);
}

}  // namespace

template <class Real>
NeighbourList find_nearest(Context& context, const PointTree<Real>& tree,
                           const std::optional<PointsView<Real>>& queries,
                           const NearestOptions& options, Index first_number) {
  tree.check(context);
  check_options(tree, queries, options);
  const Real squared_limit = options.within
                                 ? checked_cutoff<Real>(*options.within, "within").squared
                                 : std::numeric_limits<Real>::max();
  const PointTreeData<Real>& data = tree.state()->data;
  const Index count = queries ? queries->size() : tree.size();
  SeededQueries<Real> seeded;
  if (queries) seeded = seed_queries(context, data, stage(context, *queries, "queries").view());

  Readback<bool> failed(context, false);
  NearestJob<Real> job{.queries = {data, count, seeded.points.data(), seeded.seeds.data()},
                       .k = longest_row(tree, queries.has_value(), options.k),
                       .squared_limit = squared_limit,
                       .has_offsets = options.within.has_value(),
                       .first_number = first_number,
                       .failed = failed.slot()};
  RowOffsets layout{{}, Offset{count} * job.k};
  if (job.has_offsets && layout.entries > 0) {
    Buffer<Index> lengths;
    refuse_if_any_fails(context, job, [&](const NearestJob<Real>& each) {
      lengths = count_nearest(context, each);
    });
    layout = row_offsets(context, lengths.view());
    job.k = min_max(context, lengths).max;
  } else {
    layout.offsets = {context, std::size_t{count} + 1};
    if (layout.entries == 0) fill(context, layout.offsets, 0);
  }

  NeighbourList list;
  ListStorage& storage = list.storage();
  storage = {ListKind::directed,
             {},
             columns_for<Real>(context, options.contents, layout.entries),
             Method::tree};
  job.offsets = layout.offsets.data();
  storage.rows.reset(context, std::move(layout.offsets), layout.entries);
  job.indices = storage.rows.values().data();
  if (layout.entries == 0) return list;
  fill_rows(context, job, failed, layout.entries, storage.columns);
  if (options.contents.pair_array)
    write_pair_array(context, storage.rows, storage.columns.pair_array->data());
  return list;
}

template NeighbourList find_nearest(Context&, const PointTree<float>&,
                                    const std::optional<PointsView<float>>&, const NearestOptions&,
                                    Index);
template NeighbourList find_nearest(Context&, const PointTree<double>&,
                                    const std::optional<PointsView<double>>&, const NearestOptions&,
                                    Index);

}  // namespace kith::detail
