// lanesim.v1.RunService on gRPC's callback API.

#ifndef LANESIM_SERVICE_SERVER_CALLS_RUN_SERVICE_H_
#define LANESIM_SERVICE_SERVER_CALLS_RUN_SERVICE_H_

#include <memory>

#include "service/server/calls/call_runtime.h"

namespace grpc {
class Service;
}  // namespace grpc

namespace lanesim::server {

// As MakeBattleService.
std::unique_ptr<grpc::Service> MakeRunService(CallRuntime& runtime);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_RUN_SERVICE_H_
