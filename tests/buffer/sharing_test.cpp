// kith beside the caller's own memory and threads.
#include <dlfcn.h>

#include <numeric>
#include <thread>

#include "buffer/values.hpp"

#ifdef KITH_OFFLOAD
#include <omp.h>
#endif

namespace kith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Leaves 1, 2, 3, ... in `values`.
void count_up(Context& context, View<int> values) {
  fill(context, values, 1);
  EXPECT_EQ(inclusive_scan(context, values, values), values.size());
}

TEST(CallerMemory, OnTheHostIsViewedInPlace) {
  Context& context = contexts().front();
  std::array<int, 3> values{};
  count_up(context, mapped_view(context, values));
  EXPECT_THAT(values, ElementsAre(1, 2, 3));
}

#ifdef KITH_OFFLOAD
TEST(CallerMemory, FromOmpTargetAlloc) {
  Context& context = contexts().back();
  if (context.is_host()) GTEST_SKIP() << "no device";
  const int device = context.device().id();
  std::array<int, 3> found{};
  auto* const memory = static_cast<int*>(omp_target_alloc(sizeof(found), device));
  count_up(context, device_view(context, memory, 3));
  omp_target_memcpy(found.data(), memory, sizeof(found), 0, 0, omp_get_initial_device(), device);
  omp_target_free(memory, device);
  EXPECT_THAT(found, ElementsAre(1, 2, 3));
}

TEST(CallerMemory, InATargetDataRegion) {
  Context& context = contexts().back();
  if (context.is_host()) GTEST_SKIP() << "no device";
  std::vector<int> values(4);
  int* const first = values.data();
  EXPECT_THAT([&] { mapped_view(context, values); }, is_refused("not all mapped"));
#pragma omp target data map(from : first[0 : 3]) device(context.device().id())
  {
    count_up(context, mapped_view(context, View(first, 3)));
    EXPECT_THAT(values, ElementsAre(0, 0, 0, 0));
    EXPECT_THAT([&] { mapped_view(context, values); }, is_refused("not all mapped"));
  }
  EXPECT_THAT(values, ElementsAre(1, 2, 3, 0));
}
#endif

#ifdef KITH_OFFLOAD_NVIDIA
TEST(CallerMemory, FromCudaMalloc) {
  Context& context = contexts().back();
  void* const runtime = dlopen("libcudart.so", RTLD_NOW);
  if (context.is_host() || runtime == nullptr) GTEST_SKIP() << "no GPU, or no libcudart.so";
  const auto call = [runtime](const char* name, auto... arguments) {
    ASSERT_EQ(reinterpret_cast<int (*)(decltype(arguments)...)>(dlsym(runtime, name))(arguments...),
              0)
        << name;
  };
  constexpr int device_to_host = 2;
  std::array<int, 3> found{};
  int* memory = nullptr;
  call("cudaMalloc", &memory, sizeof(found));
  count_up(context, device_view(context, memory, 3));
  call("cudaMemcpy", found.data(), memory, sizeof(found), device_to_host);
  EXPECT_EQ(download(device_view(context, memory, 3)), std::vector({1, 2, 3}));
  call("cudaFree", memory);
  EXPECT_THAT(found, ElementsAre(1, 2, 3));
}
#endif

TEST(Algorithms, LeaveTheContextUsableAfterRunningOutOfMemory) {
  on_every_target([](const Context& like) {
    Context context({.device = like.device(), .memory_limit = 1000000});
    const auto values = upload(context, std::vector(200000, 1));
    EXPECT_THAT([&] { return compact(context, values, [](int) { return true; }); },
                ThrowsMessage<OutOfMemory>(HasSubstr("wanted 800000 bytes")));
    EXPECT_EQ(sum(context, values), 200000);
  });
}

TEST(Algorithms, AllocateNothingOnceWarm) {
  on_every_target([](const Context& like) {
    Context context({.device = like.device()});
    const auto allocations_after_a_step = [&] {
      Buffer<int> values(context, 100000);
      count_up(context, values.view());
      EXPECT_EQ(min_max(context, values).max, 100000);
      return context.pool()->usage().allocations + context.host_pool()->usage().allocations;
    };
    const std::size_t warm = allocations_after_a_step();
    EXPECT_EQ(allocations_after_a_step(), warm);
  });
}

TEST(Contexts, WorkFromSeparateThreads) {
  on_every_target([](const Context& like) {
    std::vector<std::jthread> threads;
    for (const int count : {1000, 20000, 50000, 70000})
      threads.emplace_back([count, device = like.device()] {
        Context context({.device = device, .threads = 2});
        std::vector<int> expected(count);
        std::iota(expected.begin(), expected.end(), 1);
        for (int round = 0; round < 5; ++round) {
          Buffer<int> values(context, count);
          count_up(context, values.view());
          EXPECT_TRUE(equal(context, values, expected));
        }
      });
  });
}

}  // namespace
}  // namespace kith::testing
