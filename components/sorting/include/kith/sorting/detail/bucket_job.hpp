#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith {

/// What a bucket sort moves: `load(item)` reads an item's value, `bucket_of(value)` gives its
/// bucket, and `place` stores it in its slot.
template <class Job>
concept BucketJob = Portable<Job> && requires(const Job& job, Index number) {
  { job.load(number) } -> Portable;
  { job.bucket_of(job.load(number)) } -> std::same_as<Index>;
  job.place(number, number, job.load(number), number);
};

}  // namespace kith
