// Writing the ranks' parts of a list as one file.
#pragma once

#include "commands.hpp"
#include "kith/distributed/searches.hpp"

namespace kith::cli {

/// Rank 0 gathers the entries and writes them in order of row. Rows with distances keep their
/// order; the others are sorted by index and shift, so that no file depends on the ranks.
template <Precision Real>
void write_gathered(Context& context, Context& host, const RankList& found,
                    View<const GlobalId> row_ids, const ListContents& contents,
                    const CommonOptions& options);

}  // namespace kith::cli
