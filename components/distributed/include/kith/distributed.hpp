// The same searches over MPI ranks. See docs/distributed.md.
#pragma once

#include "kith/distributed/communicator.hpp"
#include "kith/distributed/halo.hpp"
#include "kith/distributed/migration.hpp"
#include "kith/distributed/partition.hpp"
#include "kith/distributed/searches.hpp"
#include "kith/distributed/trees.hpp"
#include "kith/neighbours.hpp"
