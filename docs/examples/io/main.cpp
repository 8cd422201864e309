// Reads a point file, and writes the pairs of successive points that lie close together.
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iostream>
#include <kith/io.hpp>
#include <random>
#include <string>
#include <vector>

int main() {
  const kith::io::PointFile file("../sample.xyz");
  const kith::io::PointCloud<float> cloud = file.read<float>();
  std::cout << cloud.size() << " points in " << cloud.dimensions << " dimensions\n";
  for (const std::string& note : cloud.notes) std::cerr << note << '\n';

  std::vector<std::array<std::uint32_t, 2>> pairs;
  for (std::uint32_t i = 1; i < cloud.size(); ++i) {
    const auto along = [&](std::size_t axis) {
      const std::size_t at = (std::size_t{3} * i) + axis;
      return cloud.coordinates[at] - cloud.coordinates[at - 3];
    };
    if (std::hypot(along(0), along(1), along(2)) <= 4.5F) pairs.push_back({i - 1, i});
  }

  const std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                       ("kith-example-" + std::to_string(std::random_device{}()));
  std::filesystem::create_directory(folder);

  kith::io::PairWriter writer(folder / "pairs.npy", pairs.size());
  for (const auto& [i, j] : pairs) writer.add(i, j);
  writer.commit();

  kith::io::TerminalProgress progress;
  const kith::io::PointFile pair_file(folder / "pairs.npy", std::ref(progress));
  const std::size_t written = pair_file.read<double>().size();
  std::filesystem::remove_all(folder);
  std::cout << written << " pairs written\n";
  return cloud.size() == 381 && written > 0 && written == pairs.size() ? 0 : 1;
}
