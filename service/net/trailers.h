// The metadata that the server and its clients agree on.

#ifndef LANESIM_SERVICE_NET_TRAILERS_H_
#define LANESIM_SERVICE_NET_TRAILERS_H_

namespace lanesim::net {

// Marks a RESOURCE_EXHAUSTED that is about the response's size alone, so that
// the same matchups can be played in smaller calls. Its value is the limit that
// applied, in bytes.
inline constexpr char kResponseLimitTrailer[] = "lanesim-response-limit";

// On every RESOURCE_EXHAUSTED of the server's own: the milliseconds to wait
// before a retry, or -1 if the request can never pass. gRPC's retries obey it.
inline constexpr char kRetryTrailer[] = "grpc-retry-pushback-ms";

// A header in which the caller may name its call, for the server's log.
inline constexpr char kRequestIdHeader[] = "x-request-id";

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_TRAILERS_H_
