// Running the real program.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

namespace kith::test {

using Arguments = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

struct Outcome {
  int status = 0;  ///< -1 if a signal ended the program
  std::string output;
  std::string errors;
};

Outcome run_kith(const Arguments& arguments);

/// What `kith COMMAND ARGUMENTS --json` prints. Throws unless it succeeds.
nlohmann::json report_of(const std::string& command, Arguments arguments);

/// What `kith COMMAND ARGUMENTS` writes to an output file with this extension.
std::string output_of(const std::string& command, Arguments arguments,
                      const std::string& extension = ".csv");

/// The report of `kith pairs`.
nlohmann::json pairs_report(Arguments arguments);

/// The `pairs` of that report.
std::uint64_t pair_count(const Arguments& arguments);

/// The rows that `kith pairs ARGUMENTS` writes to a .csv file.
Pairs listed_pairs(Arguments arguments);

/// The names that `kith devices` lists.
const std::vector<std::string>& devices();

}  // namespace kith::test
