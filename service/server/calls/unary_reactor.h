// A unary call on gRPC's callback API.

#ifndef LANESIM_SERVICE_SERVER_CALLS_UNARY_REACTOR_H_
#define LANESIM_SERVICE_SERVER_CALLS_UNARY_REACTOR_H_

#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/method.h"

namespace lanesim::server {

// The reactor deletes itself.
grpc::ServerUnaryReactor* StartUnary(CallRuntime& runtime, Method method,
                                     grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request,
                                     grpc::ByteBuffer& response);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_UNARY_REACTOR_H_
