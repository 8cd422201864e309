#include "kith/distributed/communicator.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstring>

#include "kith/buffer/execution/errors.hpp"

namespace kith {
namespace {

bool mpi_says(int (*question)(int*)) {
  int answer = 0;
  question(&answer);
  return answer != 0;
}

/// Looked up at run time, since the MPI that runs may be another build than the one compiled with.
bool mpi_takes_device_pointers() {
  void* const query = dlsym(RTLD_DEFAULT, KITH_MPI_GPU_QUERY);
  return query != nullptr && reinterpret_cast<int (*)()>(query)() != 0;
}

void free_state(Communicator::State* state) {
  const std::unique_ptr<Communicator::State> owner(state);
  if (state->handle != MPI_COMM_NULL && !mpi_says(MPI_Finalized)) MPI_Comm_free(&state->handle);
}

/// An exception as it travels. Its size is fixed, so that passing it on cannot run out of memory.
struct Failure {
  enum class Kind { none, invalid_argument, out_of_memory, device, other };

  Kind kind = Kind::none;
  std::size_t bytes_wanted = 0;
  std::array<char, 4096> message{};
};

void record(Failure& failure, Failure::Kind kind, const char* message) {
  failure.kind = kind;
  std::string_view(message).copy(failure.message.data(), failure.message.size() - 1);
}

Failure failure_of(const std::function<void()>& work) {
  Failure failure;
  try {
    work();
  } catch (const std::invalid_argument& error) {
    record(failure, Failure::Kind::invalid_argument, error.what());
  } catch (const OutOfMemory& error) {
    record(failure, Failure::Kind::out_of_memory, error.what());
    failure.bytes_wanted = error.bytes_wanted();
  } catch (const std::bad_alloc&) {
    record(failure, Failure::Kind::out_of_memory, "kith: out of host memory");
  } catch (const DeviceError& error) {
    record(failure, Failure::Kind::device, error.what());
  } catch (const std::exception& error) {
    record(failure, Failure::Kind::other, error.what());
  } catch (...) {
    record(failure, Failure::Kind::other, "kith: an exception that is no std::exception");
  }
  return failure;
}

[[noreturn]] void throw_failure(const Failure& failure, const std::string& place) {
  const std::string message = failure.message.data() + place;
  if (failure.kind == Failure::Kind::invalid_argument) throw std::invalid_argument(message);
  if (failure.kind == Failure::Kind::out_of_memory)
    throw OutOfMemory(message, failure.bytes_wanted);
  if (failure.kind == Failure::Kind::device) throw DeviceError(message);
  throw std::runtime_error(message);
}

}  // namespace

MpiSession::MpiSession() : started_here_(!mpi_says(MPI_Initialized)) {
  int provided = 0;
  if (started_here_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
}

MpiSession::~MpiSession() {
  if (started_here_ && !mpi_says(MPI_Finalized)) MPI_Finalize();
}

Communicator::Communicator(MPI_Comm ranks, const CommunicatorOptions& options)
    : state_(new State, free_state) {
  if (!mpi_says(MPI_Initialized) || mpi_says(MPI_Finalized))
    throw std::logic_error("kith: MPI is not running; make a kith::MpiSession first");
  if (ranks == MPI_COMM_NULL) throw std::invalid_argument("kith: 'ranks' is MPI_COMM_NULL");
  MPI_Comm_dup(ranks, &state_->handle);
  MPI_Comm_set_errhandler(state_->handle, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(state_->handle, &state_->rank);
  MPI_Comm_size(state_->handle, &state_->size);
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(state_->handle, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &state_->rank_on_node);
  MPI_Comm_free(&node);

  require_same("message_limit", std::array{static_cast<double>(options.message_limit)});
  if (options.message_limit == 0 || options.message_limit > INT_MAX)
    throw std::invalid_argument(describe("kith: message_limit is ", options.message_limit,
                                         "; it must be from 1 to ", INT_MAX));
  state_->message_limit = options.message_limit;
  state_->gpu_aware = options.gpu_aware ? *options.gpu_aware : mpi_takes_device_pointers();
  reset_traffic();
}

Device Communicator::device() const {
  std::vector<DeviceInfo> devices = available_devices();
  std::erase_if(devices, [](const DeviceInfo& info) { return info.device.is_host(); });
  if (devices.empty() || default_device().is_host()) return Device::host();
  return devices[state_->rank_on_node % devices.size()].device;
}

void Communicator::reset_traffic() const {
  state_->traffic = {.messages_to = std::vector<std::uint64_t>(size())};
}

void Communicator::together(const std::function<void()>& work) const {
  Failure failure = failure_of(work);
  const bool failed = failure.kind != Failure::Kind::none;
  std::array lowest{failed ? rank() : size(), failed ? size() : rank()};
  MPI_Allreduce(MPI_IN_PLACE, lowest.data(), 2, MPI_INT, MPI_MIN, state_->handle);
  state_->count_collective(sizeof(lowest));
  const auto [failing, succeeding] = lowest;
  if (failing == size()) return;
  MPI_Bcast(&failure, sizeof(failure), MPI_BYTE, failing, state_->handle);
  throw_failure(failure, succeeding == size() ? "" : describe(" (on rank ", failing, ")"));
}

std::uint64_t Communicator::sum(std::uint64_t value) const {
  sum_each({&value, 1});
  return value;
}

void Communicator::sum_each(std::span<std::uint64_t> values) const {
  MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_UINT64_T, MPI_SUM,
                state_->handle);
  state_->count_collective(values.size_bytes());
}

void Communicator::sum_each_below(std::span<std::uint64_t> values) const {
  MPI_Exscan(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_UINT64_T, MPI_SUM,
             state_->handle);
  state_->count_collective(values.size_bytes());
  if (rank() == 0) std::ranges::fill(values, 0);  // MPI leaves these undefined
}

void Communicator::gather_bytes(const void* own, void* all, std::size_t bytes) const {
  const auto count = static_cast<int>(bytes);
  MPI_Allgather(own, count, MPI_BYTE, all, count, MPI_BYTE, state_->handle);
  state_->count_collective(bytes * size());
}

void Communicator::require_same(std::string_view names, std::span<const double> values) const {
  // A bit differs between ranks if it is set somewhere and clear somewhere.
  std::vector<std::uint64_t> bits;
  for (const double value : values) {
    bits.push_back(std::bit_cast<std::uint64_t>(value));
    bits.push_back(~bits.back());
  }
  MPI_Allreduce(MPI_IN_PLACE, bits.data(), static_cast<int>(bits.size()), MPI_UINT64_T, MPI_BOR,
                state_->handle);
  state_->count_collective(2 * values.size_bytes());
  for (std::size_t k = 0; k < bits.size(); k += 2)
    if ((bits[k] & bits[k + 1]) != 0)
      throw std::invalid_argument(describe("kith: ", names, " must be the same on all ranks"));
}

}  // namespace kith
