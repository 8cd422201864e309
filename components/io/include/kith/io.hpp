// Reading point files, and writing pair lists and labels.
#pragma once

#include <kith/io/point_cloud.hpp>
#include "kith/io/file_error.hpp"
#include "kith/io/label_writer.hpp"
#include "kith/io/output_file.hpp"
#include "kith/io/pair_writer.hpp"
#include "kith/io/point_file.hpp"
#include "kith/io/progress.hpp"
