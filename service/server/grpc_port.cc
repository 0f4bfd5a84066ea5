#include "service/server/grpc_port.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <thread>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "grpcpp/generic/async_generic_service.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "grpcpp/server_posix.h"
#include "service/net/channel_arguments.h"
#include "service/net/handles.h"
#include "service/server/calls/method.h"
#include "service/server/container_limits.h"
#include "service/server/keep_awake.h"
#include "service/server/metrics_page.h"
#include "service/server/reflection.h"
#include "service/server/transport/listen_socket.h"
#include "service/server/transport/receive_budget.h"
#include "service/server/transport/relay.h"
#include "service/server/transport/request_filter.h"
#include "sim/base/status_macros.h"

namespace lanesim::server {
namespace {

// These settings are process-wide. Every later ServerBuilder reads the first.
void ConfigureGrpc() {
  static absl::once_flag once;
  absl::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
#ifdef NDEBUG
    // Debian's Abseil is built with its search for deadlocks switched on, which
    // updates a global graph whenever gRPC takes a lock.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
#endif
  });
}

// The relay bounds what gRPC buffers. gRPC's own quota stays unlimited, since
// it would make room by cancelling calls of any client.
void BoundMemory(grpc::ServerBuilder& builder, int64_t message_bytes) {
  // A reflection call that the relay has evicted keeps its thread for a moment.
  constexpr int kMaxReflectionThreads = ReceiveBudget::kMaxReflectionCalls + 16;
  // At its own limit on headers, gRPC closes the whole connection. So this is
  // well above the relay's, which ends only the call.
  builder.AddChannelArgument(
      GRPC_ARG_MAX_METADATA_SIZE,
      8 * static_cast<int>(RequestFilter::kMaxHeaderBytes));
  builder.SetMaxReceiveMessageSize(static_cast<int>(message_bytes));
  builder.SetResourceQuota(
      grpc::ResourceQuota().SetMaxThreads(kMaxReflectionThreads));
  // gRPC inflates a whole message before it looks at the size, so a small
  // compressed request could take a thousand times the limit. Calls inflate
  // their own. Unlike gzip, deflate does not state the size beforehand.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
}

constexpr int kMaxHealthConnections = 64;

