// Damaged files either give a sound set of points or a FileError. Under the sanitizers this also
// finds reads out of bounds.
#include <random>

#include "reading.hpp"
#include "soundness.hpp"

namespace kith::test {
namespace {

constexpr int mutants_per_file = 4000;

void mutate(std::string& bytes, std::mt19937& random) {
  constexpr std::array tokens{
      "\n", "\r", " ",  "\t",  ",",     ";",          "\"",
      "#",  "=",  ":",  "(",   "[",     "\\",         "-",
      "0",  "4",  "D9", "nan", "1e999", "4294967296", "99999999999999999999"};
  const std::size_t at = random() % (bytes.size() + 1);
  const std::size_t length = 1 + random() % 12;
  switch (random() % 6) {
    case 0: bytes.replace(at, 1, 1, static_cast<char>(random())); break;
    case 1: bytes.replace(at, 1, tokens.at(random() % tokens.size())); break;
    case 2: bytes.insert(at, tokens.at(random() % tokens.size())); break;
    case 3: bytes.insert(at, bytes.substr(random() % (bytes.size() + 1), length)); break;
    case 4: bytes.erase(at, length); break;
    default: bytes.resize(at);
  }
}

void expect_mutants_to_be_handled(const std::string& original,
                                  const io::ReadOptions& options = {}) {
  ASSERT_GT(read(original, options).size(), 0U);
  std::mt19937 random(original.size());
  int accepted = 0;
  for (int mutant = 0; mutant < mutants_per_file; ++mutant) {
    std::string bytes = original;
    for (int change = 0; change <= mutant % 3; ++change) mutate(bytes, random);
    try {
      ASSERT_TRUE(is_sound(read<float>(bytes, options), options, bytes.size()))
          << testing::PrintToString(bytes);
      ++accepted;
    } catch (const io::FileError& error) {
      ASSERT_THAT(error.what(), testing::StartsWith("in:"));
    }
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, mutants_per_file);
}

TEST(Mutation, Table) {
  expect_mutants_to_be_handled("# scan\n1.5 2 3\n4 5e-1 6\n7 8 9D0\n");
  expect_mutants_to_be_handled("Title\n\"id\";x (m);y;z;radius\na;1,5;2;3;1\nb;4;5;6;1\n",
                               {.radii = true});
  expect_mutants_to_be_handled("x,y,note\n1,2,\"a\nb\"\n#3,4,c\n5,6,7 # d\n");
  expect_mutants_to_be_handled(",0,1,2\n0,1.5,2,3\n1,4,5,6\n", {.columns = {"4", "2"}});
}

TEST(Mutation, Xyz) {
  expect_mutants_to_be_handled("2\nplain\nC 1 2 3\nH 4 5 6\n1\n\nC 7 8 9\n", {.frame = 1});
  expect_mutants_to_be_handled(
      "2\nLattice=\"9 0 0 0 9 0 0 0 9\" pbc=[T,F,T] Properties=species:S:1:pos:R:3:radius:R:1\n"
      "C 1 2 3 1\nH 4 5 6 1\n",
      {.radii = true});
}

TEST(Mutation, Lammps) {
  const std::string head = "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS ";
  const std::string frame = head + "xy xz yz pp ff pp\n0 9 1\n0 9 -1\n0 9 2\n" +
                            "ITEM: ATOMS id xs ys zs diameter\n2 0.5 0 1 2\n1 1 0.5 0 2\n";
  expect_mutants_to_be_handled(frame + frame, {.frame = 1, .radii = true});
  expect_mutants_to_be_handled(head + "abc origin pp pp pp\n9 0 0 1\n1 9 0 1\n0 0 2 -1\n" +
                               "ITEM: ATOMS id x y z\n70 1 2 0\n5 3 4 0\n" + frame);
}

TEST(Mutation, Npy) {
  expect_mutants_to_be_handled(npy("<f8", "(2, 3)", binary<double>({1, 2, 3, 4, 5, 6})));
  expect_mutants_to_be_handled(npy(">i2", "(2, 1, 2)", binary<std::int16_t>({1, 2, 3, 4}), true, 2),
                               {.frame = 1});
}

TEST(Mutation, Ply) {
  const std::string elements =
      " 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
      "element face 1\nproperty list char int corners\nend_header\n";
  expect_mutants_to_be_handled("ply\nformat ascii" + elements + "1 2 3\n4 5 6\n3 0 1 1\n");
  expect_mutants_to_be_handled("ply\nformat binary_little_endian" + elements +
                               binary<float>({1, 2, 3, 4, 5, 6}) + "\3" + binary({0, 1, 1}));
}

}  // namespace
}  // namespace kith::test
