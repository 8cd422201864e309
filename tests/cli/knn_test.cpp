#include <gmock/gmock.h>

#include "io/scratch_folder.hpp"
#include "program.hpp"

namespace kith::test {
namespace {

constexpr const char* uneven_line = "0 0 0\n1 0 0\n2 0 0\n4.5 0 0\n";

TEST(Knn, ListsByDistanceAndSumsTheKth) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", uneven_line);
  for (const std::string& device : devices()) {
    for (const std::string precision : {"float", "double"}) {
      const Arguments arguments{file,          "-k",      "2",        "--device", device,
                                "--precision", precision, "--repeat", "2"};
      EXPECT_EQ(output_of("knn", arguments),
                "i,j,distance\n0,1,1\n0,2,2\n1,0,1\n1,2,1\n2,1,1\n2,0,2\n3,2,2.5\n3,1,3.5\n");
      nlohmann::json report = report_of("knn", arguments);
      EXPECT_GT(report.at("search_ms").get<double>(), 0);
      report.erase("search_ms");
      const nlohmann::json expected{{"device", device}, {"dimensions", 3},
                                    {"knn_sum", 8.5},   {"method", "tree"},
                                    {"points", 4},      {"precision", precision}};
      EXPECT_EQ(report.dump(), expected.dump());
    }
  }
  EXPECT_THAT(run_kith({"knn", file, "-k", "2"}).output, testing::HasSubstr("\nknn_sum  8.5\n"));
  EXPECT_THAT(output_of("knn", {file, "-k", "2"}, ".npy"),
              testing::HasSubstr("'<f8', 'fortran_order': False, 'shape': (8, 3)"));
}

TEST(Knn, AShortRowAddsItsLastDistance) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", uneven_line);
  const auto totals = [](const Arguments& arguments) {
    const nlohmann::json report = report_of("knn", arguments);
    return std::pair{report.at("knn_sum").get<double>(), report.value("short_rows", 0)};
  };
  EXPECT_EQ(totals({file, "-k", "3"}), std::pair(15.0, 0));
  EXPECT_EQ(totals({file, "-k", "1000000"}), std::pair(15.0, 4));
  EXPECT_EQ(totals({file, "-k", "2", "--within", "1"}), std::pair(3.0, 3));
  EXPECT_EQ(totals({folder.write("one.txt", "1 2\n"), "-k", "1"}), std::pair(0.0, 1));
  EXPECT_EQ(totals({folder.write("empty.txt", ""), "-k", "1"}), std::pair(0.0, 0));
}

TEST(Knn, QueriesFindImagesAndPointsAtTheirOwnPlace) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", uneven_line);
  const std::string queries = folder.write("queries.txt", "0 0 0\n");
  for (const std::string& device : devices()) {
    EXPECT_EQ(output_of("knn", {file, "-k", "2", "--queries", queries, "--cell", "5", "9", "9",
                                "--device", device}),
              "i,j,sa,sb,sc,distance\n0,0,0,0,0,0\n0,3,-1,0,0,0.5\n");
  }
}

TEST(Knn, SaysThatItCannotUseTheGrid) {
  const Outcome outcome = run_kith({"knn", KITH_SAMPLE, "-k", "1", "--method", "grid"});
  EXPECT_THAT(outcome.output, testing::HasSubstr("(tree, on "));
  EXPECT_THAT(outcome.errors, testing::HasSubstr("note: --method grid is not used"));
  EXPECT_EQ(run_kith({"knn", KITH_SAMPLE, "-k", "1", "--method", "tree"}).errors, "");
}

}  // namespace
}  // namespace kith::test
