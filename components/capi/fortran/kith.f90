! kith from Fortran 2008: `use kith`. See docs/capi.md. This is the one file to compile.

include 'constants.inc'
include 'binding.inc'
include 'arrays.inc'
include 'handles.inc'
include 'results.inc'
include 'sorting.inc'

module kith_real32
  use, intrinsic :: iso_c_binding, only: wp => c_float
  include 'searches.inc'
end module

module kith_real64
  use, intrinsic :: iso_c_binding, only: wp => c_double
  include 'searches.inc'
end module

module kith
  use kith_constants
  use kith_handles
  use kith_results
  use kith_real32_keys
  use kith_real64_keys
  use kith_int32_keys
  use kith_int64_keys
  use kith_real32
  use kith_real64
  implicit none
  private :: padded_shape
end module
