// A process may hold two OpenMP runtimes, the caller's and kith's, which know nothing of each
// other.
#pragma once

namespace kith::capi {

/// The threads that a parallel region of the caller's would have.
int callers_threads();

/// Throws a Failure that names both runtimes, if there are two.
void check_one_runtime();

}  // namespace kith::capi
