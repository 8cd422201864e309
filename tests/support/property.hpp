// Seeded property tests.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace kith::testing {

inline unsigned any_seed() { return *rc::gen::resize(100, rc::gen::arbitrary<unsigned>()); }

/// Runs a RapidCheck property on the same `cases` inputs every time.
template <std::invocable Property>
void check_property(const Property& property, int cases = 200) {
  rc::detail::TestParams parameters;
  parameters.seed = 2027;
  parameters.maxSuccess = cases;
  parameters.disableShrinking = true;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  if (result.template is<rc::detail::SuccessResult>()) return;
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  ADD_FAILURE() << report.str();
}

}  // namespace kith::testing
