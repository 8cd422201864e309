// One side of a search: how its points are read from the caller, and kept in search order.
#pragma once

#include "kith/pairs/detail/images.hpp"
#include "kith/pairs/detail/slot_points.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith::detail {

/// Where an image came from.
template <Precision Real>
struct ImageOrigin {
  Vec3<Real> given;
  Shift shift;
};

/// The items that a grid or tree arranges: the caller's points, or their images. Arrays go by id,
/// and are null if the search has no use for them.
template <Precision Real>
struct SourceSet {
  PointsView<Real> points;
  Index items = points.size();
  const StoredImage<Real>* wrapped = nullptr;
  const StoredImage<Real>* ghosts = nullptr;
  LatticeView<Real> lattices = {};
  /// Whether slots record where their images came from, instead of working it out when needed. On a
  /// device they do, since that work would take registers from every search.
  bool keeps_origins = false;
  double sheltered_depth = 0;  // see SearchSpace
  const Real* radii = nullptr;
  const Index* types = nullptr;
  const std::uint64_t* global_ids = nullptr;
  const Index* system_of_point = nullptr;
  IndexRange rows = {0, points.size()};
  const std::uint8_t* in_row_subset = nullptr;

  /// Whether the items are just the points, and all have rows.
  bool is_plain() const {
    return lattices.cells == nullptr && radii == nullptr && types == nullptr &&
           global_ids == nullptr && system_of_point == nullptr && in_row_subset == nullptr &&
           rows.first == 0 && rows.last == points.size();
  }

  KITH_INLINE bool is_ghost(Index item) const { return item >= points.size(); }
  KITH_INLINE Image<Real> operator[](Index item) const {
    if (lattices.cells == nullptr) return {points[item], item};
    return load_wide(is_ghost(item) ? ghosts + (item - points.size()) : wrapped + item).image;
  }
  KITH_INLINE bool is_exposed(const Image<Real>& image) const {
    if (lattices.cells == nullptr || image.is_shifted()) return image.is_shifted();
    const Lattice<Real>& lattice = lattices.of(image.id());
    return !lattice.is_inside_by(lattice.fractions_in_cell(image.position), sheltered_depth);
  }
  KITH_INLINE bool wants_row(Index id) const {
    return id >= rows.first && id < rows.last &&
           (in_row_subset == nullptr || in_row_subset[id] != 0);
  }
};

struct SlotFlags {
  static constexpr std::uint8_t shifted = 1;
  static constexpr std::uint8_t ghost = 2;    // it has no row
  static constexpr std::uint8_t idle = 4;     // it looks for no neighbours
  static constexpr std::uint8_t exposed = 8;  // it, or a neighbour, may be shifted
};

/// Arrays go by slot, and are null where the source's are.
template <Precision Real>
struct SlotSetView {
  SlotPointsView<Real> points;
  std::uint8_t* flags;         // null for a plain source
  ImageOrigin<Real>* origins;  // only of shifted slots
  PointsView<Real> given;      // by id, for when origins are not kept
  Real* radii;
  Index* types;
  std::uint64_t* global_ids;

  KITH_INLINE bool has(Index slot, std::uint8_t flag) const {
    return flags != nullptr && (flags[slot] & flag) != 0;
  }

  KITH_INLINE void store(Index slot, const SourceSet<Real>& source, Index item,
                         const Image<Real>& image) const {
    const Index id = image.id();
    points.store(slot, image.position, id);
    std::uint8_t marks = image.is_shifted() ? SlotFlags::shifted : 0;
    if (source.is_ghost(item))
      marks |= SlotFlags::ghost | SlotFlags::idle;
    else if (source.is_exposed(image))
      marks |= SlotFlags::exposed;
    if (!source.wants_row(id)) marks |= SlotFlags::idle;
    if (flags != nullptr) flags[slot] = marks;
    if (origins != nullptr && image.is_shifted())
      origins[slot] = find_origin(source.lattices.of(id), id, image.position);
    if (radii != nullptr) radii[slot] = source.radii[id];
    if (types != nullptr) types[slot] = source.types[id];
    if (global_ids != nullptr) global_ids[slot] = source.global_ids[id];
  }

  KITH_INLINE ImageOrigin<Real> find_origin(const Lattice<Real>& lattice, Index id,
                                            const Vec3<Real>& image) const {
    const Vec3<Real> position = given[id];
    return {position, lattice.shift_between(position, image)};
  }
};

template <Precision Real>
class SlotSet {
 public:
  SlotSet(const Context& context, const SourceSet<Real>& source)
      : points_(context, source.items),
        flags_(context, source.is_plain() ? 0 : source.items),
        origins_(context, source.keeps_origins ? source.items : 0),
        radii_(context, slots_for(source, source.radii)),
        types_(context, slots_for(source, source.types)),
        global_ids_(context, slots_for(source, source.global_ids)),
        view_{points_.view(), flags_.data(), origins_.data(),   source.points,
              radii_.data(),  types_.data(), global_ids_.data()} {}

  const SlotSetView<Real>& view() const { return view_; }

 private:
  static std::size_t slots_for(const SourceSet<Real>& source, const void* array) {
    return array == nullptr ? 0 : source.items + slot_padding;
  }

  SlotPoints<Real> points_;
  Buffer<std::uint8_t> flags_;
  Buffer<ImageOrigin<Real>> origins_;
  Buffer<Real> radii_;
  Buffer<Index> types_;
  Buffer<std::uint64_t> global_ids_;
  SlotSetView<Real> view_;
};

}  // namespace kith::detail
