#include "kith/neighbours/sets/set_search.hpp"

#include "kith/geometry/bounds.hpp"
#include "kith/pairs/cutoff.hpp"
#include "kith/pairs/detail/radii.hpp"

namespace kith {
namespace {

/// Radii that have outgrown the index of a static set are likely to grow further.
constexpr float room_to_grow = 1.2F;

template <class Sets>
auto& set_in(Sets& sets, Index number) {
  const auto found = sets.find(number);
  if (found == sets.end())
    throw std::invalid_argument(describe("kith: the table has no set ", number));
  return found->second;
}

template <class Links>
auto& link_in(Links& links, SetLink link) {
  const auto found = links.find(link);
  if (found == links.end())
    throw std::invalid_argument(
        describe("kith: the table has no link from set ", link.from, " to set ", link.to));
  return found->second;
}

template <Precision Real>
Points<Real> copy_of(Context& context, const PointsView<Real>& points, std::string_view name) {
  Points<Real> staged = stage(context, points, name);
  bounds_of(context, staged.view(), name);  // throws if a point is not finite
  if (points.location() != context.device() && points.size() > 0) return staged;
  const int dimensions = points.dimensions();
  Buffer<Real> packed(context, std::size_t{points.size()} * dimensions);
  for_each(context, points.size(), [points, dimensions, out = packed.data()](Index i) {
    const Vec3<Real> point = points[i];
    Real* const first = out + std::size_t{i} * dimensions;
    first[0] = point[0];
    first[1] = point[1];
    if (dimensions == 3) first[2] = point[2];
  });
  const auto view = interleaved_points(packed.data(), points.size(), dimensions, context.device());
  return Points<Real>(view, std::move(packed));
}

template <Precision Real>
Buffer<Real> with_room_to_grow(Context& context, const Buffer<Real>& radii) {
  Buffer<Real> grown(context, radii.size());
  for_each(context, radii.size(), [from = radii.data(), to = grown.data()](std::size_t i) {
    to[i] = room_to_grow * from[i];
  });
  return grown;
}

}  // namespace

template <Precision Real>
SetSearch<Real>::SetSearch(const std::vector<SetLink>& table, const SetOptions& options) {
  for (const SetLink& link : table) {
    links_.try_emplace(link);
    sets_.try_emplace(link.from);
    sets_.try_emplace(link.to);
  }
  set_options(options);
}

template <Precision Real>
void SetSearch<Real>::set_options(const SetOptions& options) {
  if (options.cutoff.has_value() == options.radii.has_value())
    throw std::invalid_argument("kith: a search of sets takes exactly one of cutoff and radii");
  if (options.half && options.radii == RadiusRule::gather)
    throw std::invalid_argument("kith: half is set, but the gather rule has no half list");
  if (options.cutoff) checked_cutoff<Real>(*options.cutoff);
  if (options.cell) detail::lattice_of<Real>(*options.cell, 3, "cell");
  options_ = options;
  for (auto& [ends, link] : links_) {
    link.grid.reset();
    link.list_is_current = false;
  }
}

template <Precision Real>
void SetSearch<Real>::copy_in(Context& context, Index number, const PointsView<Real>& points,
                              const ArrayOption<float, double>& radii) {
  Set& set = set_in(sets_, number);
  Points<Real> own_points = copy_of(context, points, describe("set ", number, "'s points"));
  std::optional<Buffer<Real>> own_radii;
  if (radii.is_set()) {
    detail::KeptAlive staged;
    const auto checked = detail::check_radii<Real>(context, radii, points.size(),
                                                   describe("set ", number, "'s radii"), staged);
    own_radii = upload(context, View(checked.on_device, points.size(), context.device()));
  }
  set.points = std::move(own_points);
  set.radii = std::move(own_radii);
  set.index.reset();
  set.placed_at = ++places_;
  for (auto& [ends, link] : links_) {
    if (ends.from != number && ends.to != number) continue;
    link.grid.reset();
    link.list_is_current = false;
  }
}

template <Precision Real>
void SetSearch<Real>::update(Context& context) {
  for (auto& [ends, link] : links_) {
    if (link.list_is_current) continue;
    grid(context, ends.from, ends.to).build_list(context, link.list);
    link.list_is_current = true;
  }
}

template <Precision Real>
const NeighbourList& SetSearch<Real>::list(Index from, Index to) const {
  const Link& link = link_in(links_, {from, to});
  if (!link.list_is_current)
    throw std::logic_error(
        describe("kith: the list from set ", from, " to set ", to, " needs an update"));
  return link.list;
}

template <Precision Real>
const Grid<Real>& SetSearch<Real>::grid(Context& context, Index from, Index to) {
  Link& link = link_in(links_, {from, to});
  if (link.grid) return *link.grid;
  const Set& homes = placed_set(from);
  Set& candidates = placed_set(to);
  if (options_.radii && !homes.radii)
    throw std::invalid_argument(describe("kith: set ", from, " was placed without radii"));
  if (options_.radii && options_.radii != RadiusRule::gather && !candidates.radii)
    throw std::invalid_argument(describe("kith: set ", to, " was placed without radii"));

  // A set's search of itself needs a grid of its own, which the other links can then share.
  if (from == to || (!candidates.index && links_.contains({to, to}))) search_itself(context, to);
  if (from != to) link.grid = grid_between(context, homes, candidates);
  return *link.grid;
}

template <Precision Real>
std::uint64_t SetSearch<Real>::times_indexed(Index set) const {
  return set_in(sets_, set).times_indexed;
}

template <Precision Real>
typename SetSearch<Real>::Set& SetSearch<Real>::placed_set(Index number) {
  Set& set = set_in(sets_, number);
  if (!set.points) throw std::invalid_argument(describe("kith: set ", number, " is not placed"));
  return set;
}

/// `from` is null for a set's search of itself.
template <Precision Real>
SearchOptions SetSearch<Real>::options_between(const Set* from, const Set& to) const {
  SearchOptions options{.cutoff = options_.cutoff,
                        .half = options_.half && from == nullptr,
                        .cell = options_.cell,
                        .contents = options_.contents};
  if (!options_.radii) return options;
  options.radii = Radii{*options_.radii};
  if (to.radii) options.radii->of_points = *to.radii;
  if (from != nullptr) options.radii->of_queries = *from->radii;
  return options;
}

template <Precision Real>
void SetSearch<Real>::search_itself(Context& context, Index number) {
  Set& set = sets_.at(number);
  index_with(set, Grid<Real>(context, *set.points, options_between(nullptr, set)));
  links_.at({number, number}).grid = set.index;
}

template <Precision Real>
std::shared_ptr<const Grid<Real>> SetSearch<Real>::grid_between(Context& context, const Set& from,
                                                                Set& to) {
  const SearchOptions options = options_between(&from, to);
  const auto shared = [&] { return to.index->with_queries(context, *from.points, options); };
  std::optional<Grid<Real>> grid = to.index ? shared() : std::nullopt;
  if (!grid && to.index && options.radii && to.indexed_at < from.placed_at) {
    const Buffer<Real> grown = with_room_to_grow(context, *from.radii);
    SearchOptions wide = options;
    wide.radii->of_queries = grown;
    index_with(to, Grid<Real>(context, *from.points, *to.points, wide));
    grid = shared();
  }
  if (grid) return std::make_shared<Grid<Real>>(std::move(*grid));
  index_with(to, Grid<Real>(context, *from.points, *to.points, options));
  return to.index;
}

template <Precision Real>
void SetSearch<Real>::index_with(Set& set, Grid<Real> grid) {
  set.index = std::make_shared<Grid<Real>>(std::move(grid));
  set.indexed_at = places_;
  ++set.times_indexed;
}

template class SetSearch<float>;
template class SetSearch<double>;

}  // namespace kith
