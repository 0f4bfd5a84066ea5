// Checks an address before a library listens on it. Neither gRPC nor the HTTP
// server behind /metrics tells its caller why a port could not be opened.

#ifndef LANESIM_SERVICE_SERVER_LISTEN_ADDRESS_H_
#define LANESIM_SERVICE_SERVER_LISTEN_ADDRESS_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/net/address.h"

namespace lanesim::server {

// The one numeric address that `text` stands for, IPv4 if its host has both
// kinds. InvalidArgument if it is malformed; Unavailable, with the system's
// reason, if it cannot be bound now. The port is not kept.
absl::StatusOr<net::Address> ResolveListenAddress(std::string_view text);

// The error for an address that is well formed but cannot be opened.
absl::Status CannotListen(const net::Address& address,
                          const std::string& cause);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_LISTEN_ADDRESS_H_
