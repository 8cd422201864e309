// Telling formats apart.
#pragma once

#include <cstdint>

#include "source.hpp"

namespace kith::io {

enum class FileFormat : std::uint8_t { table, xyz, lammps, npy, ply };

/// Judges by content. Throws FileError for a format that is known but not read, which the table
/// reader would give a puzzling message for or, worse, accept.
FileFormat format_of(const Source& source);

}  // namespace kith::io
