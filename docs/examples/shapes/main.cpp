#include <array>
#include <kith/radixtree.hpp>
#include <vector>

namespace {

bool spheres_collide(kith::Context& context) {
  std::vector<kith::Sphere<float>> balls{{{0, 0, 0}, 1}, {{2, 0, 0}, 1}, {{5, 0, 0}, 1}};
  kith::Tree tree(context, balls);
  const auto contacts = kith::find_overlaps(context, tree);  // 0 touches 1

  balls[2].centre[0] = 3;
  tree.refit(context, balls);

  const std::vector<kith::Box<float>> boxes{{{2.5, 0, 0}, {9, 9, 9}}};
  const auto inside = kith::find_overlaps(context, boxes, tree);  // row 0 holds 1 and 2

  auto counts = kith::upload(context, std::vector{0, 0, 0});
  kith::for_each_overlap(context, tree, [count = counts.data()](kith::Index i, kith::Index j) {
    kith::atomic_add(count + i, 1);
    kith::atomic_add(count + j, 1);
  });

  return contacts.pairs() == 1 && inside.entries() == 2 &&
         kith::download(counts) == std::vector{1, 2, 1};
}

bool rays_hit(kith::Context& context) {
  const std::vector<std::array<float, 3>> vertices{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}};
  const std::vector<std::array<int, 3>> faces{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
  const kith::Tree mesh(context, vertices, faces);

  const std::vector<kith::Ray<float>> rays{{.origin = {1, 1, 9}, .direction = {0, 0, -1}}};
  const auto hits = kith::to_host(context, kith::find_all_hits(context, rays, mesh));
  const kith::Index face = hits.view()[0][0];   // 3, and then 0
  const float t = hits.by_row(hits.t())[0][0];  // 7, and then 9

  kith::Buffer<int> lit(context, 1);
  kith::for_each(context, lit.size(), [scene = mesh.view(), out = lit.data()](std::size_t i) {
    const kith::Ray<float> sight{{1, 1, 9}, {0, 0, -1}};
    const kith::Hit<float> hit = scene.first_hit(sight);
    out[i] = hit && !scene.any_hit({sight.at(hit.t), {1, 0, 1}}, kith::AllBut{hit.object}) ? 1 : 0;
  });

  return face == 3 && t == 7 && hits.entries() == 2 && kith::download(lit).front() == 1;
}

}  // namespace

int main() {
  kith::Context context;
  return spheres_collide(context) && rays_hit(context) ? 0 : 1;
}
