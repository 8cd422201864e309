// The ranks that work together, and how they agree on errors.
//
// Every call of this component that takes a Communicator, or an object made with one, is
// collective: all ranks make it, in the same order. A failure of MPI itself aborts the job.
#pragma once

#include <mpi.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kith/buffer/execution/device.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

/// Numbers a point among those of all ranks.
using GlobalId = std::uint64_t;

/// Starts MPI, unless it is running, and then ends it on destruction.
class KITH_API MpiSession {
 public:
  MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession(MpiSession&&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;
  MpiSession& operator=(MpiSession&&) = delete;
  ~MpiSession();

 private:
  bool started_here_ = false;
};

struct CommunicatorOptions {
  /// Whether MPI is given device pointers. Unset: if it says that it takes those of this build.
  std::optional<bool> gpu_aware = {};
  /// Longer messages go in pieces of this many bytes, from 1 to 2^31 - 1.
  std::size_t message_limit = std::size_t{1} << 30;
};

/// What one rank has sent.
struct Traffic {
  std::uint64_t messages = 0;
  std::uint64_t bytes = 0;
  std::uint64_t collectives = 0;
  /// The bytes of the collectives' results.
  std::uint64_t collective_bytes = 0;
  /// The messages to each rank.
  std::vector<std::uint64_t> messages_to;
};

/// A private duplicate of an MPI communicator, which copies share. One thread uses it at a time.
class KITH_API Communicator {
 public:
  explicit Communicator(MPI_Comm ranks = MPI_COMM_WORLD, const CommunicatorOptions& options = {});

  // These are not collective.
  int rank() const { return state_->rank; }
  int size() const { return state_->size; }
  bool gpu_aware() const { return state_->gpu_aware; }
  /// A device for this rank: the ranks of a node take its devices in turn. Without any, the host.
  Device device() const;
  const Traffic& traffic() const { return state_->traffic; }
  void reset_traffic() const;

  /// Runs `work`, which does not communicate. If it throws on any rank, all ranks throw the error
  /// of the lowest such rank: std::invalid_argument, OutOfMemory, DeviceError or else
  /// std::runtime_error. Unless all failed, its message ends by naming that rank.
  void together(const std::function<void()>& work) const;

  std::uint64_t sum(std::uint64_t value) const;
  bool any(bool value) const { return sum(value ? 1 : 0) != 0; }
  /// Replaces each value by its sum over all ranks, or over the lower ranks.
  void sum_each(std::span<std::uint64_t> values) const;
  void sum_each_below(std::span<std::uint64_t> values) const;

  /// Each rank's value.
  template <Portable T>
  std::vector<T> all_gather(const T& value) const {
    std::vector<T> values(size(), value);
    gather_bytes(&value, values.data(), sizeof(T));
    return values;
  }

  /// Throws std::invalid_argument, which calls them `names`, unless all ranks give the same bits.
  void require_same(std::string_view names, std::span<const double> values) const;

  /// For this component's messages.
  struct State {
    MPI_Comm handle = MPI_COMM_NULL;
    int rank = 0;
    int size = 0;
    int rank_on_node = 0;
    bool gpu_aware = false;
    std::size_t message_limit = 0;
    std::uint64_t routes_found = 0;
    Traffic traffic;

    void count_collective(std::size_t bytes) {
      ++traffic.collectives;
      traffic.collective_bytes += bytes;
    }
  };
  State& state() const { return *state_; }

 private:
  void gather_bytes(const void* own, void* all, std::size_t bytes) const;

  std::shared_ptr<State> state_;
};

}  // namespace kith
