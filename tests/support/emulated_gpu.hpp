// Warps and teams made of host threads, so that GPU code is tested at its real widths without a
// GPU.
#pragma once

#include <algorithm>
#include <array>
#include <barrier>
#include <deque>
#include <thread>
#include <vector>

#include "kith/buffer/execution/team.hpp"

namespace kith::testing {

/// What the threads of one emulated warp exchange. Calls alternate between two sets of words, so
/// one barrier per call is enough.
struct WarpExchange {
  explicit WarpExchange(Index size) : barrier(size) {}

  std::barrier<> barrier;
  std::array<std::array<std::uint32_t, 64>, 2> words{};
};

struct EmulatedThread {
  Index rank = 0;
  Index turn = 0;
  WarpExchange* warp = nullptr;
  std::barrier<>* team = nullptr;
};

inline thread_local EmulatedThread this_thread;

template <Index width>
struct EmulatedWarp {
  static constexpr Index size = width;
  using Bits = std::conditional_t<width == 64, std::uint64_t, std::uint32_t>;

  static Index lane() { return this_thread.rank % width; }
  static Bits ballot(bool vote) {
    const auto& votes = exchange(vote ? 1 : 0);
    Bits bits = 0;
    for (Index lane = 0; lane < width; ++lane) bits |= Bits{votes[lane]} << lane;
    return bits;
  }
  static bool any(bool vote) { return ballot(vote) != 0; }
  static std::uint32_t shuffle_word(std::uint32_t word, Index from) {
    return exchange(word)[from % width];
  }
  static void barrier() { exchange(0); }

  /// A thread that has returned votes false from then on.
  static void leave() {
    this_thread.warp->words[this_thread.turn % 2][lane()] = 0;
    auto& words = this_thread.warp->words[(this_thread.turn + 1) % 2];
    this_thread.warp->barrier.arrive_and_wait();
    words[lane()] = 0;
    this_thread.warp->barrier.arrive_and_drop();
  }

 private:
  static const std::array<std::uint32_t, 64>& exchange(std::uint32_t word) {
    auto& words = this_thread.warp->words[this_thread.turn++ % 2];
    words[lane()] = word;
    this_thread.warp->barrier.arrive_and_wait();
    return words;
  }
};

template <Index width, Index threads>
struct EmulatedTeam {
  using Warp = EmulatedWarp<width>;
  static constexpr Index size = threads;

  static Index rank() { return this_thread.rank; }
  static void barrier() { this_thread.team->arrive_and_wait(); }

  template <Portable T>
  struct Shared {
    T& operator*() { return *operator->(); }
    T* operator->() {
      alignas(T) static std::array<unsigned char, sizeof(T)> bytes;
      return reinterpret_cast<T*>(bytes.data());
    }
  };
};

/// Calls `kernel(team, number)` as a GPU would that runs one team at a time.
template <Index width, Index threads, class Kernel>
void emulate_teams(Index teams, const Kernel& kernel) {
  for (Index number = 0; number < teams; ++number) {
    std::barrier<> team(threads);
    std::deque<WarpExchange> warps;
    for (Index warp = 0; warp < threads / width; ++warp) warps.emplace_back(width);
    std::vector<std::jthread> running;
    running.reserve(threads);
    for (Index rank = 0; rank < threads; ++rank)
      running.emplace_back([&, rank] {
        this_thread = {.rank = rank, .warp = &warps[rank / width], .team = &team};
        kernel(EmulatedTeam<width, threads>{}, number);
        team.arrive_and_drop();
        EmulatedWarp<width>::leave();
      });
  }
}

}  // namespace kith::testing
