#include "report.hpp"

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace kith::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string search_json(const SearchReport& report, const Answer& answer) {
  Json object;
  object["points"] = report.points;
  if (report.queries) object["queries"] = *report.queries;
  object["dimensions"] = report.dimensions;
  object["precision"] = report.precision;
  object["device"] = report.device.name();
  object["method"] = report.method;
  object["search_ms"] = report.search_ms;
  object[answer.name] = answer.value;
  return object.dump() + '\n';
}

std::ostream& labelled(std::ostream& text, const std::string& label) {
  return text << std::left << std::setw(9) << label;
}

std::string search_summary(const SearchReport& report, const Answer& answer) {
  std::ostringstream text;
  labelled(text, "points") << report.points << " (" << report.dimensions << "-D, "
                           << report.precision << ")\n";
  if (report.queries) labelled(text, "queries") << *report.queries << '\n';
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
