#include "service/cli/flags/serve_flags.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"

namespace lanesim::cli {
namespace {

Flag LogLevelFlag(server::LogLevel& target) {
  return {
      .name = "--log-level",
      .value_name = "LEVEL",
      .help =
          "The lowest level to log: debug, info, warn or error (default info)",
      .store = [&target](const std::string& value) {
        const auto& names = server::kLevelNames;
        const auto* const found =
            std::ranges::find(names, absl::AsciiStrToLower(value));
        if (found == names.end())
          return BadFlagValue("debug, info, warn or error", value);
        target = static_cast<server::LogLevel>(found - names.begin());
        return absl::OkStatus();
      }};
}

}  // namespace

FlagList ServeFlags(ServeOptions& target) {
  constexpr int64_t kDayMs = 86'400'000;
  constexpr int64_t kMaxCalls = 1'000'000;
  constexpr int64_t kMaxAmount = int64_t{1} << 50;
  server::Options& server = target.server;
  server::Capacity& capacity = server.calls.capacity;
  return {
      TextFlag("--listen", "HOST:PORT", "Where to serve gRPC", server.listen),
      TextFlag("--metrics-listen", "HOST:PORT", "Where to serve /metrics",
               server.metrics_listen),
      TextFlag("--health-listen", "HOST:PORT",
               "Where to serve gRPC health checks alone, always without TLS",
               server.health_listen),
      ThreadsFlag(target.threads),
      CatalogFlags(target.catalog),
      TextFlag("--catalog-dir", "DIR",
               "In place of --catalog, a folder of catalogs whose file "
               "`current` names the one in use",
               target.catalog_folder),

      TextFlag("--tls-cert", "FILE",
               "Serve TLS with this certificate chain, in PEM",
               target.tls.certificate),
      TextFlag("--tls-key", "FILE", "The private key of --tls-cert, in PEM",
               target.tls.key),
      TextFlag("--tls-client-ca", "FILE",
               "Require client certificates that these authorities signed",
               target.tls.client_ca),
      LogLevelFlag(target.log_level),
      MillisecondsFlag(
          "--shutdown-delay-ms",
          "How long new calls are still accepted after SIGINT or SIGTERM", 0,
          kDayMs, server.shutdown_delay),
      MillisecondsFlag("--shutdown-grace-ms",
                       "How long calls may go on after the shutdown delay", 0,
                       kDayMs, server.shutdown_grace),
      MillisecondsFlag("--max-connection-age-ms",
                       "The age at which a connection's client is asked to "
                       "reconnect; 0 for never",
                       0, kDayMs, server.max_connection_age),
      MillisecondsFlag("--stall-timeout-ms",
                       "How long a caller may take to read one message", 1,
                       kDayMs, server.calls.stall_timeout),
      NumberFlag("--max-live-calls", "The most live calls at once, per thread",
                 1, kMaxCalls, capacity.live_calls_per_thread),
      NumberFlag("--max-bulk-calls", "The most bulk calls at once, per thread",
                 1, kMaxCalls, capacity.bulk_calls_per_thread),
      NumberFlag("--max-queued-battles",
                 "The most battles that accepted calls may have left to play",
                 1, kMaxAmount, capacity.queued_battles),
      NumberFlag("--max-memory-bytes",
                 "The memory that calls may reserve (default half the "
                 "container's limit, at most 1 GiB)",
                 1, kMaxAmount, target.memory_bytes),
      NumberFlag("--max-response-bytes",
                 "The cap on a request's max_response_bytes", 1,
                 kMaxMessageBytes, server.calls.max_response_bytes),
      LimitFlags(server.calls.limits)};
}

}  // namespace lanesim::cli
