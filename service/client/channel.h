// Opens a client's gRPC channel. The code is inline because a source file of
// its own would compile gRPC's headers once more.

#ifndef LANESIM_SERVICE_CLIENT_CHANNEL_H_
#define LANESIM_SERVICE_CLIENT_CHANNEL_H_

#include <initializer_list>
#include <memory>
#include <utility>

#include "grpc/compression.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/support/channel_arguments.h"
#include "service/client/target.h"

namespace lanesim::client {

// Returns a channel that uses no HTTP proxy and, unless `settings` says
// otherwise, accepts uncompressed responses of any size. `settings` holds
// integer GRPC_ARG_* options, and `arguments` any others.
inline std::shared_ptr<grpc::Channel> OpenChannel(
    const Target& target,
    std::initializer_list<std::pair<const char*, int>> settings,
    grpc::ChannelArguments arguments = {}) {
  // If an option is set twice, gRPC keeps the first value.
  for (const auto& [name, value] : settings) arguments.SetInt(name, value);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // A server compresses only for clients that accept it, and that costs it more
  // CPU than it saves on a cluster's network.
  arguments.SetInt(GRPC_COMPRESSION_CHANNEL_ENABLED_ALGORITHMS_BITSET,
                   1 << GRPC_COMPRESS_NONE);
  // The request's max_response_bytes is the limit.
  arguments.SetMaxReceiveMessageSize(-1);
  if (!target.tls.has_value()) {
    return grpc::CreateCustomChannel(
        target.uri, grpc::InsecureChannelCredentials(), arguments);
  }
  const TlsConfig& tls = *target.tls;
  if (!tls.server_name.empty())
    arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, tls.server_name);
  return grpc::CreateCustomChannel(
      target.uri,
      grpc::SslCredentials({.pem_root_certs = tls.authorities,
                            .pem_private_key = tls.key,
                            .pem_cert_chain = tls.certificate}),
      arguments);
}

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_CHANNEL_H_
