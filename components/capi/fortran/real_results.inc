! Reads a list's reals, which have the kind of its points.

  subroutine get_distances(list, distances, memory, status)
    type(kith_list), intent(in) :: list
    real(wp), pointer, intent(out) :: distances(:)
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    type(c_arrays) :: arrays
    integer(c_int) :: outcome
    distances => no_distances
    outcome = c_get_arrays(list%handle, or_zero(memory), arrays)
    call check_column(arrays, arrays%distances, 'distances', outcome)
    if (outcome == kith_ok .and. arrays%entries > 0) then
      call c_f_pointer(arrays%distances, distances, [arrays%entries])
      distances(list%first_index:) => distances
    end if
    call settle(outcome, status)
  end subroutine

  subroutine get_separations(list, separations, memory, status)
    type(kith_list), intent(in) :: list
    real(wp), pointer, intent(out) :: separations(:, :)
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    type(c_arrays) :: arrays
    integer(c_int) :: outcome
    separations => no_separations
    outcome = c_get_arrays(list%handle, or_zero(memory), arrays)
    call check_column(arrays, arrays%separations, 'separations', outcome)
    if (outcome == kith_ok .and. arrays%entries > 0) then
      call c_f_pointer(arrays%separations, separations, [3_c_int64_t, arrays%entries])
      separations(1:, list%first_index:) => separations
    end if
    call settle(outcome, status)
  end subroutine

  subroutine check_column(arrays, column, name, outcome)
    type(c_arrays), intent(in) :: arrays
    type(c_ptr), intent(in) :: column
    character(*), intent(in) :: name
    integer(c_int), intent(inout) :: outcome
    call require(arrays%type == real_type, "'"//name//"' must have the kind of the list's points", &
                 outcome)
    call require(arrays%entries == 0 .or. c_associated(column), &
                 'the list holds no '//name//'; ask the search for kith_'//name, outcome)
  end subroutine

  subroutine export_distances(list, distances, layout, memory, status)
    type(kith_list), intent(in) :: list
    real(wp), intent(inout), target :: distances(:, :)
    integer, intent(in), optional :: layout, memory
    integer, intent(out), optional :: status
    type(c_padded), target :: padded
    integer(c_int64_t) :: needed
    integer(c_int) :: outcome
    outcome = kith_ok
    needed = 0
    padded = padded_shape(shape(distances), layout, memory)
    padded%type = real_type
    call locate(extent_of(distances), 'distances', padded%distances, outcome)
    if (outcome == kith_ok) outcome = c_export_list(list%handle, c_loc(padded), needed)
    call settle(outcome, status)
  end subroutine
