if(DEFINED ENV{KITH_TEST_NEEDS_FORTRAN})
  message(FATAL_ERROR "KITH_TEST_NEEDS_FORTRAN is set, but there was no Fortran compiler")
endif()
message(NOTICE "Skipped, since there was no Fortran compiler; install gfortran and configure again")
