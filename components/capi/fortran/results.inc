! Reads a list's integers: through pointers to its own arrays, or into the caller's padded ones.
module kith_results
  use kith_binding
  use kith_arrays
  use kith_handles
  implicit none
  private
  public :: kith_get_arrays, kith_export_list, padded_shape

  !> What the pointers of an empty list are associated with.
  integer(c_int32_t), target :: no_indices(0), no_shifts(3, 0)

contains

  !> Row i is indices(offsets(i):offsets(i + 1) - 1), and entry k has the shift shifts(:, k).
  subroutine kith_get_arrays(list, offsets, indices, shifts, memory, status)
    type(kith_list), intent(in) :: list
    integer(c_int64_t), pointer, intent(out) :: offsets(:)
    integer(c_int32_t), pointer, intent(out) :: indices(:)
    integer(c_int32_t), pointer, intent(out), optional :: shifts(:, :)
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    type(c_arrays) :: arrays
    integer(c_int) :: outcome
    nullify (offsets, indices)
    if (present(shifts)) nullify (shifts)
    outcome = c_get_arrays(list%handle, or_zero(memory), arrays)
    if (present(shifts) .and. arrays%entries > 0) &
      call require(c_associated(arrays%shifts), &
                   'the list holds no shifts; ask the search for kith_shifts', outcome)
    call settle(outcome, status)
    if (outcome /= kith_ok) return

    call c_f_pointer(arrays%offsets, offsets, [arrays%rows + 1])
    offsets(list%first_index:) => offsets
    indices => no_indices
    if (present(shifts)) shifts => no_shifts
    if (arrays%entries == 0) return
    call c_f_pointer(arrays%indices, indices, [arrays%entries])
    indices(list%first_index:) => indices
    if (.not. present(shifts)) return
    call c_f_pointer(arrays%shifts, shifts, [3_c_int64_t, arrays%entries])
    shifts(1:, list%first_index:) => shifts
  end subroutine

  !> Describes an array that is (width, rows), or for kith_slot_by_slot (rows, width).
  type(c_padded) function padded_shape(extents, layout, memory) result(padded)
    integer, intent(in) :: extents(2)
    integer, intent(in), optional :: layout, memory
    padded = c_padded(extents(2), extents(1), layout=or_zero(layout), memory=or_zero(memory))
    if (padded%layout /= kith_slot_by_slot) return
    padded%rows = extents(1)
    padded%width = extents(2)
  end function

  !> `width` gets the length of the longest row. Without arrays, that is all that it does.
  subroutine kith_export_list(list, counts, indices, shifts, width, layout, memory, status)
    type(kith_list), intent(in) :: list
    integer(c_int32_t), intent(inout), target, optional :: counts(:), indices(:, :), shifts(:, :, :)
    integer, intent(out), optional :: width, status
    integer, intent(in), optional :: layout, memory
    type(c_padded), target :: padded
    type(c_ptr) :: arrays
    integer(c_int64_t) :: needed
    integer(c_int) :: outcome
    outcome = kith_ok
    needed = 0
    arrays = c_null_ptr
    if (present(counts) .and. present(indices)) then
      padded = padded_shape(shape(indices), layout, memory)
      arrays = c_loc(padded)
      call require(size(counts) == padded%rows, &
                   "'counts' and 'indices' have different numbers of rows", outcome)
      call locate(extent_of(counts), 'counts', padded%counts, outcome)
      call locate(extent_of(indices), 'indices', padded%indices, outcome)
      if (present(shifts)) then
        call require(all(shape(shifts) == [3, shape(indices)]), &
                     "'shifts' must have the shape of 'indices', after a first extent of 3", outcome)
        call locate(extent_of(shifts), 'shifts', padded%shifts, outcome)
      end if
    else
      call require(.not. (present(counts) .or. present(indices) .or. present(shifts)), &
                   "an export needs both 'counts' and 'indices'", outcome)
    end if
    if (outcome == kith_ok) outcome = c_export_list(list%handle, arrays, needed)
    if (present(width)) width = int(min(needed, int(huge(width), c_int64_t)))
    call settle(outcome, status)
  end subroutine
end module
