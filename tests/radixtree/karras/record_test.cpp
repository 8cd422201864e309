// The stored format.
#include <fstream>
#include <numeric>

#include "radixtree/karras/examples.hpp"

namespace kith::testing::karras {
namespace {

using Record = std::vector<std::byte>;

template <Portable T>
Record with_value(Record record, std::size_t at, T value) {
  std::memcpy(&record[at], &value, sizeof(T));
  return record;
}

/// With the length and the checksum made right. The CRC-32 is computed bit by bit.
Record resealed(Record record) {
  record = with_value(record, 12, Offset{record.size()});
  std::uint32_t crc = ~0U;
  for (const std::byte byte : std::span(record).first(record.size() - 4)) {
    crc ^= std::to_integer<std::uint32_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc & 1) != 0 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
  }
  return with_value(record, record.size() - 4, ~crc);
}

std::istringstream stream_of(const Record& record) {
  return std::istringstream(
      std::string(reinterpret_cast<const char*>(record.data()), record.size()));
}

/// Every later release must read this file. Never write it again.
TEST(RadixTreeRecords, TheVersionOneFileReads) {
  on_every_target([](Context& context) {
    std::ifstream file(KITH_STORED_TREES "/version1.kith", std::ios::binary);
    const auto whole = read_tree<std::uint32_t, float>(context, file);
    const auto top = read_tree<std::uint64_t, std::int64_t>(context, file);
    const auto radii = read_field<double>(context, file, top.node_count());
    EXPECT_EQ(file.peek(), EOF);
    EXPECT_TRUE(equal(context, whole, nine_point_tree(context)));
    EXPECT_TRUE(whole.has_boxes() && !whole.has_cells() && top.has_cells());
    const auto wide = nine_point_tree<std::uint64_t, std::int64_t>(context);
    EXPECT_TRUE(equal(context, top, cut(context, wide, all_flags_but(15, {3, 14})).tree));
    EXPECT_THAT(download(radii.values()), ElementsAre(9, 3, 3, 2.25, 9, 0.75, 1.5, 2.25, 3));
  });
}

TEST(RadixTreeRecords, ObjectsFollowEachOtherWithTheirPartsAndAnnouncedSizes) {
  on_every_target([](Context& context) {
    std::stringstream stream;
    const Field<Index> pairs(upload(context, Ids{1, 2, 3, 4, 5, 6}), 2);
    std::size_t size = serialised_size(pairs);
    serialise(pairs, stream);
    for (const int parts : {0, 1, 2, 3}) {
      const auto tree = nine_point_tree(context, {.cells = parts % 2 == 1, .boxes = parts >= 2});
      size += serialised_size(tree);
      serialise(tree, stream);
      EXPECT_EQ(record_of(tree), resealed(record_of(tree)));
    }
    EXPECT_EQ(stream.str().size(), size);
    const auto field = read_field<Index>(context, stream, 3);
    EXPECT_TRUE(field.width() == 2 && equal(context, field.values(), pairs.values()));
    for (const int parts : {0, 1, 2, 3}) {
      const auto tree = read_tree<std::uint32_t, float>(contexts().back(), stream);
      EXPECT_EQ(int{tree.has_cells()} + 2 * int{tree.has_boxes()}, parts);
      EXPECT_TRUE(equal(contexts().back(), tree, nine_point_tree(context)));
    }
    std::ofstream closed;
    EXPECT_THROW(serialise(pairs, closed), std::ios_base::failure);
  });
}

TEST(RadixTreeRecords, AMismatchOrABadIndexIsNamed) {
  Context& context = contexts().back();
  const Record good = record_of(nine_point_tree(context, {.cells = true}));
  const auto expect_refused = [&](std::size_t at, auto value, const std::string& text) {
    EXPECT_THAT([&] { tree_from(context, resealed(with_value(good, at, value))); },
                is_refused(text));
  };
  expect_refused(0, 'k', "does not start with KITH");
  expect_refused(8, 2U, "format version is 2");
  expect_refused(20, std::uint8_t{8}, "codes have 64 bits, not 32");
  expect_refused(21, 'u', "coordinates are u32, not f32");
  expect_refused(23, std::uint8_t{7}, "unknown parts");
  expect_refused(24, 4000000000U, "claims 4000000000 objects");
  expect_refused(24, 2000000000U, "too short");
  expect_refused(28, 7U, "too long");
  expect_refused(32, NAN, "'box'");
  expect_refused(56, ~0U, "sorted codes[0] is outside");
  expect_refused(60, 0U, "sorted codes[1] is out of order");
  expect_refused(92, 9U, "order[0] is out of range");
  expect_refused(96, 3U, "order[1] is out of range or repeated");
  expect_refused(132, 99U, "leaf starts[1] is out of order");
  expect_refused(164, 0U, "leaf codes[0] does not match");
  expect_refused(196, std::uint8_t{1}, "stubs[0]");
  expect_refused(204, std::uint8_t{200}, "leaf prefixes[0]");
  expect_refused(216, 99U, "splits[1]");
  expect_refused(240, 99U, "range ends[0]");
  expect_refused(282, 1U, "cells[0]");
  expect_refused(666, 1.0F, "boxes[1]");
}

TEST(RadixTreeRecords, AFieldMustBeTheOneExpected) {
  Context& context = contexts().back();
  const Record good = record_of(Ids{1, 2, 3});
  const auto read = [&]<class V>(const Record& record, V, std::size_t count) {
    std::span<const std::byte> stream = record;
    return download(read_field<V>(context, stream, count).values());
  };
  EXPECT_EQ(read(good, 0U, 3), (Ids{1, 2, 3}));
  EXPECT_THAT([&] { read(good, 0U, 4); }, is_refused("3 entries, not 4"));
  EXPECT_THAT([&] { read(good, 0.0, 3); }, is_refused("4 bytes each, not 8"));
  EXPECT_THAT([&] { tree_from(context, good); }, is_refused("not a tree"));
  for (const Index width : {0U, 2U, ~0U})
    EXPECT_THROW(read(resealed(with_value(good, 24, width)), 0U, 3), std::invalid_argument);
}

TEST(RadixTreeRecords, EveryTruncationAndEveryFlippedBitIsRefused) {
  Context& context = contexts().front();
  const Record good = record_of(nine_point_tree(context, {.boxes = false}));
  const auto expect_refused = [&](const Record& record) {
    std::span<const std::byte> bytes = record;
    auto stream = stream_of(record);
    EXPECT_THROW((void)(read_tree<std::uint32_t, float>(context, bytes)), std::invalid_argument);
    EXPECT_THROW((void)(read_tree<std::uint32_t, float>(context, stream)), std::invalid_argument);
    EXPECT_EQ(bytes.size(), record.size());
  };
  for (auto end = good.begin(); end != good.end(); ++end) expect_refused({good.begin(), end});
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit)
    expect_refused(with_value(good, bit / 8, good[bit / 8] ^ std::byte{1} << bit % 8));
}

