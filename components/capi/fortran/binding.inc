! The structs and functions of <kith/capi.h>, and what every wrapper does with them.
module kith_binding
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: error_unit
  use kith_constants
  implicit none

  enum, bind(c)
    enumerator :: float_type = 1, double_type, int32_type, int64_type
  end enum

  type, bind(c) :: c_context_options
    integer(c_int) :: place = 0, device = 0, threads = 0, first_index = 0
    integer(c_int64_t) :: memory_limit = 0
  end type
  type, bind(c) :: c_points
    type(c_ptr) :: x = c_null_ptr, y = c_null_ptr, z = c_null_ptr
    integer(c_int64_t) :: count = 0, stride = 0
    integer(c_int) :: type = 0, dimensions = 0, memory = 0
  end type
  type, bind(c) :: c_cell
    real(c_double) :: vectors(3, 3) = 0
    integer(c_int) :: open(3) = 0
  end type
  type, bind(c) :: c_search
    real(c_double) :: cutoff = 0
    type(c_ptr) :: radii = c_null_ptr, query_radii = c_null_ptr
    type(c_ptr) :: cell = c_null_ptr, exclusions = c_null_ptr
    integer(c_int) :: rule = 0, half = 0, contents = 0, order = 0
  end type
  type, bind(c) :: c_nearest
    integer(c_int64_t) :: k = 0
    real(c_double) :: within = 0
    type(c_ptr) :: cell = c_null_ptr
    integer(c_int) :: contents = 0
  end type
  type, bind(c) :: c_arrays
    integer(c_int64_t) :: rows = 0, entries = 0
    type(c_ptr) :: offsets = c_null_ptr, indices = c_null_ptr, shifts = c_null_ptr
    type(c_ptr) :: separations = c_null_ptr, distances = c_null_ptr
    integer(c_int) :: type = 0
  end type
  type, bind(c) :: c_padded
    integer(c_int64_t) :: rows = 0, width = 0
    type(c_ptr) :: counts = c_null_ptr, indices = c_null_ptr
    type(c_ptr) :: shifts = c_null_ptr, distances = c_null_ptr
    integer(c_int) :: type = 0, layout = 0, memory = 0
  end type
  type, bind(c) :: c_grouping
    real(c_double) :: link = 0
    integer(c_int64_t) :: min_points = 0
    type(c_ptr) :: cell = c_null_ptr
  end type
  type, bind(c) :: c_keyed
    type(c_ptr) :: keys = c_null_ptr, values = c_null_ptr
    integer(c_int64_t) :: count = 0, value_bytes = 0
    integer(c_int) :: key_type = 0, descending = 0, memory = 0
  end type

  interface
    type(c_ptr) function c_message() bind(c, name='kith_message')
      import
    end function
    integer(c_size_t) function c_length(text) bind(c, name='strlen')
      import
      type(c_ptr), value :: text
    end function
    integer(c_int) function c_check_runtime() bind(c, name='kith_check_runtime')
      import
    end function
    integer(c_int) function c_refuse(message) bind(c, name='kith_refuse')
      import
      character(kind=c_char), intent(in) :: message(*)
    end function
    integer(c_int) function c_create_context(options, context) bind(c, name='kith_create_context')
      import
      type(c_context_options), intent(in) :: options
      type(c_ptr), intent(out) :: context
    end function
    integer(c_int) function c_describe_context(context, options) &
        bind(c, name='kith_describe_context')
      import
      type(c_ptr), value :: context
      type(c_context_options), intent(inout) :: options
    end function
    integer(c_int) function c_allocate(context, bytes, memory) bind(c, name='kith_allocate')
      import
      type(c_ptr), value :: context
      integer(c_int64_t), value :: bytes
      type(c_ptr), intent(inout) :: memory
    end function
    integer(c_int) function c_free(context, memory) bind(c, name='kith_free')
      import
      type(c_ptr), value :: context, memory
    end function
    integer(c_int) function c_copy(context, to, to_memory, from, from_memory, bytes) &
        bind(c, name='kith_copy')
      import
      type(c_ptr), value :: context, to, from
      integer(c_int), value :: to_memory, from_memory
      integer(c_int64_t), value :: bytes
    end function
    integer(c_int) function c_create_exclusions(context, points, offsets, entries, indices, &
        memory, table) bind(c, name='kith_create_exclusions')
      import
      type(c_ptr), value :: context, offsets, indices
      integer(c_int64_t), value :: points, entries
      integer(c_int), value :: memory
      type(c_ptr), intent(inout) :: table
    end function
    integer(c_int) function c_create_padded_exclusions(context, points, counts, width, indices, &
        memory, table) bind(c, name='kith_create_padded_exclusions')
      import
      type(c_ptr), value :: context, counts, indices
      integer(c_int64_t), value :: points, width
      integer(c_int), value :: memory
      type(c_ptr), intent(inout) :: table
    end function
    integer(c_int) function c_create_list(context, list) bind(c, name='kith_create_list')
      import
      type(c_ptr), value :: context
      type(c_ptr), intent(out) :: list
    end function
    integer(c_int) function c_find_neighbours(list, points, queries, search) &
        bind(c, name='kith_find_neighbours')
      import
      type(c_ptr), value :: list, queries
      type(c_points), intent(in) :: points
      type(c_search), intent(in) :: search
    end function
    integer(c_int) function c_update_neighbours(list, points, search, skin, when, rebuilt) &
        bind(c, name='kith_update_neighbours')
      import
      type(c_ptr), value :: list
      type(c_points), intent(in) :: points
      type(c_search), intent(in) :: search
      real(c_double), value :: skin
      integer(c_int), value :: when
      integer(c_int), intent(inout) :: rebuilt
    end function
    integer(c_int) function c_find_nearest(list, points, queries, nearest) &
        bind(c, name='kith_find_nearest')
      import
      type(c_ptr), value :: list, queries
      type(c_points), intent(in) :: points
      type(c_nearest), intent(in) :: nearest
    end function
    integer(c_int) function c_get_arrays(list, memory, arrays) bind(c, name='kith_get_arrays')
      import
      type(c_ptr), value :: list
      integer(c_int), value :: memory
      type(c_arrays), intent(inout) :: arrays
    end function
    integer(c_int) function c_export_list(list, padded, width) bind(c, name='kith_export_list')
      import
      type(c_ptr), value :: list, padded
      integer(c_int64_t), intent(inout) :: width
    end function
    integer(c_int) function c_find_groups(context, points, grouping, labels, groups, noise) &
        bind(c, name='kith_find_groups')
      import
      type(c_ptr), value :: context, labels
      type(c_points), intent(in) :: points
      type(c_grouping), intent(in) :: grouping
      integer(c_int64_t), intent(inout) :: groups, noise
    end function
    integer(c_int) function c_sort_by_key(context, keyed) bind(c, name='kith_sort_by_key')
      import
      type(c_ptr), value :: context
      type(c_keyed), intent(inout) :: keyed
    end function
    subroutine c_destroy_context(handle) bind(c, name='kith_destroy_context')
      import
      type(c_ptr), value :: handle
    end subroutine
    subroutine c_destroy_exclusions(handle) bind(c, name='kith_destroy_exclusions')
      import
      type(c_ptr), value :: handle
    end subroutine
    subroutine c_destroy_list(handle) bind(c, name='kith_destroy_list')
      import
      type(c_ptr), value :: handle
    end subroutine
  end interface

