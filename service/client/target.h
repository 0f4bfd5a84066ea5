// The servers that a client connects to, and whether it uses TLS.

#ifndef LANESIM_SERVICE_CLIENT_TARGET_H_
#define LANESIM_SERVICE_CLIENT_TARGET_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/client/tls.h"
#include "service/net/address.h"

namespace lanesim::client {

struct Target {
  static Target At(const net::Address& address,
                   std::optional<TlsConfig> tls = {});

  // Returns a hint to append to `cause`, which is gRPC's message for a failed
  // connection. A server that requires TLS or a client certificate just hangs
  // up, so the hint names the flag that may be missing. It is empty for other
  // causes.
  std::string TlsHintFor(const std::string& cause) const;

  // The printable name of the target, for messages.
  std::string name;
  // The URI that gRPC resolves.
  std::string uri;
  // Without this, the connection is plaintext.
  std::optional<TlsConfig> tls;
  // Unless this is empty, calls send it as the name of their caller. It must be
  // printable ASCII.
  std::string caller;
};

// Parses HOST:PORT, or one of gRPC's own forms: "dns:///HOST:PORT",
// "ipv4:ADDRESS:PORT,..." and "ipv6:[ADDRESS]:PORT,...". Anything else is
// InvalidArgument. It does no DNS lookup.
absl::StatusOr<Target> ParseTarget(std::string_view text,
                                   std::optional<TlsConfig> tls = {});

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_TARGET_H_
