// Serves grpc.reflection.v1, which gRPC 1.51 lacks. It has the same messages as
// v1alpha, so each request is passed on to gRPC's own v1alpha service.

#ifndef LANESIM_SERVICE_SERVER_REFLECTION_V1_H_
#define LANESIM_SERVICE_SERVER_REFLECTION_V1_H_

#include <memory>
#include <utility>

#include "grpcpp/channel.h"
#include "grpcpp/impl/service_type.h"

namespace lanesim::server {

class ReflectionV1 final : public grpc::Service {
 public:
  ReflectionV1();

  // Call this with a channel to the same server, before any call can arrive.
  void ForwardTo(std::shared_ptr<grpc::Channel> channel) {
    channel_ = std::move(channel);
  }

 private:
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_REFLECTION_V1_H_
