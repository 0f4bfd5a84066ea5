// `lanesim serve` runs the gRPC service until a signal stops it.

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/server/build_info.h"
#include "service/server/container_limits.h"
#include "service/server/log.h"
#include "service/server/options.h"
#include "service/server/reload/caller_store.h"
#include "service/server/reload/catalog_store.h"
#include "service/server/reload/tls_store.h"
#include "service/server/resources.h"
#include "service/server/server.h"
#include "sim/base/status_macros.h"

namespace lanesim::cli {
namespace {

struct ServeOptions {
  // ServerOptionsOf fills in its threads and memory from the next two fields.
  server::Options server;
  ThreadOptions threads;
  // 0 means a default that follows from the container's limit.
  int64_t memory_bytes = 0;
  CatalogOptions catalog;
  std::string catalog_folder;
  std::string callers_file;
  server::TlsSource tls;
  server::LogLevel log_level = server::LogLevel::kInfo;
};

// Threads inherit the signal mask, so call this before the first thread starts.
sigset_t BlockSignals(std::initializer_list<int> numbers) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : numbers) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

server::Options ServerOptionsOf(const ServeOptions& flags) {
  server::Options options = flags.server;
  options.threads = flags.threads.count();
  int64_t& memory = options.calls.capacity.memory_bytes;
  memory = flags.memory_bytes > 0 ? flags.memory_bytes
                                  : server::DefaultCallMemory(memory);
  return options;
}

void LogServing(const server::Server& running, const server::Options& options,
                const server::ServerResources& resources) {
  std::string_view tls = "off";
  if (resources.tls)
    tls = resources.tls->authorities() == nullptr ? "on" : "mutual";
  const auto set = resources.catalogs->Get();
  resources.log->WriteAlways(
      server::LogLevel::kInfo, "serving",
      {{"grpc", running.address()},
       {"metrics", running.metrics_address()},
       {"health", running.health_address()},
       {"tls", tls},
       {"release", server::Release()},
       {"catalog_version", set->catalogs.front()->version()},
       {"catalogs", std::ssize(set->catalogs)},
       {"threads", options.threads},
       {"max_memory_bytes", options.calls.capacity.memory_bytes}});
}

// Returns the name of the signal that stops the server.
std::string_view ReloadUntilStopped(const sigset_t& signals,
                                    const server::ServerResources& resources) {
  constexpr timespec kPollPeriod = {.tv_nsec = 500'000'000};
  while (true) {
    switch (sigtimedwait(&signals, nullptr, &kPollPeriod)) {
      case SIGINT:
        return "SIGINT";
      case SIGTERM:
        return "SIGTERM";
      case SIGHUP:
        server::ReloadAll(resources);
        break;
      default:
        server::ReloadChanged(resources);
    }
  }
}

absl::Status RunServe(const ServeOptions& flags) {
  // SIGINT and SIGTERM stay unblocked for now, so that they can end a wait for
  // a catalog that comes through a pipe.
  BlockSignals({SIGHUP});
  ASSIGN_OR_RETURN(
      const auto catalogs,
      server::OpenCatalogStore({.file = flags.catalog.path,
                                .folder = flags.catalog_folder,
                                .settings = flags.catalog.settings}));
  ASSIGN_OR_RETURN(const auto tls, server::TlsStore::Open(flags.tls));
  ASSIGN_OR_RETURN(const auto callers,
                   server::OpenCallerStore(flags.callers_file));

  // The server must keep running if the reader of its log goes away.
  std::signal(SIGPIPE, SIG_IGN);
  const sigset_t signals = BlockSignals({SIGHUP, SIGINT, SIGTERM});
  const auto log =
      std::make_shared<server::Log>(STDERR_FILENO, flags.log_level);
  server::CaptureLibraryLogs(log);
  const absl::Cleanup flush = [&log] { log->Flush(); };

  server::RaiseDescriptorLimit();
  server::ReturnFreedMemoryPromptly();
  const server::Options options = ServerOptionsOf(flags);
  const server::ServerResources resources = {catalogs, tls, log, callers};
  ASSIGN_OR_RETURN(const auto running,
                   server::Server::Start(options, resources));
  LogServing(*running, options, resources);

  const std::string_view signal = ReloadUntilStopped(signals, resources);
  log->Write(server::LogLevel::kInfo, "stopping", {{"signal", signal}});
  running->Shutdown();
  log->Write(server::LogLevel::kInfo, "stopped");
  return absl::OkStatus();
}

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
      TextFlag("--callers", "FILE",
               "Weights and caps for callers, as JSON (default: all alike)",
               target.callers_file),
      SwitchFlag("--no-catalog-changes",
                 "Refuse requests that have catalog_changes",
                 server.calls.forbid_catalog_changes),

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
      SwitchFlag("--no-compression",
                 "Do not gzip responses, even for callers that accept it",
                 server.calls.no_compression),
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

}  // namespace

Command ServeCommand() {
  const auto flags = std::make_shared<ServeOptions>();
  return {
      .name = "serve",
      .summary = "Run the gRPC service and its /metrics page",
      .details =
          "Port 0 takes any free port; the real addresses are logged on "
          "standard error, as JSON. Catalogs, callers and certificates are "
          "reloaded when their files change, and on SIGHUP. SIGINT or SIGTERM "
          "stops the server.",
      .examples = {"lanesim serve",
                   "lanesim serve --listen 0.0.0.0:50051 --metrics-listen "
                   "0.0.0.0:9464"},
      .flags = ServeFlags(*flags),
      .run = [flags] { return RunServe(*flags); },
  };
}

}  // namespace lanesim::cli
