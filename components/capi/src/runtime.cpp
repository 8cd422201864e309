#include "runtime.hpp"

#include <dlfcn.h>
#include <omp.h>

#include "status.hpp"

namespace kith::capi {
namespace {

// A program's own libraries come before kith's dependencies in the search order, so a lookup by
// name finds the caller's runtime. kith's references carry its runtime's symbol versions.
void* callers_function() {
  static void* const found = dlsym(RTLD_DEFAULT, "omp_get_max_threads");
  return found != nullptr ? found : reinterpret_cast<void*>(&omp_get_max_threads);
}

std::string library_of(const void* function) {
  Dl_info info{};
  return dladdr(function, &info) != 0 ? info.dli_fname : "";
}

}  // namespace

int callers_threads() { return reinterpret_cast<int (*)()>(callers_function())(); }

void check_one_runtime() {
  static const std::string callers = library_of(callers_function());
  static const std::string own = library_of(reinterpret_cast<void*>(&omp_get_max_threads));
  if (callers != own)
    throw Failure(KITH_OTHER_RUNTIME,
                  describe("the program's OpenMP runtime is ", callers, " and kith's is ", own,
                           ", so they share neither threads nor mapped arrays. Pass KITH_HOST or "
                           "KITH_DEVICE memory, and leave OMP_PROC_BIND and OMP_PLACES unset; or "
                           "build both with one compiler"));
}

}  // namespace kith::capi

kith_status kith_check_runtime() {
  return kith::capi::guarded(__func__, 0, kith::capi::check_one_runtime);
}
