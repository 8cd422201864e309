// The record of a tree. A reader checks the objects and the leaves on the host, computes all else
// from them, and requires what was stored to be the same.
#include "karras/array_lists.hpp"
#include "karras/linking.hpp"
#include "karras/packed_tree.hpp"

namespace kith::detail {
namespace {

struct TreeHeader {
  std::uint8_t code_bytes;
  CoordinateFormat coordinate;
  std::uint8_t parts;
  Index count;
  Index leaves;
};
static_assert(sizeof(TreeHeader) == 12 && std::has_unique_object_representations_v<TreeHeader>);

constexpr unsigned cells_part = 1;
constexpr unsigned boxes_part = 2;

constexpr std::size_t box_bytes(CoordinateFormat format) { return std::size_t{6} * format.bytes; }

std::string name_of_type(CoordinateFormat format) {
  const bool is_known = std::string_view("fiu").find(format.kind) != std::string_view::npos;
  return describe(is_known ? format.kind : '?', 8 * format.bytes);
}

void check_header(const TreeHeader& header, std::size_t code_bytes, CoordinateFormat format) {
  if (header.code_bytes != code_bytes)
    refuse_record("its codes have ", 8 * header.code_bytes, " bits, not ", 8 * code_bytes);
  if (header.coordinate.kind != format.kind || header.coordinate.bytes != format.bytes)
    refuse_record("its coordinates are ", name_of_type(header.coordinate), ", not ",
                  name_of_type(format));
  if (header.parts > (cells_part | boxes_part)) refuse_record("it has unknown parts");
  if (header.count > most_points || header.leaves > most_points)
    refuse_record("it claims ", header.count, " objects in ", header.leaves,
                  " leaves; the most is ", most_points);
}

}  // namespace

void check_stored(std::string_view name, Bytes stored, View<const std::byte> computed,
                  std::size_t element_bytes) {
  const auto copy = download(computed.location().is_host() ? View<const std::byte>{} : computed);
  const std::byte* const expected = copy.empty() ? computed.data() : copy.data();
  if (stored.empty() || std::memcmp(stored.data(), expected, stored.size()) == 0) return;
  const auto same = std::mismatch(stored.begin(), stored.end(), expected).first - stored.begin();
  refuse_record(name, "[", same / element_bytes, "] does not follow from the leaves");
}

template <class Code>
std::size_t tree_record_size(const RadixArrays<Code>& arrays, CoordinateFormat format) {
  std::size_t bytes = record_frame_bytes + sizeof(TreeHeader) + box_bytes(format);
  for_each_stored_array(
      [&](std::string_view, const auto& array) { bytes += array.size() * sizeof(*array.data()); },
      arrays);
  return bytes;
}

template <class Code>
void append_tree(std::vector<std::byte>& stream, const RadixArrays<Code>& arrays,
                 CoordinateFormat format, const void* box) {
  const unsigned parts = (arrays.has_cells ? cells_part : 0) | (arrays.has_boxes ? boxes_part : 0);
  RecordWriter record(stream, RecordKind::tree, tree_record_size(arrays, format));
  record.put(TreeHeader{sizeof(Code), format, static_cast<std::uint8_t>(parts),
                        static_cast<Index>(arrays.order.size()), arrays.leaves()});
  record.put_bytes({static_cast<const std::byte*>(box), box_bytes(format)});
  for_each_stored_array(
      [&](std::string_view, const auto& array) {
        record.put_bytes(view_as<const std::byte>(array.view()));
      },
      arrays);
  record.finish();
}

template <class Code>
StoredTree<Code> parse_tree(Context& context, Bytes stream, CoordinateFormat format) {
  RecordReader record(stream, RecordKind::tree);
  const auto header = record.take<TreeHeader>();
  check_header(header, sizeof(Code), format);
  const Index nodes = nodes_of(header.leaves);
  const bool has_cells = (header.parts & cells_part) != 0;
  StoredTree<Code> tree{.box = record.take_bytes(box_bytes(format))};
  const PackedTree<Code> packed(record, header.count, header.leaves);
  const Bytes cells = record.take_bytes(has_cells ? nodes * sizeof(CellRange) : 0);
  if ((header.parts & boxes_part) != 0) tree.boxes = record.take_bytes(nodes * box_bytes(format));
  tree.rest = record.finish();
  packed.check();

  RadixArrays<Code>& arrays = tree.arrays;
  arrays =
      arrays_for<Code>(context, {context, header.count}, {context, header.count}, header.leaves);
  for_each_given_array([](std::string_view, const auto& from,
                          auto& to) { transfer(from.bytes, view_as<std::byte>(to.view())); },
                       packed, arrays);
  arrays.karras = link_sorted_keys<Code>(context, arrays.leaf_codes.view());
  for_each_karras_array(
      [](std::string_view name, const auto& stored, const auto& computed) {
        check_stored(name, stored.bytes, view_as<const std::byte>(computed.view()),
                     sizeof(*computed.data()));
      },
      packed, arrays);
  if (has_cells) {
    add_cells(context, arrays);
    check_stored("cells", cells, view_as<const std::byte>(arrays.cells.view()), sizeof(CellRange));
  }
  return tree;
}

#define KITH_COMPILE_RECORDS(Code)                                                               \
  template std::size_t tree_record_size(const RadixArrays<Code>&, CoordinateFormat);             \
  template void append_tree(std::vector<std::byte>&, const RadixArrays<Code>&, CoordinateFormat, \
                            const void*);                                                        \
  template StoredTree<Code> parse_tree(Context&, Bytes, CoordinateFormat)

KITH_COMPILE_RECORDS(std::uint32_t);
KITH_COMPILE_RECORDS(std::uint64_t);

}  // namespace kith::detail
