! Part of module_test.f90: every array that may be device memory, passed as that.

  !> A copy on the device, which lasts until the end of test_all.
  type(c_ptr) function upload(from, bytes) result(memory)
    type(c_ptr), intent(in) :: from
    integer, intent(in) :: bytes
    call kith_allocate(context, int(bytes, c_int64_t), memory)
    call kith_copy(context, memory, kith_device, from, kith_host, int(bytes, c_int64_t))
    allocations = [allocations, memory]
  end function

  subroutine download(to, from, bytes)
    type(c_ptr), intent(in) :: to, from
    integer, intent(in) :: bytes
    call kith_copy(context, to, kith_host, from, kith_device, int(bytes, c_int64_t))
  end subroutine

  subroutine test_device_memory()
    real(dp), pointer :: on_device(:, :)
    integer, target :: first(1)
    call c_f_pointer(upload(c_loc(x), 24*n), on_device, [3, n])
    call kith_find_neighbours(list, on_device, cutoff=1d0, order=kith_by_index, memory=kith_device)
    call expect_rows(others .and. squares <= 1, 'points on the device')
    call kith_get_arrays(list, offsets, indices, memory=kith_device)
    call download(c_loc(first), c_loc(indices(1)), 4)
    call expect(first(1) == findloc(others(:, 1) .and. squares(:, 1) <= 1, .true., 1), 'rows there')
  end subroutine

  !> The pointers are not `contiguous`. On a GPU, a copy of their targets by the compiler faults.
  subroutine test_device_arguments()
    real(dp), target :: radii(n)
    integer(c_int64_t), target :: starts(n + 1)
    integer, target :: ones(n)
    real(dp), pointer :: device_x(:, :), device_radii(:)
    integer(c_int64_t), pointer :: device_starts(:)
    integer, pointer :: device_ones(:), device_table(:, :)
    type(kith_exclusions) :: bonds
    logical :: wanted(n, n)
    radii = [(mod(i, 12)/16d0 + 0.25d0, i=1, n)]
    starts = [(i, i=1, n + 1)]
    ones = 1
    call c_f_pointer(upload(c_loc(x), 24*n), device_x, [3, n])
    call c_f_pointer(upload(c_loc(radii), 8*n), device_radii, [n])
    call c_f_pointer(upload(c_loc(starts), 8*(n + 1)), device_starts, [n + 1])
    call c_f_pointer(upload(c_loc(ones), 4*n), device_ones, [n])
    call c_f_pointer(upload(c_loc(ones), 4*n), device_table, [1, n])
    wanted = squares <= (spread(radii, 1, n) + spread(radii, 2, n))**2
    call kith_find_neighbours(list, device_x, radii=device_radii, rule=kith_radii_sum, &
                              queries=device_x, query_radii=device_radii, memory=kith_device)
    call expect_rows(wanted, 'radii and queries on the device')

    wanted = wanted .and. others
    call expect(any(wanted(:, 1)), 'the first point has something to exclude')
    wanted(:, 1) = .false.
    wanted(1, :) = .false.
    call kith_create_exclusions(context, bonds, device_starts, device_ones, memory=kith_device)
    call kith_find_neighbours(list, device_x, radii=device_radii, rule=kith_radii_sum, &
                              exclusions=bonds, memory=kith_device)
    call expect_rows(wanted, 'packed exclusions on the device')
    call kith_destroy(bonds)
    call kith_create_exclusions(context, bonds, device_ones, device_table, memory=kith_device)
    call step(device_x, device_radii, bonds)
    call expect_rows(wanted, 'padded exclusions on the device, in a step')
    call kith_destroy(bonds)
  end subroutine

  !> Hands on device memory through assumed-shape dummies.
  subroutine step(points, radii, bonds)
    real(dp), intent(in) :: points(:, :), radii(:)
    type(kith_exclusions), intent(in) :: bonds
    call kith_update_neighbours(list, points, 1d-6, radii=radii, rule=kith_radii_sum, &
                                exclusions=bonds, memory=kith_device)
  end subroutine

  subroutine test_device_results()
    integer, target :: numbers(n), wanted(n), table(2, n), table_shifts(3, 2, n)
    real(dp), target :: lengths(2, n), keys(n), columns(3, n)
    integer, pointer :: device_numbers(:), device_table(:, :), device_shifts(:, :, :)
    real(dp), pointer :: device_x(:, :), device_lengths(:, :), device_keys(:), distances(:)
    numbers = -9
    table = -9
    table_shifts = -9
    lengths = -9
    keys = [(n - i, i=1, n)]
    call c_f_pointer(upload(c_loc(x), 24*n), device_x, [3, n])
    call c_f_pointer(upload(c_loc(numbers), 4*n), device_numbers, [n])
    call c_f_pointer(upload(c_loc(table), 8*n), device_table, [2, n])
    call c_f_pointer(upload(c_loc(table_shifts), 24*n), device_shifts, [3, 2, n])
    call c_f_pointer(upload(c_loc(lengths), 16*n), device_lengths, [2, n])
    call c_f_pointer(upload(c_loc(keys), 8*n), device_keys, [n])

    call kith_find_nearest(list, x, 2, box=[4d0, 4d0, 4d0], contents=kith_shifts + kith_distances)
    call kith_export_list(list, device_numbers, device_table, device_shifts, memory=kith_device)
    call kith_export_distances(list, device_lengths, memory=kith_device)
    call download(c_loc(numbers), c_loc(device_numbers(1)), 4*n)
    call download(c_loc(table), c_loc(device_table(1, 1)), 8*n)
    call download(c_loc(table_shifts), c_loc(device_shifts(1, 1, 1)), 24*n)
    call download(c_loc(lengths), c_loc(device_lengths(1, 1)), 16*n)
    call kith_get_arrays(list, offsets, indices, shifts)
    call kith_get_distances(list, distances)
    call expect(all(numbers == 2) .and. all([table] == indices) .and. all([table_shifts] == [shifts]) &
                .and. all(abs([lengths] - distances) <= 0), 'an export to the device')

    call kith_find_groups(context, x, 0.5d0, wanted)
    call kith_find_groups(context, device_x, 0.5d0, device_numbers, memory=kith_device)
    call download(c_loc(numbers), c_loc(device_numbers(1)), 4*n)
    call expect(all(numbers == wanted), 'labels on the device')

    call kith_sort_by_key(context, device_keys, device_numbers, memory=kith_device)
    call download(c_loc(numbers), c_loc(device_numbers(1)), 4*n)
    call download(c_loc(keys), c_loc(device_keys(1)), 8*n)
    call expect(all(nint(keys) == [(i - 1, i=1, n)]) .and. all(numbers == wanted(n:1:-1)), &
                'a sort on the device')
    call kith_sort_by_key(context, device_keys, device_x, descending=.true., memory=kith_device)
    call download(c_loc(columns), c_loc(device_x(1, 1)), 24*n)
    call expect(all(abs(columns - x(:, n:1:-1)) <= 0), 'columns on the device')
  end subroutine
