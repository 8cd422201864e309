// Barnes-Hut gravity in a Plummer sphere of mass 1, with G = 1, checked against the direct sum.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <kith/radixtree.hpp>
#include <numbers>
#include <random>

namespace {

using kith::Index;
using Vec = kith::Vec3<float>;
using Tree = kith::RadixTree<std::uint64_t, float>;

constexpr float opening_angle = 0.6F;  // the most that a clump's diameter may subtend
constexpr float softening = 0.01F;
constexpr float time_step = 0.01F;
constexpr int steps = 4;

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

Vec plus(const Vec& a, float scale, const Vec& b) {
  return {a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]};
}
float square(const Vec& v) { return v[0] * v[0] + v[1] * v[1] + v[2] * v[2]; }
float distance(const Vec& a, const Vec& b) { return std::sqrt(square(plus(a, -1, b))); }

/// Adds the pull of a mass at `source` on a body at `target`.
void pull(Vec& sum, const Vec& target, const Vec& source, float mass) {
  const Vec apart = plus(source, -1, target);
  const float squared = square(apart) + softening * softening;
  sum = plus(sum, mass / (squared * std::sqrt(squared)), apart);
}

void accelerate(kith::Context& context, kith::View<Body> bodies) {
  const Tree tree(context, kith::member_points(bodies, &Body::position), {.reduction = 3});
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
  const auto clumps = kith::make_field(context, tree, of_leaf, [](const Clump& a, const Clump& b) {
    const Vec centre = plus(a.centre, b.mass / (a.mass + b.mass), plus(b.centre, -1, a.centre));
    return Clump{
        centre, a.mass + b.mass,
        std::max(distance(a.centre, centre) + a.radius, distance(b.centre, centre) + b.radius)};
  });

  kith::for_each_object(
      context, tree, [bodies, view = tree.view(), clump = clumps.view()](Index i) {
        const Vec own = bodies[i].position;
        const auto is_too_near = [&](const Tree::Node& node) {
          const float reach = 2 * clump[node.id()].radius / opening_angle;
          return square(plus(clump[node.id()].centre, -1, own)) < reach * reach;
        };
        Vec sum{};
        view.walk_objects(
            is_too_near, [&](Index j) { pull(sum, own, bodies[j].position, bodies[j].mass); },
            [&](const Tree::Node& far) {
              pull(sum, own, clump[far.id()].centre, clump[far.id()].mass);
            });
        bodies[i].acceleration = sum;
      });
}

/// The inner 99% of a sphere of scale 1, with each body on a circular orbit.
std::vector<Body> plummer_sphere(std::size_t count) {
  std::mt19937 random(1);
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
float force_error(const std::vector<Body>& bodies) {
  const std::size_t sample = std::min<std::size_t>(bodies.size(), 500);
  float total = 0;
  for (const Body& body : std::span(bodies).first(sample)) {
    Vec direct{};
    for (const Body& other : bodies) pull(direct, body.position, other.position, other.mass);
    total += square(plus(body.acceleration, -1, direct)) / square(direct);
  }
  return std::sqrt(total / static_cast<float>(sample));
}

}  // namespace

int main(int argc, char** argv) {
  const long count = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 10000;
  if (count < 100 || argc > 3) {
    std::cerr << "usage: example-gravity [POINTS [OUTPUT.csv]], with at least 100 points\n";
    return 2;
  }
  kith::Context context;  // the default device, else the host
  auto bodies = kith::upload(context, plummer_sphere(count));
  accelerate(context, bodies.view());

  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; ++step) {  // leapfrog, with velocities half a step behind
    kith::for_each(context, count, [body = bodies.data(), kick = step == 0 ? 0.5F : 1](long i) {
      body[i].velocity = plus(body[i].velocity, kick * time_step, body[i].acceleration);
      body[i].position = plus(body[i].position, time_step, body[i].velocity);
    });
    accelerate(context, bodies.view());
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  // A clump's error is second order in the angle, and those of different clumps partly cancel.
  const float allowed = opening_angle * opening_angle / 15;
  const float error = force_error(kith::download(bodies));
  std::cout << count << " bodies on " << context.device().name() << ": " << time.count() / steps
            << " ms per step, force error " << error << " (allowed " << allowed << ")\n";
  if (argc > 2) {
    std::ofstream file(argv[2]);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << "x,y,z,acceleration\n";
    for (const Body& body : kith::download(bodies))
      file << body.position[0] << ',' << body.position[1] << ',' << body.position[2] << ','
           << std::sqrt(square(body.acceleration)) << '\n';
    file.close();
  }
  return error <= allowed ? 0 : 1;
}
