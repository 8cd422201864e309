#include <algorithm>
#include <cmath>
#include <limits>

#include "input_parts.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/pairs/cutoff.hpp"
#include "kith/pairs/detail/radii.hpp"

namespace kith::detail {
namespace {

template <Precision Real>
RadiusSurvey<Real> add_radii_to(Context& context, SourceSet<Real>& set,
                                const ArrayOption<float, double>& option, std::string_view name,
                                KeptAlive& kept) {
  const CheckedRadii<Real> radii =
      check_radii<Real>(context, option, set.points.size(), name, kept);
  set.radii = radii.on_device;
  return radii.survey;
}

template <Precision Real>
CutoffRange add_radii(Context& context, const Radii& radii, SearchInput<Real>& input) {
  if (!input.queries && radii.of_queries.is_set())
    refuse_input("radii.of_queries is set, but the search has no queries");
  RadiusSurvey<Real> near{0, 0};
  if (!input.queries || radii.rule != RadiusRule::gather)
    near = add_radii_to(context, input.points, radii.of_points, "radii.of_points",
                        input.source_arrays);
  const RadiusSurvey<Real> home = input.queries
                                      ? add_radii_to(context, *input.queries, radii.of_queries,
                                                     "radii.of_queries", input.source_arrays)
                                      : near;
  if (radii.rule != RadiusRule::gather) input.radius_range = {near.least, near.most};
  const auto weights = input.terms.rules.radii = RadiusWeights<Real>::of(radii.rule);
  const double reach =
      checked_cutoff<Real>(weights.cutoff(home.most, near.most), "the largest sum of radii").reach;
  return {std::min<double>(weights.cutoff(home.least, near.least), reach), reach};
}

template <Precision Real>
CutoffRange add_types(Context& context, const TypeCutoffs& types, SearchInput<Real>& input) {
  const std::size_t entries = types.cutoffs.size();
  const auto count = static_cast<Index>(std::lround(std::sqrt(static_cast<double>(entries))));
  if (entries == 0 || entries > most_points || std::size_t{count} * count != entries)
    refuse_input("types.cutoffs has ", entries, " elements; it must be a square table");
  if (!input.queries && types.of_queries.is_set())
    refuse_input("types.of_queries is set, but the search has no queries");

  std::vector<Real> table(entries);
  CutoffRange range{std::numeric_limits<double>::max(), 0};
  for (std::size_t i = 0; i < entries; ++i) {
    const double value = types.cutoffs[i];
    const bool plainly_good = value >= 0 && value < 1e18;  // spares building the name
    const auto cutoff =
        checked_cutoff<Real>(value, plainly_good ? "" : describe("types.cutoffs[", i, "]"));
    if (const std::size_t mirror = i % count * count + i / count;
        mirror < i && types.cutoffs[mirror] != value)
      refuse_input("types.cutoffs is not symmetric: elements ", mirror, " and ", i, " differ");
    table[i] = cutoff.rounded;
    range = {std::min<double>(range.least, cutoff.rounded), std::max(range.reach, cutoff.reach)};
  }
  input.terms.rules.type_cutoffs = input.terms.rule_arrays.add(upload(context, table)).data();
  input.terms.rules.types = count;

  const auto add_to = [&](SourceSet<Real>& set, const ArrayOption<Index>& option,
                          std::string_view name) {
    const auto staged =
        stage_per_point<Index>(context, option, set.points.size(), name, input.source_arrays);
    check_all_below(context, staged, count, name);
    set.types = staged.data();
  };
  add_to(input.points, types.of_points, "types.of_points");
  if (input.queries) add_to(*input.queries, types.of_queries, "types.of_queries");
  return range;
}

}  // namespace

template <Precision Real>
CutoffRange add_cutoffs(Context& context, const SearchOptions& options, SearchInput<Real>& input) {
  const std::array given{options.cutoff.has_value(), options.radii.has_value(),
                         options.types.has_value()};
  if (const auto count = std::ranges::count(given, true); count != 1)
    refuse_input(count == 0 ? "cutoff is not set" : "more than one is set",
                 "; a search takes exactly one of cutoff, radii and types");
  if (options.radii) return add_radii(context, *options.radii, input);
  if (options.types) return add_types(context, *options.types, input);
  const Cutoff<Real> cutoff = checked_cutoff<Real>(*options.cutoff);
  input.terms.rules.cutoff = cutoff.rounded;
  input.terms.rules.squared_cutoff = cutoff.squared;
  return {cutoff.rounded, cutoff.reach};
}

template CutoffRange add_cutoffs(Context&, const SearchOptions&, SearchInput<float>&);
template CutoffRange add_cutoffs(Context&, const SearchOptions&, SearchInput<double>&);

}  // namespace kith::detail
