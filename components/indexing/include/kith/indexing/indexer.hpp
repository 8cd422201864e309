// Row-major offsets into an array of rank 2, 3 or 4.
#pragma once

#include <array>
#include <optional>
#include <stdexcept>

#include "kith/buffer/execution/errors.hpp"
#include "kith/indexing/integers.hpp"

namespace kith {

/// Maps indices one to one onto [0, size), in 64 bits; the last index varies fastest.
/// Indexers that differ in `Tag` do not convert to one another.
template <std::size_t axes, class Tag = void>
  requires(axes >= 2 && axes <= 4)
class Indexer {
 public:
  static constexpr std::size_t rank = axes;

  /// Throws std::invalid_argument if an extent is negative or their product overflows.
  template <Integer... Extents>
    requires(sizeof...(Extents) == rank)
  constexpr explicit Indexer(Extents... extents) : extents_{static_cast<Offset>(extents)...} {
    if (!make(extents...)) refuse(extents...);
  }

  /// The constructor for kernels: empty where that one throws.
  template <Integer... Extents>
    requires(sizeof...(Extents) == rank)
  static constexpr std::optional<Indexer> make(Extents... extents) {
    if ((detail::is_negative(extents) || ...)) return std::nullopt;
    Offset product = 1;
    const bool overflows = (__builtin_mul_overflow(product, +extents, &product) || ...);
    if (overflows && ((extents != 0) && ...)) return std::nullopt;
    return Indexer(std::array{static_cast<Offset>(extents)...});
  }

  constexpr std::array<Offset, rank> extents() const { return extents_; }

  constexpr Offset size() const {
    Offset product = 1;
    for (const Offset extent : extents_) product *= extent;
    return product;
  }

  /// Each index must lie in [0, its extent).
  template <Integer... Indices>
    requires(sizeof...(Indices) == rank)
  constexpr Offset operator()(Indices... indices) const {
    Offset offset = 0;
    std::size_t axis = 0;
    ((offset = offset * extents_[axis++] + static_cast<Offset>(indices)), ...);
    return offset;
  }

  /// Empty if an index lies outside its extent.
  template <Integer... Indices>
    requires(sizeof...(Indices) == rank)
  constexpr std::optional<Offset> checked(Indices... indices) const {
    std::size_t axis = 0;
    if (!(detail::lies_below(indices, extents_[axis++]) && ...)) return std::nullopt;
    return (*this)(indices...);
  }

  friend constexpr bool operator==(const Indexer&, const Indexer&) = default;

 private:
  constexpr explicit Indexer(const std::array<Offset, rank>& extents) : extents_(extents) {}

  [[noreturn]] static void refuse(Integer auto first, Integer auto... rest) {
    const bool negative = (detail::is_negative(first) || ... || detail::is_negative(rest));
    throw std::invalid_argument(
        describe("kith::Indexer: 'extents' (", +first, describe(", ", +rest)..., ") ",
                 negative ? "must not be negative" : "have a product that overflows 64 bits"));
  }

  std::array<Offset, rank> extents_;
};

template <Integer... Extents>
Indexer(Extents...) -> Indexer<sizeof...(Extents)>;

}  // namespace kith
