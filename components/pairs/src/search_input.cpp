#include "input_parts.hpp"
#include "kith/geometry/points.hpp"

namespace kith::detail {

template <Precision Real>
SearchInput<Real> prepare_search(Context& context, const SearchSets<Real>& sets,
                                 const SearchOptions& options, Purpose purpose) {
  if (sets.queries && sets.queries->dimensions() != sets.points.dimensions())
    refuse_input("'queries' has ", sets.queries->dimensions(), " dimensions but 'points' has ",
                 sets.points.dimensions());
  KeptAlive staged;
  const auto source = [&](const PointsView<Real>& points, std::string_view name) {
    return SourceSet<Real>{staged.add(stage(context, points, name)).view()};
  };
  SearchInput<Real> input{{}, {}, 1, source(sets.points, "points"), {}, {}};
  if (sets.queries) input.queries = source(*sets.queries, "queries");
  (purpose == Purpose::any ? input.source_arrays : input.terms.rule_arrays) = std::move(staged);
  input.terms.points = sets.points.size();
  input.terms.rows = sets.queries.value_or(sets.points).size();

  const CutoffRange cutoffs = add_cutoffs(context, options, input);
  input.least_cutoff = cutoffs.least;
  add_rows(context, options, input);
  add_space(context, options, cutoffs, purpose, input);

  PairRules<Real>& rules = input.terms.rules;
  rules.ids = IdTest::of(rules.id_rule, rules.own_images);
  if (!options.cutoff || rules.own_images || rules.id_rule == IdRule::by_global_id)
    input.terms.mode = SearchMode::general;
  else if (rules.lattices.cells != nullptr)
    input.terms.mode = SearchMode::periodic;
  rules.radii_suffice = !options.types && !options.systems && !rules.own_images &&
                        rules.id_rule != IdRule::by_global_id;
  return input;
}

template SearchInput<float> prepare_search(Context&, const SearchSets<float>&, const SearchOptions&,
                                           Purpose);
template SearchInput<double> prepare_search(Context&, const SearchSets<double>&,
                                            const SearchOptions&, Purpose);

}  // namespace kith::detail
