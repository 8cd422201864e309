#include "host_memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace kith::detail {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max() / 4;
constexpr std::size_t huge_page = std::size_t{2} << 20;

/// The number after the word `key` in a file, or its first word if `key` is empty.
std::optional<std::size_t> number_in(const std::filesystem::path& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  std::size_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

std::size_t left_of(std::size_t limit, std::size_t used) { return limit - std::min(limit, used); }

std::size_t left_by_resource_limit(int resource, std::string_view usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return left_of(limit.rlim_cur, 1024 * number_in("/proc/self/status", usage_key).value_or(0));
}

/// Where one version of control groups keeps its figures.
struct ControlFiles {
  std::string_view marker, root, limit, anonymous_key;
};

/// Page cache counts against a group too, but is reclaimed before anything is killed.
std::size_t left_by_control_groups(const ControlFiles& files) {
  std::size_t left = unlimited;
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::size_t marker = line.find(files.marker);
    if (marker == std::string::npos) continue;
    for (std::filesystem::path group = line.substr(marker + files.marker.size());;
         group = group.parent_path()) {
      const std::filesystem::path folder = files.root / group;
      if (const auto limit = number_in(folder / files.limit)) {
        const std::size_t used = number_in(folder / "memory.stat", files.anonymous_key).value_or(0);
        left = std::min(left, left_of(*limit, used));
      }
      if (!group.has_relative_path()) break;
    }
  }
  return left;
}

}  // namespace

void* allocate_on_host(std::size_t bytes) {
  if (bytes < huge_page) return std::aligned_alloc(64, (bytes + 63) / 64 * 64);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  // Rows are written in no order, so small pages would miss the TLB on nearly every one.
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void release_on_host(void* memory, std::size_t bytes) {
  if (bytes < huge_page)
    std::free(memory);
  else
    munmap(memory, bytes);
}

std::size_t free_host_bytes() {
  const auto available_kib = number_in("/proc/meminfo", "MemAvailable:");
  return std::min({
      available_kib ? 1024 * *available_kib : unlimited,
      left_by_resource_limit(RLIMIT_AS, "VmSize:"),
      left_by_resource_limit(RLIMIT_DATA, "VmData:"),
      left_by_control_groups({"0::/", "/sys/fs/cgroup", "memory.max", "anon"}),
      left_by_control_groups(
          {":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"}),
  });
}

}  // namespace kith::detail
