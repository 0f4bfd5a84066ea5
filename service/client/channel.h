// Opens the channel of a client. It is inline because a translation unit of its
// own would compile gRPC's headers once more.

#ifndef LANESIM_SERVICE_CLIENT_CHANNEL_H_
#define LANESIM_SERVICE_CLIENT_CHANNEL_H_

#include <initializer_list>
#include <memory>
#include <string>
#include <utility>

#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/support/channel_arguments.h"

namespace lanesim::client {

// A plaintext channel to HOST:PORT that uses no HTTP proxy and takes a response
// of any size. `settings` are further GRPC_ARG_* with their values.
inline std::shared_ptr<grpc::Channel> OpenChannel(
    const std::string& address,
    std::initializer_list<std::pair<const char*, int>> settings) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // The request's max_response_bytes is the limit.
  arguments.SetMaxReceiveMessageSize(-1);
  for (const auto& [name, value] : settings) arguments.SetInt(name, value);
  // With the scheme spelled out, a host named "unix" is still a host.
  return grpc::CreateCustomChannel(
      "dns:///" + address, grpc::InsecureChannelCredentials(), arguments);
}

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_CHANNEL_H_
