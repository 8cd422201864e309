#include <limits>

#include "kith/buffer/execution/errors.hpp"
#include "kith/sorting/detail/sort_job.hpp"

namespace kith::detail {

KeyFormat checked_format(std::string_view caller, KeyKind kind, int bits,
                         const SortOptions& options) {
  const int begin = options.begin_bit;
  const int end = options.end_bit.value_or(bits);
  if (begin < 0 || begin > end || end > bits)
    throw std::invalid_argument(describe(caller, ": begin_bit is ", begin, " and end_bit is ", end,
                                         "; they must be in order, from 0 to ", bits));
  if (kind == KeyKind::floating && end - begin != bits)
    throw std::invalid_argument(describe(caller, ": begin_bit is ", begin, " and end_bit is ", end,
                                         ", but floating-point keys are compared whole"));
  // An empty range moves to bit 0, so that no shift is by the whole width.
  if (begin == end) return {kind, bits, options.descending, 0, 0};
  return {kind, bits, options.descending, begin, end};
}

Index checked_length(std::string_view caller, std::string_view name, std::size_t size,
                     std::size_t n) {
  if (n > size)
    throw std::invalid_argument(
        describe(caller, ": n is ", n, " but '", name, "' has ", size, " elements"));
  if (n > std::numeric_limits<Index>::max())
    throw std::invalid_argument(
        describe(caller, ": '", name, "' has ", n, " elements; the most is 2^32 - 1"));
  return static_cast<Index>(n);
}

void check_equal_sizes(std::string_view caller, std::size_t keys, std::size_t values) {
  if (keys != values)
    throw std::invalid_argument(describe(caller, ": ", keys, " keys but ", values, " values"));
}

}  // namespace kith::detail
