// Small value types that turn indices into offsets and ids, on the host and in kernels.
#pragma once

#include "kith/buffer.hpp"
#include "kith/indexing/id_map.hpp"
#include "kith/indexing/id_table.hpp"
#include "kith/indexing/indexer.hpp"
#include "kith/indexing/layouts.hpp"
#include "kith/indexing/pixels.hpp"
#include "kith/indexing/subpatches.hpp"
