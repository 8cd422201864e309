#include "id_order.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace kith::io {
namespace {

using Rows = std::vector<std::size_t>;

/// The rows in ascending order of id, or none if an id is repeated.
Rows rows_by_id(std::span<const std::uint64_t> ids) {
  constexpr std::size_t unused = std::numeric_limits<std::size_t>::max();
  const auto [lowest, highest] = std::ranges::minmax(ids);
  Rows rows;
  if (highest - lowest < 4 * ids.size()) {  // as usual: a table takes a tenth of a sort's time
    rows.assign(highest - lowest + 1, unused);
    for (std::size_t row = 0; row < ids.size(); ++row) rows[ids[row] - lowest] = row;
    std::erase(rows, unused);
  } else {
    const auto id_of = [&](std::size_t row) { return ids[row]; };
    rows.resize(ids.size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    std::ranges::sort(rows, {}, id_of);
    rows.erase(std::ranges::unique(rows, {}, id_of).begin(), rows.end());
  }
  if (rows.size() != ids.size()) rows.clear();
  return rows;
}

template <Precision Real>
void gather_rows(std::vector<Real>& values, const Rows& rows) {
  const std::size_t width = values.size() / rows.size();
  std::vector<Real> gathered;
  gathered.reserve(values.size());
  for (const std::size_t row : rows) {
    for (std::size_t i = 0; i < width; ++i) gathered.push_back(values[(row * width) + i]);
  }
  values = std::move(gathered);
}

}  // namespace

template <Precision Real>
void order_by_id(PointCloud<Real>& points, std::span<const std::uint64_t> ids, const Place& place) {
  if (ids.empty()) return;
  const bool ascending = std::ranges::adjacent_find(ids, std::greater_equal{}) == ids.end();
  if (!ascending) {
    const Rows rows = rows_by_id(ids);
    if (rows.empty()) {
      points.notes.push_back(place.note("an id is repeated, so points are numbered by row"));
      return;
    }
    gather_rows(points.coordinates, rows);
    gather_rows(points.radii, rows);
  }
  const auto [lowest, highest] = std::ranges::minmax(ids);
  if (lowest != 1 || highest != ids.size()) {
    points.notes.push_back(place.note("points are numbered from 0 in order of id; the ", ids.size(),
                                      " ids run from ", lowest, " to ", highest));
  } else if (!ascending) {
    points.notes.push_back(place.note("the rows were put in order of id: point k has id k + 1"));
  }
}

template void order_by_id(PointCloud<float>&, std::span<const std::uint64_t>, const Place&);
template void order_by_id(PointCloud<double>&, std::span<const std::uint64_t>, const Place&);

}  // namespace kith::io
