#include "service/net/address.h"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"

namespace lanesim::net {
namespace {

bool IsHostName(std::string_view host) {
  constexpr size_t kMaxLength = 253;
  return !host.empty() && host.size() <= kMaxLength &&
         std::ranges::all_of(host, [](char c) {
           return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '_';
         });
}

bool IsIpv6(const std::string& host) {
  in6_addr unused;
  return inet_pton(AF_INET6, host.c_str(), &unused) == 1;
}

}  // namespace

std::string Address::ToString() const {
  return IsIpv6(host) ? absl::StrCat("[", host, "]:", port)
                      : absl::StrCat(host, ":", port);
}

absl::StatusOr<Address> ParseAddress(std::string_view text) {
  const auto malformed = [text](const char* cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("bad address ", text::Quote(text), ": ", cause));
  };
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos)
    return malformed("write HOST:PORT, such as 127.0.0.1:50051");

  uint16_t port = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] =
      std::from_chars(text.data() + colon + 1, end, port);
  if (error != std::errc() || stop != end)
    return malformed("the port must be a number from 0 to 65535");

  std::string host(text.substr(0, colon));
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  if (bracketed ? !IsIpv6(host) : !IsHostName(host)) {
    return malformed(
        "the host must be a name or an IP address, such as localhost, "
        "0.0.0.0 or [::1]");
  }
  return Address{.host = host, .port = port};
}

}  // namespace lanesim::net
