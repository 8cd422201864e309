#include "status.hpp"

#include <array>
#include <charconv>

namespace kith::capi {
namespace {

thread_local std::array<char, 1024> latest_message{};

void set_message(std::string_view text) noexcept {
  const std::size_t length = std::min(text.size(), latest_message.size() - 1);
  // The text may be the message itself, or a later part of it.
  for (std::size_t i = 0; i < length; ++i) latest_message[i] = text[i];
  latest_message[length] = '\0';
}

std::string renumbered(std::string text, int first_index) {
  for (std::size_t at = text.find('['); at != std::string::npos; at = text.find('[', at + 1)) {
    const char* const digits = text.c_str() + at + 1;
    std::uint64_t index = 0;
    const auto [end, error] = std::from_chars(digits, text.c_str() + text.size(), index);
    if (error == std::errc{} && *end == ']')
      text.replace(at + 1, end - digits, std::to_string(index + first_index));
  }
  return text;
}

}  // namespace

std::int64_t checked(std::int64_t value, std::string_view name, std::int64_t least,
                     std::int64_t most) {
  if (value < least || value > most)
    refuse(name, " is ", value, "; it must be from ", least, " to ", most);
  return value;
}

kith_status report_exception(std::string_view function, int first_index) noexcept {
  const auto report = [&](kith_status status, std::string_view reason) {
    if (reason.starts_with("kith")) reason.remove_prefix(reason.find(' ') + 1);
    try {
      set_message(renumbered(std::string(function).append(": ").append(reason), first_index));
    } catch (const std::exception&) {
      set_message(reason);
    }
    return status;
  };
  try {
    throw;
  } catch (const Failure& failure) {
    return report(failure.status(), failure.what());
  } catch (const std::invalid_argument& error) {
    return report(KITH_INVALID_ARGUMENT, error.what());
  } catch (const OutOfMemory& error) {
    return report(KITH_OUT_OF_MEMORY, error.what());
  } catch (const std::bad_alloc&) {
    return report(KITH_OUT_OF_MEMORY, "the host is out of memory");
  } catch (const DeviceError& error) {
    return report(KITH_DEVICE_ERROR, error.what());
  } catch (const std::exception& error) {
    return report(KITH_INTERNAL_ERROR, error.what());
  } catch (...) {
    return report(KITH_INTERNAL_ERROR, "an unknown exception");
  }
}

}  // namespace kith::capi

const char* kith_message() { return kith::capi::latest_message.data(); }

kith_status kith_refuse(const char* message) {
  kith::capi::set_message(message != nullptr ? message : "kith_refuse: 'message' is null");
  return KITH_INVALID_ARGUMENT;
}
