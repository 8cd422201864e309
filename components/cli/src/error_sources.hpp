// Tracing the library's refusals back to the file or option that caused them.
#pragma once

#include <exception>

#include "commands.hpp"

namespace kith::cli {

/// If `error` is about an argument of the search that a file or --cell supplied, throws it again
/// under that name. Otherwise it returns.
void throw_with_source(const std::exception& error, const CommonOptions& options);

}  // namespace kith::cli
