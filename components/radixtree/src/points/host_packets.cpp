// The host's packet passes. This file is compiled once for each SIMD level.
#include "points/packet_pass.hpp"

#define KITH_COMPILE_PACKETS(capacity)                                   \
  KITH_COMPILE_GROUPS(kith::detail::PacketPass<float, false, capacity>)  \
  KITH_COMPILE_GROUPS(kith::detail::PacketPass<float, true, capacity>)   \
  KITH_COMPILE_GROUPS(kith::detail::PacketPass<double, false, capacity>) \
  KITH_COMPILE_GROUPS(kith::detail::PacketPass<double, true, capacity>)

KITH_COMPILE_PACKETS(4)
KITH_COMPILE_PACKETS(16)

KITH_COMPILE_PACKETS(kith::detail::largest_packet_k)
