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

std::string search_json(const SearchReport& report, const Findings& findings) {
  Json object;
  object["points"] = report.points;
  if (report.queries) object["queries"] = *report.queries;
  object["dimensions"] = report.dimensions;
  object["precision"] = report.precision;
  if (report.cell) object["pbc"] = pbc_of(*report.cell);
  if (findings.radii) object["radii"] = words_for(*findings.radii).name;
  object["device"] = report.device.name();
  object["method"] = name_of(findings.method);
  object["search_ms"] = findings.search_ms;
  for (const Answer& answer : findings.answers) {
    std::visit([&](auto value) { object[answer.name] = value; }, answer.value);
  }
  return object.dump() + '\n';
}

std::ostream& labelled(std::ostream& text, const std::string& label) {
  return text << std::left << std::setw(8) << label << ' ';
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

std::string search_summary(const SearchReport& report, const Findings& findings) {
  std::ostringstream text;
  labelled(text, "points") << report.points << " (" << report.dimensions << "-D, "
                           << report.precision << ")\n";
  if (report.queries) labelled(text, "queries") << *report.queries << '\n';
  if (report.cell) labelled(text, "cell") << cell_summary(*report.cell) << '\n';
  if (findings.radii) {
    const auto [name, range] = words_for(*findings.radii);
    labelled(text, "radii") << name << " (within " << range << ")\n";
  }
  text << std::setprecision(10);
  for (const Answer& answer : findings.answers) {
    std::visit([&](auto value) { labelled(text, answer.name) << value << '\n'; }, answer.value);
  }
  labelled(text, "search") << std::fixed << std::setprecision(3) << findings.search_ms << " ms ("
                           << name_of(findings.method) << ", on "
                           << (report.device.is_host() ? "" : "device ") << report.device.name()
                           << ")\n";
  return text.str();
}

}  // namespace

std::string format_search(const SearchReport& report, const Findings& findings, bool json) {
  return json ? search_json(report, findings) : search_summary(report, findings);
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
