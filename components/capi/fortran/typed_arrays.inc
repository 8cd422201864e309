! The body of a module: `extent_of` for one type, which its `implicit` statement gives to `array`.
  private
  public :: extent_of

  interface extent_of
    module procedure extent_of_vector, extent_of_table, extent_of_block
  end interface

contains

  type(extent) function extent_of_vector(array)
    intent(in) :: array
    target :: array(:)
    integer(c_int64_t) :: n(1)
    type(c_ptr) :: first, ends(1)
    n = shape(array, c_int64_t)
    first = c_null_ptr
    if (all(n > 0)) then
      first = c_loc(array(1))
      ends(1) = c_loc(array(n(1)))
    end if
    extent_of_vector = measure(number_type, n, first, ends)
  end function

  type(extent) function extent_of_table(array)
    intent(in) :: array
    target :: array(:, :)
    integer(c_int64_t) :: n(2)
    type(c_ptr) :: first, ends(2)
    n = shape(array, c_int64_t)
    first = c_null_ptr
    if (all(n > 0)) then
      first = c_loc(array(1, 1))
      ends(1) = c_loc(array(n(1), 1))
      ends(2) = c_loc(array(1, n(2)))
    end if
    extent_of_table = measure(number_type, n, first, ends)
  end function

  type(extent) function extent_of_block(array)
    intent(in) :: array
    target :: array(:, :, :)
    integer(c_int64_t) :: n(3)
    type(c_ptr) :: first, ends(3)
    n = shape(array, c_int64_t)
    first = c_null_ptr
    if (all(n > 0)) then
      first = c_loc(array(1, 1, 1))
      ends(1) = c_loc(array(n(1), 1, 1))
      ends(2) = c_loc(array(1, n(2), 1))
      ends(3) = c_loc(array(1, 1, n(3)))
    end if
    extent_of_block = measure(number_type, n, first, ends)
  end function
