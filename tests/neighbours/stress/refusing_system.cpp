#include "refusing_system.hpp"

#include <dlfcn.h>

#include <cstdlib>

namespace kith::testing {
namespace {

thread_local RefusingSystem* active = nullptr;

bool is_granted() { return active == nullptr || active->grants_next(); }

void* from_openmp(const char* function, std::size_t bytes, int device) {
  if (!is_granted()) return nullptr;
  return reinterpret_cast<void* (*)(std::size_t, int)>(dlsym(RTLD_NEXT, function))(bytes, device);
}

}  // namespace

RefusingSystem::RefusingSystem(std::size_t granted, bool& has_refused)
    : granted_(granted), has_refused_(has_refused) {
  has_refused_ = false;
  active = this;
}

RefusingSystem::~RefusingSystem() { active = nullptr; }

bool RefusingSystem::grants_next() {
  has_refused_ = ++requests_ > granted_;
  return !has_refused_;
}

}  // namespace kith::testing

// A program's own definitions come before those of any shared library.
extern "C" {

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
[[gnu::visibility("default")]] void* aligned_alloc(std::size_t alignment,
                                                   std::size_t bytes) noexcept {
  constexpr std::size_t of_pools = 64;
  if (alignment == of_pools && !kith::testing::is_granted()) return nullptr;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment < sizeof(void*) ? sizeof(void*) : alignment, bytes) != 0)
    return nullptr;
  return memory;
}

[[gnu::visibility("default")]] void* omp_target_alloc(std::size_t bytes, int device) {
  return kith::testing::from_openmp("omp_target_alloc", bytes, device);
}

[[gnu::visibility("default")]] void* llvm_omp_target_alloc_host(std::size_t bytes, int device) {
  return kith::testing::from_openmp("llvm_omp_target_alloc_host", bytes, device);
}
}
