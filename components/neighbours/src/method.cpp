#include "kith/neighbours/method.hpp"

namespace kith::detail {

template <class Real>
Method faster_method(Context&, const SearchInput<Real>&) {
  return Method::grid;
}

template Method faster_method(Context&, const SearchInput<float>&);
template Method faster_method(Context&, const SearchInput<double>&);

}  // namespace kith::detail
