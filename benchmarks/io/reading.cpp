// Bytes a second from a text file in the page cache to points, on one thread.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "kith/io.hpp"

namespace {

constexpr int point_count = 1'000'000;

struct Layout {
  std::string header;
  const char* row;  ///< a format for printf: x, y and z, and then as the fourth argument an id
  std::array<char, 2> respelling{};  ///< the first of these becomes the second in every row
};

void write_cloud(const std::filesystem::path& path, const Layout& layout) {
  std::mt19937 random(point_count);
  std::vector<int> ids(point_count);
  std::iota(ids.begin(), ids.end(), 1);
  std::ranges::shuffle(ids, random);
  std::uniform_real_distribution<double> coordinate(-100, 100);
  std::ofstream file(path);
  file << layout.header;
  std::array<char, 256> row{};
  for (const int id : ids) {
    const std::array point{coordinate(random), coordinate(random), coordinate(random)};
    const int size =
        std::snprintf(row.data(), row.size(), layout.row, point[0], point[1], point[2], id);
    std::replace(row.data(), row.data() + size, layout.respelling[0], layout.respelling[1]);
    file.write(row.data(), size);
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

std::string dump_header(const std::string& columns) {
  return "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1000000\nITEM: BOX BOUNDS pp pp pp\n"
         "-100 100\n-100 100\n-100 100\nITEM: ATOMS " +
         columns + '\n';
}

BENCHMARK_CAPTURE(read_text, spaces_3_digits, Layout{"", "%.3g %.3g %.3g\n"});
BENCHMARK_CAPTURE(read_text, spaces_6_digits, Layout{"", "%g %g %g\n"});
BENCHMARK_CAPTURE(read_text, spaces_17_digits, Layout{"", "%.17g %.17g %.17g\n"});
BENCHMARK_CAPTURE(read_text, aligned_fortran, Layout{"", "%16.7E%16.7E%16.7E\n", {'E', 'D'}});
BENCHMARK_CAPTURE(read_text, csv_9_digits, Layout{"x,y,z\n", "%.9g,%.9g,%.9g\n"});
BENCHMARK_CAPTURE(read_text, csv_quoted_crlf, Layout{"x,y,z\r\n", "\"%g\",\"%g\",\"%g\"\r\n"});
BENCHMARK_CAPTURE(read_text, decimal_commas, Layout{"x;y;z\n", "%g;%g;%g\n", {'.', ','}});
BENCHMARK_CAPTURE(read_text, xyz_9_digits, Layout{"1000000\n\n", "Ar %.9g %.9g %.9g\n"});
BENCHMARK_CAPTURE(read_text, ply_6_digits, Layout{ply_header, "%g %g %g\n"});
BENCHMARK_CAPTURE(read_text, lammps_shuffled,
                  Layout{dump_header("id type x y z"), "%4$d 1 %1$g %2$g %3$g\n"});
BENCHMARK_CAPTURE(read_text, lammps_scaled_shuffled,
                  Layout{dump_header("id type xs ys zs"), "%4$d 1 %1$g %2$g %3$g\n"});

}  // namespace
