// The record of a field or an array.
#include "karras/record.hpp"

namespace kith::detail {

std::size_t values_record_size(std::size_t bytes) { return record_frame_bytes + 16 + bytes; }

void append_values(std::vector<std::byte>& stream, View<const std::byte> values, Index value_bytes,
                   Index width) {
  RecordWriter record(stream, RecordKind::values, values_record_size(values.size()));
  record.put(value_bytes);
  record.put(width);
  record.put(std::uint64_t{values.size() / value_bytes / width});
  record.put_bytes(values);
  record.finish();
}

StoredValues parse_values(Bytes stream, Index value_bytes, std::size_t count) {
  RecordReader record(stream, RecordKind::values);
  const auto stored_bytes = record.take<Index>();
  const auto width = record.take<Index>();
  const auto stored_count = record.take<std::uint64_t>();
  if (stored_bytes != value_bytes)
    refuse_record("its values have ", stored_bytes, " bytes each, not ", value_bytes);
  if (stored_count != count) refuse_record("it has ", stored_count, " entries, not ", count);
  const std::size_t entry_bytes = std::size_t{value_bytes} * width;
  if (width == 0 || count > stream.size() / entry_bytes)
    refuse_record("it cannot hold ", count, " entries of ", width, " values");
  const Bytes values = record.take_bytes(count * entry_bytes);
  return {values, width, record.finish()};
}

}  // namespace kith::detail
