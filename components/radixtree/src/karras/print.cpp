#include "kith/radixtree/karras/print.hpp"

namespace kith::detail {
namespace {

/// Characters, taking the text as UTF-8.
std::size_t columns_of(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

void print_nodes(std::ostream& stream, View<const NodeLink> links, std::size_t values,
                 const std::function<void(std::ostream&, Index)>& write_node) {
  check_one_per_node("print_field", "field", values, links.size());
  const std::vector<NodeLink> link = download(links);
  std::ostringstream text;
  text.copyfmt(stream);
  std::string margin;  // what goes below the part of this line that is written
  for (Index node = 0; node < link.size();) {
    text.str({});
    write_node(text, node);
    std::string label = text.str();
    std::ranges::replace(label, '\n', ' ');
    stream << label;
    if (node < link.size() / 2) {
      stream << " -+- ";
      margin.append(columns_of(label), ' ').append("  |  ");
      node = link[node].left;
      continue;
    }
    stream << '\n';
    node = link[node].after;
    if (node == link.size()) break;
    margin.resize(margin.rfind('|'));
    stream << margin << "`- ";
    margin.append("   ");
  }
}

}  // namespace kith::detail
