// The whole jobs that the sweep times, on points and results that stay where the search runs.
#pragma once

#include "support/harness.hpp"
#include "sweep/cloud.hpp"

namespace kith::benchmarks {

enum class Operation { full, half, count, groups, nearest, build };

struct Job {
  Operation operation;
  int neighbours = 0;  // their mean number, or k

  std::string name() const;
};

/// `periodic` is for clouds that fill the unit cube or square. `twice` is the same points in
/// double.
enum class Form { plain, twice, periodic };

std::string name_of(Form form);

/// Besides the medians, reports `first_ms` and `first_thread_ms` (the first call in a new context),
/// `entries`, `bytes` (of the input and the result) and `peak_bytes`. A job that does not fit is
/// skipped.
void time_job(benchmark::State& state, Context& context, const Cloud& cloud, Job job, Form form);

/// Copies `bytes` within the context's memory, which gives the limit that a job's bytes set.
void time_copy(benchmark::State& state, Context& context, std::size_t bytes);

/// Adds nanoflann's run of the job, if it is installed and has such a job.
void add_nanoflann(const std::string& name, const Cloud& cloud, Job job);

}  // namespace kith::benchmarks
