// lanesim.v1.BattleService on gRPC's callback API.

#ifndef LANESIM_SERVICE_SERVER_CALLS_BATTLE_SERVICE_H_
#define LANESIM_SERVICE_SERVER_CALLS_BATTLE_SERVICE_H_

#include <memory>

#include "service/server/calls/call_runtime.h"

namespace grpc {
class Service;
}  // namespace grpc

namespace lanesim::server {

// The service, to register with one server, which it must outlive. `backend`
// must outlive both.
std::unique_ptr<grpc::Service> MakeBattleService(CallRuntime& runtime);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_BATTLE_SERVICE_H_
