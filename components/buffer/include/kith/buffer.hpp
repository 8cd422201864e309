// The common module: where and how kernels run, the memory they use, and basic algorithms.
#pragma once

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/algorithms/row_offsets.hpp"
#include "kith/buffer/algorithms/scan.hpp"
#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/context.hpp"
#include "kith/buffer/execution/errors.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "kith/buffer/execution/groups.hpp"
#include "kith/buffer/execution/phases.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "kith/buffer/memory/rows.hpp"
#include "kith/buffer/memory/staged.hpp"
#include "kith/buffer/memory/transfer.hpp"
