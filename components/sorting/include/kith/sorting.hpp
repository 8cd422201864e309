// Sorting on the host and on devices.
#pragma once

#include "kith/buffer.hpp"
#include "kith/sorting/batcher_sort.hpp"
#include "kith/sorting/binary_search.hpp"
#include "kith/sorting/bucket_sort.hpp"
#include "kith/sorting/radix_sort.hpp"
#include "kith/sorting/segmented_sort.hpp"
