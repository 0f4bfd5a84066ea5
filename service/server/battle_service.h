// lanesim.v1.BattleService on gRPC's callback API.

#ifndef LANESIM_SERVICE_SERVER_BATTLE_SERVICE_H_
#define LANESIM_SERVICE_SERVER_BATTLE_SERVICE_H_

#include <memory>

#include "service/server/metrics.h"
#include "service/server/options.h"
#include "sim/batch/executor.h"
#include "sim/catalog/catalog.h"

namespace grpc {
class Service;
}  // namespace grpc

namespace lanesim::server {

// What all calls share. Whatever it refers to must outlive the gRPC server.
struct Backend {
  const Options& options;
  std::shared_ptr<const catalog::Catalog> catalog;
  batch::Executor& executor;
  Metrics& metrics;
};

// The service, to register with one server, which it must outlive.
std::unique_ptr<grpc::Service> MakeBattleService(Backend backend);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_BATTLE_SERVICE_H_
