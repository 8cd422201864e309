// The list handle: the result of the latest search, and the forms in which callers have read it.
#pragma once

#include <variant>

#include "context.hpp"
#include "kith/neighbours/steps/verlet_list.hpp"

namespace kith::capi {

/// An array that is made from the list when a caller first asks for it.
struct Derived {
  Buffer<std::byte> bytes;
  bool is_fresh = false;
};

}  // namespace kith::capi

struct kith_list {
  using Derived = kith::capi::Derived;

  std::shared_ptr<kith::Context> context;
  int first_index;
  std::variant<std::monostate, kith::NeighbourList, kith::VerletList<float>,
               kith::VerletList<double>>
      content = {};
  int type = 0;
  /// The serial of the exclusions that a Verlet list was built with, or 0.
  std::uint64_t exclusions = 0;
  bool is_due = false;

  /// What lasts as long as the entries keep their places.
  struct OfRows {
    /// Where the stored indices start. A plain list's are renumbered in place.
    int stored_first_index = 0;
    std::optional<kith::Offset> width;
    Derived offsets, indices, host_offsets, host_indices;
  } of_rows = {};
  struct OfStep {
    Derived host_shifts, host_separations, host_distances;
  } of_step = {};

  /// Calls `search(T&)`, which returns whether it changed the rows, on the content if that is a T
  /// and else on a new one. If it throws, the list is unchanged.
  template <class T, std::predicate<T&> Search>
  bool replace(int new_type, const Search& search) {
    T* const held = std::get_if<T>(&content);
    T fresh;
    const bool changed = search(held != nullptr ? *held : fresh);
    if (held == nullptr) content = std::move(fresh);
    type = new_type;
    is_due = false;
    of_step = {};
    if (changed) of_rows = {};
    return changed;
  }

  /// The entries, brought up to the latest step. Throws a Failure if there are none to read.
  const kith::NeighbourList& current();
};

namespace kith::capi {

template <std::invocable<Context&> Body>
kith_status with_list(std::string_view function, const kith_list* list, const Body& body) noexcept {
  return guarded(function, list != nullptr ? list->first_index : 0,
                 [&] { body(*required(list, "list").context); });
}

}  // namespace kith::capi
