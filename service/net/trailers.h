// The names of the gRPC headers and trailers that the server and its clients
// share.

#ifndef LANESIM_SERVICE_NET_TRAILERS_H_
#define LANESIM_SERVICE_NET_TRAILERS_H_

namespace lanesim::net {

// This trailer marks a RESOURCE_EXHAUSTED that only the response's size caused,
// so that smaller calls can play the same matchups. Its value is the limit that
// applied, in bytes.
inline constexpr char kResponseLimitTrailer[] = "lanesim-response-limit";

// Every RESOURCE_EXHAUSTED from lanesim itself has this trailer. Its value is
// the milliseconds to wait before a retry, or -1 if the request can never
// succeed. gRPC's built-in retries obey it.
inline constexpr char kRetryTrailer[] = "grpc-retry-pushback-ms";

// A caller may send this header to name its call in the server's log.
inline constexpr char kRequestIdHeader[] = "x-request-id";

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_TRAILERS_H_
