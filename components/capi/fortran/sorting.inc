! Sorts of integers and reals of 32 or 64 bits.
module kith_sorting
  use kith_binding
  use kith_handles
  implicit none
  private
  public :: kith_sort_by_key, sort_with

  interface kith_sort_by_key
    module procedure sort_numbers
  end interface

contains

  subroutine sort_numbers(context, keys, values, descending, memory, status)
    type(kith_context), intent(in) :: context
    class(*), intent(inout), target :: keys(:)
    class(*), intent(inout), target, optional :: values(:)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    type(c_keyed) :: keyed
    integer(c_int) :: outcome, value_type
    outcome = kith_ok
    keyed%count = size(keys, kind=c_int64_t)
    if (present(values)) then
      keyed%count = size(values, kind=c_int64_t)
      call locate(values, 'values', keyed%values, value_type, keyed%value_bytes, outcome)
    end if
    call sort_with(context, keys, keyed, descending, memory, outcome)
    call settle(outcome, status)
  end subroutine

  !> `keyed` describes the values, and counts them.
  subroutine sort_with(context, keys, keyed, descending, memory, outcome)
    type(kith_context), intent(in) :: context
    class(*), intent(inout), target :: keys(:)
    type(c_keyed), intent(inout) :: keyed
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer(c_int), intent(inout) :: outcome
    integer(c_int64_t) :: key_bytes
    call require(size(keys, kind=c_int64_t) == keyed%count, &
                 "'values' must have one value for each key", outcome)
    call locate(keys, 'keys', keyed%keys, keyed%key_type, key_bytes, outcome)
    keyed%descending = flag(descending)
    keyed%memory = or_zero(memory)
    if (outcome == kith_ok) outcome = c_sort_by_key(context%handle, keyed)
  end subroutine

  subroutine locate(array, name, first, number_type, bytes, outcome)
    class(*), intent(in), target :: array(:)
    character(*), intent(in) :: name
    type(c_ptr), intent(out) :: first
    integer(c_int), intent(out) :: number_type
    integer(c_int64_t), intent(out) :: bytes
    integer(c_int), intent(inout) :: outcome
    type(c_ptr) :: ends(2)
    integer(c_int64_t) :: n
    n = size(array, kind=c_int64_t)
    ends = c_null_ptr
    select type (array)
    type is (real(c_float))
      number_type = float_type
      if (n > 0) ends = [c_loc(array(1)), c_loc(array(n))]
    type is (real(c_double))
      number_type = double_type
      if (n > 0) ends = [c_loc(array(1)), c_loc(array(n))]
    type is (integer(c_int32_t))
      number_type = int32_type
      if (n > 0) ends = [c_loc(array(1)), c_loc(array(n))]
    type is (integer(c_int64_t))
      number_type = int64_type
      if (n > 0) ends = [c_loc(array(1)), c_loc(array(n))]
    class default
      number_type = 0
    end select
    first = ends(1)
    bytes = merge(4, 8, number_type == float_type .or. number_type == int32_type)
    call require(number_type /= 0, "'"//name//"' must be integers or reals of 32 or 64 bits", outcome)
    call require(n == 0 .or. bytes_between(first, ends(2)) == (n - 1)*bytes, &
                 "'"//name//"' must be contiguous", outcome)
  end subroutine
end module
