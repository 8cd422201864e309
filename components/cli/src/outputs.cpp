#include "outputs.hpp"

#include "inputs.hpp"

namespace kith::cli {

void check_output(const CommonOptions& options) {
  if (options.output) io::TableWriter::check_path(*options.output, input_paths(options));
}

template <Precision Real>
void write_list(const NeighbourList& list, const ListContents& contents,
                const CommonOptions& options) {
  io::PairWriter writer(*options.output, list.entries(), input_paths(options),
                        {.shifts = contents.shifts, .distances = contents.distances});
  const auto rows = list.view();
  Offset entry = 0;
  for (Index i = 0; i < list.size(); ++i) {
    for (const Index j : rows[i]) {
      writer.add(
          i, j, contents.shifts ? std::optional(list.shifts()[entry]) : std::nullopt,
          contents.distances ? std::optional<double>(list.distances<Real>()[entry]) : std::nullopt);
      ++entry;
    }
  }
  writer.commit();
}

template void write_list<float>(const NeighbourList&, const ListContents&, const CommonOptions&);
template void write_list<double>(const NeighbourList&, const ListContents&, const CommonOptions&);

void write_labels(std::span<const Index> labels, const CommonOptions& options) {
  io::write_labels(*options.output, labels, input_paths(options));
}

}  // namespace kith::cli
