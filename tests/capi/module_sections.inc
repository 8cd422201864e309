! Part of module_test.f90: sections of arrays that must be contiguous.

  !> A compiler may pass a copy of a component, which is sorted, or its gaps, which are refused.
  subroutine test_components()
    type :: particle
      real(dp) :: key, other
      integer :: id
    end type
    type(particle) :: particles(4)
    integer :: order(4)
    particles = [(particle(5 - i, 10*i, i), i=1, 4)]
    order = [1, 2, 3, 4]
    call kith_sort_by_key(context, particles%key, order, status=status)
    if (status /= kith_ok) call expect_refusal("'keys' must be contiguous")
    call expect(all(nint(particles%key) == merge([1, 2, 3, 4], [4, 3, 2, 1], status == kith_ok)) .and. &
                all(order == 5 - nint(particles%key)), 'a component as keys')
    order = [4, 3, 2, 1]
    call kith_sort_by_key(context, order, particles%id, status=status)
    if (status /= kith_ok) call expect_refusal("'values' must be contiguous")
    call expect(all(order == merge([1, 2, 3, 4], [4, 3, 2, 1], status == kith_ok)) .and. &
                all(particles%id == 5 - order), 'a component as values')
    call expect(all(nint(particles%other) == [10, 20, 30, 40]), 'other components stay')
  end subroutine

  subroutine test_gaps()
    real(dp) :: reals(2, n)
    integer :: numbers(n), table(2, n), table_shifts(4, 2, n)
    integer(c_int64_t) :: starts(2*n)
    type(kith_exclusions) :: bonds
    reals = 1
    numbers = 1
    table = 1
    starts = 1
    call kith_find_neighbours(list, x, radii=reals(1, :), rule=kith_radii_max, status=status)
    call expect_refusal("'radii' must be contiguous")
    call kith_find_groups(context, x, 1d0, numbers(n:1:-1), status=status)
    call expect_refusal("'labels' must be contiguous")
    call kith_create_exclusions(context, bonds, starts(::2), numbers, status=status)
    call expect_refusal("'offsets' must be contiguous")
    call kith_create_exclusions(context, bonds, numbers, table(1:1, :), status=status)
    call expect_refusal("'indices' must be contiguous")
    call kith_sort_by_key(context, numbers, reals(2:1:-1, :), status=status)
    call expect_refusal("'values' must be contiguous")
    call kith_find_nearest(list, x, 1, contents=kith_distances)
    call kith_export_list(list, table(1, :), table, status=status)
    call expect_refusal("'counts' must be contiguous")
    call kith_export_list(list, numbers, table, table_shifts(:3, :, :), status=status)
    call expect_refusal("'shifts' must be contiguous")
    call kith_export_distances(list, reals(1:1, :), status=status)
    call expect_refusal("'distances' must be contiguous")
    ! One column has no gaps, whatever the distance to the next.
    call kith_sort_by_key(context, numbers(:1), reals(1:1, 1:1))
    call kith_sort_by_key(context, numbers(:0), reals(:, :0))
  end subroutine
