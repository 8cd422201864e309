// The files that --output writes.
#pragma once

#include "commands.hpp"
#include "kith/pairs/neighbour_list.hpp"

namespace kith::cli {

/// Throws if --output could not be written, so that no search is wasted.
void check_output(const CommonOptions& options);

/// `list` is on the host, and holds `contents`, of which shifts and distances are written.
template <Precision Real>
void write_list(const NeighbourList& list, const ListContents& contents,
                const CommonOptions& options);

void write_labels(std::span<const Index> labels, const CommonOptions& options);

}  // namespace kith::cli
