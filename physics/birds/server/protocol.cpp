#include "physics/birds/server/protocol.h"

#include <utility>

#include <fmt/format.h>

namespace skua::birds {

std::int32_t Wire::read_int() {
  std::uint32_t value = 0;
  for (const char byte : connection_.read(4)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return static_cast<std::int32_t>(value);
}

std::size_t Wire::read_count(std::size_t limit, std::string_view of_what) {
  const std::int32_t count = read_int();
  if (count < 0 || std::cmp_greater(count, limit))
    throw net::ConnectionError(
        fmt::format("the message claims {} {}, and the limit is {}", count, of_what, limit));
  return static_cast<std::size_t>(count);
}

Wire& Wire::put_int(long value) {
  for (const int shift : {24, 16, 8, 0}) put_byte(value >> shift);
  return *this;
}

Wire& Wire::put_bytes(std::string_view bytes) {
  pending_ += bytes;
  return *this;
}

Wire& Wire::send() {
  connection_.write(std::exchange(pending_, {}));
  return *this;
}

}  // namespace skua::birds