// Returns as many connections as the process's file descriptors allow, after
// some are set aside for the other ports, the libraries and reading files.
int MaxMainConnections() {
  constexpr int64_t kKeptDescriptors =
      kMaxHealthConnections * Relay::kDescriptorsPerConnection +
      MetricsPage::kMaxConnections + 64;
  return static_cast<int>(std::clamp<int64_t>(
      (DescriptorLimit() - kKeptDescriptors) / Relay::kDescriptorsPerConnection,
      16, 10'000));
}

ReceiveLimits MainLimits(const Options& options) {
  const Capacity& capacity = options.calls.capacity;
  const int64_t message_bytes = options.calls.limits.max_request_bytes;
  const int64_t admitted_calls =
      (capacity.live_calls_per_thread + 2 * capacity.bulk_calls_per_thread) *
      options.threads;
  // An open call takes gRPC some 10 KiB, even if it only watches health.
  const int64_t other_calls = std::max<int64_t>(
      capacity.memory_bytes / (64 << 10), 2 * RequestFilter::kMaxStreams);
  return {.message_bytes = message_bytes,
          .open_calls = admitted_calls + other_calls,
          .bytes_for_small_requests = 32 << 20,
          .bytes_for_steps = 32 << 20,
          // Admission lets unread requests fill a sixteenth of its memory.
          .bytes_for_large_requests =
              std::max(4 * (message_bytes + 1024), capacity.memory_bytes / 16)};
}

void SetConnectionRules(grpc::ServerBuilder& builder) {
  for (const auto& [name, value] : {
           std::pair<const char*, int>(GRPC_ARG_MAX_CONCURRENT_STREAMS,
                                       RequestFilter::kMaxStreams),
           // Keepalive finds clients that vanished, even while a call has
           // nothing to send.
           {GRPC_ARG_KEEPALIVE_TIME_MS, 60'000},
           {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000},
           {net::kPingTimeoutArgument, 20'000},
           {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
           // Clients may ping every 10 s; half of that allows for jitter.
           {GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1},
           {GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000},
       }) {
    builder.AddChannelArgument(name, value);
  }
}

class RelayedPort final : public GrpcPort {
 public:
  absl::Status Start(grpc::ServerBuilder& builder, const std::string& listen,
                     RelayOptions relay_options, RelayLog& log) {
    ASSIGN_OR_RETURN(ListenSocket socket, Listen(listen));
    address_ = socket.address.ToString();
    BoundMemory(builder, relay_options.limits.message_bytes);
    SetConnectionRules(builder);
    // No service shows channelz's counts, and each call would update them.
    builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
    server_ = builder.BuildAndStart();
    if (!server_) return CannotListen(socket.address, "gRPC did not start");
    for (const char* name :
         {kBattleServiceName, kRunServiceName, kAccountServiceName})
      server_->GetHealthCheckService()->SetServingStatus(name, true);

    relay_options.serve = [this](net::FileDescriptor connection) {
      grpc::AddInsecureChannelFromFd(server_.get(), connection.Release());
    };
    relay_options.on_refusal = std::bind_front(&RelayLog::Refused, &log);
    relay_options.on_drop = std::bind_front(&RelayLog::Dropped, &log);
    absl::StatusOr<std::unique_ptr<Relay>> relay =
        Relay::Start(std::move(socket.descriptor), std::move(relay_options));
    if (!relay.ok()) {
      return CannotListen(socket.address,
                          std::string(relay.status().message()));
    }
    relay_ = *std::move(relay);
    return absl::OkStatus();
  }

  // One port is enough, since a process's servers share their callback threads.
  void StayAwake() { keep_awake_ = KeepAwake(server_->InProcessChannel({})); }

  grpc::CallbackGenericService& unimplemented() { return unimplemented_; }
  ReflectionService& reflection() { return reflection_; }

  const std::string& address() const override { return address_; }

  void FailHealth() override { server_->GetHealthCheckService()->Shutdown(); }

  void Close(std::chrono::milliseconds grace) override {
    // gRPC's own shutdown cancels the calls that it has received and not yet
    // started, so it comes only once no client can reach it.
    relay_->Close(grace);
    keep_awake_ = {};
    // Shutdown waits for every reactor, even past its deadline.
    server_->Shutdown(std::chrono::system_clock::now());
  }

 private:
  grpc::CallbackGenericService unimplemented_;
  ReflectionService reflection_;
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<Relay> relay_;
  std::jthread keep_awake_;
  std::string address_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcPort>> GrpcPort::OpenMain(
    const Options& options, std::shared_ptr<const TlsStore> tls, RelayLog& log,
    std::initializer_list<grpc::Service*> services) {
  ConfigureGrpc();
  auto port = std::make_unique<RelayedPort>();
  grpc::ServerBuilder builder;
  for (grpc::Service* service : services) builder.RegisterService(service);
  builder.RegisterService(&port->reflection());
  // A client that reconnects discovers new servers. No grace is set, so running
  // calls keep the old connection for as long as they need.
  if (const auto age = options.max_connection_age.count(); age > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               static_cast<int>(age));
  }
  RETURN_IF_ERROR(port->Start(builder, options.listen,
                              {.tls = std::move(tls),
                               .limits = MainLimits(options),
                               .max_connections = MaxMainConnections(),
                               .stall_timeout = options.calls.stall_timeout},
                              log));
  port->StayAwake();
  return port;
}

absl::StatusOr<std::unique_ptr<GrpcPort>> GrpcPort::OpenHealth(
    const Options& options, RelayLog& log) {
  ConfigureGrpc();
  auto port = std::make_unique<RelayedPort>();
  grpc::ServerBuilder builder;
  // gRPC refuses to start unless the application registers some service.
  builder.RegisterCallbackGenericService(&port->unimplemented());
  RETURN_IF_ERROR(port->Start(
      builder, options.health_listen,
      {.limits = {.message_bytes = RequestFilter::kMaxBuiltInMessageBytes,
                  .open_calls = RequestFilter::kMaxStreams,
                  .bytes_for_small_requests = 4 << 20},
       .max_connections = kMaxHealthConnections},
      log));
  return port;
}

}  // namespace lanesim::server
