#include "service/server/grpc_port.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/base/call_once.h"
#include "absl/status/status.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/generic/async_generic_service.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/impl/server_builder_option.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "service/net/address.h"
#include "service/server/calls/method.h"
#include "service/server/listen_address.h"
#include "service/server/tls_credentials.h"

namespace lanesim::server {
namespace {

// These are settings of the process, which every later ServerBuilder reads.
void EnableHealthAndReflection() {
  static absl::once_flag once;
  absl::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
}

class WithoutReflection final : public grpc::ServerBuilderOption {
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>*
                         plugins) override {
    plugins->clear();
  }
};

// gRPC reads a whole message before it looks at the size, and reads any number
// at once. Past `buffer_bytes` it cancels calls, of its own choosing, as
// RESOURCE_EXHAUSTED until the rest fit.
void BoundMemory(grpc::ServerBuilder& builder, int64_t message_bytes,
                 int64_t buffer_bytes) {
  // Each open reflection call takes a thread.
  constexpr int kMaxReflectionThreads = 32;
  builder.SetMaxReceiveMessageSize(static_cast<int>(message_bytes));
  builder.SetResourceQuota(grpc::ResourceQuota()
                               .Resize(buffer_bytes)
                               .SetMaxThreads(kMaxReflectionThreads));
  // A thread that reads does not cancel until its socket runs dry. Probing
  // would open the window so wide that it seldom does.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  // It also inflates a whole message first, outside that quota, so a small
  // compressed request could take a thousand times the limit.
  for (const auto algorithm : {GRPC_COMPRESS_DEFLATE, GRPC_COMPRESS_GZIP}) {
    builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
  }
}

void SetConnectionRules(grpc::ServerBuilder& builder) {
  for (const auto& [name, value] : {
           // Otherwise a second server would share the port in silence.
           std::pair<const char*, int>(GRPC_ARG_ALLOW_REUSEPORT, 0),
           {GRPC_ARG_MAX_CONCURRENT_STREAMS, 1024},
           // Finds peers that vanished, also while a call has nothing to send.
           {GRPC_ARG_KEEPALIVE_TIME_MS, 60'000},
           {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000},
           {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
           // Clients may ping every 10 s; half of that allows for jitter.
           {GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1},
           {GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000},
       }) {
    builder.AddChannelArgument(name, value);
  }
}

class OpenPort final : public GrpcPort {
 public:
  explicit OpenPort(std::shared_ptr<const TlsStore> tls)
      : credentials_(MakeCredentials(std::move(tls))) {}

  absl::Status Start(grpc::ServerBuilder& builder, const std::string& listen) {
    absl::StatusOr<net::Address> address = ResolveListenAddress(listen);
    if (!address.ok()) return address.status();
    int port = 0;
    builder.AddListeningPort(address->ToString(), credentials_, &port);
    SetConnectionRules(builder);
    server_ = builder.BuildAndStart();
    if (!server_) return CannotListen(*address, "gRPC did not start");
    for (const char* name : {kServiceName, kRunServiceName})
      server_->GetHealthCheckService()->SetServingStatus(name, true);
    address->port = port;
    address_ = address->ToString();
    return absl::OkStatus();
  }

  grpc::CallbackGenericService& unimplemented() { return unimplemented_; }

  const std::string& address() const override { return address_; }

  void FailHealth() override { server_->GetHealthCheckService()->Shutdown(); }

  void Close(std::chrono::milliseconds grace) override {
    // It waits for every reactor, also past the deadline.
    server_->Shutdown(std::chrono::system_clock::now() + grace);
  }

 private:
  const std::shared_ptr<grpc::ServerCredentials> credentials_;
  grpc::CallbackGenericService unimplemented_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcPort>> GrpcPort::OpenMain(
    const Options& options, std::shared_ptr<const TlsStore> tls,
    std::initializer_list<grpc::Service*> services) {
  constexpr int64_t kConnectionBytes = 64 << 20;
  EnableHealthAndReflection();
  auto port = std::make_unique<OpenPort>(std::move(tls));
  grpc::ServerBuilder builder;
  for (grpc::Service* service : services) builder.RegisterService(service);
  // Admission lets unread requests fill a sixteenth of its memory.
  const int64_t request_bytes = options.calls.limits.max_request_bytes;
  BoundMemory(
      builder, request_bytes,
      kConnectionBytes + std::max(4 * request_bytes,
                                  options.calls.capacity.memory_bytes / 16));
  // Clients then look for new servers. With no grace set, calls that are under
  // way keep the old connection for as long as they need.
  if (const auto age = options.max_connection_age.count(); age > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               static_cast<int>(age));
  }
  absl::Status status = port->Start(builder, options.listen);
  if (!status.ok()) return status;
  return port;
}

absl::StatusOr<std::unique_ptr<GrpcPort>> GrpcPort::OpenHealth(
    const Options& options) {
  EnableHealthAndReflection();
  auto port = std::make_unique<OpenPort>(nullptr);
  grpc::ServerBuilder builder;
  builder.SetOption(std::make_unique<WithoutReflection>());
  // gRPC does not start without a service of the caller's.
  builder.RegisterCallbackGenericService(&port->unimplemented());
  BoundMemory(builder, /*message_bytes=*/1 << 10, /*buffer_bytes=*/16 << 20);
  absl::Status status = port->Start(builder, options.health_listen);
  if (!status.ok()) return status;
  return port;
}

}  // namespace lanesim::server
