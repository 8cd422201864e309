// Memory runs out at each successive point of a call. The call throws OutOfMemory, what it was to
// replace stays as it was, nothing leaks, and once there is memory the result is right.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "jobs.hpp"
#include "places.hpp"
#include "refusing_system.hpp"

namespace kith::testing {
namespace {

/// Holds all but `room` bytes of what a context can get, and then gives them back to the system.
class Ballast {
 public:
  Ballast(const Context& holder, std::size_t room) : holder_(holder) {
    std::size_t free = holder.pool()->room(true);
    for (std::size_t size = std::bit_floor(free); size >= 256; size /= 2) {
      try {
        for (; free >= room + size; free -= size) blocks_.emplace_back(holder, size);
      } catch (const OutOfMemory&) {  // NOLINT(bugprone-empty-catch): a smaller block may fit
      }
    }
  }
  Ballast(const Ballast&) = delete;
  Ballast& operator=(const Ballast&) = delete;
  ~Ballast() {
    blocks_.clear();
    holder_.pool()->trim();
  }

 private:
  const Context& holder_;
  std::vector<Buffer<std::byte>> blocks_;
};

/// The bytes that a refused call lacked. Its message ends with those that are available.
std::size_t shortfall_of(const OutOfMemory& refusal) {
  const std::string message = refusal.what();
  const std::size_t last_digit = message.find_last_of("0123456789");
  const std::size_t available = std::stoull(message.substr(message.rfind(' ', last_digit)));
  return refusal.bytes_wanted() - std::min(available, refusal.bytes_wanted());
}

/// Attempts at one job, each after the last one's failure or on a new job.
class Attempts {
 public:
  Attempts(Context& context, Jobs::Maker make, Snapshot expected)
      : context_(context), make_(std::move(make)), expected_(std::move(expected)) {}

  /// What `begin_shortage()` returns lives for the length of the call.
  template <std::invocable Begin>
  std::optional<OutOfMemory> call_during(const Begin& begin_shortage) {
    if (!job_) kept_ = job_.emplace(make_()).kept();
    context_.pool()->trim();
    context_.host_pool()->trim();
    try {
      [[maybe_unused]] const auto shortage = begin_shortage();
      job_->call();
    } catch (const OutOfMemory& refusal) {
      ++refusals_;
      EXPECT_TRUE(job_->kept() == kept_) << "changed by: " << refusal.what();
      return refusal;
    }
    EXPECT_TRUE(job_->result() == expected_) << "wrong after " << refusals_ << " refusals";
    job_.reset();
    return {};
  }

  int refusals() const { return refusals_; }

 private:
  Context& context_;
  Jobs::Maker make_;
  Snapshot expected_;
  std::optional<Job> job_;
  Snapshot kept_;
  int refusals_ = 0;
};

/// Calls `sweep(attempts)` for each job. The results to expect come from a host with memory.
template <std::invocable<Attempts&> Sweep>
void for_each_job(Context& context, Index points, const Sweep& sweep) {
  const JobInput input(points);
  Context host({.device = Device::host()});
  Jobs on_host(host, input);
  Jobs here(context, input);
  const auto references = on_host.all();
  const auto jobs = here.all();
  const auto in_use = [&] {
    return context.pool()->usage().in_use + context.host_pool()->usage().in_use;
  };
  const std::size_t at_rest = in_use();
  for (std::size_t number = 0; number < jobs.size(); ++number) {
    SCOPED_TRACE(describe(jobs[number].first, ", ", points, " points"));
    const Job reference = references[number].second();
    reference.call();
    {
      Attempts attempts(context, jobs[number].second, reference.result());
      sweep(attempts);
      EXPECT_GT(attempts.refusals(), 0);
    }
    EXPECT_EQ(in_use(), at_rest);
  }
}

/// Gives each attempt what the last one lacked. It goes on past the first success, since with more
/// room a call may take a faster way that needs more.
void sweep_room(Attempts& attempts, const Context& holder, std::size_t least_step) {
  std::size_t room = 0;
  for (int successes = 0; successes < 4 && !::testing::Test::HasFailure();) {
    const auto refusal = attempts.call_during([&] { return Ballast(holder, room); });
    room += std::max(
        least_step,
        refusal ? std::max(shortfall_of(*refusal), refusal->bytes_wanted() / 32) : room / 3);
    successes += refusal ? 0 : 1;
  }
}

class Shortage : public OnHostAndDevice {
 protected:
  /// A device builds long lists in another way, which only a GPU runs quickly.
  static std::vector<Index> sizes_for(const Context& context) {
    return is_gpu(context) ? std::vector<Index>{1500, 60000} : std::vector<Index>{1500};
  }

  static void sweep_limit(Index points) {
    Context context = new_context(std::size_t{2000} * points + (1 << 23));
    for_each_job(context, points, [&](Attempts& attempts) { sweep_room(attempts, context, 256); });
  }

  static void sweep_requests(Index points) {
    Context context = new_context();
    for_each_job(context, points, [&](Attempts& attempts) {
      bool was_refused = true;
      for (std::size_t granted = 0; was_refused && !HasFailure(); ++granted) {
        attempts.call_during([&] { return RefusingSystem(granted, was_refused); });
      }
    });
  }
};
INSTANTIATE_TEST_SUITE_P(, Shortage, ::testing::Bool(), place_name);

TEST_P(Shortage, UnderEachLimit) {
  for (const Index points : sizes_for(new_context())) sweep_limit(points);
}

TEST_P(Shortage, WhenTheSystemRefusesEachRequest) {
  for (const Index points : sizes_for(new_context())) sweep_requests(points);
}

TEST_P(Shortage, DISABLED_InLargeJobs) {
  sweep_limit(60000);
  sweep_requests(60000);
}

/// Run alone, this also launches many kernels for the first time with no memory free.
TEST_P(Shortage, DISABLED_OnAGpuThatIsReallyFull) {
  Context context = new_context();
  if (!is_gpu(context)) GTEST_SKIP() << "only a GPU can be filled safely";
  const Context other_user = new_context();
  const Ballast most(other_user, std::size_t{4} << 30);
  for_each_job(context, 300000, [&](Attempts& attempts) {
    constexpr std::size_t page = std::size_t{2} << 20;
    sweep_room(attempts, other_user, page);
  });
}

/// The list would fit in most machines, so only the limit stands in its way.
TEST(ShortageOfAddresses, IsSeenBeforeTheListIsAllCounted) {
  constexpr std::size_t room = 200 << 20;
  const auto points = uniform_cloud<float>(30000, 1);
  Context context({.device = Device::host(), .threads = 1});
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit usual{};
  getrlimit(RLIMIT_AS, &usual);
  const rlimit tight{pages * sysconf(_SC_PAGESIZE) + room, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
  EXPECT_THAT([&] { (void)find_neighbours(context, points, {.cutoff = 2}); },
              ::testing::Throws<OutOfMemory>(
                  ::testing::Property(&OutOfMemory::bytes_wanted, ::testing::Lt(2 * room))));
  setrlimit(RLIMIT_AS, &usual);
}

}  // namespace
}  // namespace kith::testing
