// Points that move, wrap, deform, change size, come and go at random, and the pairs among them.
#pragma once

#include <kith/neighbours.hpp>

#include "support/all_images.hpp"

namespace kith::testing {

/// The pairs that `for_each_pair` visits, in the order of their entries.
template <Precision Real>
Entries<Real> visited_pairs(Context& context, const VerletList<Real>& list) {
  constexpr Index unvisited = ~Index{0};
  auto seen = upload(context, Entries<Real>(list.entries(), {.i = unvisited}));
  for_each_pair(context, list, [out = seen.data()](const Pair<Real>& pair, Offset entry) {
    out[entry] = {pair.i, pair.j, pair.shift, pair.separation, pair.squared_distance};
  });
  Entries<Real> entries = download(seen);
  std::erase_if(entries, [](const Entry<Real>& entry) { return entry.i == unvisited; });
  return entries;
}

template <Precision Real>
class MovingPoints {
 public:
  struct Particle {
    Vec3<Real> position;
    Real radius;
    Index type;
    std::uint64_t id;
    /// The cell vectors that have been added to it.
    Shift wraps;
  };

  explicit MovingPoints(unsigned seed) : random_(seed) {
    side_ = one_in(3) ? between(0.6, 2.5) : between(4, 7);
    for (int k = 0; k < 3; ++k) {
      cell_.periodic[k] = !one_in(4) && seed % 7 != 0;
      for (int axis = 0; axis < 3; ++axis)
        cell_.vectors[k][axis] = side_ * (k == axis ? 1 : between(-0.2, 0.2));
    }
    if (seed % 5 < 3) rule_ = static_cast<RadiusRule>(seed % 5);
    by_type_ = seed % 5 == 3;
    half_ = rule_ != RadiusRule::gather && one_in(2);
    for (int left = side_ < 3 ? 4 : 28; left > 0; --left) add_particle();
  }

  /// Small moves, and at times one other change.
  void step() {
    for (Particle& particle : particles_)
      for (Real& part : particle.position) part += static_cast<Real>(between(-0.02, 0.02));
    const auto change = random_() % 12;
    if (change < 3) wrap(change == 0 ? 200 : 1);
    if (change == 3 || change == 4) deform();
    if (change == 5) resize();
    if (change == 6) std::ranges::shuffle(particles_, random_);
    if (change == 7) add_particle();
    if (change == 8 && particles_.size() > 1)
      particles_.erase(particles_.begin() + random_() % particles_.size());
  }

  const std::vector<Particle>& particles() const { return particles_; }
  PointsView<Real> points() const { return member_points(particles_, &Particle::position); }

  /// Valid until the next call.
  VerletOptions options() {
    radii_.clear(), types_.clear(), ids_.clear();
    for (const Particle& particle : particles_) {
      radii_.push_back(particle.radius);
      types_.push_back(particle.type);
      ids_.push_back(particle.id);
    }
    VerletOptions options{{.half = half_, .cell = cell_, .contents = everything}, 0.3, true, ids_};
    if (rule_)
      options.search.radii = Radii{*rule_, radii_};
    else if (by_type_)
      options.search.types = TypeCutoffs{table_, types_};
    else
      options.search.cutoff = table_[0];
    return options;
  }

  Entries<Real> reference() const {
    std::vector<Vec3<Real>> positions(particles_.size());
    for (Index i = 0; i < positions.size(); ++i) positions[i] = particles_[i].position;
    const auto cutoff_of = [this](Index i, Index j) {
      return cutoff_between(particles_[i], particles_[j]);
    };
    return all_images(positions, cell_, cutoff_of, half_);
  }

 private:
  double between(double low, double high) {
    return low + (high - low) * 0x1p-32 * static_cast<double>(random_());
  }
  bool one_in(unsigned count) { return random_() % count == 0; }

  Real cutoff_between(const Particle& a, const Particle& b) const {
    if (rule_ == RadiusRule::sum) return a.radius + b.radius;
    if (rule_ == RadiusRule::max) return std::max(a.radius, b.radius);
    if (rule_) return a.radius;
    return static_cast<Real>(table_[by_type_ ? 2 * a.type + b.type : 0]);
  }

  void add_particle() {
    const auto anywhere = [&] { return static_cast<Real>(between(0, side_)); };
    const Particle added{{anywhere(), anywhere(), anywhere()},
                         static_cast<Real>(between(0.4, 1.2) / (rule_ == RadiusRule::sum ? 2 : 1)),
                         one_in(2) ? 1U : 0U,
                         ++added_ * 0x9E3779B97F4A7C15ULL,
                         {}};
    particles_.insert(particles_.begin() + random_() % (particles_.size() + 1), added);
  }

  void wrap(int most) {
    for (Particle& particle : particles_)
      for (int k = 0; k < 3; ++k) {
        if (!cell_.periodic[k] || one_in(2)) continue;
        const int wraps = static_cast<int>(random_() % (2 * most + 1)) - most;
        for (int axis = 0; axis < 3; ++axis)
          particle.position[axis] = static_cast<Real>(
              particle.position[axis] + (wraps - particle.wraps[k]) * cell_.vectors[k][axis]);
        particle.wraps[k] = wraps;
      }
  }

  /// About a point that is not the origin.
  void deform() {
    const int row = static_cast<int>(random_() % 3);
    const int column = static_cast<int>(random_() % 3);
    const double strain = between(-0.04, 0.04);
    for (Vec3<double>& vector : cell_.vectors) vector[row] += strain * vector[column];
    for (Particle& particle : particles_)
      particle.position[row] += static_cast<Real>(strain * (particle.position[column] - side_));
  }

  void resize() {
    for (Particle& particle : particles_) particle.radius *= static_cast<Real>(between(0.9, 1.15));
    for (const int entry : {0, 1, 3}) table_[entry] *= between(0.9, 1.15);
    table_[2] = table_[1];
    if (one_in(3)) particles_.front().type ^= 1U;
  }

  std::mt19937 random_;
  double side_;
  PeriodicCell cell_;
  std::optional<RadiusRule> rule_;
  bool by_type_;
  bool half_;
  std::array<double, 4> table_{1.1, 0.8, 0.8, 0.5};
  std::vector<Particle> particles_;
  std::uint64_t added_ = 0;
  std::vector<Real> radii_;
  std::vector<Index> types_;
  std::vector<std::uint64_t> ids_;
};

}  // namespace kith::testing
