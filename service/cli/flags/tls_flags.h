// Defines the TLS flags of the commands that call a server.

#ifndef LANESIM_SERVICE_CLI_FLAGS_TLS_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_TLS_FLAGS_H_

#include <optional>

#include "absl/status/statusor.h"
#include "service/cli/flags/command.h"
#include "service/client/tls.h"

namespace lanesim::cli {

struct ClientTlsOptions {
  // Returns whether any TLS flag was given, which turns TLS on.
  bool enabled() const;
  // Reads and checks the files. Returns nothing if TLS is off.
  absl::StatusOr<std::optional<client::TlsConfig>> Load() const;

  client::TlsFiles files;
};

// Returns the `--tls-*` flags. `target` must outlive them.
FlagList ClientTlsFlags(ClientTlsOptions& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_TLS_FLAGS_H_
