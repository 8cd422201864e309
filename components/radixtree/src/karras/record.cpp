#include "karras/record.hpp"

#include <istream>
#include <ostream>

namespace kith::detail {
namespace {

constexpr std::uint32_t format_version = 1;

using Tag = std::array<char, 4>;
constexpr Tag magic{'K', 'I', 'T', 'H'};

constexpr Tag tag_of(RecordKind kind) {
  return kind == RecordKind::tree ? Tag{'T', 'R', 'E', 'E'} : Tag{'V', 'A', 'L', 'S'};
}

constexpr std::size_t crc_stride = 16;

/// Entry [k][b] is the remainder of the byte b followed by k zero bytes.
constexpr auto crc_tables = [] {
  std::array<std::array<std::uint32_t, 256>, crc_stride> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ (remainder & 1) * 0xEDB88320;
      table[byte] = remainder;
    }
  }
  return tables;
}();

/// The CRC-32 of zlib and PNG.
std::uint32_t checksum_of(Bytes bytes) {
  std::uint32_t crc = ~0U;
  for (; bytes.size() >= crc_stride; bytes = bytes.subspan(crc_stride)) {
    std::uint32_t next = 0;
    KITH_UNROLL
    for (std::size_t i = 0; i < crc_stride; ++i) {
      const std::uint32_t carried = i < 4 ? crc >> 8 * i & 0xFF : 0;
      next ^= crc_tables[crc_stride - 1 - i][std::to_integer<std::uint32_t>(bytes[i]) ^ carried];
    }
    crc = next;
  }
  for (const std::byte byte : bytes)
    crc = crc >> 8 ^ crc_tables[0][std::to_integer<std::uint32_t>(byte) ^ (crc & 0xFF)];
  return ~crc;
}

/// The length that the header at the start of `stream` gives.
std::uint64_t checked_length(Bytes stream, RecordKind kind) {
  if (stream.size() < record_header_bytes)
    refuse_record("it is truncated: only ", stream.size(), " bytes are left");
  const PackedArray<Tag> tags{stream};
  if (tags[0] != magic) refuse_record("it does not start with KITH");
  if (tags[1] != tag_of(kind))
    refuse_record("it is not ", kind == RecordKind::tree ? "a tree" : "a field");
  const std::uint32_t version = PackedArray<std::uint32_t>{stream}[2];
  if (version != format_version)
    refuse_record("its format version is ", version, ", and this release reads ", format_version);
  const std::uint64_t length = PackedArray<std::uint64_t>{stream.subspan(12)}[0];
  if (length < record_frame_bytes) refuse_record("its length is given as ", length, " bytes");
  return length;
}

/// Appends up to `count` bytes, and returns whether all came.
bool read_more(std::istream& stream, std::size_t count, std::vector<std::byte>& bytes) {
  const std::size_t before = bytes.size();
  bytes.resize(before + count);
  stream.read(reinterpret_cast<char*>(bytes.data() + before), static_cast<std::streamsize>(count));
  bytes.resize(before + static_cast<std::size_t>(stream.gcount()));
  return bytes.size() == before + count;
}

}  // namespace

RecordWriter::RecordWriter(std::vector<std::byte>& stream, RecordKind kind, std::size_t length)
    : stream_(stream), start_(stream.size()), next_(start_) {
  stream.resize(start_ + length);
  put(magic);
  put(tag_of(kind));
  put(format_version);
  put(std::uint64_t{length});
}

RecordWriter::~RecordWriter() {
  if (!finished_) stream_.resize(start_);
}

void RecordWriter::put_bytes(View<const std::byte> bytes) {
  transfer(bytes, view_of(stream_).slice(next_, bytes.size()));
  next_ += bytes.size();
}

void RecordWriter::finish() {
  put(checksum_of(Bytes(stream_).subspan(start_, next_ - start_)));
  finished_ = true;
}

RecordReader::RecordReader(Bytes stream, RecordKind kind) {
  const std::uint64_t length = checked_length(stream, kind);
  if (length > stream.size())
    refuse_record("it is truncated: only ", stream.size(), " of its ", length, " bytes are there");
  const Bytes covered = stream.first(length - 4);
  if (checksum_of(covered) != PackedArray<std::uint32_t>{stream.subspan(length - 4)}[0])
    refuse_record("its checksum is wrong, so it has been altered");
  body_ = covered.subspan(record_header_bytes);
  rest_ = stream.subspan(length);
}

Bytes RecordReader::take_bytes(std::size_t count) {
  if (count > body_.size()) refuse_record("it is too short for the counts that it gives");
  const Bytes taken = body_.first(count);
  body_ = body_.subspan(count);
  return taken;
}

Bytes RecordReader::finish() const {
  if (!body_.empty()) refuse_record("it is too long for the counts that it gives");
  return rest_;
}

void write_record(std::ostream& stream, Bytes record) {
  stream.write(reinterpret_cast<const char*>(record.data()),
               static_cast<std::streamsize>(record.size()));
  if (!stream.flush()) throw std::ios_base::failure("kith::serialise: cannot write to the stream");
}

/// Memory grows with the bytes that arrive, not with the length that the header claims.
std::vector<std::byte> read_record(std::istream& stream, RecordKind kind) {
  std::vector<std::byte> record;
  bool complete = read_more(stream, record_header_bytes, record);
  const std::uint64_t length = checked_length(record, kind);
  while (complete && record.size() < length) {
    const std::size_t step = std::max<std::size_t>(record.size(), 1 << 16);
    complete = read_more(stream, std::min<std::uint64_t>(length - record.size(), step), record);
  }
  return record;
}

}  // namespace kith::detail
