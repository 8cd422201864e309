// A grid's cells fit the largest cutoff, so its work follows the points within that. A tree's
// follows the pairs, at a higher price for each. A sample of pairs estimates both.
#include "kith/neighbours/method.hpp"

namespace kith::detail {
namespace {

// In the time that the grid takes for one candidate, from the benchmarks `choice` on an H100 and on
// a Zen 5 core.
constexpr double tree_cost_of_a_row = 500;
constexpr double tree_cost_of_a_pair = 16;
/// The grid's candidates for each point within its reach.
constexpr double grid_candidates_per_point = 4.5;

struct SampledPairs {
  Index in_reach = 0;
  Index in_range = 0;

  KITH_INLINE SampledPairs operator+(const SampledPairs& other) const {
    return {in_reach + other.in_reach, in_range + other.in_range};
  }
};

template <Precision Real>
struct PairSampler {
  static constexpr Index sampled_homes = 1024;  // few enough to stay in cache

  SourceSet<Real> homes;
  SourceSet<Real> points;
  PairRules<Real> rules;
  double reach;
  Offset samples;

  KITH_INLINE SampledPairs operator()(std::size_t sample) const {
    // Golden-ratio steps keep both choices from falling in step with a lattice.
    const auto scattered = [](Offset number) {
      return Offset{static_cast<Index>(number * 0x9E3779B9U)};
    };
    const Image<Real> home = homes[static_cast<Index>(
        scattered(scattered(sample) * sampled_homes >> 32) * homes.points.size() >> 32)];
    const Image<Real> near = points[static_cast<Index>(sample * points.items / samples)];
    double squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double apart = double{near.position[axis]} - home.position[axis];
      squared += apart * apart;
    }
    if (squared > reach * reach) return {};
    const double cutoff = cutoff_between(home.id(), near.id());
    return {1, squared <= cutoff * cutoff ? 1U : 0U};
  }

  KITH_INLINE Real cutoff_between(Index home, Index near) const {
    if (homes.types != nullptr)
      return rules.type_cutoffs[homes.types[home] * rules.types + points.types[near]];
    return rules.radii.cutoff(homes.radii[home], points.radii != nullptr ? points.radii[near] : 0);
  }
};

}  // namespace

template <class Real>
Method faster_method(Context& context, const SearchInput<Real>& input) {
  constexpr double least_spread = 1.5;
  constexpr Offset fewest_samples = 16384;
  const SourceSet<Real>& homes = input.queries ? *input.queries : input.points;
  const double items = static_cast<double>(input.points.items) / std::max<Index>(input.systems, 1);
  const bool is_uneven = (homes.radii != nullptr || homes.types != nullptr) &&
                         input.space.reach > least_spread * input.least_cutoff;
  if (!is_uneven || homes.items == 0 || items < tree_cost_of_a_row) return Method::grid;

  const Offset samples = std::max(fewest_samples, Offset{input.points.items} / 4);
  const SampledPairs found = transform_reduce(
      context, samples, SampledPairs{},
      PairSampler<Real>{homes, input.points, input.terms.rules, input.space.reach, samples},
      AnyOrder{std::plus<SampledPairs>{}});
  const double points_per_sample = items / static_cast<double>(samples);
  const double grid =
      std::min(items, grid_candidates_per_point * found.in_reach * points_per_sample);
  const double tree = tree_cost_of_a_row + tree_cost_of_a_pair * found.in_range * points_per_sample;
  return tree < grid ? Method::tree : Method::grid;
}

template Method faster_method(Context&, const SearchInput<float>&);
template Method faster_method(Context&, const SearchInput<double>&);

}  // namespace kith::detail
