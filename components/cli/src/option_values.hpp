// The values of options. Each parser throws std::invalid_argument with what it expected.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "commands.hpp"

namespace kith::cli {

std::filesystem::path parse_path(const std::string& text);
std::size_t parse_whole_number(const std::string& text);
std::size_t parse_positive_number(const std::string& text);
/// From 1 to the most points that a set can hold.
Index parse_point_count(const std::string& text);

/// Rounded as the same text in a file would be, so that a pair at just this distance is in range.
double parse_distance(const std::string& text);

/// Three lengths or nine numbers, between commas or white space. Two or four leave c zero.
std::array<double, 9> parse_cell(const std::string& text);

/// "TTF" and the like. Two letters leave z open.
std::array<bool, 3> parse_periodic_axes(const std::string& text);

std::vector<std::string> parse_columns(const std::string& text);
RadiusRule parse_radius_rule(const std::string& text);
io::RealType parse_precision(const std::string& text);
Device parse_device(const std::string& text);
Method parse_method(const std::string& text);

}  // namespace kith::cli
