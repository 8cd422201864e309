// Absorbs light in a scene whose primitives have sparse ids.
#include <iostream>
#include <kith/indexing.hpp>
#include <vector>

int main() {
  kith::Context context;
  const std::vector<kith::ObjectId> scene{10, 42, 100, 5};  // ids, in the order of the arrays
  const kith::IdTable table(context, scene);
  const kith::RadiationLayout layout(scene.size(), 3);  // primitives, bands

  auto energy = kith::upload(context, std::vector<unsigned>(layout.size()));
  const auto hits = kith::upload(context, std::vector<kith::ObjectId>{42, 7, 5, 42});
  const int band = 2;

  kith::for_each(context, hits.size(),
                 [=, ids = table.view(), hit = hits.view(), out = energy.view()](std::size_t ray) {
                   if (const auto primitive = ids.position_of(hit[ray]))  // 7 is not in the scene
                     kith::atomic_add(&out[layout(*primitive, band)], 1);
                 });

  const std::vector<unsigned> absorbed = kith::download(energy);
  std::cout << "primitive 42 absorbed " << absorbed[layout(1, band)] << " rays\n";
  return absorbed == std::vector<unsigned>{0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1} ? 0 : 1;
}
