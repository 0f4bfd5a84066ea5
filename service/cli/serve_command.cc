#include "service/cli/serve_command.h"

#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/serve_flags.h"
#include "service/server/build_info.h"
#include "service/server/catalog_store.h"
#include "service/server/container_limits.h"
#include "service/server/library_log.h"
#include "service/server/log.h"
#include "service/server/options.h"
#include "service/server/server.h"
#include "service/server/supplies.h"
#include "service/server/tls_store.h"

namespace lanesim::cli {
namespace {

// Threads inherit the mask, so this must come before the first of them starts.
sigset_t BlockSignals(std::initializer_list<int> numbers) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : numbers) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

server::Options SettleOptions(const ServeChoices& choices) {
  server::Options options = choices.server;
  options.threads = choices.threads.count();
  int64_t& memory = options.calls.capacity.memory_bytes;
  memory = choices.memory_bytes > 0 ? choices.memory_bytes
                                    : server::DefaultCallMemory(memory);
  return options;
}

void LogServing(const server::Server& running, const server::Options& options,
                const server::Supplies& supplies) {
  std::string_view tls = "off";
  if (supplies.tls) {
    tls = supplies.tls->authorities() == nullptr ? "on" : "mutual";
  }
  const auto set = supplies.catalogs->Get();
  supplies.log->WriteAlways(
      server::Level::kInfo, "serving",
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
                                    const server::Supplies& supplies) {
  constexpr timespec kPollPeriod = {.tv_nsec = 500'000'000};
  while (true) {
    switch (sigtimedwait(&signals, nullptr, &kPollPeriod)) {
      case SIGINT:
        return "SIGINT";
      case SIGTERM:
        return "SIGTERM";
      case SIGHUP:
        server::ReloadAll(supplies);
        break;
      default:
        server::ReloadChanged(supplies);
    }
  }
}

absl::Status RunServe(const ServeChoices& choices) {
  // The others must still end a wait for a catalog that comes through a pipe.
  BlockSignals({SIGHUP});
  const auto catalogs =
      server::OpenCatalogStore({.file = choices.catalog.path,
                                .folder = choices.catalog_folder,
                                .settings = choices.catalog.settings});
  if (!catalogs.ok()) return catalogs.status();
  const auto tls = server::TlsStore::Open(choices.tls);
  if (!tls.ok()) return tls.status();

  // A server outlives whatever reads its log.
  std::signal(SIGPIPE, SIG_IGN);
  const sigset_t signals = BlockSignals({SIGHUP, SIGINT, SIGTERM});
  const auto log =
      std::make_shared<server::Log>(STDERR_FILENO, choices.log_level);
  server::CaptureLibraryLogs(log);
  const absl::Cleanup flush = [&log] { log->Flush(); };

  server::RaiseDescriptorLimit();
  const server::Options options = SettleOptions(choices);
  const server::Supplies supplies = {*catalogs, *tls, log};
  const auto running = server::Server::Start(options, supplies);
  if (!running.ok()) return running.status();
  LogServing(**running, options, supplies);

  const std::string_view signal = ReloadUntilStopped(signals, supplies);
  log->Write(server::Level::kInfo, "stopping", {{"signal", signal}});
  (*running)->Shutdown();
  log->Write(server::Level::kInfo, "stopped");
  return absl::OkStatus();
}

}  // namespace

Command ServeCommand() {
  const auto choices = std::make_shared<ServeChoices>();
  return {
      .name = "serve",
      .summary = "Run the gRPC service and its /metrics page",
      .details =
          "Port 0 takes any free port; the real addresses are logged on "
          "standard error, as JSON. Catalogs and certificates are reloaded "
          "when their files change, and on SIGHUP. SIGINT or SIGTERM stops "
          "the server.",
      .examples = {"lanesim serve",
                   "lanesim serve --listen 0.0.0.0:50051 --metrics-listen "
                   "0.0.0.0:9464"},
      .flags = ServeFlags(*choices),
      .run = [choices] { return RunServe(*choices); },
  };
}

}  // namespace lanesim::cli
