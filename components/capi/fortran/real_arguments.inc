! Turns the arguments that searches share into the C structs. No coordinate or radius is read, since
! they may be on a device.

  !> Any section of an array is viewed in place, by the addresses of its first elements.
  type(c_points) function set_of(x, memory) result(set)
    real(wp), intent(in), target :: x(:, :)
    integer, intent(in), optional :: memory
    set = c_points(count=size(x, 2, c_int64_t), type=real_type, dimensions=size(x, 1), &
                   memory=or_zero(memory))
    if (set%count == 0 .or. size(x, 1) < 2) return
    set%x = c_loc(x(1, 1))
    set%y = c_loc(x(2, 1))
    if (size(x, 1) > 2) set%z = c_loc(x(3, 1))
    if (set%count > 1) set%stride = bytes_between(set%x, c_loc(x(1, 2)))/real_bytes
  end function

  subroutine describe_queries(queries, memory, set, address)
    real(wp), intent(in), target, optional :: queries(:, :)
    integer, intent(in), optional :: memory
    type(c_points), intent(out), target :: set
    type(c_ptr), intent(out) :: address
    address = c_null_ptr
    if (.not. present(queries)) return
    set = set_of(queries, memory)
    address = c_loc(set)
  end subroutine

  subroutine describe_radii(radii, name, count, address, outcome)
    real(wp), intent(in), target, optional :: radii(:)
    character(*), intent(in) :: name
    integer(c_int64_t), intent(in) :: count
    type(c_ptr), intent(out) :: address
    integer(c_int), intent(inout) :: outcome
    address = c_null_ptr
    if (.not. present(radii)) return
    call require(size(radii) == count, "'"//name//"' must have one radius for each of its points", &
                 outcome)
    call locate(extent_of(radii), name, address, outcome)
  end subroutine

  subroutine describe_search(x, cutoff, radii, rule, half, exclusions, contents, order, search, outcome)
    real(wp), intent(in) :: x(:, :)
    real(wp), intent(in), optional :: cutoff
    real(wp), intent(in), target, optional :: radii(:)
    integer, intent(in), optional :: rule, contents, order
    logical, intent(in), optional :: half
    type(kith_exclusions), intent(in), optional :: exclusions
    type(c_search), intent(out) :: search
    integer(c_int), intent(inout) :: outcome
    search = c_search(rule=or_zero(rule), half=flag(half), contents=or_zero(contents), &
                      order=or_zero(order))
    call require(present(cutoff) .eqv. (search%rule == kith_cutoff), &
                 "give either 'cutoff', or radii and their 'rule'", outcome)
    if (present(cutoff)) search%cutoff = cutoff
    call describe_radii(radii, 'radii', size(x, 2, c_int64_t), search%radii, outcome)
    if (.not. present(exclusions)) return
    search%exclusions = exclusions%handle
    call require(c_associated(exclusions%handle), "'exclusions' has not been created", outcome)
  end subroutine

  !> `box` holds the lengths of a rectangular cell, and `cell` a vector in each column.
  subroutine describe_cell(x, box, cell, periodic, lattice, address, outcome)
    real(wp), intent(in) :: x(:, :)
    real(wp), intent(in), optional :: box(:), cell(:, :)
    logical, intent(in), optional :: periodic(:)
    type(c_cell), intent(out), target :: lattice
    type(c_ptr), intent(out) :: address
    integer(c_int), intent(inout) :: outcome
    integer :: axes, axis
    axes = size(x, 1)
    address = c_null_ptr
    call require(axes == 2 .or. axes == 3, "'x' must have the shape (3, n) or (2, n)", outcome)
    call require(.not. (present(box) .and. present(cell)), "give 'box' or 'cell', not both", outcome)
    if (present(box)) call require(size(box) == axes, "'box' needs a length for each axis", outcome)
    if (present(cell)) call require(all(shape(cell) == axes), &
                                    "'cell' needs a row and a column for each axis", outcome)
    if (present(periodic)) then
      call require(size(periodic) == axes, "'periodic' needs an element for each axis", outcome)
      call require(present(box) .or. present(cell), "'periodic' needs a 'box' or a 'cell'", outcome)
    end if
    if (outcome /= kith_ok .or. .not. (present(box) .or. present(cell))) return

    address = c_loc(lattice)
    do axis = 1, axes
      if (present(box)) lattice%vectors(axis, axis) = box(axis)
      if (present(cell)) lattice%vectors(1:axes, axis) = cell(:, axis)
      if (present(periodic)) lattice%open(axis) = merge(0, 1, periodic(axis))
    end do
  end subroutine
