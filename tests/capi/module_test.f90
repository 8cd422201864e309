! The Fortran module against loops over every pair. Coordinates are sixteenths, so those are exact.
! With an argument, it makes a bad call without a status, which must stop it.
program module_test
  use, intrinsic :: iso_c_binding
  use kith
  implicit none
  integer, parameter :: n = 120, dp = c_double
  type(kith_context) :: context
  type(kith_list) :: list
  real(dp), target :: x(3, n)
  real(dp) :: squares(n, n)
  integer(c_int64_t), pointer :: offsets(:)
  integer, pointer :: indices(:), shifts(:, :)
  integer :: i, j, status
  type(c_ptr), allocatable :: allocations(:)
  logical :: others(n, n)

  x = reshape([(mod(mod(i*i*7919_c_int64_t, 10007_c_int64_t), 64_c_int64_t)/16d0, i=1, 3*n)], [3, n])
  squares = reshape([((sum((x(:, j) - x(:, i))**2), j=1, n), i=1, n)], [n, n])
  others = reshape([((i /= j, j=1, n), i=1, n)], [n, n])

  call kith_create_context(context, kith_on_host, threads=2)
  call test_all()
  call get_environment_variable('KITH_TEST_NEEDS_DEVICE', status=status)
  if (status == 1) call kith_create_context(context)
  if (status /= 1) call kith_create_context(context, device=0)
  call test_all()

