#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <concepts>
#include <sstream>
#include <string_view>
#include <vector>

#include "option_values.hpp"

namespace kith::cli {
namespace {

/// Adds an option with one value, which `parse` turns into `target`.
template <class Target, std::invocable<const std::string&> Parse>
CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& value_name,
                       Target& target, Parse parse, const std::string& help) {
  const auto store = [&target, parse, name](const CLI::results_t& values) {
    const std::string& text = values.front();
    try {
      target = parse(text);
    } catch (const std::invalid_argument& error) {
      throw UsageError(name + " '" + text + "': " + error.what());
    }
    return true;
  };
  return app.add_option(name, CLI::callback_t(store), help)->type_name(value_name);
}

void add_input_options(CLI::App& app, CommonOptions& options) {
  add_value(app, "FILE", "", options.file, parse_path,
            "A text table, .npy, XYZ, PLY or LAMMPS dump")
      ->required();
  add_value(app, "--columns", "X,Y[,Z[,R]]", options.reading.columns, parse_columns,
            "The coordinates' columns, by name or by number from 1; R is for --radii");
  add_value(app, "--frame", "N", options.reading.frame, parse_whole_number,
            "The frame to read, counted from 0");
  add_value(app, "--precision", "float|double", options.precision, parse_precision,
            "Default: what a binary file stores, and double for text");
}

void add_query_options(CLI::App& app, CommonOptions& options) {
  CLI::Option* const queries = add_value(app, "--queries", "FILE", options.queries, parse_path,
                                         "Search around these points instead");
  add_value(app, "--query-columns", "X,Y[,Z[,R]]", options.query_reading.columns, parse_columns,
            "As --columns, for the queries")
      ->needs(queries);
  add_value(app, "--query-frame", "N", options.query_reading.frame, parse_whole_number,
            "As --frame, for the queries")
      ->needs(queries);
}

void add_boundary_options(CLI::App& app, CommonOptions& options) {
  add_value(app, "--cell", "NUMBERS", options.cell, parse_cell,
            "3 lengths or 9 numbers (in 2-D, 2 or 4); alone it makes every axis periodic");
  add_value(app, "--pbc", "TTF", options.periodic, parse_periodic_axes,
            "Which axes are periodic (T) or open (F). Default: as in the file");
}

void add_run_options(CLI::App& app, CommonOptions& options) {
  add_value(app, "--device", "host|N", options.device, parse_device,
            "Default: the default device, else the host");
  add_value(app, "--method", "auto|grid|tree", options.method, parse_method,
            "How to search. knn always uses the tree, and groups the grid");
  add_value(app, "--output", "FILE", options.output, parse_path,
            "Write the result as .npy or .csv");
  add_value(app, "--repeat", "N", options.repeat, parse_positive_number,
            "Search N times, and report the median time of all but the first");
  app.add_flag("--json", options.json, "Print one JSON object");
}

void add_search_options(CLI::App& app, CommonOptions& options) {
  add_input_options(app, options);
  add_boundary_options(app, options);
  add_run_options(app, options);
}

CLI::App* add_pairs(CLI::App& program, PairsCommand& command) {
  CLI::App* const app = program.add_subcommand("pairs", "Find all pairs within a distance");
  add_value(*app, "--cutoff", "R", command.cutoff, parse_distance,
            "The greatest distance of a pair");
  add_value(*app, "--radii", "gather|max|sum", command.radii, parse_radius_rule,
            "Use the radius column: a pair is within ri, max(ri, rj) or ri + rj")
      ->excludes("--cutoff");
  CLI::Option* const half = app->add_flag("--half", command.half, "List each pair once, as i < j");
  CLI::Option* const count = app->add_flag("--count", command.count_only, "Count without listing");
  add_search_options(*app, command.search);
  add_query_options(*app, command.search);
  half->excludes("--queries");
  count->excludes("--output");
  return app;
}

CLI::App* add_knn(CLI::App& program, KnnCommand& command) {
  CLI::App* const app = program.add_subcommand("knn", "Find the K nearest other points of each");
  add_value(*app, "-k", "K", command.k, parse_point_count, "How many to find")->required();
  add_value(*app, "--within", "R", command.within, parse_distance, "Find none further than this");
  add_search_options(*app, command.search);
  add_query_options(*app, command.search);
  return app;
}

CLI::App* add_groups(CLI::App& program, GroupsCommand& command) {
  CLI::App* const app =
      program.add_subcommand("groups", "Find friends-of-friends groups or DBSCAN clusters");
  add_value(*app, "--link", "R", command.link, parse_distance,
            "The greatest distance of two neighbours")
      ->required();
  add_value(*app, "--min-points", "M", command.min_points, parse_point_count,
            "DBSCAN: a core has M points within R, itself included");
  add_search_options(*app, command.search);
  const auto refuse = [](const std::string&) -> std::filesystem::path {
    throw std::invalid_argument("groups form within one set of points; join the two files");
  };
  add_value(*app, "--queries", "FILE", command.search.queries, refuse, "")->group("");
  return app;
}

void require_use_of_radius(const std::string& option, const io::ReadOptions& reading) {
  if (reading.columns.size() == 4 && !reading.radii) {
    throw UsageError(option + " has a fourth column, a radius, which this search does not use");
  }
}

template <class SearchCommand>
SearchCommand with_checked_columns(const SearchCommand& command) {
  require_use_of_radius("--columns", command.search.reading);
  require_use_of_radius("--query-columns", command.search.query_reading);
  return command;
}

/// Checks what CLI11 cannot, and decides which files are read with radii.
PairsCommand completed(PairsCommand command) {
  if (!command.cutoff && !command.radii) throw UsageError("--cutoff or --radii is required");
  const bool gather = command.radii == RadiusRule::gather;
  if (gather && command.half) {
    throw UsageError("--half excludes --radii gather, whose list is directed");
  }
  CommonOptions& options = command.search;
  options.reading.radii = command.radii && !(gather && options.queries);
  options.query_reading.radii = command.radii && options.queries;
  return command;
}

CLI::App* add_devices(CLI::App& program, DevicesCommand& command) {
  CLI::App* const app = program.add_subcommand("devices", "List what this build can run on");
  app->add_flag("--json", command.json, "Print one JSON object");
  return app;
}

/// Makes one value of the numbers that follow --cell. As a list, CLI11 would let it swallow a file
/// name that comes next.
std::vector<std::string> with_cell_as_one_value(std::span<const char* const> arguments) {
  std::vector<std::string> words;
  bool in_cell = false;
  for (const std::string_view word : arguments) {
    if (in_cell && word.find_first_not_of("0123456789+-.eE, ") == std::string_view::npos) {
      words.back().append(words.back() == "--cell" ? "=" : " ").append(word);
    } else {
      words.emplace_back(word);
      in_cell = word == "--cell";
    }
  }
  return words;
}

}  // namespace

Command parse_command_line(const std::string& program, std::span<const char* const> arguments) {
  CLI::App app("Neighbour search on GPUs and CPUs", program);
  app.set_version_flag("--version", program + " " KITH_VERSION);
  app.require_subcommand(0, 1);  // were one required, a misspelt one would go unnamed
  PairsCommand pairs;
  KnnCommand knn;
  GroupsCommand groups;
  DevicesCommand devices;
  const CLI::App* const pairs_app = add_pairs(app, pairs);
  const CLI::App* const knn_app = add_knn(app, knn);
  const CLI::App* const groups_app = add_groups(app, groups);
  const CLI::App* const devices_app = add_devices(app, devices);
  const std::vector<std::string> words = with_cell_as_one_value(arguments.subspan(1));
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));  // CLI11 reads from the back
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    return PrintCommand{text.str()};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (pairs_app->parsed()) return with_checked_columns(completed(pairs));
  if (knn_app->parsed()) return with_checked_columns(knn);
  if (groups_app->parsed()) return with_checked_columns(groups);
  if (devices_app->parsed()) return devices;
  throw UsageError("name a command: pairs, knn, groups or devices");
}

}  // namespace kith::cli
