// Random shapes and rays that often touch exactly, and what brute force finds among them.
#pragma once

#include "kith/radixtree/shapes.hpp"
#include "support/all_pairs.hpp"

namespace kith::testing {

/// Half the scenes lie on a coarse lattice. Some are tiny or huge, and some far from the origin.
template <Precision Real>
class RandomScene {
 public:
  explicit RandomScene(unsigned seed) : random_(seed) {
    on_lattice_ = one_in(2);
    scale_ = std::ldexp(1.0, one_in(2) ? 0 : static_cast<int>(below(61)) - 30);
    offset_ = one_in(4) ? 1000 : 0;
  }

  /// In the unit cube, and off the lattice.
  static RandomScene plain(unsigned seed) {
    RandomScene scene(seed);
    scene.on_lattice_ = false;
    scene.scale_ = 1;
    scene.offset_ = 0;
    return scene;
  }

  Index below(std::size_t count) { return static_cast<Index>(random_() % count); }
  bool one_in(Index count) { return below(count) == 0; }

  template <ShapeOrPoint T>
  std::vector<T> shapes(std::size_t count, double size = 0.3) {
    std::vector<T> made(count);
    for (T& shape : made) {
      const Vec3<Real> at = position();
      if constexpr (std::same_as<T, Sphere<Real>>)
        shape = {at, length(0, size)};
      else if constexpr (std::same_as<T, Box<Real>>)
        shape = {at, moved(at, 0, size)};
      else if constexpr (std::same_as<T, Triangle<Real>>)
        shape = {at, moved(at, -size, size), moved(at, -size, size)};
      else
        shape = at;
    }
    return made;
  }

  /// Many graze a target, or run along an axis or nearly so.
  template <Shape T>
  std::vector<Ray<Real>> rays(std::size_t count, const std::vector<T>& targets) {
    std::vector<Ray<Real>> made;
    while (made.size() < count) {
      Ray<Real> ray{position(), moved({}, -1, 1)};
      if (!targets.empty() && one_in(2))
        ray.direction = vector_between(ray.origin, rim_of(targets[below(targets.size())]));
      constexpr std::array<Real, 3> nothings{0, -Real{0},
                                             8 * std::numeric_limits<Real>::denorm_min()};
      for (Real& part : ray.direction)
        if (one_in(8)) part = nothings.at(below(nothings.size()));
      if (one_in(4)) ray.t_min = static_cast<Real>(below(5)) / 4;
      if (one_in(4)) ray.t_max = static_cast<Real>(below(5)) / 4;
      if (is_valid(ray)) made.push_back(ray);
    }
    return made;
  }

 private:
  Real length(double least, double most) {
    const double drawn = std::uniform_real_distribution(least, most)(random_);
    return static_cast<Real>(scale_ * (on_lattice_ ? std::round(8 * drawn) / 8 : drawn));
  }
  Vec3<Real> moved(Vec3<Real> point, double least, double most) {
    for (Real& part : point) part += length(least, most);
    return point;
  }
  Vec3<Real> position() { return moved({}, offset_, offset_ + 1); }

  Vec3<Real> rim_of(const Triangle<Real>& triangle) { return triangle.b; }
  Vec3<Real> rim_of(const Box<Real>& box) { return {box.low[0], box.high[1], box.low[2]}; }
  Vec3<Real> rim_of(Sphere<Real> sphere) {
    sphere.centre.at(below(3)) += sphere.radius;
    return sphere.centre;
  }

  std::mt19937 random_;
  bool on_lattice_;
  double scale_;
  double offset_;
};

template <Precision Real>
using HitTable = std::vector<std::vector<Hit<Real>>>;

template <Precision Real>
void sort_by_t(std::vector<Hit<Real>>& hits) {
  std::ranges::sort(hits, {}, [](const Hit<Real>& hit) { return std::pair(hit.t, hit.object); });
}

template <Precision Real, Shape T, class Filter = EveryHit>
HitTable<Real> hits_by_brute_force(const std::vector<Ray<Real>>& rays, const std::vector<T>& shapes,
                                   const Filter& keep = {}) {
  HitTable<Real> rows(rays.size());
  for (Index i = 0; i < rays.size(); ++i) {
    for (Index j = 0; j < shapes.size(); ++j) {
      Hit<Real> hit = intersect(rays[i], shapes[j]);
      hit.object = j;
      if (hit && keep(i, hit)) rows[i].push_back(hit);
    }
    sort_by_t(rows[i]);
  }
  return rows;
}

template <Precision Real>
HitTable<Real> hits_in(const Context& context, const HitList<Real>& found) {
  const HitList<Real> list = to_host(context, found);
  HitTable<Real> rows(list.size());
  for (Index i = 0; i < list.size(); ++i)
    for (Offset entry = list.offsets()[i]; entry < list.offsets()[i + 1]; ++entry) {
      const auto [u, v] =
          list.barycentrics().empty() ? std::array<Real, 2>{} : list.barycentrics()[entry];
      rows[i].push_back({list.t()[entry], u, v, list.indices()[entry]});
    }
  return rows;
}

template <Precision Real>
HitTable<Real> first_of_each(HitTable<Real> rows) {
  for (auto& row : rows) row.resize(std::min<std::size_t>(row.size(), 1));
  return rows;
}

template <ShapeOrPoint A, ShapeOrPoint B>
Table overlaps_by_brute_force(const std::vector<A>& queries, const std::vector<B>& objects,
                              ListKind kind = ListKind::directed) {
  Table rows(queries.size());
  for (Index i = 0; i < queries.size(); ++i)
    for (Index j = kind == ListKind::half ? i + 1 : 0; j < objects.size(); ++j)
      if (overlaps(queries[i], objects[j])) rows[i].push_back(j);
  return rows;
}

}  // namespace kith::testing
