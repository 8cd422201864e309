// The host passes of groups. This file is compiled once for each SIMD level.
#include "cores.hpp"
#include "linking.hpp"

using kith::detail::SearchMode;

#define KITH_COMPILE_GROUP_PASSES(...)                       \
  KITH_COMPILE_GROUPS(kith::detail::MarkCores<__VA_ARGS__>)  \
  KITH_COMPILE_GROUPS(kith::detail::FirstRound<__VA_ARGS__>) \
  KITH_COMPILE_GROUPS(kith::detail::LaterRound<__VA_ARGS__>) \
  KITH_COMPILE_GROUPS(kith::detail::AttachBorders<__VA_ARGS__>)

KITH_COMPILE_GROUP_PASSES(float, SearchMode::open)
KITH_COMPILE_GROUP_PASSES(float, SearchMode::periodic)
KITH_COMPILE_GROUP_PASSES(double, SearchMode::open)
KITH_COMPILE_GROUP_PASSES(double, SearchMode::periodic)
