// The contexts that every test runs on, and arrays in either memory, through the C interface alone.
#pragma once

#include <gmock/gmock.h>
#include <kith/capi.h>

#include <cstdlib>
#include <memory>
#include <vector>

#define ASSERT_OK(call) ASSERT_EQ(call, KITH_OK) << kith_message()
#define EXPECT_OK(call) EXPECT_EQ(call, KITH_OK) << kith_message()
#define EXPECT_FAILS(call, status, text)                     \
  do {                                                       \
    EXPECT_EQ(call, status);                                 \
    EXPECT_THAT(kith_message(), ::testing::HasSubstr(text)); \
  } while (false)
#define EXPECT_REFUSED(call, text) EXPECT_FAILS(call, KITH_INVALID_ARGUMENT, text)

namespace kith::testing {

/// A context with a list, and where the test puts its arrays.
class Session {
 public:
  Session(const kith_context_options& options, int array_memory)
      : first(options.first_index), memory(array_memory) {
    EXPECT_OK(kith_create_context(&options, &context));
    EXPECT_OK(kith_create_list(context, &list));
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    kith_destroy_context(context);  // before the list, which must not mind
    kith_destroy_list(list);
  }

  /// A copy in `memory`, which lasts as long as the session.
  template <class T>
  T* put(const std::vector<T>& values) {
    if (memory == KITH_HOST) {
      const auto copy = std::make_shared<std::vector<T>>(values);
      on_host_.push_back(copy);
      return copy->data();
    }
    void* copy = nullptr;
    const auto bytes = static_cast<int64_t>(values.size() * sizeof(T));
    EXPECT_OK(kith_allocate(context, bytes, &copy));
    EXPECT_OK(kith_copy(context, copy, KITH_DEVICE, values.data(), KITH_HOST, bytes));
    return static_cast<T*>(copy);
  }

  template <class T>
  std::vector<T> get(const T* values, int64_t count) const {
    std::vector<T> copy(count);
    EXPECT_OK(kith_copy(context, copy.data(), KITH_HOST, values, memory, count * sizeof(T)));
    return copy;
  }

  template <class Real>
  kith_points points(const std::vector<Real>& coordinates) {
    return {.x = put(coordinates),
            .count = static_cast<int64_t>(coordinates.size() / 3),
            .type = sizeof(Real) == 4 ? KITH_FLOAT : KITH_DOUBLE,
            .memory = memory};
  }

  kith_context* context = nullptr;
  kith_list* list = nullptr;
  int first;
  int memory;

 private:
  std::vector<std::shared_ptr<void>> on_host_;
};

/// With KITH_TEST_NEEDS_DEVICE set in the environment, a missing device is a failure.
inline bool tests_device() {
  kith_context_options chosen{};
  EXPECT_OK(kith_describe_context(Session({}, KITH_HOST).context, &chosen));
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
  return chosen.place == KITH_ON_DEVICE || std::getenv("KITH_TEST_NEEDS_DEVICE") != nullptr;
}

/// Calls `body(session)` in each numbering, on the host and with either memory on the first device.
template <class Body>
void in_every_session(const Body& body) {
  const auto run = [&](const kith_context_options& options, int memory) {
    SCOPED_TRACE(::testing::Message() << "place " << options.place << ", memory " << memory
                                      << ", from " << options.first_index);
    Session session(options, memory);
    if (session.list != nullptr) body(session);
  };
  run({.place = KITH_ON_HOST, .threads = 1}, KITH_HOST);
  run({.place = KITH_ON_HOST, .threads = 3, .first_index = 1}, KITH_DEVICE);
  if (!tests_device()) return;
  for (const int memory : {KITH_HOST, KITH_DEVICE})
    for (const int first : {0, 1}) run({.place = KITH_ON_DEVICE, .first_index = first}, memory);
}

}  // namespace kith::testing
