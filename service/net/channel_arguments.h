// Names the channel arguments that gRPC's headers do not.

#ifndef LANESIM_SERVICE_NET_CHANNEL_ARGUMENTS_H_
#define LANESIM_SERVICE_NET_CHANNEL_ARGUMENTS_H_

namespace lanesim::net {

// Newer releases of gRPC wait this many milliseconds for the answer to a
// keepalive ping, and not GRPC_ARG_KEEPALIVE_TIMEOUT_MS. Older ones ignore it.
inline constexpr char kPingTimeoutArgument[] = "grpc.http2.ping_timeout_ms";

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_CHANNEL_ARGUMENTS_H_
