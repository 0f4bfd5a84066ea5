// Where a client connects, and how.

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

  // To follow gRPC's `cause` for a failure to connect. A server that wants more
  // TLS than it gets only hangs up, so this says what may be missing. Empty for
  // other causes.
  std::string TlsHintFor(const std::string& cause) const;

  // What messages call it. Printable.
  std::string name;
  // What gRPC resolves.
  std::string uri;
  // Absent means plaintext.
  std::optional<TlsConfig> tls;
};

// Reads HOST:PORT, or one of gRPC's own forms: "dns:///HOST:PORT",
// "ipv4:ADDRESS:PORT,..." and "ipv6:[ADDRESS]:PORT,...". Anything else is
// InvalidArgument. Looks up no name.
absl::StatusOr<Target> ParseTarget(std::string_view text,
                                   std::optional<TlsConfig> tls = {});

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_TARGET_H_
