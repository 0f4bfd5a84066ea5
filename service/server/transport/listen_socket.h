// Opens the sockets that the server's ports listen on.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_LISTEN_SOCKET_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_LISTEN_SOCKET_H_

#include <sys/socket.h>

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/net/address.h"
#include "service/net/handles.h"

namespace lanesim::server {

struct ListenSocket {
  // The socket is non-blocking.
  net::FileDescriptor descriptor;
  // The address is numeric, and has the actual port if 0 was asked for.
  net::Address address;
};

// Listens on HOST:PORT. A host name resolves to one address, preferably IPv4.
// Both 0.0.0.0 and [::] stand for all the machine's IPv4 and IPv6 addresses.
//
// Returns InvalidArgument if `text` is malformed, and Unavailable, with the
// system's reason, if the port cannot be opened.
absl::StatusOr<ListenSocket> Listen(std::string_view text);

// Returns the error for a well-formed address that cannot be opened.
absl::Status CannotListen(const net::Address& address,
                          const std::string& cause);

// Converts an IPv4 or IPv6 socket address. The host is numeric.
net::Address AddressOf(const sockaddr_storage& address);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_LISTEN_SOCKET_H_
