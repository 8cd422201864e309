#include "steps/step_input.hpp"

#include <cmath>

#include "kith/pairs/cutoff.hpp"

namespace kith::detail {
namespace {

/// Empty unless the option holds an array of T.
template <Portable T, Portable... Types>
Staged<const T> stage_option(const Context& context, const ArrayOption<Types...>& option,
                             std::string_view name) {
  const View<const T>* const values = option.template get<T>();
  return stage_input(context, values != nullptr ? *values : View<const T>{}, name);
}

bool is_table_of_cutoffs(std::span<const double> table) {
  const auto types = static_cast<std::size_t>(std::lround(std::sqrt(double(table.size()))));
  if (types == 0 || types * types != table.size()) return false;
  for (std::size_t i = 0; i < table.size(); ++i)
    if (!(table[i] >= 0) || table[i] != table[i % types * types + i / types]) return false;
  return true;
}

}  // namespace

template <Precision Real>
StepInput<Real>::StepInput(Context& context, const PointsView<Real>& points,
                           const VerletOptions& options)
    : options_(options),
      points_(stage(context, points, "points")),
      radii_(stage_option<Real>(context, options.search.radii.value_or(Radii{}).of_points,
                                "radii.of_points")),
      types_(stage_option<Index>(context, options.search.types.value_or(TypeCutoffs{}).of_points,
                                 "types.of_points")),
      ids_(stage_option<std::uint64_t>(context, options.ids, "ids")),
      global_ids_(stage_option<std::uint64_t>(context, options.search.global_ids, "global_ids")),
      row_subset_(stage_option<Index>(context, options.search.row_subset, "row_subset")) {
  checked_cutoff<Real>(options.skin, "skin");
  if (options.search.cutoff) cutoff_ = checked_cutoff<Real>(*options.search.cutoff).rounded;
  if (options.search.contents.order == RowOrder::by_distance)
    throw std::invalid_argument(
        "kith: contents.order is by_distance, but a Verlet list keeps its order as points move");
  if (options.ids.is_set() && ids_.size() != points.size())
    throw std::invalid_argument(describe("kith: ids has ", ids_.size(),
                                         " elements but its set has ", points.size(), " points"));
  if (!is_well_formed()) refuse(context);
}

template <Precision Real>
bool StepInput<Real>::is_well_formed() const {
  const SearchOptions& search = options_.search;
  const std::array rules{search.cutoff.has_value(), search.radii.has_value(),
                         search.types.has_value()};
  if (std::ranges::count(rules, true) != 1) return false;
  if (search.radii && (radii_.size() != points_.size() || search.radii->of_queries.is_set()))
    return false;
  if (search.types && (types_.size() != points_.size() || search.types->of_queries.is_set() ||
                       !is_table_of_cutoffs(search.types->cutoffs)))
    return false;
  return !search.systems || !search.cell || search.systems->cells.empty();
}

template <Precision Real>
StepShape StepInput<Real>::shape() const {
  const SearchOptions& search = options_.search;
  const auto length = [](bool is_set, std::size_t size) {
    return is_set ? StepShape::Length(size) : std::nullopt;
  };
  return {
      points_.size(),
      points_.view().dimensions(),
      search.radii ? std::optional(search.radii->rule) : std::nullopt,
      length(search.types.has_value(), type_cutoffs().size()),
      length(options_.ids.is_set(), ids_.size()),
      length(search.global_ids.is_set(), global_ids_.size()),
      length(search.row_subset.is_set(), row_subset_.size()),
      search.rows ? std::optional(std::array{search.rows->first, search.rows->last}) : std::nullopt,
      cells().size(),
      search.half,
      options_.history,
      search.contents};
}

template <Precision Real>
std::span<const PeriodicCell> StepInput<Real>::cells() const {
  const SearchOptions& search = options_.search;
  if (search.systems && !search.systems->cells.empty()) return search.systems->cells;
  if (!is_periodic(search.cell)) return {};
  return {&*search.cell, 1};
}

template <Precision Real>
std::span<const Index> StepInput<Real>::system_starts() const {
  return options_.search.systems.value_or(Systems{}).starts;
}

template <Precision Real>
std::span<const double> StepInput<Real>::type_cutoffs() const {
  return options_.search.types.value_or(TypeCutoffs{}).cutoffs;
}

template <Precision Real>
void StepInput<Real>::refuse(Context& context) const {
  prepare_search<Real>(context, {points_.view()}, options_.search, Purpose::one_count);
  throw std::logic_error("kith: a search accepted input that a Verlet list did not");
}

template class StepInput<float>;
template class StepInput<double>;

}  // namespace kith::detail
