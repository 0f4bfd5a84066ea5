// Implements the services on gRPC's callback API. Each method
// only creates a reactor (call_reactor.h), which starts a Call.
//
// The methods take raw bytes. Otherwise gRPC would parse whatever a client
// sends, on its own threads, before the server could refuse it.

#ifndef LANESIM_SERVICE_SERVER_CALLS_SERVICES_H_
#define LANESIM_SERVICE_SERVER_CALLS_SERVICES_H_

#include <memory>

#include "service/server/calls/call_runtime.h"

namespace grpc {
class Service;
}  // namespace grpc

namespace lanesim::server {

// Register each service with one grpc::Server, which the service must outlive.
// `runtime` must outlive both.
std::unique_ptr<grpc::Service> MakeBattleService(CallRuntime& runtime);
std::unique_ptr<grpc::Service> MakeRunService(CallRuntime& runtime);
std::unique_ptr<grpc::Service> MakeAccountService(CallRuntime& runtime);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_SERVICES_H_
