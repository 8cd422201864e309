! The body of a module: the sorts for one type, which its `implicit` statement gives to `keys`.
  private
  public :: kith_sort_by_key

  interface kith_sort_by_key
    module procedure sort_keys, sort_with_int32, sort_with_int64, sort_with_real32, &
      sort_with_real64, sort_with_real32_columns, sort_with_real64_columns
  end interface

contains

  subroutine sort_keys(context, keys, descending, memory, status)
    type(kith_context), intent(in) :: context
    intent(inout) :: keys
    target :: keys(:)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    call sort(context, extent_of(keys), descending, memory, status)
  end subroutine

  subroutine sort_with_int32(context, keys, values, descending, memory, status)
    type(kith_context), intent(in) :: context
    intent(inout) :: keys
    target :: keys(:)
    integer(c_int32_t), intent(inout), target :: values(:)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    call sort(context, extent_of(keys), descending, memory, status, extent_of(values))
  end subroutine

  subroutine sort_with_int64(context, keys, values, descending, memory, status)
    type(kith_context), intent(in) :: context
    intent(inout) :: keys
    target :: keys(:)
    integer(c_int64_t), intent(inout), target :: values(:)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    call sort(context, extent_of(keys), descending, memory, status, extent_of(values))
  end subroutine

  subroutine sort_with_real32(context, keys, values, descending, memory, status)
    type(kith_context), intent(in) :: context
    intent(inout) :: keys
    target :: keys(:)
    real(c_float), intent(inout), target :: values(:)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    call sort(context, extent_of(keys), descending, memory, status, extent_of(values))
  end subroutine

  subroutine sort_with_real64(context, keys, values, descending, memory, status)
    type(kith_context), intent(in) :: context
    intent(inout) :: keys
    target :: keys(:)
    real(c_double), intent(inout), target :: values(:)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    call sort(context, extent_of(keys), descending, memory, status, extent_of(values))
  end subroutine

  subroutine sort_with_real32_columns(context, keys, values, descending, memory, status)
    type(kith_context), intent(in) :: context
    intent(inout) :: keys
    target :: keys(:)
    real(c_float), intent(inout), target :: values(:, :)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    call sort(context, extent_of(keys), descending, memory, status, extent_of(values))
  end subroutine

  subroutine sort_with_real64_columns(context, keys, values, descending, memory, status)
    type(kith_context), intent(in) :: context
    intent(inout) :: keys
    target :: keys(:)
    real(c_double), intent(inout), target :: values(:, :)
    logical, intent(in), optional :: descending
    integer, intent(in), optional :: memory
    integer, intent(out), optional :: status
    call sort(context, extent_of(keys), descending, memory, status, extent_of(values))
  end subroutine
