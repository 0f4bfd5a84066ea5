// The trailing metadata that the server and its clients agree on.

#ifndef LANESIM_SERVICE_NET_TRAILERS_H_
#define LANESIM_SERVICE_NET_TRAILERS_H_

namespace lanesim::net {

// Marks a RESOURCE_EXHAUSTED that is about the response's size alone, so that
// the same matchups can be played in smaller calls. Its value is the limit that
// applied, in bytes.
inline constexpr char kResponseLimitTrailer[] = "lanesim-response-limit";

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_TRAILERS_H_
