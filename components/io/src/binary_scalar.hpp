// Numbers as binary files store them, in either byte order.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "kith/io/point_cloud.hpp"
#include "place.hpp"

namespace kith::io {

enum class ScalarKind : std::uint8_t { signed_integer, unsigned_integer, real };

struct ScalarType {
  ScalarKind kind = ScalarKind::real;
  std::size_t size = 4;  ///< in bytes: 1, 2, 4 or 8, and for a real 4 or 8

  friend bool operator==(const ScalarType&, const ScalarType&) = default;
};

constexpr ScalarType float32_type{.kind = ScalarKind::real, .size = 4};

/// The scalar at the start of `bytes`, which must hold it, rounded once to `Real`.
template <Precision Real>
Real decode_scalar(std::string_view bytes, ScalarType type, std::endian order) {
  const auto byte = [&](std::size_t rank) -> std::uint64_t {  // the most significant first
    return static_cast<unsigned char>(
        bytes[order == std::endian::big ? rank : type.size - 1 - rank]);
  };
  const bool negative = type.kind == ScalarKind::signed_integer && byte(0) >= 0x80;
  std::uint64_t bits = negative ? ~std::uint64_t{0} : 0;
  for (std::size_t i = 0; i < type.size; ++i) {
    bits = (bits << 8U) | byte(i);
  }
  if (type.kind == ScalarKind::real) {
    return type.size == 4
               ? static_cast<Real>(std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
               : static_cast<Real>(std::bit_cast<double>(bits));
  }
  return negative ? static_cast<Real>(static_cast<std::int64_t>(bits)) : static_cast<Real>(bits);
}

/// The same for a value of the point numbered `point`; throws FileError unless it is finite.
template <Precision Real>
Real decode_finite(std::string_view bytes, ScalarType type, std::endian order, std::size_t point,
                   const Place& place) {
  const Real value = decode_scalar<Real>(bytes, type, order);
  if (!std::isfinite(value)) {
    place.fail("point ", point, " (counted from 0) has a value that is ",
               std::isfinite(decode_scalar<double>(bytes, type, order))
                   ? "too large for float; use --precision double"
                   : "not a finite number");
  }
  return value;
}

}  // namespace kith::io
