#include "service/server/keep_awake.h"

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "absl/synchronization/notification.h"
#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/support/byte_buffer.h"
#include "service/net/byte_buffer.h"

namespace lanesim::server {
namespace {

void CheckHealth(grpc::GenericStub& stub) {
  const grpc::ByteBuffer request = net::ToBuffer("");
  grpc::ByteBuffer response;
  grpc::ClientContext context;
  absl::Notification answered;
  stub.UnaryCall(
      &context, "/grpc.health.v1.Health/Check", {}, &request, &response,
      [&answered](const grpc::Status& /*any*/) { answered.Notify(); });
  answered.WaitForNotification();
}

}  // namespace

std::jthread KeepAwake(std::shared_ptr<grpc::Channel> channel) {
  return std::jthread(
      [channel = std::move(channel)](const std::stop_token& stop) {
        constexpr std::chrono::milliseconds kPeriod(400);
        grpc::GenericStub stub(channel);
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any pause;
        while (!pause.wait_for(lock, stop, kPeriod,
                               [&stop] { return stop.stop_requested(); })) {
          CheckHealth(stub);
        }
      });
}

}  // namespace lanesim::server
