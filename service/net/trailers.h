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

// This header says who calls, unless a client certificate does.
inline constexpr char kCallerHeader[] = "x-lanesim-caller";

// A call whose kPriorityHeader is kBackgroundPriority says that it can wait.
inline constexpr char kPriorityHeader[] = "x-lanesim-priority";
inline constexpr char kBackgroundPriority[] = "background";

// Every error from lanesim itself has this trailer. Its value is the name of a
// v1::Reason, such as "REASON_SERVER_BUSY".
inline constexpr char kReasonTrailer[] = "lanesim-reason";

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_TRAILERS_H_
