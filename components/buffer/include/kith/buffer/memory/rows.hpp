// Ragged rows: values packed end to end, with the offset at which each row starts.
#pragma once

#include <span>

#include "kith/buffer/memory/transfer.hpp"

namespace kith {

/// Row i is `values[offsets[i]]` up to `values[offsets[i + 1]]`.
template <Portable T>
class RowsView {
 public:
  constexpr RowsView(Index size, const Offset* offsets, T* values)
      : offsets_(offsets), values_(values), size_(size) {}

  constexpr Index size() const { return size_; }
  constexpr std::span<T> operator[](Index row) const {
    return {values_ + offsets_[row], values_ + offsets_[row + 1]};
  }

 private:
  const Offset* offsets_;
  T* values_;
  Index size_;
};

template <Portable T>
class Rows {
 public:
  Rows() = default;
  /// `offsets` has one more element than there are rows, and runs from 0 to `values.size()`.
  Rows(Buffer<Offset> offsets, Buffer<T> values)
      : offsets_(std::move(offsets)), values_(std::move(values)) {}

  /// The number of rows.
  Index size() const { return offsets_.empty() ? 0 : static_cast<Index>(offsets_.size() - 1); }
  /// The number of values in all rows.
  Offset entries() const { return values_.size(); }
  Device location() const { return offsets_.location(); }

  View<const Offset> offsets() const { return offsets_.view(); }
  View<const T> values() const { return values_.view(); }
  View<T> values() { return values_.view(); }
  RowsView<const T> view() const { return {size(), offsets_.data(), values_.data()}; }

  /// The values that `reset` can make room for without a new block.
  std::size_t capacity_in(const Context& context) const { return values_.capacity_in(context); }

  /// Takes new offsets and makes room for their `entries` values, uninitialised, in the old values'
  /// memory if that is large enough. If it throws, the rows are unchanged.
  void reset(const Context& context, Buffer<Offset> offsets, Offset entries) {
    values_.reset(context, entries);
    offsets_ = std::move(offsets);
  }

 private:
  Buffer<Offset> offsets_;
  Buffer<T> values_;
};

/// A copy of `rows` that the host can read. Its memory is pooled, and pinned for the device.
template <Portable T>
[[nodiscard]] Rows<T> to_host(const Context& context, const Rows<T>& rows) {
  Buffer<Offset> offsets(context.host_pool(), rows.offsets().size());
  Buffer<T> values(context.host_pool(), rows.entries());
  transfer(rows.offsets(), offsets);
  transfer(rows.values(), values);
  return {std::move(offsets), std::move(values)};
}

/// The same, without a copy if the rows are on the host already.
template <Portable T>
[[nodiscard]] Rows<T> to_host(const Context& context, Rows<T>&& rows) {
  return rows.location().is_host() ? std::move(rows) : to_host(context, std::as_const(rows));
}

}  // namespace kith
