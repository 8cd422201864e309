#include "input_parts.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/execution/phases.hpp"

namespace kith::detail {

void check_all_below(Context& context, View<const Index> values, Index limit,
                     std::string_view name) {
  const auto bad =
      find_first(context, values.size(),
                 [value = values.data(), limit](std::size_t i) { return value[i] >= limit; });
  if (bad)
    refuse_input(name, "[", *bad, "] is ", element_of(values, *bad), "; it must be below ", limit);
}

namespace {

Buffer<std::uint8_t> flags_of_subset(Context& context, View<const Index> subset, Index rows) {
  const auto staged = stage_input(context, subset, "row_subset");
  check_all_below(context, staged.view(), rows, "row_subset");
  Buffer<std::uint8_t> flags(context, rows);
  std::uint8_t* const flag = flags.data();
  run_phases(
      context, item_phase(rows, [flag](Index row) { flag[row] = 0; }),
      item_phase(staged.size(), [flag, row = staged.data()](std::size_t i) { flag[row[i]] = 1; }));
  return flags;
}

}  // namespace

template <Precision Real>
void add_rows(Context& context, const SearchOptions& options, SearchInput<Real>& input) {
  SearchTerms<Real>& terms = input.terms;
  const bool gather = options.radii && options.radii->rule == RadiusRule::gather;
  if (options.half && (input.queries || gather))
    refuse_input("half is set, but a search with ", gather ? "the gather rule" : "queries",
                 " has no half list");
  if (options.global_ids.is_set() && !options.half)
    refuse_input("global_ids is set, but only a half list uses them");
  if (input.queries || gather) terms.kind = ListKind::directed;
  if (options.half) terms.kind = ListKind::half;
  if (!input.queries) terms.rules.id_rule = options.half ? IdRule::higher : IdRule::others;

  SourceSet<Real>& homes = input.queries ? *input.queries : input.points;
  if (options.global_ids.is_set()) {
    terms.rules.id_rule = IdRule::by_global_id;
    homes.global_ids = stage_per_point<std::uint64_t>(context, options.global_ids, terms.rows,
                                                      "global_ids", input.source_arrays)
                           .data();
  }
  if (options.rows) {
    if (options.rows->first > options.rows->last || options.rows->last > terms.rows)
      refuse_input("rows is [", options.rows->first, ", ", options.rows->last,
                   "), which is not a range within the ", terms.rows, " rows");
    homes.rows = *options.rows;
  }
  if (const auto* subset = options.row_subset.get<Index>())
    homes.in_row_subset =
        input.source_arrays.add(flags_of_subset(context, *subset, terms.rows)).data();
  // A pair whose other row is left empty appears once.
  if (terms.kind == ListKind::full && (options.rows || options.row_subset.is_set()))
    terms.kind = ListKind::directed;
}

template void add_rows(Context&, const SearchOptions&, SearchInput<float>&);
template void add_rows(Context&, const SearchOptions&, SearchInput<double>&);

}  // namespace kith::detail
