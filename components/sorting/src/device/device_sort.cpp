#include "device/onesweep.hpp"
#include "word_sorts.hpp"

namespace kith::detail {
namespace {

template <TileShape shape, KeyWord Word, ValueWord Value>
void sort_in_tiles(Context& context, const SortJob& job, Columns<Word, Value> input,
                   Columns<Word, Value> output) {
  const Onesweep<Word, Value, shape> sort(context, job.format, job.count, input, output);
  run_phases<TeamShape{shape.threads}>(context, sort.phases());
}

}  // namespace

void sort_on_device(Context& context, const SortJob& job) {
  visit_columns(job, [&]<KeyWord Word, ValueWord Value>(Columns<Word, Value> input,
                                                        Columns<Word, Value> output) {
    sort_in_tiles<large_tiles<Word, Value>>(context, job, input, output);
  });
}

}  // namespace kith::detail
