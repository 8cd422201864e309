// A neighbour list as a sparse matrix.
#pragma once

#include <Eigen/SparseCore>
#include <algorithm>
#include <functional>
#include <limits>
#include <vector>

#include "kith/pairs/neighbour_list.hpp"

namespace kith {

/// Rows lie as a list's do. It converts to Eigen's default, column-major matrix.
template <class Scalar, std::signed_integral StorageIndex = int>
using SparseRows = Eigen::SparseMatrix<Scalar, Eigen::RowMajor, StorageIndex>;

namespace detail {

/// An array that the host can read: the array itself, or a copy of one on a device.
template <Portable T>
class HostReadable {
 public:
  explicit HostReadable(View<const T> values)
      : copy_(values.location().is_host() ? std::vector<T>{} : download(values)),
        original_(values.data()) {}

  const T& operator[](std::size_t i) const { return copy_.empty() ? original_[i] : copy_[i]; }

 private:
  std::vector<T> copy_;
  const T* original_;
};

template <class Scalar, std::signed_integral StorageIndex, std::invocable<Offset> ValueOf,
          std::invocable<Scalar, Scalar> Combine>
SparseRows<Scalar, StorageIndex> sparse_of(const NeighbourList& list, std::size_t columns,
                                           const ValueOf& value_of, const Combine& combine) {
  constexpr auto most = static_cast<Offset>(std::numeric_limits<StorageIndex>::max());
  if (std::max<Offset>({list.entries(), list.size(), columns}) > most)
    throw std::invalid_argument(
        describe("kith::to_sparse: ", list.size(), " rows, ", columns, " columns and ",
                 list.entries(), " entries need a StorageIndex that holds more than ", most));
  const HostReadable offsets(list.offsets());
  const HostReadable indices(list.indices());

  SparseRows<Scalar, StorageIndex> matrix(list.size(), static_cast<Eigen::Index>(columns));
  matrix.reserve(static_cast<Eigen::Index>(list.entries()));
  std::vector<std::pair<Index, Offset>> row;
  for (Index i = 0; i < list.size(); ++i) {
    row.clear();
    for (Offset entry = offsets[i]; entry < offsets[i + 1]; ++entry)
      row.emplace_back(indices[entry], entry);
    std::ranges::sort(row);
    if (!row.empty() && row.back().first >= columns)
      throw std::invalid_argument(describe("kith::to_sparse: 'columns' is ", columns, " but row ",
                                           i, " holds point ", row.back().first));
    matrix.startVec(i);
    for (auto next = row.begin(); next != row.end();) {
      const Index j = next->first;
      Scalar value = value_of(next->second);
      for (++next; next != row.end() && next->first == j; ++next)
        value = static_cast<Scalar>(combine(value, value_of(next->second)));
      matrix.insertBack(i, j) = value;
    }
  }
  matrix.finalize();
  return matrix;
}

}  // namespace detail

/// Entry (i, j) is the number of times that row i holds j, which only periodic images raise above
/// one. `columns` is the number of points. The list may be on a device.
template <class Scalar = double, std::signed_integral StorageIndex = int>
[[nodiscard]] SparseRows<Scalar, StorageIndex> to_sparse(const NeighbourList& list,
                                                         std::size_t columns) {
  return detail::sparse_of<Scalar, StorageIndex>(
      list, columns, [](Offset) { return Scalar{1}; }, std::plus<>{});
}

/// The same with a value for each entry of the list, such as `list.distances<float>()`. The values
/// of one point's images are combined in the list's order. Zeros are stored.
template <std::signed_integral StorageIndex = int, Viewable Values,
          std::invocable<ElementOf<Values>, ElementOf<Values>> Combine = std::plus<>>
[[nodiscard]] SparseRows<ElementOf<Values>, StorageIndex> to_sparse(const NeighbourList& list,
                                                                    std::size_t columns,
                                                                    const Values& values,
                                                                    const Combine& combine = {}) {
  const View<const ElementOf<Values>> per_entry = view_of(values);
  if (per_entry.size() != list.entries())
    throw std::invalid_argument(describe("kith::to_sparse: 'values' has ", per_entry.size(),
                                         " elements but the list has ", list.entries(),
                                         " entries"));
  const detail::HostReadable readable(per_entry);
  return detail::sparse_of<ElementOf<Values>, StorageIndex>(
      list, columns, [&](Offset entry) { return readable[entry]; }, combine);
}

}  // namespace kith
