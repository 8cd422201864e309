#include "program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sstream>
#include <stdexcept>

#include "io/scratch_folder.hpp"

namespace kith::test {

Outcome run_kith(const Arguments& arguments) {
  Arguments words{KITH_PROGRAM};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  const ScratchFolder folder;
  const std::string output = folder.write("output", "");
  const std::string errors = folder.write("errors", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int failure = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run " KITH_PROGRAM);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(output), contents_of(errors)};
}

nlohmann::json report_of(const std::string& command, Arguments arguments) {
  arguments.insert(arguments.begin(), {command, "--json"});
  const Outcome outcome = run_kith(arguments);
  if (outcome.status != 0) throw std::runtime_error("the program failed: " + outcome.errors);
  return nlohmann::json::parse(outcome.output);
}

std::string output_of(const std::string& command, Arguments arguments,
                      const std::string& extension) {
  const ScratchFolder folder;
  const std::string path = folder.path("output" + extension);
  arguments.insert(arguments.end(), {"--output", path});
  report_of(command, std::move(arguments));
  return contents_of(path);
}

nlohmann::json pairs_report(Arguments arguments) {
  return report_of("pairs", std::move(arguments));
}

std::uint64_t pair_count(const Arguments& arguments) { return pairs_report(arguments).at("pairs"); }

Pairs listed_pairs(Arguments arguments) {
  std::istringstream file(output_of("pairs", std::move(arguments)));
  std::string header;
  file >> header;
  Pairs pairs;
  char comma = 0;
  for (Pairs::value_type pair; file >> pair.first >> comma >> pair.second;) pairs.push_back(pair);
  if (header != "i,j" || !file.eof()) throw std::runtime_error("the output is not a list of pairs");
  return pairs;
}

const std::vector<std::string>& devices() {
  static const std::vector<std::string> names = [] {
    const auto report = nlohmann::json::parse(run_kith({"devices", "--json"}).output);
    std::vector<std::string> listed;
    for (const auto& entry : report.at("devices")) listed.push_back(entry.at("device"));
    return listed;
  }();
  return names;
}

}  // namespace kith::test
