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
    using Tuning = DeviceTuning<Word, Value>;
    if (job.count < Tuning::medium_from)
      sort_in_tiles<Tuning::small>(context, job, input, output);
    else if (job.count < Tuning::large_from)
      sort_in_tiles<Tuning::medium>(context, job, input, output);
    else
      sort_in_tiles<Tuning::large>(context, job, input, output);
  });
}

}  // namespace kith::detail