Record mutated(Record record, std::mt19937& random) {
  for (auto edits = 1 + random() % 2; edits > 0; --edits) {
    const std::size_t at = 20 + random() % (record.size() - 28);
    const auto kind = random() % 8;
    if (kind < 4) record[at] ^= std::byte{1} << random() % 8;
    if (kind == 4) record = with_value(record, at / 4 * 4, static_cast<Index>(random() % 12) - 2);
    if (kind == 5) std::swap(record[at], record[at + 4]);
    if (kind == 6) record.erase(record.begin() + static_cast<int>(at));
    if (kind == 7) record.insert(record.begin() + static_cast<int>(at), random() % 20, std::byte{});
  }
  return resealed(record);
}

/// Whatever the reader lets through must be a tree that is safe to use.
TEST(RadixTreeRecords, FuzzingBehindTheChecksumGivesAnErrorOrASoundTree) {
  Context& context = contexts().front();
  std::mt19937 random(2027);
  std::vector<Record> seeds;
  for (const std::size_t count : {0, 1, 2, 9, 30}) {
    const SmallTree tree(context, clumps<float>(count, random),
                         {.reduction = count > 9 ? 2 : 0, .boxes = false});
    Flags flags(tree.node_count());
    std::ranges::generate(flags, [&] { return random() % 5 != 0; });
    seeds.push_back(record_of(tree));
    seeds.push_back(record_of(cut(context, tree, flags).tree));
  }
  int accepted = 0;
  for (int round = 0; round < 20000; ++round) {
    const Record record = mutated(seeds[round % seeds.size()], random);
    std::optional<SmallTree> tree;
    try {
      tree = tree_from(context, record);
    } catch (const std::invalid_argument&) {
      continue;
    }
    ++accepted;
    ASSERT_EQ(record_of(*tree), record);
    tree->compute_boxes(context);
    const auto view = tree->view();
    Ids met;
    view.walk([](const SmallTree::Node&) { return true; },
              [&](const SmallTree::Node& leaf) {
                for (const Index object : leaf.objects()) {
                  ASSERT_EQ(view.leaf_holding(tree->sorted_codes()[met.size()]), leaf.leaf());
                  met.push_back(object);
                }
              });
    Ids all(tree->size());
    std::iota(all.begin(), all.end(), 0);
    ASSERT_TRUE(std::ranges::is_permutation(met, all));
    ASSERT_TRUE(same_shape(context, *tree, cut(context, *tree, Flags(tree->node_count(), 1)).tree));
  }
  EXPECT_TRUE(accepted > 200 && accepted < 10000) << accepted;
}

}  // namespace
}  // namespace kith::testing::karras
