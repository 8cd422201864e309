// A caller's files in other languages must get none of the flags meant for C++.
#if defined(_OPENMP) || defined(KITH_OFFLOAD_PORTABLE)
#error the offload flags reached a C file
#endif

int kith_user_has_c_files;
