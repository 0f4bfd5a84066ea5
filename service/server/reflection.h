// Serves gRPC's reflection protocol, in the versions v1 and v1alpha, which have
// the same messages. gRPC's own library lacks v1 in some of the releases that
// lanesim builds with, and in the others it clashes with a v1 added beside it.

#ifndef LANESIM_SERVICE_SERVER_REFLECTION_H_
#define LANESIM_SERVICE_SERVER_REFLECTION_H_

#include "grpcpp/impl/service_type.h"

namespace lanesim::server {

// Describes every .proto file that is linked into the program. Each open call
// occupies one of gRPC's threads.
class ReflectionService final : public grpc::Service {
 public:
  ReflectionService();
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_REFLECTION_H_
