// A differential fuzzer. Cases are numbered from the seed on, and each depends on its number alone.
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <map>

#include "fuzz_case.hpp"

namespace kith::testing {
namespace {

constexpr const char* usage =
    "usage: test-fuzz [--seed N] [--cases N] [--seconds N] [--large-every N]\n"
    "It stops at whichever limit comes first, or at ten wrong cases.\n";

std::map<std::string, unsigned long> settings{
    {"--seed", 1}, {"--cases", ~0U}, {"--seconds", ~0U}, {"--large-every", 40}};

/// What a crash or an interrupt prints.
std::array<char, 96> last_words{};

extern "C" void name_the_case(int signal) {
  std::ignore = write(STDERR_FILENO, last_words.data(), std::strlen(last_words.data()));
  std::ignore = std::signal(signal, SIG_DFL);
  std::ignore = std::raise(signal);
}

/// Whether a search was refused for passing a documented limit of periodic cells.
bool is_past_a_limit(const std::invalid_argument& refusal) {
  const std::string_view message = refusal.what();
  return message.find("to tell images apart") != std::string_view::npos ||
         message.find("cells from the periodic cell") != std::string_view::npos;
}

/// Returns what kind of case it was. A large one takes a device's ways with many rows.
std::string run_case(unsigned number) {
  Dice dice(number);
  const bool large = number % settings["--large-every"] == 0;
  const Index count = large ? 50000 + dice.below(40000)
                            : dice.below(1 + dice.pick({4U, 40U, 40U, 150U, 150U, 600U, 5000U}));
  const Operation operation = dice.pick(
      {Operation::list, Operation::list, Operation::list, Operation::nearest, Operation::groups});
  try {
    if (dice.one_in(3))
      FuzzCase<double>(dice, count, operation).run();
    else
      FuzzCase<float>(dice, count, operation).run();
  } catch (const std::invalid_argument& refusal) {
    EXPECT_TRUE(is_past_a_limit(refusal)) << refusal.what();
    return "refused";
  }
  constexpr std::array names{"lists", "nearest", "groups"};
  return describe(large ? "large " : "", names.at(static_cast<int>(operation)));
}

TEST(Fuzz, GridTreeAndBruteForceAgree) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(settings["--seconds"]);
  const auto& result = *::testing::UnitTest::GetInstance()->current_test_info()->result();
  std::map<std::string, unsigned> tally;
  unsigned wrong = 0;
  unsigned done = 0;
  for (; done < settings["--cases"] && wrong < 10 && std::chrono::steady_clock::now() < end;
       ++done) {
    const auto number = static_cast<unsigned>(settings["--seed"] + done);
    const std::string repeat = describe("repeat with --seed ", number, " --cases 1 --large-every ",
                                        settings["--large-every"], "\n");
    last_words = {};
    repeat.copy(last_words.data(), last_words.size() - 1);
    SCOPED_TRACE(repeat);
    const int failures = result.total_part_count();
    EXPECT_NO_THROW(++tally[run_case(number)]);
    wrong += result.total_part_count() > failures ? 1 : 0;
  }
  std::cout << done << " cases in " << std::clock() / CLOCKS_PER_SEC << " s of CPU time";
  for (const auto& [kind, count] : tally) std::cout << "; " << kind << ' ' << count;
  std::cout << '\n';
  EXPECT_LE(tally["refused"], 1 + done / 10);
}

}  // namespace
}  // namespace kith::testing

int main(int count, char** arguments) {
  using namespace kith::testing;
  ::testing::InitGoogleTest(&count, arguments);
  bool understood = count > 1 && count % 2 == 1;
  for (int at = 1; understood && at < count; at += 2) {
    char* end = nullptr;
    understood = settings.contains(arguments[at]);
    settings[arguments[at]] = std::strtoul(arguments[at + 1], &end, 10);
    understood = understood && *end == '\0' && settings["--large-every"] > 0;
  }
  if (!understood) {
    std::cerr << usage;
    return 2;
  }
  for (const int signal : {SIGSEGV, SIGABRT, SIGINT, SIGTERM})
    std::ignore = std::signal(signal, name_the_case);
  return RUN_ALL_TESTS();
}
