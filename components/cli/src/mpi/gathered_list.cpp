#include "gathered_list.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "spread_run.hpp"

namespace kith::cli {
namespace {

struct Entry {
  Index i;
  Index j;
  Index place_in_row;
  Shift shift;
  double distance;
};

template <Precision Real>
std::vector<Entry> entries_of(const Context& context, const RankList& found,
                              View<const GlobalId> row_ids, const ListContents& contents) {
  std::optional<NeighbourList> copy;
  const NeighbourList& list =
      found.list.location().is_host() ? found.list : copy.emplace(to_host(context, found.list));
  const std::vector<GlobalId> ids = download(found.ids);
  std::vector<Entry> entries;
  entries.reserve(list.entries());
  for (Index row = 0; row < row_ids.size(); ++row) {
    for (const Index j : list.view()[row]) {
      const Offset at = entries.size();
      entries.push_back({static_cast<Index>(row_ids[row]), static_cast<Index>(ids[j]),
                         static_cast<Index>(at - list.offsets()[row]),
                         contents.shifts ? list.shifts()[at] : Shift{},
                         contents.distances ? list.distances<Real>()[at] : 0});
    }
  }
  return entries;
}

void write_entries(View<Entry> entries, const ListContents& contents,
                   const CommonOptions& options) {
  std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
    if (contents.distances) return std::tie(a.i, a.place_in_row) < std::tie(b.i, b.place_in_row);
    return std::tie(a.i, a.j, a.shift) < std::tie(b.i, b.j, b.shift);
  });
  io::PairWriter writer(*options.output, entries.size(), input_paths(options),
                        {.shifts = contents.shifts, .distances = contents.distances});
  for (const Entry& entry : entries) {
    writer.add(entry.i, entry.j, contents.shifts ? std::optional(entry.shift) : std::nullopt,
               contents.distances ? std::optional(entry.distance) : std::nullopt);
  }
  writer.commit();
}

}  // namespace

template <Precision Real>
void write_gathered(Context& context, Context& host, const RankList& found,
                    View<const GlobalId> row_ids, const ListContents& contents,
                    const CommonOptions& options) {
  const Communicator& world = found.halo.world();
  std::vector<Entry> entries;
  std::vector<Index> to_first;
  world.together([&] {
    entries = entries_of<Real>(context, found, row_ids, contents);
    to_first.resize(entries.size());
  });
  Buffer<Entry> all = Migration(host, world, to_first).apply(host, entries);
  on_first_rank(world, [&] { write_entries(all.view(), contents, options); });
}

template void write_gathered<float>(Context&, Context&, const RankList&, View<const GlobalId>,
                                    const ListContents&, const CommonOptions&);
template void write_gathered<double>(Context&, Context&, const RankList&, View<const GlobalId>,
                                     const ListContents&, const CommonOptions&);

}  // namespace kith::cli