contains

  !> Why this thread's latest failed call failed.
  function kith_message() result(message)
    character(:), allocatable :: message
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(c_message(), letters, [c_length(c_message())])
    allocate (character(size(letters)) :: message)
    message = transfer(letters, message)
  end function

  !> Hands the outcome to the caller or, if it is a failure and nobody asked, stops the program.
  subroutine settle(outcome, status)
    integer(c_int), intent(in) :: outcome
    integer, intent(out), optional :: status
    if (present(status)) then
      status = outcome
    else if (outcome /= kith_ok) then
      write (error_unit, '(a)') kith_message()
      flush (error_unit)
      error stop 1
    end if
  end subroutine

  !> Makes `outcome` a refusal unless the condition holds, or it is a failure already.
  subroutine require(condition, message, outcome)
    logical, intent(in) :: condition
    character(*), intent(in) :: message
    integer(c_int), intent(inout) :: outcome
    if (outcome == kith_ok .and. .not. condition) outcome = c_refuse('kith: '//message//c_null_char)
  end subroutine

  integer(c_int) function or_zero(number)
    integer, intent(in), optional :: number
    or_zero = 0
    if (present(number)) or_zero = number
  end function

  integer(c_int) function flag(switch)
    logical, intent(in), optional :: switch
    flag = 0
    if (present(switch)) flag = merge(1, 0, switch)
  end function

  integer(c_int64_t) function bytes_between(first, last)
    type(c_ptr), intent(in) :: first, last
    bytes_between = transfer(last, 0_c_intptr_t) - transfer(first, 0_c_intptr_t)
  end function
end module
