#include "service/server/server.h"

#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <thread>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/impl/service_type.h"
#include "prometheus/registry.h"
#include "service/host/cgroups.h"
#include "service/server/call_log.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/services.h"
#include "service/server/container_limits.h"
#include "service/server/grpc_port.h"
#include "service/server/metrics_page.h"
#include "service/server/relay_log.h"
#include "service/server/resources.h"
#include "sim/base/status_macros.h"
#include "sim/batch/executor.h"

namespace lanesim::server {
namespace {

absl::Status CheckOptions(const Options& options) {
  // Protobuf cannot handle a larger message.
  constexpr int64_t kMaxBytes = std::numeric_limits<int32_t>::max();
  for (const auto& [name, bytes] :
       {std::pair("request", options.calls.limits.max_request_bytes),
        std::pair("response", options.calls.max_response_bytes)}) {
    if (bytes < 1 || bytes > kMaxBytes) {
      return absl::InvalidArgumentError(
          absl::StrCat("the limit on a ", name, " must be 1 to ", kMaxBytes,
                       " bytes, not ", bytes));
    }
  }
  if (options.threads < 0)
    return absl::InvalidArgumentError("the thread count must not be negative");
  return absl::OkStatus();
}

// Moves an opened port into `port`, or returns its error with `prefix` added.
template <typename Port>
absl::Status KeepPort(absl::StatusOr<std::unique_ptr<Port>> opened,
                      const char* prefix, std::unique_ptr<Port>& port) {
  if (!opened.ok()) {
    return {opened.status().code(),
            absl::StrCat(prefix, opened.status().message())};
  }
  port = *std::move(opened);
  return absl::OkStatus();
}

class RunningServer final : public Server {
 public:
  RunningServer(Options options, ServerResources resources)
      : options_(std::move(options)),
        resources_(std::move(resources)),
        call_log_(*resources_.log),
        relay_log_(*resources_.log, *registry_),
        process_metrics_(MakeProcessMetrics(resources_, options_.threads)),
        runtime_(
            options_.calls, *registry_,
            {.catalogs = [this] { return resources_.catalogs->Get(); },
             .callers = [this] { return resources_.GetCallers(); },
             .log = [this](const CallRecord& call) { call_log_.Write(call); },
             .live = batch::MakeThreadExecutor(options_.threads),
             .bulk = batch::MakeTbbExecutor(options_.threads)}),
        battles_(MakeBattleService(runtime_)),
        runs_(MakeRunService(runtime_)),
        accounts_(MakeAccountService(runtime_)) {}

  ~RunningServer() override { Shutdown(); }

  // The main port opens last, so that a failed start accepts no call.
  absl::Status OpenPorts() {
    RETURN_IF_ERROR(KeepPort(MetricsPage::Open(options_.metrics_listen,
                                               {registry_, process_metrics_}),
                             "metrics: ", metrics_page_));
    metrics_address_ = metrics_page_->address();
    if (!options_.health_listen.empty()) {
      RETURN_IF_ERROR(KeepPort(GrpcPort::OpenHealth(options_, relay_log_),
                               "health: ", health_port_));
    }
    return KeepPort(
        GrpcPort::OpenMain(options_, resources_.tls, relay_log_,
                           {battles_.get(), runs_.get(), accounts_.get()}),
        "", main_port_);
  }

  const std::string& address() const override { return main_port_->address(); }
  const std::string& metrics_address() const override {
    return metrics_address_;
  }
  std::string health_address() const override {
    return health_port_ ? health_port_->address() : "";
  }

  void Shutdown() override {
    absl::call_once(shutdown_, [this] {
      if (health_port_) health_port_->FailHealth();
      if (main_port_) {
        main_port_->FailHealth();
        std::this_thread::sleep_for(options_.shutdown_delay);
        main_port_->Close(options_.shutdown_grace);
      }
      // Probes and scrapes are answered to the end. The short grace lets health
      // watchers receive NOT_SERVING even if there were no calls to wait for.
      if (health_port_) health_port_->Close(std::chrono::milliseconds(100));
      metrics_page_.reset();
    });
  }

 private:
  const Options options_;
  const ServerResources resources_;
  CallLog call_log_;
  const std::shared_ptr<prometheus::Registry> registry_ =
      std::make_shared<prometheus::Registry>();
  RelayLog relay_log_;
  const std::shared_ptr<prometheus::Collectable> process_metrics_;
  CallRuntime runtime_;
  const std::unique_ptr<grpc::Service> battles_;
  const std::unique_ptr<grpc::Service> runs_;
  const std::unique_ptr<grpc::Service> accounts_;
  std::unique_ptr<MetricsPage> metrics_page_;
  std::unique_ptr<GrpcPort> health_port_;
  std::unique_ptr<GrpcPort> main_port_;
  std::string metrics_address_;
  absl::once_flag shutdown_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const Options& options, const ServerResources& resources) {
  RETURN_IF_ERROR(CheckOptions(options));
  Options resolved = options;
  if (resolved.threads == 0) resolved.threads = host::DefaultThreads();
  auto server = std::make_unique<RunningServer>(std::move(resolved), resources);
  RETURN_IF_ERROR(server->OpenPorts());
  return server;
}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const Options& options, std::shared_ptr<const catalog::Catalog> catalog) {
  return Start(
      options,
      ServerResources{.catalogs = CatalogStore::Of({{std::move(catalog)}})});
}

}  // namespace lanesim::server
