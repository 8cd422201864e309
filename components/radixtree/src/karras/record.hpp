// The frame round every stored object: a header, a body and a checksum.
#pragma once

#include <bit>

#include "kith/radixtree/karras/serialise.hpp"

namespace kith::detail {

static_assert(std::endian::native == std::endian::little,
              "records are little-endian, and arrays are copied into them as they are");

inline constexpr std::size_t record_header_bytes = 20;
inline constexpr std::size_t record_frame_bytes = record_header_bytes + 4;

template <Printable... Parts>
[[noreturn]] void refuse_record(const Parts&... parts) {
  throw std::invalid_argument(describe("kith: cannot read the record: ", parts...));
}

/// Elements that need not be aligned.
template <Portable T>
struct PackedArray {
  Bytes bytes;

  std::size_t size() const { return bytes.size() / sizeof(T); }
  T operator[](std::size_t i) const {
    T value;
    std::memcpy(&value, bytes.data() + i * sizeof(T), sizeof(T));
    return value;
  }
};

/// Appends a record to a stream. Unless `finish` is called, the stream is left as it was.
class RecordWriter {
 public:
  /// `length` includes the frame.
  RecordWriter(std::vector<std::byte>& stream, RecordKind kind, std::size_t length);
  RecordWriter(const RecordWriter&) = delete;
  RecordWriter& operator=(const RecordWriter&) = delete;
  ~RecordWriter();

  /// From any device.
  void put_bytes(View<const std::byte> bytes);
  template <Portable T>
  void put(const T& value) {
    put_bytes(view_as<const std::byte>(View(&value, 1)));
  }
  void finish();

 private:
  std::vector<std::byte>& stream_;
  std::size_t start_;
  std::size_t next_;
  bool finished_ = false;
};

/// Reads the body of the first record of a stream, once its frame has been checked.
class RecordReader {
 public:
  RecordReader(Bytes stream, RecordKind kind);

  /// Throws if the body has fewer bytes left.
  Bytes take_bytes(std::size_t count);
  template <Portable T>
  PackedArray<T> take_array(std::size_t count) {
    return {take_bytes(count * sizeof(T))};
  }
  template <Portable T>
  T take() {
    return take_array<T>(1)[0];
  }
  /// Throws if the body has bytes left. Returns what follows the record.
  Bytes finish() const;

 private:
  Bytes body_;
  Bytes rest_;
};

}  // namespace kith::detail
