// The table of known answers for real point files.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace kith::test {

inline std::string field_file(const std::string& name) { return KITH_FIELD_DATA "/" + name; }

class FieldData : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(field_file("answers.csv"))) {
      GTEST_SKIP() << "no answers.csv in " KITH_FIELD_DATA "; set KITH_FIELD_DATA";
    }
  }
};

struct KnownAnswer {
  std::string file, search, parameter, periodic, precision, answer;
};

inline std::vector<KnownAnswer> known_answers(const std::string& search) {
  std::vector<KnownAnswer> rows;
  std::ifstream table(field_file("answers.csv"));
  for (std::string line; std::getline(table, line);) {
    std::istringstream cells(line);
    KnownAnswer row;
    for (std::string* cell :
         {&row.file, &row.search, &row.parameter, &row.periodic, &row.precision, &row.answer}) {
      std::getline(cells, *cell, ',');
    }
    if (row.search == search) rows.push_back(row);
  }
  return rows;
}

/// The row's file, its parameter as the value of `option`, and its cell.
inline std::vector<std::string> arguments_for(const KnownAnswer& row, const std::string& option) {
  std::vector<std::string> arguments{field_file(row.file), option,
                                     row.search == "contacts" ? "sum" : row.parameter};
  if (row.periodic == "no") {
    arguments.insert(arguments.end(), {"--pbc", "FFF"});
  } else if (row.file.ends_with(".npy")) {
    arguments.insert(arguments.end(), {"--cell", "1,1,1"});
  }
  return arguments;
}

}  // namespace kith::test
