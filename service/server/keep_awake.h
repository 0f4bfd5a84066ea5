// Keeps gRPC ready to start a call at once.
//
// A thread of gRPC 1.51 that runs callbacks sleeps for 100 ms whenever it has
// had nothing to do for a second. On a quiet server they all sleep together,
// and the next call waits for them. A small call a few times a second prevents
// that.

#ifndef LANESIM_SERVICE_SERVER_KEEP_AWAKE_H_
#define LANESIM_SERVICE_SERVER_KEEP_AWAKE_H_

#include <memory>
#include <thread>

namespace grpc {
class Channel;
}  // namespace grpc

namespace lanesim::server {

// Starts a thread that makes health checks on `channel`. Destroying the thread
// stops them.
std::jthread KeepAwake(std::shared_ptr<grpc::Channel> channel);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_KEEP_AWAKE_H_
