// Lets kith read Eigen's matrices and vectors in place, and Eigen read kith's results. No other
// header includes this one or Eigen; link Eigen3::Eigen beside it.
#pragma once

#include "kith/pairs/eigen/arrays.hpp"
#include "kith/pairs/eigen/cell.hpp"
#include "kith/pairs/eigen/points.hpp"
#include "kith/pairs/eigen/sparse.hpp"
