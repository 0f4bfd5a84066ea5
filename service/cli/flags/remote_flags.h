// Defines the flags with which a command sends its bulk work to servers.

#ifndef LANESIM_SERVICE_CLI_FLAGS_REMOTE_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_REMOTE_FLAGS_H_

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/tls_flags.h"

namespace lanesim::client {
class Fleet;
}  // namespace lanesim::client

namespace lanesim::cli {

struct RemoteOptions {
  // Returns null without `--server`. It makes no call yet.
  absl::StatusOr<std::shared_ptr<client::Fleet>> Open() const;

  std::string server;
  // Empty means USER@HOST.
  std::string caller;
  std::optional<std::chrono::milliseconds> give_up_after;
  ClientTlsOptions tls;
};

// Returns `--caller`, which takes only what a header can hold.
Flag CallerFlag(std::string help, std::string& target);

// Returns `--server`, `--caller`, `--give-up-ms` and the TLS flags. `target`
// must outlive them.
FlagList RemoteFlags(RemoteOptions& target);

// If `status` says that no server can play with the command's own catalog,
// returns bad input with advice. Otherwise returns `status`.
absl::Status WithCatalogAdvice(const absl::Status& status);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_REMOTE_FLAGS_H_
