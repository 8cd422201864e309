! Sorts of integers and reals of 32 or 64 bits.
module kith_sorting
  use kith_binding
  use kith_arrays
  use kith_handles, only: kith_context
  implicit none

contains

  !> Moves item i of `values` with key i.
  subroutine sort(context, keys, descending, memory, status, values)
    type(kith_context), intent(in) :: context
    type(extent), intent(in) :: keys
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    type(extent), intent(in), optional :: values
    type(c_keyed) :: keyed
    integer(c_int) :: outcome
    outcome = kith_ok
    keyed = c_keyed(count=keys%count, key_type=keys%number_type, descending=flag(descending), &
                    memory=or_zero(memory))
    call locate(keys, 'keys', keyed%keys, outcome)
    if (present(values)) then
      call require(values%count == keys%count, "'values' must have one value for each key", outcome)
      call locate(values, 'values', keyed%values, outcome)
      keyed%value_bytes = values%item_bytes
    end if
    if (outcome == kith_ok) outcome = c_sort_by_key(context%handle, keyed)
    call settle(outcome, status)
  end subroutine
end module

module kith_real32_keys
  use kith_sorting
  implicit real(c_float) (k)
  include 'typed_sorts.inc'
end module

module kith_real64_keys
  use kith_sorting
  implicit real(c_double) (k)
  include 'typed_sorts.inc'
end module

module kith_int32_keys
  use kith_sorting
  implicit integer(c_int32_t) (k)
  include 'typed_sorts.inc'
end module

module kith_int64_keys
  use kith_sorting
  implicit integer(c_int64_t) (k)
  include 'typed_sorts.inc'
end module
