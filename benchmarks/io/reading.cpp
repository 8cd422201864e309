// Bytes a second from a text file in the page cache to points, on one thread.
#include <benchmark/benchmark.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "kith/io.hpp"

namespace {

constexpr int point_count = 1'000'000;

struct Layout {
  const char* header;
  const char* row_start;
  char delimiter;
  int digits;
};

void write_cloud(const std::filesystem::path& path, const Layout& layout) {
  std::mt19937 random(point_count);
  std::uniform_real_distribution<double> coordinate(-100, 100);
  std::ofstream file(path);
  file.precision(layout.digits);
  file << layout.header;
  for (int i = 0; i < point_count; ++i) {
    file << layout.row_start << coordinate(random) << layout.delimiter << coordinate(random)
         << layout.delimiter << coordinate(random) << '\n';
  }
}

void read_text(benchmark::State& state, const Layout& layout) {
  const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                     ("kith-bench-" + std::to_string(std::random_device{}()));
  write_cloud(path, layout);
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(kith::io::PointFile(path).read<double>());
  }
  state.SetBytesProcessed(state.iterations() *
                          static_cast<std::int64_t>(std::filesystem::file_size(path)));
  std::filesystem::remove(path);
}

constexpr const char* ply_header =
    "ply\nformat ascii 1.0\nelement vertex 1000000\n"
    "property float x\nproperty float y\nproperty float z\nend_header\n";

BENCHMARK_CAPTURE(read_text, spaces_6_digits, Layout{"", "", ' ', 6});
BENCHMARK_CAPTURE(read_text, spaces_17_digits, Layout{"", "", ' ', 17});
BENCHMARK_CAPTURE(read_text, csv_9_digits, Layout{"x,y,z\n", "", ',', 9});
BENCHMARK_CAPTURE(read_text, xyz_9_digits, Layout{"1000000\n\n", "Ar ", ' ', 9});
BENCHMARK_CAPTURE(read_text, ply_6_digits, Layout{ply_header, "", ' ', 6});

}  // namespace
