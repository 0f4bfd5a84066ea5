#include "service/cli/flags/tls_flags.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/cli/flags/command.h"
#include "service/client/tls.h"
#include "service/net/address.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {

bool ClientTlsOptions::enabled() const {
  return !(files.authorities.empty() && files.certificate.empty() &&
           files.key.empty() && files.server_name.empty());
}

absl::StatusOr<std::optional<client::TlsConfig>> ClientTlsOptions::Load()
    const {
  if (!enabled()) return std::optional<client::TlsConfig>();
  if (files.certificate.empty() != files.key.empty())
    return absl::InvalidArgumentError("--tls-cert and --tls-key go together");
  if (const std::string& name = files.server_name;
      !name.empty() && !net::ParseAddress(name + ":0").ok()) {
    return absl::InvalidArgumentError(
        "--tls-server-name needs a host's name or address, without a port, "
        "not " +
        text::Quote(name));
  }
  ASSIGN_OR_RETURN(client::TlsConfig tls, client::ReadTlsConfig(files));
  return std::optional(std::move(tls));
}

FlagList ClientTlsFlags(ClientTlsOptions& target) {
  client::TlsFiles& files = target.files;
  return {
      TextFlag("--tls-ca", "FILE",
               "Use TLS, and trust the authorities in this PEM file in place "
               "of the system's",
               files.authorities),
      TextFlag("--tls-cert", "FILE",
               "Use mutual TLS, with this certificate chain in PEM",
               files.certificate),
      TextFlag("--tls-key", "FILE",
               "The unencrypted private key of --tls-cert, in PEM", files.key),
      TextFlag("--tls-server-name", "NAME",
               "Use TLS, and expect this name in the server's certificate in "
               "place of the host's. A list of addresses needs it",
               files.server_name)};
}

}  // namespace lanesim::cli
