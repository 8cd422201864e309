// What a command line asks for, as plain values.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "kith/buffer/execution/device.hpp"
#include "kith/io.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith::cli {

/// The options that every search takes. One that is unset is left to the file or the library.
struct CommonOptions {
  std::filesystem::path file;
  io::ReadOptions reading;
  std::optional<std::filesystem::path> queries;
  io::ReadOptions query_reading;
  std::optional<std::array<double, 9>> cell;
  std::optional<std::array<bool, 3>> periodic;
  std::optional<io::RealType> precision;
  std::optional<Device> device;
  Method method = Method::automatic;
  std::optional<std::filesystem::path> output;
  std::size_t repeat = 1;
  bool json = false;
};

/// Exactly one of `cutoff` and `radii` is set.
struct PairsCommand {
  CommonOptions search;
  std::optional<double> cutoff;
  std::optional<RadiusRule> radii;
  bool half = false;
  bool count_only = false;
};

struct KnnCommand {
  CommonOptions search;
  std::size_t k = 0;
  std::optional<double> within;
};

/// It has no queries.
struct GroupsCommand {
  CommonOptions search;
  double link = 0;
  std::optional<Index> min_points;
};

struct DevicesCommand {
  bool json = false;
};

/// A request for help or the version, with the text that answers it.
struct PrintCommand {
  std::string text;
};

using Command = std::variant<PairsCommand, KnnCommand, GroupsCommand, DevicesCommand, PrintCommand>;

}  // namespace kith::cli
