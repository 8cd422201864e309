! The jobs of routes.cpp, through the Fortran module.
module fortran_route
  use, intrinsic :: iso_c_binding
  use kith
  implicit none

  enum, bind(c)
    enumerator :: list_job, padded_job, step_job, nearest_job, groups_job, sort_job
  end enum
  !> One of each for numbering from 0, and from 1.
  type(kith_context) :: contexts(0:1)
  type(kith_list) :: lists(0:1)

contains

  subroutine open_route(first, place, device, threads) bind(c)
    integer(c_int), value :: first, place, device, threads
    call kith_create_context(contexts(first), place, device, threads, first)
    call kith_create_list(contexts(first), lists(first))
  end subroutine

  subroutine close_route(first) bind(c)
    integer(c_int), value :: first
    call kith_destroy(lists(first))
    call kith_destroy(contexts(first))
  end subroutine

  subroutine run_route(first, job, n, width, range, x, keys, numbers, table) bind(c)
    integer(c_int), value :: first, job, n, width
    real(c_float), value :: range
    real(c_float), intent(in) :: x(3, n)
    real(c_float), intent(inout) :: keys(n)
    integer(c_int32_t), intent(inout) :: numbers(n), table(width, n)
    integer(c_int64_t), pointer :: offsets(:)
    integer(c_int32_t), pointer :: indices(:)
    select case (job)
    case (list_job, padded_job)
      call kith_find_neighbours(lists(first), x, cutoff=range, memory=kith_device)
    case (step_job)
      call kith_update_neighbours(lists(first), x, range/8, cutoff=range, memory=kith_device)
    case (nearest_job)
      call kith_find_nearest(lists(first), x, 15, memory=kith_device)
    case (groups_job)
      call kith_find_groups(contexts(first), x, range, numbers, memory=kith_device)
    case (sort_job)
      call kith_sort_by_key(contexts(first), keys, numbers, memory=kith_device)
    end select
    if (job == padded_job) then
      call kith_export_list(lists(first), numbers, table, memory=kith_device)
    else if (job < groups_job) then
      call kith_get_arrays(lists(first), offsets, indices, memory=kith_device)
    end if
  end subroutine
end module
