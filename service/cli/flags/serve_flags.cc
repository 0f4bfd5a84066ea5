#include "service/cli/flags/serve_flags.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {
namespace {

Flag MillisecondsFlag(std::string name, std::string help, int64_t min,
                      std::chrono::milliseconds& target) {
  constexpr int64_t kDayMs = 86'400'000;
  const auto count = std::make_shared<int64_t>(target.count());
  Flag flag = NumberFlag(std::move(name), std::move(help), min, kDayMs, *count);
  flag.store = [store = flag.store, count, &target](const std::string& value) {
    absl::Status status = store(value);
    target = std::chrono::milliseconds(*count);
    return status;
  };
  return flag;
}

Flag LogLevelFlag(server::LogLevel& target) {
  return {
      .name = "--log-level",
      .value_name = "LEVEL",
      .help = "debug, info, warn or error (default info)",
      .store = [&target](const std::string& value) {
        const auto& names = server::kLevelNames;
        const auto* const found =
            std::ranges::find(names, absl::AsciiStrToLower(value));
        if (found == names.end()) {
          return absl::InvalidArgumentError(
              "needs debug, info, warn or error, not " + text::Quote(value));
        }
        target = static_cast<server::LogLevel>(found - names.begin());
        return absl::OkStatus();
      }};
}

}  // namespace

std::vector<Flag> ServeFlags(ServeOptions& target) {
  constexpr int64_t kMaxCalls = 1'000'000;
  constexpr int64_t kMaxAmount = int64_t{1} << 50;
  server::Options& server = target.server;
  server::Capacity& capacity = server.calls.capacity;
  return WithLimitFlags(
      server.calls.limits,
      {TextFlag("--listen", "HOST:PORT", "Where to serve gRPC", server.listen),
       TextFlag("--metrics-listen", "HOST:PORT", "Where to serve /metrics",
                server.metrics_listen),
       TextFlag("--health-listen", "HOST:PORT",
                "A further gRPC port with health alone, never under TLS",
                server.health_listen),
       ThreadsFlag(target.threads),
       CatalogFlag(target.catalog),
       TextFlag("--catalog-dir", "DIR",
                "A folder of catalogs, whose file `current` names one of them",
                target.catalog_folder),
       SetFlag(target.catalog),
       TextFlag("--tls-cert", "FILE", "Serve TLS with this PEM chain",
                target.tls.certificate),
       TextFlag("--tls-key", "FILE", "The certificate's PEM key",
                target.tls.key),
       TextFlag("--tls-client-ca", "FILE",
                "Require client certificates that these authorities signed",
                target.tls.client_ca),
       LogLevelFlag(target.log_level),
       MillisecondsFlag("--shutdown-delay-ms",
                        "How long new calls are still taken after a signal", 0,
                        server.shutdown_delay),
       MillisecondsFlag("--shutdown-grace-ms",
                        "How long calls may go on after that", 0,
                        server.shutdown_grace),
       MillisecondsFlag("--max-connection-age-ms",
                        "When a client is asked to connect anew; 0 for never",
                        0, server.max_connection_age),
       MillisecondsFlag("--stall-timeout-ms",
                        "How long a caller may take to read one message", 1,
                        server.calls.stall_timeout),
       NumberFlag("--max-live-calls", "Live calls at once, per thread", 1,
                  kMaxCalls, capacity.live_calls_per_thread),
       NumberFlag("--max-bulk-calls", "Bulk calls at once, per thread", 1,
                  kMaxCalls, capacity.bulk_calls_per_thread),
       NumberFlag("--max-queued-battles",
                  "The battles that accepted calls may have left to play", 1,
                  kMaxAmount, capacity.queued_battles),
       NumberFlag("--max-memory-bytes",
                  "The memory that calls may reserve (default half the "
                  "container's limit, at most 1 GiB)",
                  1, kMaxAmount, target.memory_bytes),
       NumberFlag("--max-response-bytes",
                  "The cap on a request's max_response_bytes", 1,
                  kMaxMessageBytes, server.calls.max_response_bytes)});
}

}  // namespace lanesim::cli
