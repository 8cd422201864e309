! Lists, time steps, nearest neighbours, groups and a sort, for a ring of six atoms.
program ring
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use kith
  implicit none
  type(kith_context) :: context
  type(kith_list) :: list
  type(kith_exclusions) :: bonds
  real(real64) :: x(3, 6), box(3)
  integer(int64), pointer :: offsets(:)
  integer, pointer :: indices(:), shifts(:, :)
  integer, allocatable :: table(:, :)
  integer :: counts(6), labels(6), i, step, builds, groups, width, status
  integer(int64) :: k
  logical :: rebuilt

  x = reshape([(i, 0, 0, i=0, 5)], [3, 6])
  box = [6, 9, 9]

  call kith_create_context(context)  ! the default device, else the host
  call kith_create_list(context, list)
  call kith_find_neighbours(list, x, cutoff=1.2d0, box=box, contents=kith_shifts)
  call kith_get_arrays(list, offsets, indices, shifts)
  do k = offsets(1), offsets(2) - 1
    print *, 'atom 1 is next to', indices(k), 'at', x(:, indices(k)) + shifts(:, k)*box
  end do
  if (size(indices) /= 12) error stop 'the list is wrong'

  allocate (table(1, 6))
  call kith_export_list(list, counts, table, width=width, status=status)
  if (status == kith_too_narrow) then
    deallocate (table)
    allocate (table(width, 6))
    call kith_export_list(list, counts, table)
  end if
  if (sum(table(1:counts(1), 1)) /= 2 + 6) error stop 'the table is wrong'

  builds = 0
  call kith_create_exclusions(context, bonds, [1, 0, 1, 0, 1, 0], reshape([2, 0, 4, 0, 6, 0], [1, 6]))
  do step = 1, 4
    x(2, 1) = x(2, 1) + 0.125d0
    call kith_update_neighbours(list, x, skin=0.3d0, cutoff=1.2d0, box=box, exclusions=bonds, &
                                rebuilt=rebuilt)
    if (rebuilt) builds = builds + 1
  end do
  call kith_get_arrays(list, offsets, indices)
  if (builds /= 2 .or. size(indices) /= 6) error stop 'the steps are wrong'

  call kith_find_nearest(list, x, k=2)
  call kith_find_groups(context, x, 1d0, labels, groups)
  call kith_sort_by_key(context, labels, x, descending=.true.)
  call kith_get_arrays(list, offsets, indices)
  if (any(indices(1:2) /= [2, 3]) .or. groups /= 2 .or. x(2, 6) < 0.5) error stop 'the rest is wrong'

  deallocate (table)
  call kith_destroy(bonds)
  call kith_destroy(list)
  call kith_destroy(context)
end program
