#include "service/cli/serve_command.h"

#include <pthread.h>

#include <chrono>
#include <csignal>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/cli/command.h"
#include "service/cli/common_flags.h"
#include "service/cli/output.h"
#include "service/cli/table.h"
#include "service/server/build_info.h"
#include "service/server/options.h"
#include "service/server/server.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kMaxGraceMs = 3'600'000;

struct ServeOptions {
  server::Options server;
  int64_t grace_ms = server.shutdown_grace.count();
  ThreadChoice threads;
  CatalogChoice catalog;
};

// Threads inherit the mask, so this must come before the first of them starts.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

absl::Status RunServe(const ServeOptions& options) {
  const auto catalog = options.catalog.Load();
  if (!catalog.ok()) return catalog.status();
  server::Options settings = options.server;
  settings.threads = options.threads.count();
  settings.shutdown_grace = std::chrono::milliseconds(options.grace_ms);

  // A server outlives whatever reads its log.
  std::signal(SIGPIPE, SIG_IGN);
  const sigset_t stop_signals = BlockStopSignals();
  const auto running = server::Server::Start(settings, *catalog);
  if (!running.ok()) return running.status();
  Log(absl::StrCat("release ", std::string(server::Release()), ", catalog ",
                   (*catalog)->version(), ", ",
                   Counted(settings.threads, "thread"), "\nserving gRPC on ",
                   (*running)->address(), "\nserving metrics on http://",
                   (*running)->metrics_address(), "/metrics"));

  int received = 0;
  sigwait(&stop_signals, &received);
  Log(received == SIGINT ? "stopping on SIGINT" : "stopping on SIGTERM");
  (*running)->Shutdown();
  Log("stopped");
  return absl::OkStatus();
}

}  // namespace

Command ServeCommand() {
  const auto options = std::make_shared<ServeOptions>();
  server::Options& server = options->server;
  return {
      .name = "serve",
      .summary = "Run the gRPC service and its /metrics page",
      .details =
          "Port 0 takes any free port; the real addresses are logged on "
          "standard error. SIGINT or SIGTERM stops the server.",
      .examples = {"lanesim serve",
                   "lanesim serve --listen 0.0.0.0:50051 --metrics-listen "
                   "0.0.0.0:9464"},
      .flags = WithLimitFlags(
          server.calls.limits,
          {TextFlag("--listen", "HOST:PORT", "Where to serve gRPC",
                    server.listen),
           TextFlag("--metrics-listen", "HOST:PORT", "Where to serve /metrics",
                    server.metrics_listen),
           ThreadsFlag(options->threads), CatalogFlag(options->catalog),
           SetFlag(options->catalog),
           NumberFlag("--shutdown-grace-ms",
                      "How long calls may go on after a signal", 0, kMaxGraceMs,
                      options->grace_ms),
           NumberFlag("--max-response-bytes",
                      "The cap on a request's max_response_bytes", 1,
                      kMaxMessageBytes, server.calls.max_response_bytes)}),
      .run = [options] { return RunServe(*options); },
  };
}

}  // namespace lanesim::cli
