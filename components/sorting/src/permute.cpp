#include "permute.hpp"

#include "kith/buffer/execution/phases.hpp"

namespace kith::detail {
namespace {

/// Neighbouring threads move neighbouring units of a record, so that long records move in runs.
template <std::unsigned_integral Unit>
void permute_units(Context& context, const Index* order, Index count, void* records, void* scratch,
                   std::size_t record_bytes) {
  const std::size_t length = record_bytes / sizeof(Unit);
  Unit* const units = static_cast<Unit*>(records);
  Unit* const gathered = static_cast<Unit*>(scratch);
  const auto gather = [=](std::size_t i) {
    gathered[i] = units[length == 1 ? order[i] : order[i / length] * length + i % length];
  };
  const auto copy_back = [=](std::size_t i) { units[i] = gathered[i]; };
  constexpr Index per_tile = 4096;
  run_phases(context, item_phase<per_tile>(count * length, gather),
             item_phase<per_tile>(count * length, copy_back));
}

}  // namespace

void Permuter::operator()(Context& context, const Index* order, void* records,
                          std::size_t record_bytes) {
  if (record_bytes == 0) return;
  const std::uintptr_t alignment = reinterpret_cast<std::uintptr_t>(records) | record_bytes;
  auto permute = &permute_units<unsigned char>;
  if (alignment % 4 == 0) permute = &permute_units<std::uint32_t>;
  if (alignment % 8 == 0) permute = &permute_units<std::uint64_t>;
  permute(context, order, count_, records, scratch_.data(), record_bytes);
}

}  // namespace kith::detail
