// Barnes-Hut gravity in a Plummer sphere, checked against the direct sum.
#include <chrono>
#include <fstream>
#include <iostream>

#include "barnes_hut.hpp"

namespace {

using namespace gravity;

void accelerate(kith::Context& context, kith::View<Body> bodies) {
  const Tree tree = tree_of(context, bodies);
  add_pulls(context, tree, bodies, tree, clumps_of(context, tree, bodies), bodies);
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
  for (int step = 0; step < steps; ++step) {
    advance(context, bodies.view(), step);
    accelerate(context, bodies.view());
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const float error = force_error(kith::download(bodies));
  std::cout << count << " bodies on " << context.device().name() << ": " << time.count() / steps
            << " ms per step, force error " << error << " (allowed " << allowed_error << ")\n";
  if (argc > 2) {
    std::ofstream file(argv[2]);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << "x,y,z,acceleration\n";
    for (const Body& body : kith::download(bodies))
      file << body.position[0] << ',' << body.position[1] << ',' << body.position[2] << ','
           << std::sqrt(square(body.acceleration)) << '\n';
    file.close();
  }
  return error <= allowed_error ? 0 : 1;
}
