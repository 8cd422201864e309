// The layouts of the programs that people export points from, each with the same two points.
#include "reading.hpp"

namespace kith::test {
namespace {

void expect_exported_points(std::initializer_list<std::string> files, const char* name = "in.csv") {
  for (const std::string& file : files) {
    EXPECT_THAT(io::PointFile(name, file).read<double>().coordinates,
                ElementsAre(1.5, -2, 300, 4, 0.25, 6))
        << file;
  }
}

TEST(Exports, Pandas) {
  expect_exported_points({
      ",x,y,z\n0,1.5,-2.0,300.0\n1,4.0,0.25,6.0\n",
      ",Unnamed: 0,x,y,z\n0,0,1.5,-2.0,300.0\n1,1,4.0,0.25,6.0\n",
      "\"\",\"name\",\"x\",\"y\",\"z\"\n0,\"a\",1.5,-2.0,300.0\n1,\"b\",4.0,0.25,6.0\n",
      "\uFEFF;x;y;z;mass\r\n0;1,5;-2,0;300,0;\r\n1;4,0;0,25;6,0;2,5\r\n",
      "x\ty\tz\tname\n1.5\t-2.0\t300.0\tStone 1\n4.0\t0.25\t6.0\tStone 2\n",
      "x\ty\tz\tday\n1.5\t-2.0\t300.0\t31 Jan 2024\n4.0\t0.25\t6.0\t1 Feb 2024\n",
      "Stone 1\t1.5\t-2.0\t300.0\nStone 2\t4.0\t0.25\t6.0\n",
      "note,x,y,z\n\"a, \"\"b\"\"\nc\",1.5,-2.0,300.0\n\"d\ne\",4.0,0.25,6.0\n",
      "x,note,y,z\n1.5,\"two\r\n\r\n# lines\",-2.0,300.0\n4.0,one,0.25,6.0\n",
      "|   x |     y |   z |\n|----:|------:|----:|\n| 1.5 | -2    | 300 |\n| 4   |  0.25 |   6 |",
      "     x     y      z\n0  1.5 -2.00  300.0\n1  4.0  0.25    6.0",
  });
}

TEST(Exports, NumpyAndR) {
  expect_exported_points({
      "# x y z\n1.500000000000000000e+00 -2.000000000000000000e+00 3.000000000000000000e+02\n"
      "4.000000000000000000e+00 2.500000000000000000e-01 6.000000000000000000e+00\n# the end\n",
      "\"\",\"x\",\"y\",\"z\"\n\"1\",1.5,-2,300\n\"2\",4,0.25,6\n",
      "\"x\" \"y\" \"z\"\n\"1\" 1.5 -2 300\n\"2\" 4 0.25 6\n",
  });
}

TEST(Exports, ParaView) {
  expect_exported_points({
      "\"Time\",\"V:0\",\"V:1\",\"V:2\",\"Points:0\",\"Points:1\",\"Points:2\"\n"
      "0,9,9,9,1.5,-2,300\n0,nan,9,9,4,0.25,6\n",
      "Point ID,Points_0,Points_1,Points_2,Points_Magnitude\n0,1.5,-2,300,300\n1,4,0.25,6,7.2\n",
  });
}

TEST(Exports, CloudCompare) {
  for (const char* name : {"in.txt", "in.xyz", "in.pts"}) {
    expect_exported_points(
        {"1.50000000 -2.00000000 300.00000000\n4.00000000 0.25000000 6.00000000\n",
         "2\n1.5 -2.0 300.0\n4.0 0.25 6.0\n",
         "//X;Y;Z;Rf;Gf;Bf\n1.5;-2;300;1;1;1\n4;0.25;6;0;0;0\n",
         "//X Y Z Roughness_(0.5) Nx Ny Nz\n2\n1.5 -2 300 nan 0 0 1\n4 0.25 6 0.1 0 0 1\n"},
        name);
  }
}

}  // namespace
}  // namespace kith::test
