! Contexts, lists and exclusion tables: made, and destroyed. A copy of one is the same object.
module kith_handles
  use kith_binding
  use kith_arrays
  implicit none
  private
  public :: kith_message, kith_check_runtime, kith_create_context, kith_create_list, &
            kith_create_exclusions, kith_destroy, kith_allocate, kith_free, kith_copy

  type, public :: kith_context
    type(c_ptr) :: handle = c_null_ptr
    !> What was chosen; only to be read.
    integer :: place = kith_anywhere, device = 0, threads = 0, first_index = 1
  end type
  type, public :: kith_list
    type(c_ptr) :: handle = c_null_ptr
    integer :: first_index = 1
  end type
  type, public :: kith_exclusions
    type(c_ptr) :: handle = c_null_ptr
  end type

  interface kith_create_exclusions
    module procedure create_packed_exclusions, create_padded_exclusions
  end interface
  interface kith_destroy
    module procedure destroy_context, destroy_list, destroy_exclusions
  end interface

contains

  subroutine kith_check_runtime(status)
    integer, intent(out), optional :: status
    call settle(c_check_runtime(), status)
  end subroutine

  !> Naming a device implies kith_on_device.
  subroutine kith_create_context(context, place, device, threads, first_index, memory_limit, status)
    type(kith_context), intent(out) :: context
    integer, intent(in), optional :: place, device, threads, first_index
    integer(c_int64_t), intent(in), optional :: memory_limit
    integer, intent(out), optional :: status
    type(c_context_options) :: options
    integer(c_int) :: outcome
    options = c_context_options(or_zero(place), or_zero(device), or_zero(threads), 1)
    if (present(device) .and. .not. present(place)) options%place = kith_on_device
    if (present(first_index)) options%first_index = first_index
    if (present(memory_limit)) options%memory_limit = memory_limit
    outcome = c_create_context(options, context%handle)
    if (outcome == kith_ok) outcome = c_describe_context(context%handle, options)
    context = kith_context(context%handle, options%place, options%device, options%threads, &
                           options%first_index)
    call settle(outcome, status)
  end subroutine

  subroutine kith_create_list(context, list, status)
    type(kith_context), intent(in) :: context
    type(kith_list), intent(out) :: list
    integer, intent(out), optional :: status
    list%first_index = context%first_index
    call settle(c_create_list(context%handle, list%handle), status)
  end subroutine

  !> Point i names indices(offsets(i):offsets(i + 1) - 1).
  subroutine create_packed_exclusions(context, exclusions, offsets, indices, memory, status)
    type(kith_context), intent(in) :: context
    type(kith_exclusions), intent(out) :: exclusions
    integer(c_int64_t), intent(in), target :: offsets(:)
    integer(c_int32_t), intent(in), target :: indices(:)
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    type(c_ptr) :: first_offset, first_index
    integer(c_int) :: outcome
    outcome = kith_ok
    call locate(extent_of(offsets), 'offsets', first_offset, outcome)
    call locate(extent_of(indices), 'indices', first_index, outcome)
    if (outcome == kith_ok) &
      outcome = c_create_exclusions(context%handle, max(size(offsets, kind=c_int64_t), 1_c_int64_t) - 1, &
                                    first_offset, size(indices, kind=c_int64_t), first_index, &
                                    or_zero(memory), exclusions%handle)
    call settle(outcome, status)
  end subroutine

  !> Point i names indices(1:counts(i), i).
  subroutine create_padded_exclusions(context, exclusions, counts, indices, memory, status)
    type(kith_context), intent(in) :: context
    type(kith_exclusions), intent(out) :: exclusions
    integer(c_int32_t), intent(in), target :: counts(:), indices(:, :)
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    type(c_ptr) :: first_count, first_index
    integer(c_int) :: outcome
    outcome = kith_ok
    call locate(extent_of(counts), 'counts', first_count, outcome)
    call locate(extent_of(indices), 'indices', first_index, outcome)
    call require(size(indices, 2) == size(counts), "'indices' needs a column for each count", outcome)
    if (outcome == kith_ok) &
      outcome = c_create_padded_exclusions(context%handle, size(counts, kind=c_int64_t), first_count, &
                                           size(indices, 1, c_int64_t), first_index, &
                                           or_zero(memory), exclusions%handle)
    call settle(outcome, status)
  end subroutine

  subroutine destroy_context(context)
    type(kith_context), intent(inout) :: context
    call c_destroy_context(context%handle)
    context = kith_context()
  end subroutine

  subroutine destroy_list(list)
    type(kith_list), intent(inout) :: list
    call c_destroy_list(list%handle)
    list = kith_list()
  end subroutine

  subroutine destroy_exclusions(exclusions)
    type(kith_exclusions), intent(inout) :: exclusions
    call c_destroy_exclusions(exclusions%handle)
    exclusions = kith_exclusions()
  end subroutine

  subroutine kith_allocate(context, bytes, memory, status)
    type(kith_context), intent(in) :: context
    integer(c_int64_t), intent(in) :: bytes
    type(c_ptr), intent(out) :: memory
    integer, intent(out), optional :: status
    memory = c_null_ptr
    call settle(c_allocate(context%handle, bytes, memory), status)
  end subroutine

  subroutine kith_free(context, memory, status)
    type(kith_context), intent(in) :: context
    type(c_ptr), intent(in) :: memory
    integer, intent(out), optional :: status
    call settle(c_free(context%handle, memory), status)
  end subroutine

  subroutine kith_copy(context, to, to_memory, from, from_memory, bytes, status)
    type(kith_context), intent(in) :: context
    type(c_ptr), intent(in) :: to, from
    integer, intent(in) :: to_memory, from_memory
    integer(c_int64_t), intent(in) :: bytes
    integer, intent(out), optional :: status
    call settle(c_copy(context%handle, to, to_memory, from, from_memory, bytes), status)
  end subroutine
end module
