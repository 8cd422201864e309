#include "report.hpp"

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace kith::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string pbc_of(const PeriodicCell& cell) {
  std::string flags;
  for (const bool periodic : cell.periodic) flags += periodic ? 'T' : 'F';
  return flags;
}

struct RuleWords {
  const char* name;
  const char* range;
};

RuleWords words_for(RadiusRule rule) {
  if (rule == RadiusRule::gather) return {"gather", "ri"};
  return rule == RadiusRule::max ? RuleWords{"max", "max(ri, rj)"} : RuleWords{"sum", "ri + rj"};
}

std::string search_json(const SearchReport& report, const Answer& answer) {
  Json object;
  object["points"] = report.points;
  if (report.queries) object["queries"] = *report.queries;
  object["dimensions"] = report.dimensions;
  object["precision"] = report.precision;
  if (report.cell) object["pbc"] = pbc_of(*report.cell);
  if (report.radii) object["radii"] = words_for(*report.radii).name;
  object["device"] = report.device.name();
  object["method"] = report.method;
  object["search_ms"] = report.search_ms;
  object[answer.name] = answer.value;
  return object.dump() + '\n';
}

std::ostream& labelled(std::ostream& text, const std::string& label) {
  return text << std::left << std::setw(9) << label;
}

/// The vectors of open axes play no part, so they are left out.
std::string cell_summary(const PeriodicCell& cell) {
  std::ostringstream text;
  text << "pbc " << pbc_of(cell);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (!cell.periodic.at(axis)) continue;
    const Vec3<double>& vector = cell.vectors.at(axis);
    text << ", " << "abc"[axis] << " (" << vector[0] << ' ' << vector[1] << ' ' << vector[2] << ')';
  }
  return text.str();
}

std::string search_summary(const SearchReport& report, const Answer& answer) {
  std::ostringstream text;
  labelled(text, "points") << report.points << " (" << report.dimensions << "-D, "
                           << report.precision << ")\n";
  if (report.queries) labelled(text, "queries") << *report.queries << '\n';
  if (report.cell) labelled(text, "cell") << cell_summary(*report.cell) << '\n';
  if (report.radii) {
    const auto [name, range] = words_for(*report.radii);
    labelled(text, "radii") << name << " (within " << range << ")\n";
  }
  labelled(text, answer.name) << answer.value << '\n';
  labelled(text, "search") << std::fixed << std::setprecision(3) << report.search_ms << " ms ("
                           << report.method << ", on " << (report.device.is_host() ? "" : "device ")
                           << report.device.name() << ")\n";
  return text.str();
}

}  // namespace

std::string format_search(const SearchReport& report, const Answer& answer, bool json) {
  return json ? search_json(report, answer) : search_summary(report, answer);
}

std::string format_devices(std::span<const DeviceInfo> devices, Device default_device, bool json) {
  Json object;
  std::ostringstream text;
  for (const DeviceInfo& info : devices) {
    const bool is_default = info.device == default_device;
    object["devices"].push_back(Json{{"device", info.device.name()},
                                     {"description", info.description},
                                     {"default", is_default}});
    labelled(text, info.device.name()) << info.description << (is_default ? " (default)\n" : "\n");
  }
  return json ? object.dump() + '\n' : text.str();
}

}  // namespace kith::cli
