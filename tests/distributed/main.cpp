// Every rank runs every test. Tests use no ASSERT, since a rank that left one early would leave the
// others waiting.
#include <gtest/gtest.h>

#include "kith/distributed/communicator.hpp"

int main(int argc, char** argv) {
  const kith::MpiSession session;
  ::testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
