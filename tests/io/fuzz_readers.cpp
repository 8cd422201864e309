// libFuzzer's entry. An input is a file, so any small point file is a seed.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "soundness.hpp"

namespace {

template <kith::Precision Real>
void read_or_refuse(const std::string& name, const std::string& bytes,
                    const kith::io::ReadOptions& options) {
  try {
    const kith::io::PointFile file(name, bytes);
    static_cast<void>(file.stored_precision(options));
    if (!kith::test::is_sound(file.read<Real>(options), options, bytes.size())) std::abort();
  } catch (const kith::io::FileError& error) {
    if (!std::string_view(error.what()).starts_with(name)) std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  switch (size % 4) {
    case 0: read_or_refuse<double>("in", bytes, {}); break;
    case 1: read_or_refuse<float>("in.xyz", bytes, {.radii = true}); break;
    case 2: read_or_refuse<float>("in", bytes, {.frame = 1}); break;
    default: read_or_refuse<double>("in", bytes, {.columns = {"3", "1"}});
  }
  return 0;
}