contains

  include 'module_device.inc'
  include 'module_sections.inc'

  subroutine test_all()
    call kith_create_list(context, list)
    allocations = [c_ptr ::]
    if (command_argument_count() > 0) call kith_find_neighbours(list, x, cutoff=-1d0)
    call test_lists()
    call test_cells_and_exports()
    call test_device_memory()
    call test_device_arguments()
    call test_device_results()
    call test_groups_and_sorts()
    call test_components()
    call test_gaps()
    call test_refusals()
    print '(a, a)', 'passed on the ', merge('device', 'host  ', context%place == kith_on_device)
    do i = 1, size(allocations)
      call kith_free(context, allocations(i))
    end do
    deallocate (allocations)
    call kith_destroy(list)
    call kith_destroy(context)
  end subroutine

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print '(3a, /, a)', 'failed: ', what, '; the latest message is', kith_message()
    error stop 1
  end subroutine

  !> Row i must hold each j for which wanted(j, i), once.
  subroutine expect_rows(wanted, what)
    logical, intent(in) :: wanted(:, :)
    character(*), intent(in) :: what
    integer :: row
    call kith_get_arrays(list, offsets, indices)
    call expect(size(offsets) == size(wanted, 2) + 1 .and. size(indices) == count(wanted), what)
    do row = 1, size(wanted, 2)
      associate (found => indices(offsets(row):offsets(row + 1) - 1))
        call expect(all([(count(found == j), j=1, size(wanted, 1))] == merge(1, 0, wanted(:, row))), what)
      end associate
    end do
  end subroutine

  subroutine test_lists()
    real(dp) :: wide(5, 2*n), by_axis(n, 3), radii(n)
    real(dp), pointer :: distances(:)
    type(kith_exclusions) :: bonds
    logical :: rebuilt, near(n, n), unbonded(n, n)
    near = others .and. squares <= 1
    call kith_find_neighbours(list, x, cutoff=1d0)
    call expect_rows(near, 'a full list')
    call kith_find_neighbours(list, real(x), cutoff=1.0, half=.true.)
    call expect_rows(near .and. reshape([((j > i, j=1, n), i=1, n)], [n, n]), 'a half list of reals')
    wide = 9
    wide(2:4, ::2) = x
    call kith_find_neighbours(list, wide(2:4, ::2), cutoff=1d0)
    call expect_rows(near, 'a section')
    by_axis = transpose(x)
    call kith_find_neighbours(list, transpose(by_axis), cutoff=1d0, queries=x(:, 5:5))
    call expect_rows(squares(:, 5:5) <= 1, 'a transpose, and one query')
    call kith_find_neighbours(list, x(1:2, :), cutoff=0.5d0)
    call expect_rows(others .and. reshape([((sum((x(:2, j) - x(:2, i))**2) <= 0.25, j=1, n), i=1, n)], &
                                          [n, n]), 'two dimensions')
    call kith_find_neighbours(list, x(:, 1:0), cutoff=1d0)
    call expect_rows(near(:, 1:0), 'no points')
    radii = [(mod(i, 12)/16d0, i=1, n)]
    call kith_find_neighbours(list, x, radii=radii, rule=kith_radii_sum)
    call expect_rows(others .and. squares <= (spread(radii, 1, n) + spread(radii, 2, n))**2, 'radii')

    unbonded = near
    unbonded(:, 1) = .false.
    unbonded(1, :) = .false.
    call expect(any(near(:, 1)), 'the first point has something to exclude')
    call kith_create_exclusions(context, bonds, [1_c_int64_t, (n + 1_c_int64_t, i=1, n)], [(i, i=1, n)])
    call kith_find_neighbours(list, x, cutoff=1d0, exclusions=bonds)
    call expect_rows(unbonded, 'packed exclusions')
    call kith_destroy(bonds)
    call kith_create_exclusions(context, bonds, [(1, i=1, n)], reshape([(1, 0, i=1, n)], [2, n]))
    call kith_update_neighbours(list, x, 0.25d0, cutoff=0.75d0, exclusions=bonds, rebuilt=rebuilt)
    call expect(rebuilt, 'the first step builds')
    call kith_update_neighbours(list, x + 1, 0.25d0, cutoff=0.75d0, exclusions=bonds, rebuilt=rebuilt)
    call expect(.not. rebuilt, 'a drift does not')
    call expect_rows(unbonded, 'padded exclusions, with a skin')
    call kith_destroy(bonds)

    call kith_find_nearest(list, x, 1, contents=kith_distances)
    call kith_get_arrays(list, offsets, indices)
    call kith_get_distances(list, distances)
    call expect(all(indices == minloc(squares, 1, others)), 'the nearest')
    call expect(all(abs(distances - sqrt(minval(squares, 1, others))) <= 0), 'their distances')
    call kith_find_nearest(list, x, 1, within=0d0)
    call expect_rows(others .and. squares <= 0, 'the nearest within no distance')
  end subroutine

  subroutine test_cells_and_exports()
    real(dp), parameter :: cell(3, 3) = reshape([4, 0, 0, 1, 4, 0, 0, 0, 4], [3, 3])
    real(dp), pointer :: separations(:, :)
    real(dp), allocatable :: lengths(:, :)
    integer, allocatable :: table(:, :), by_slot(:, :), table_shifts(:, :, :)
    integer :: counts(n), width, a, b, k
    integer(c_int64_t) :: entry
    call kith_find_neighbours(list, x, cutoff=1d0, cell=cell, periodic=[.true., .true., .false.], &
                              contents=kith_shifts + kith_separations + kith_distances)
    allocate (table(1, n))
    call kith_export_list(list, counts, table, width=width, status=status)
    call expect(status == kith_too_narrow, 'a narrow table')
    deallocate (table)
    allocate (table(width, n), by_slot(n, width), table_shifts(3, width, n), lengths(width, n))
    call kith_export_list(list, counts, by_slot, layout=kith_slot_by_slot)
    call kith_export_list(list, counts, table, table_shifts)
    call kith_export_distances(list, lengths)
    call expect(width == maxval(counts) .and. all(by_slot == transpose(table)), 'both layouts')
    call kith_get_arrays(list, offsets, indices, shifts)
    call kith_get_separations(list, separations)
    do i = 1, n
      call expect(counts(i) + 1 == count([(((sum((x(:, j) + matmul(cell, [a, b, 0]) - x(:, i))**2) <= 1, &
                                             a=-2, 2), b=-2, 2), j=1, n)]), 'a periodic row')
      call expect(all(table(counts(i) + 1:, i) == 0), 'padding')
      do k = 1, counts(i)
        entry = offsets(i) + k - 1
        call expect(table(k, i) == indices(entry) .and. all(table_shifts(:, k, i) == shifts(:, entry)) &
                    .and. abs(lengths(k, i)**2 - sum(separations(:, entry)**2)) < 1d-12, 'an export')
        call expect(all(abs(x(:, indices(entry)) + matmul(cell, shifts(:, entry)) - x(:, i) &
                            - separations(:, entry)) <= 0), 'a shift')
      end do
    end do
  end subroutine

  subroutine test_groups_and_sorts()
    real, parameter :: row(2, 6) = reshape([0, 0, 5, 0, 1, 0, 2, 0, 9, 0, 6, 0], [2, 6])
    real :: keys(6), columns(2, 6)
    integer :: labels(6), groups, noise
    integer(c_int64_t) :: long(3)
    call kith_find_groups(context, row, 1.0, labels, groups)
    call expect(all(labels == [1, 2, 1, 1, 5, 2]) .and. groups == 3, 'friends of friends')
    call kith_find_groups(context, row, 1.0, labels, groups, noise, min_points=3, box=[10.0, 10.0])
    call expect(all(labels == [1, 0, 1, 1, 1, 0]) .and. groups == 1 .and. noise == 2, 'clusters')
    columns = row
    call kith_sort_by_key(context, labels, columns, descending=.true.)
    call expect(all(nint(columns(1, :)) == [0, 1, 2, 9, 5, 6]), 'columns move with their keys')
    keys = row(1, :)
    labels = [(i, i=1, 6)]
    call kith_sort_by_key(context, keys, labels)
    call expect(all(labels == [1, 3, 4, 2, 6, 5]), 'a permutation')
    long = [2_c_int64_t**40, -1_c_int64_t, 5_c_int64_t]
    call kith_sort_by_key(context, long)
    call expect(all(long == [-1_c_int64_t, 5_c_int64_t, 2_c_int64_t**40]), 'keys alone')
    call kith_sort_by_key(context, keys(::2), status=status)
    call expect_refusal("'keys' must be contiguous")
    call kith_sort_by_key(context, keys, long, status=status)
    call expect_refusal('one value for each key')
    call kith_find_groups(context, row, 1.0, labels(2:), status=status)
    call expect_refusal("'labels'")
  end subroutine

  subroutine expect_refusal(text)
    character(*), intent(in) :: text
    call expect(status == kith_invalid_argument .and. index(kith_message(), text) > 0, text)
  end subroutine

  subroutine test_refusals()
    type(kith_list) :: unmade
    real, pointer :: distances(:)
    real :: lengths(n, n)
    call kith_find_neighbours(unmade, x, cutoff=1d0, status=status)
    call expect_refusal("'list' is null")
    call kith_find_neighbours(list, x, status=status)
    call expect_refusal("give either 'cutoff'")
    call kith_find_neighbours(list, transpose(x), cutoff=1d0, status=status)
    call expect_refusal('shape (3, n)')
    call kith_find_neighbours(list, x(:, n:1:-1), cutoff=1d0, status=status)
    call expect_refusal('stride')
    call kith_find_neighbours(list, x, radii=[1d0], rule=kith_radii_max, status=status)
    call expect_refusal('one radius for each')
    call kith_find_neighbours(list, x, radii=[1d0, (-1d0, i=2, n)], rule=kith_radii_max, status=status)
    call expect_refusal('[2]')
    call kith_find_neighbours(list, x, cutoff=1d0, box=[4d0], status=status)
    call expect_refusal("'box'")
    call kith_find_neighbours(list, x, cutoff=1d0, contents=kith_distances)
    call kith_get_arrays(list, offsets, indices, shifts, status=status)
    call expect_refusal('no shifts')
    call kith_get_distances(list, distances, status=status)
    call expect_refusal('kind')
    call kith_export_distances(list, lengths, status=status)
    call expect_refusal('type')
  end subroutine
end program
