! As caller.c, for a Fortran program with OpenMP of its own.
program caller
  use kith
  use omp_lib
  implicit none
  integer, parameter :: count = 50000
  real, save :: x(3, count) = 0
  type(kith_context) :: context
  type(kith_list) :: list
  character(16) :: expected
  integer :: i, status, threads_before, verdict

  call get_command_argument(1, expected)
  verdict = merge(kith_ok, kith_other_runtime, expected == 'shared')
  call omp_set_num_threads(3)
  !$omp parallel do
  do i = 1, count
    x(1, i) = 2.0*i
  end do
  call kith_create_context(context, kith_on_host)
  if (context%threads /= 3) error stop "the context does not have the caller's number of threads"
  call kith_create_list(context, list)
  threads_before = threads_in_process()
  call kith_find_neighbours(list, x, cutoff=1.0)
  if (threads_in_process() - threads_before /= merge(0, 2, verdict == kith_ok)) &
    error stop 'the threads are not as expected'
  call kith_check_runtime(status)
  if (status /= verdict) error stop 'the runtimes are not as expected'
  call kith_find_neighbours(list, x, cutoff=1.0, memory=kith_mapped, status=status)
  if (status /= verdict) error stop 'mapped memory is not treated as expected'
  call kith_destroy(list)
  call kith_destroy(context)

  ! A second runtime must not hide kith's devices.
  call get_environment_variable('KITH_TEST_NEEDS_DEVICE', status=status)
  if (status == 1) stop
  call kith_create_context(context, device=0)
  call kith_create_list(context, list)
  call kith_find_neighbours(list, x, cutoff=2.0)
  call kith_export_list(list, width=i)
  if (i /= 2) error stop 'the list from the device is wrong'

contains

  integer function threads_in_process() result(threads)
    character(80) :: line
    integer :: unit
    open (newunit=unit, file='/proc/self/status', action='read')
    line = ''
    do while (line(1:8) /= 'Threads:')
      read (unit, '(a)') line
    end do
    close (unit)
    read (line(9:), *) threads
  end function
end program
