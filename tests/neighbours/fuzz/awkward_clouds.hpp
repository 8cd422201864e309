// Clouds of any size, mixed from the shapes that give searches trouble.
#pragma once

#include <numbers>

#include "support/cloud_properties.hpp"
#include "support/random_search.hpp"

namespace kith::testing {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::mt19937& engine() { return engine_; }
  Index below(std::size_t count) { return static_cast<Index>(engine_() % count); }
  bool one_in(Index count) { return below(count) == 0; }
  double fraction() { return std::uniform_real_distribution<double>()(engine_); }
  template <class T>
  T pick(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

 private:
  std::mt19937 engine_;
};

/// A `SearchStyle::cloud`. Points fill the cell, or along an open axis a few units.
class AwkwardClouds {
 public:
  /// With `strays`, some may be any number of cutoffs away along the open axes.
  AwkwardClouds(unsigned seed, Index count, const SearchStyle& style, bool strays)
      : dice_(seed),
        count_(count),
        dimensions_(style.dimensions),
        unit_(style.unit),
        strays_(strays) {}

  Cloud<double> operator()(const PeriodicCell& cell, double cutoff) {
    cell_ = cell;
    for (int k = 0; k < 3; ++k)
      if (!cell.periodic[k]) {
        cell_.vectors[k] = {};
        cell_.vectors[k][k] = 3 * unit_;
      }
    spacing_ = cutoff > 0 ? cutoff : unit_ / 64;
    points_.clear();
    const Index count = dice_.one_in(8) ? dice_.below(count_ + 1) : count_;
    for (Index parts = dice_.pick({1U, 1U, 2U, 5U}); parts > 0; --parts)
      add_part(static_cast<Index>(count - points_.size()) / parts);
    if (strays_)
      for (const auto& point : clumps<double, 3>(spacing_, dice_.engine())) add_stray(point);
    displace();
    if (dice_.one_in(4))
      std::ranges::sort(points_);
    else if (dice_.one_in(2))
      std::ranges::shuffle(points_, dice_.engine());
    return points_;
  }

 private:
  Vec3<double> anywhere() { return {dice_.fraction(), dice_.fraction(), dice_.fraction()}; }

  Vec3<double> in_cell(const Vec3<double>& fractions) const {
    Vec3<double> position{};
    for (int k = 0; k < 3; ++k)
      for (int axis = 0; axis < 3; ++axis) position[axis] += fractions[k] * cell_.vectors[k][axis];
    return position;
  }

  void add_part(Index count) {
    enum Form { even, lattice, sheet, filament, halo, faces, doubled, forms };
    const Index form = dice_.one_in(4) ? Index{even} : dice_.below(forms);
    const Vec3<double> centre = dice_.one_in(3) ? Vec3<double>{} : anywhere();
    const Index normal = dice_.below(dimensions_);
    const double step = spacing_ / dice_.pick({1.0, std::numbers::sqrt2, 2.0, 3.0});
    const Index crowd = std::min(count / 2, dice_.pick({0U, 0U, 0U, 33U, 70U, 1100U}));
    points_.insert(points_.end(), crowd, in_cell(centre));
    for (Index made = crowd; made < count; ++made) {
      Vec3<double> at = anywhere();
      const double depth = std::pow(dice_.fraction(), 1.5);
      for (Index k = 0; k < 3; ++k) {
        if ((form == sheet && k == normal) || (form == filament && k != normal)) at[k] = centre[k];
        if (form == halo) at[k] = centre[k] + depth * (at[k] - 0.5);
        if (form == faces && dice_.one_in(4))
          at[k] = dice_.pick({0.0, 1.0, 0.5}) + dice_.pick({0.0, 1e-16, -1e-16, 1e-7, -1e-7});
      }
      Vec3<double> position = in_cell(at);
      if (form == lattice)
        for (double& value : position) value = step * std::round(value / step);
      if (form == doubled && made > crowd && dice_.one_in(2))
        position = points_[dice_.below(points_.size())];
      points_.push_back(position);
    }
  }

  void add_stray(Vec3<double> point) {
    if (cell_.periodic != open_space.periodic)
      for (int axis = 0; axis < 3; ++axis)
        for (int k = 0; k < 3; ++k)
          if (cell_.periodic[k] && cell_.vectors[k][axis] != 0)
            point[axis] = std::fmod(point[axis], 8 * unit_);
    points_.push_back(point);
  }

  /// Moves the whole cloud off the origin, and single points by whole cells.
  void displace() {
    const double offset = unit_ * dice_.pick({0.0, 0.0, 0.0, -1.5, 0.1, 300.0});
    const double farthest = dice_.pick({0, 0, 0, 1, 50});
    const Index rarity = dice_.pick({1U, 100U});
    for (auto& point : points_) {
      Vec3<double> cells{};
      for (int k = 0; k < 3; ++k)
        if (cell_.periodic[k] && dice_.one_in(rarity))
          cells[k] = std::round(farthest * (2 * dice_.fraction() - 1));
      const Vec3<double> away = in_cell(cells);
      for (int axis = 0; axis < 3; ++axis)
        point[axis] += away[axis] + (strays_ || is_closed() ? offset : 0);
    }
  }

  bool is_closed() const { return cell_.periodic[0] && cell_.periodic[1] && cell_.periodic[2]; }

  Dice dice_;
  Index count_;
  int dimensions_;
  double unit_;
  bool strays_;
  PeriodicCell cell_;
  double spacing_ = 0;
  Cloud<double> points_;
};

}  // namespace kith::testing
