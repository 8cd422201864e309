// Barnes-Hut gravity with G = 1, a Plummer sphere of mass 1 to try it on, and the direct sum.
#pragma once

#include <algorithm>
#include <cmath>
#include <kith/radixtree.hpp>
#include <numbers>
#include <random>

namespace gravity {

using kith::Index;
using Vec = kith::Vec3<float>;
using Tree = kith::RadixTree<std::uint64_t, float>;

constexpr float opening_angle = 0.6F;  // the most that a clump's diameter may subtend
constexpr float softening = 0.01F;
constexpr float time_step = 0.01F;
constexpr int steps = 4;
// A clump's error is second order in the angle, and those of different clumps partly cancel.
constexpr float allowed_error = opening_angle * opening_angle / 15;

struct Body {
  Vec position;
  float mass;
  Vec velocity;
  Vec acceleration;
};

/// Bodies taken as one mass at their centre of mass. All lie within `radius` of it.
struct Clump {
  Vec centre;
  float mass;
  float radius;
};

inline Vec plus(const Vec& a, float scale, const Vec& b) {
  return {a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]};
}
inline float square(const Vec& v) { return v[0] * v[0] + v[1] * v[1] + v[2] * v[2]; }
inline float distance(const Vec& a, const Vec& b) { return std::sqrt(square(plus(a, -1, b))); }

/// Adds the pull of a mass at `source` on a body at `target`.
inline void pull(Vec& sum, const Vec& target, const Vec& source, float mass) {
  const Vec apart = plus(source, -1, target);
  const float squared = square(apart) + softening * softening;
  sum = plus(sum, mass / (squared * std::sqrt(squared)), apart);
}

inline Tree tree_of(kith::Context& context, kith::View<Body> bodies) {
  return {context, kith::member_points(bodies, &Body::position), {.reduction = 3}};
}

inline kith::Field<Clump> clumps_of(kith::Context& context, const Tree& tree,
                                    kith::View<Body> bodies) {
  const auto of_leaf = [bodies](kith::View<const Index> members) {
    Clump clump{};
    for (const Index i : members) {
      clump.mass += bodies[i].mass;
      clump.centre = plus(clump.centre, bodies[i].mass / clump.mass,
                          plus(bodies[i].position, -1, clump.centre));
    }
    for (const Index i : members)
      clump.radius = std::max(clump.radius, distance(bodies[i].position, clump.centre));
    return clump;
  };
  return kith::make_field(context, tree, of_leaf, [](const Clump& a, const Clump& b) {
    const Vec centre = plus(a.centre, b.mass / (a.mass + b.mass), plus(b.centre, -1, a.centre));
    return Clump{
        centre, a.mass + b.mass,
        std::max(distance(a.centre, centre) + a.radius, distance(b.centre, centre) + b.radius)};
  });
}

inline bool is_too_near(const Clump& clump, const Vec& target) {
  const float reach = 2 * clump.radius / opening_angle;
  return square(plus(clump.centre, -1, target)) < reach * reach;
}

/// Adds the pull of the `sources` in a tree to the acceleration of each of the `bodies`, whose own
/// tree is `own_tree`. The stubs of a cut tree are taken as clumps.
inline void add_pulls(kith::Context& context, const Tree& own_tree, kith::View<Body> bodies,
                      const Tree& tree, const kith::Field<Clump>& clumps,
                      kith::View<const Body> sources) {
  kith::for_each_object(
      context, own_tree, [bodies, sources, view = tree.view(), clump = clumps.view()](Index i) {
        const Vec own = bodies[i].position;
        Vec sum = bodies[i].acceleration;
        view.walk_objects(
            [&](const Tree::Node& node) {
              return is_too_near(clump[node.id()], own) && !node.is_stub();
            },
            [&](Index j) { pull(sum, own, sources[j].position, sources[j].mass); },
            [&](const Tree::Node& far) {
              pull(sum, own, clump[far.id()].centre, clump[far.id()].mass);
            });
        bodies[i].acceleration = sum;
      });
}

/// Leapfrog, with velocities half a step behind. It clears the accelerations.
inline void advance(kith::Context& context, kith::View<Body> bodies, int step) {
  kith::for_each(context, bodies.size(), [bodies, kick = step == 0 ? 0.5F : 1](std::size_t i) {
    bodies[i].velocity = plus(bodies[i].velocity, kick * time_step, bodies[i].acceleration);
    bodies[i].position = plus(bodies[i].position, time_step, bodies[i].velocity);
    bodies[i].acceleration = {};
  });
}

/// The inner 99% of a sphere of scale 1, with each body on a circular orbit.
inline std::vector<Body> plummer_sphere(std::size_t count, unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto uniform = [&] { return (static_cast<float>(random() >> 9) + 0.5F) * 0x1p-23F; };
  std::vector<Body> bodies(count);
  for (Body& body : bodies) {
    const float inside = 0.99F * uniform();
    const float r = 1 / std::sqrt(std::pow(inside, -2.0F / 3) - 1);
    const float z = 2 * uniform() - 1;
    const float turn = 2 * std::numbers::pi_v<float> * uniform();
    const float across = r * std::sqrt(1 - z * z);
    body = {{across * std::cos(turn), across * std::sin(turn), r * z},
            1 / static_cast<float>(count),
            plus({}, std::sqrt(inside / r), {-std::sin(turn), std::cos(turn), 0})};
  }
  return bodies;
}

/// The root mean square of the relative error, over up to 500 bodies.
inline float force_error(const std::vector<Body>& bodies) {
  const std::size_t sample = std::min<std::size_t>(bodies.size(), 500);
  float total = 0;
  for (const Body& body : std::span(bodies).first(sample)) {
    Vec direct{};
    for (const Body& other : bodies) pull(direct, body.position, other.position, other.mass);
    total += square(plus(body.acceleration, -1, direct)) / square(direct);
  }
  return std::sqrt(total / static_cast<float>(sample));
}

}  // namespace gravity
