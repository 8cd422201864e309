! Finds where the caller's arrays lie, without reading them, since they may be on a device.
!
! No dummy that takes such an array may be `contiguous`, for which gfortran copies a plain pointer's
! target on the host, or `class(*)`, for which gfortran 12 misdescribes a section like `atoms%key`.
module kith_extents
  use kith_binding
  implicit none
  private
  public :: measure, locate

  !> `count` items of `item_bytes` each. An item is an element of a vector, or a column of a table.
  type, public :: extent
    type(c_ptr) :: first = c_null_ptr
    integer(c_int64_t) :: count = 0, item_bytes = 0
    integer(c_int) :: number_type = 0
    logical :: gapless = .true.
  end type

contains

  !> `ends` has the address of the last element along each axis from `first`, unless that is null.
  type(extent) function measure(number_type, sizes, first, ends) result(array)
    integer(c_int), intent(in) :: number_type
    integer(c_int64_t), intent(in) :: sizes(:)
    type(c_ptr), intent(in) :: first, ends(:)
    integer(c_int64_t) :: step
    integer :: axis
    step = merge(4, 8, number_type == float_type .or. number_type == int32_type)
    array = extent(first, sizes(size(sizes)), step*product(sizes(:size(sizes) - 1)), number_type)
    if (.not. c_associated(first)) return
    do axis = 1, size(sizes)
      if (bytes_between(first, ends(axis)) /= (sizes(axis) - 1)*step) array%gapless = .false.
      step = step*sizes(axis)
    end do
  end function

  !> Gives the address of a contiguous array, null if it is empty, and refuses any other.
  subroutine locate(array, name, first, outcome)
    type(extent), intent(in) :: array
    character(*), intent(in) :: name
    type(c_ptr), intent(out) :: first
    integer(c_int), intent(inout) :: outcome
    first = array%first
    call require(array%gapless, "'"//name//"' must be contiguous, not a section with gaps or in "// &
                 "another order", outcome)
  end subroutine
end module

module kith_real32_arrays
  use kith_binding
  use kith_extents
  implicit real(c_float) (a)
  integer(c_int), parameter :: number_type = float_type
  include 'typed_arrays.inc'
end module

module kith_real64_arrays
  use kith_binding
  use kith_extents
  implicit real(c_double) (a)
  integer(c_int), parameter :: number_type = double_type
  include 'typed_arrays.inc'
end module

module kith_int32_arrays
  use kith_binding
  use kith_extents
  implicit integer(c_int32_t) (a)
  integer(c_int), parameter :: number_type = int32_type
  include 'typed_arrays.inc'
end module

module kith_int64_arrays
  use kith_binding
  use kith_extents
  implicit integer(c_int64_t) (a)
  integer(c_int), parameter :: number_type = int64_type
  include 'typed_arrays.inc'
end module

module kith_arrays
  use kith_extents, only: extent, locate
  use kith_real32_arrays
  use kith_real64_arrays
  use kith_int32_arrays
  use kith_int64_arrays
  implicit none
end module
