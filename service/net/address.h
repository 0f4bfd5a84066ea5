// Parses and prints the HOST:PORT addresses that the server and its clients are
// given.

#ifndef LANESIM_SERVICE_NET_ADDRESS_H_
#define LANESIM_SERVICE_NET_ADDRESS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lanesim::net {

struct Address {
  // A name, an IPv4 address, or an IPv6 address without its brackets.
  std::string host;
  int port = 0;

  // Returns the form that ParseAddress reads.
  std::string ToString() const;
};

// Parses "localhost:80", "127.0.0.1:80" or "[::1]:80", with a port from 0 to
// 65535. Anything else is InvalidArgument. It does no DNS lookup.
absl::StatusOr<Address> ParseAddress(std::string_view text);

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_ADDRESS_H_
