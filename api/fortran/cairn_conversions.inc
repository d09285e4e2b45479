! Between Fortran's strings and arrays and those of C.

pure function c_string(text)
  character(*), intent(in) :: text
  character(len_trim(text) + 1, c_char) :: c_string
  c_string = trim(text)//c_null_char
end function

! Empty for a null pointer.
subroutine copy_string(string, text)
  type(c_ptr), intent(in) :: string
  character(:), allocatable, intent(out) :: text
  character(kind=c_char), pointer :: letters(:)
  interface
    integer(c_size_t) function c_length(string) bind(c, name='strlen')
      import
      type(c_ptr), value :: string
    end function
  end interface
  text = ''
  if (.not. c_associated(string)) return
  call c_f_pointer(string, letters, [c_length(string)])
  if (size(letters) > 0) text = transfer(letters, repeat(' ', size(letters)))
end subroutine

! An array that is too short goes to C as null. The library then refuses it on all ranks, and says what size it needs.
type(c_ptr) function address_of_values(array, needed) result(location)
  real(c_double), intent(in), target, contiguous :: array(:)
  integer(c_int64_t), intent(in) :: needed
  location = c_null_ptr
  if (size(array, kind=c_int64_t) >= max(needed, 1_c_int64_t)) location = c_loc(array)
end function

type(c_ptr) function address_of_indices(array, needed) result(location)
  integer(c_int64_t), intent(in), target, contiguous :: array(:)
  integer(c_int64_t), intent(in) :: needed
  location = c_null_ptr
  if (size(array, kind=c_int64_t) >= max(needed, 1_c_int64_t)) location = c_loc(array)
end function

! Says what the library's complaint of a null array means here.
subroutine reword_null_array(message)
  character(:), allocatable, intent(inout) :: message
  character(*), parameter :: complaint = 'is null, but must hold'
  integer :: at
  at = index(message, complaint)
  if (at > 0) message = message(:at - 1)//'is too short: it must hold'//message(at + len(complaint):)
end subroutine

! The handles of some vectors, filled up with null ones to `count`.
function handles_of(vectors, count) result(handles)
  type(cairn_vector), intent(in) :: vectors(:)
  integer, intent(in) :: count
  type(c_ptr) :: handles(count)
  handles = c_null_ptr
  handles(:size(vectors)) = vectors%handle
end function
