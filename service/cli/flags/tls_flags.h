// The TLS flags of the commands that call a server.

#ifndef LANESIM_SERVICE_CLI_FLAGS_TLS_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_TLS_FLAGS_H_

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "service/cli/flags/command.h"
#include "service/client/tls.h"

namespace lanesim::cli {

struct ClientTlsOptions {
  // Any of the flags turns TLS on.
  bool enabled() const;
  // Absent without TLS.
  absl::StatusOr<std::optional<client::TlsConfig>> Load() const;

  client::TlsFiles files;
};

// `flags`, and after them those of `target`, which must live as long.
std::vector<Flag> WithClientTlsFlags(ClientTlsOptions& target,
                                     std::vector<Flag> flags);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_TLS_FLAGS_H_
