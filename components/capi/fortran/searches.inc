! The body of a module: every call that takes reals, for the kind `wp`.
  use kith_binding
  use kith_arrays
  use kith_handles
  use kith_results
  implicit none
  private
  public :: kith_find_neighbours, kith_update_neighbours, kith_find_nearest, kith_find_groups, &
            kith_get_distances, kith_get_separations, kith_export_distances

  integer(c_int), parameter :: real_type = merge(float_type, double_type, wp == c_float)
  integer, parameter :: real_bytes = storage_size(0.0_wp)/8
  !> What the pointers of an empty list are associated with.
  real(wp), target :: no_distances(0), no_separations(3, 0)

  interface kith_find_neighbours
    module procedure find_neighbours
  end interface
  interface kith_update_neighbours
    module procedure update_neighbours
  end interface
  interface kith_find_nearest
    module procedure find_nearest
  end interface
  interface kith_find_groups
    module procedure find_groups
  end interface
  interface kith_get_distances
    module procedure get_distances
  end interface
  interface kith_get_separations
    module procedure get_separations
  end interface
  interface kith_export_distances
    module procedure export_distances
  end interface

contains

  include 'real_arguments.inc'
  include 'real_results.inc'

  subroutine find_neighbours(list, x, cutoff, radii, rule, half, box, cell, periodic, exclusions, &
                             contents, order, queries, query_radii, memory, status)
    type(kith_list), intent(in) :: list
    real(wp), intent(in), target :: x(:, :)
    real(wp), intent(in), optional :: cutoff, box(:), cell(:, :)
    real(wp), intent(in), target, optional :: radii(:), query_radii(:)
    integer, intent(in), optional :: rule, contents, order, memory
    logical, intent(in), optional :: half, periodic(:)
    type(kith_exclusions), intent(in), optional :: exclusions
    real(wp), intent(in), target, optional :: queries(:, :)
    integer, intent(out), optional :: status
    type(c_search) :: search
    type(c_cell), target :: lattice
    type(c_points), target :: query_set
    type(c_ptr) :: homes
    integer(c_int) :: outcome
    outcome = kith_ok
    call describe_search(x, cutoff, radii, rule, half, exclusions, contents, order, search, outcome)
    call describe_cell(x, box, cell, periodic, lattice, search%cell, outcome)
    call describe_queries(queries, memory, query_set, homes)
    call describe_radii(query_radii, 'query_radii', query_set%count, search%query_radii, outcome)
    if (outcome == kith_ok) outcome = c_find_neighbours(list%handle, set_of(x, memory), homes, search)
    call settle(outcome, status)
  end subroutine

  subroutine update_neighbours(list, x, skin, cutoff, radii, rule, half, box, cell, periodic, &
                               exclusions, contents, order, when, rebuilt, memory, status)
    type(kith_list), intent(in) :: list
    real(wp), intent(in), target :: x(:, :)
    real(wp), intent(in) :: skin
    real(wp), intent(in), optional :: cutoff, box(:), cell(:, :)
    real(wp), intent(in), target, optional :: radii(:)
    integer, intent(in), optional :: rule, contents, order, when, memory
    logical, intent(in), optional :: half, periodic(:)
    type(kith_exclusions), intent(in), optional :: exclusions
    logical, intent(out), optional :: rebuilt
    integer, intent(out), optional :: status
    type(c_search) :: search
    type(c_cell), target :: lattice
    integer(c_int) :: outcome, answer
    outcome = kith_ok
    answer = 0
    call describe_search(x, cutoff, radii, rule, half, exclusions, contents, order, search, outcome)
    call describe_cell(x, box, cell, periodic, lattice, search%cell, outcome)
    if (outcome == kith_ok) outcome = c_update_neighbours(list%handle, set_of(x, memory), search, &
                                                          real(skin, c_double), or_zero(when), answer)
    if (present(rebuilt)) rebuilt = answer /= 0
    call settle(outcome, status)
  end subroutine

  subroutine find_nearest(list, x, k, within, box, cell, periodic, contents, queries, memory, status)
    type(kith_list), intent(in) :: list
    real(wp), intent(in), target :: x(:, :)
    integer, intent(in) :: k
    real(wp), intent(in), optional :: within, box(:), cell(:, :)
    logical, intent(in), optional :: periodic(:)
    integer, intent(in), optional :: contents, memory
    real(wp), intent(in), target, optional :: queries(:, :)
    integer, intent(out), optional :: status
    type(c_nearest) :: wanted
    type(c_cell), target :: lattice
    type(c_points), target :: query_set
    type(c_ptr) :: homes
    integer(c_int) :: outcome
    outcome = kith_ok
    wanted = c_nearest(k, contents=or_zero(contents))
    ! In C zero is no limit, and the square of this is zero too.
    if (present(within)) wanted%within = merge(tiny(0d0), real(within, c_double), abs(within) <= 0)
    call describe_cell(x, box, cell, periodic, lattice, wanted%cell, outcome)
    call describe_queries(queries, memory, query_set, homes)
    if (outcome == kith_ok) outcome = c_find_nearest(list%handle, set_of(x, memory), homes, wanted)
    call settle(outcome, status)
  end subroutine

  subroutine find_groups(context, x, link, labels, groups, noise, min_points, box, cell, periodic, &
                         memory, status)
    type(kith_context), intent(in) :: context
    real(wp), intent(in), target :: x(:, :)
    real(wp), intent(in) :: link
    integer(c_int32_t), intent(inout), target :: labels(:)
    integer, intent(out), optional :: groups, noise, status
    integer, intent(in), optional :: min_points, memory
    real(wp), intent(in), optional :: box(:), cell(:, :)
    logical, intent(in), optional :: periodic(:)
    type(c_grouping) :: grouping
    type(c_cell), target :: lattice
    type(c_ptr) :: first_label
    integer(c_int64_t) :: counts(2)
    integer(c_int) :: outcome
    outcome = kith_ok
    counts = 0
    grouping = c_grouping(link, or_zero(min_points))
    call locate(extent_of(labels), 'labels', first_label, outcome)
    call require(size(labels) == size(x, 2), "'labels' must have one element for each point", outcome)
    call describe_cell(x, box, cell, periodic, lattice, grouping%cell, outcome)
    if (outcome == kith_ok) outcome = c_find_groups(context%handle, set_of(x, memory), grouping, &
                                                    first_label, counts(1), counts(2))
    if (present(groups)) groups = int(counts(1))
    if (present(noise)) noise = int(counts(2))
    call settle(outcome, status)
  end subroutine
