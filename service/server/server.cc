#include "service/server/server.h"

#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/impl/service_type.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "prometheus/registry.h"
#include "service/net/address.h"
#include "service/server/build_info.h"
#include "service/server/calls/backend.h"
#include "service/server/calls/battle_service.h"
#include "service/server/calls/metrics.h"
#include "service/server/calls/series.h"
#include "service/server/listen_address.h"
#include "service/server/metrics_page.h"
#include "sim/batch/executor.h"
#include "sim/engine/inputs.h"

namespace lanesim::server {
namespace {

absl::Status CheckOptions(const Options& options) {
  // Protobuf's own bound on a message.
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
  if (options.threads < 0) {
    return absl::InvalidArgumentError("the thread count must not be negative");
  }
  return absl::OkStatus();
}

// These are settings of the process, which every later ServerBuilder reads.
void EnableHealthAndReflection() {
  static absl::once_flag once;
  absl::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
}

class RunningServer final : public Server {
 public:
  RunningServer(Options options,
                std::shared_ptr<const catalog::Catalog> catalog)
      : options_(std::move(options)),
        threads_(options_.threads > 0 ? options_.threads
                                      : batch::DefaultThreadCount()),
        backend_(options_.calls, *registry_,
                 {.catalogs = [set = std::make_shared<const CatalogSet>(
                                   CatalogSet{{catalog}})] { return set; },
                  .log = [](const CallRecord& /*call*/) {},
                  .live = batch::MakeTbbExecutor(threads_),
                  .bulk = batch::MakeTbbExecutor(threads_)}),
        service_(MakeBattleService(backend_)) {
    AddGauge(*registry_, "lanesim_threads", "Threads in each pool.")
        ->Set(threads_);
    AddGauge(*registry_, "lanesim_build_info",
             "Always 1; the labels give the release and its rules version.",
             {{"version", std::string(Release())},
              {"rules_version", std::to_string(engine::kRulesVersion)}})
        ->Set(1);
    AddGauge(*registry_, "lanesim_catalog_info",
             "Always 1; the label gives the version of the catalog in use.",
             {{"catalog_version", catalog->version()}})
        ->Set(1);
  }

  ~RunningServer() override { Shutdown(); }

  absl::Status ServeMetrics() {
    absl::StatusOr<std::unique_ptr<MetricsPage>> page =
        MetricsPage::Open(options_.metrics_listen, registry_);
    if (!page.ok()) {
      return {page.status().code(),
              absl::StrCat("metrics: ", page.status().message())};
    }
    metrics_page_ = *std::move(page);
    metrics_address_ = metrics_page_->address().ToString();
    return absl::OkStatus();
  }

  absl::Status ServeGrpc() {
    absl::StatusOr<net::Address> address =
        ResolveListenAddress(options_.listen);
    if (!address.ok()) return address.status();

    EnableHealthAndReflection();
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address->ToString(),
                             grpc::InsecureServerCredentials(), &port);
    // Otherwise a second server would share the port in silence.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.SetMaxReceiveMessageSize(
        static_cast<int>(options_.calls.limits.max_request_bytes));
    // gRPC inflates a whole message before it looks at the size, so a small
    // compressed request could take a thousand times the limit in memory.
    for (const auto algorithm : {GRPC_COMPRESS_DEFLATE, GRPC_COMPRESS_GZIP}) {
      builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
    }
    builder.RegisterService(service_.get());
    grpc_ = builder.BuildAndStart();
    if (!grpc_) return CannotListen(*address, "gRPC did not start");
    grpc_->GetHealthCheckService()->SetServingStatus(kServiceName, true);
    address->port = port;
    address_ = address->ToString();
    return absl::OkStatus();
  }

  const std::string& address() const override { return address_; }
  const std::string& metrics_address() const override {
    return metrics_address_;
  }

  void Shutdown() override {
    absl::call_once(shutdown_, [this] {
      if (grpc_) {
        grpc_->GetHealthCheckService()->Shutdown();
        // Cancels what is left at the deadline, and waits for every reactor.
        grpc_->Shutdown(std::chrono::system_clock::now() +
                        options_.shutdown_grace);
      }
      metrics_page_.reset();
    });
  }

 private:
  const Options options_;
  const int threads_;
  const std::shared_ptr<prometheus::Registry> registry_ =
      std::make_shared<prometheus::Registry>();
  Backend backend_;
  const std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<MetricsPage> metrics_page_;
  std::unique_ptr<grpc::Server> grpc_;
  std::string address_;
  std::string metrics_address_;
  absl::once_flag shutdown_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const Options& options, std::shared_ptr<const catalog::Catalog> catalog) {
  if (absl::Status status = CheckOptions(options); !status.ok()) return status;
  auto server = std::make_unique<RunningServer>(options, std::move(catalog));
  // Metrics first: no call is accepted by a server that then fails to start.
  if (absl::Status status = server->ServeMetrics(); !status.ok()) return status;
  if (absl::Status status = server->ServeGrpc(); !status.ok()) return status;
  return server;
}

}  // namespace lanesim::server
