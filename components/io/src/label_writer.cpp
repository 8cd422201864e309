#include "kith/io/label_writer.hpp"

#include <array>

namespace kith::io {

void write_labels(const std::filesystem::path& path, std::span<const std::uint32_t> labels,
                  std::span<const std::filesystem::path> inputs) {
  TableWriter table(path, {"label", TableLayout::Type::int64}, labels.size(), inputs);
  for (const std::uint32_t label : labels) {
    table.add(std::array{label == ~std::uint32_t{0} ? -1 : std::int64_t{label}});
  }
  table.commit();
}

}  // namespace kith::io
