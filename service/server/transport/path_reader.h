// Finds out which method an HTTP/2 request calls.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_PATH_READER_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_PATH_READER_H_

#include <optional>
#include <string>
#include <string_view>

#include "nghttp2/nghttp2.h"
#include "service/net/owned.h"
#include "service/server/transport/http2.h"

namespace lanesim::server::http2 {

// Headers are compressed against the earlier ones, so a reader must be given
// every HEADERS frame that its connection's client sends.
class PathReader {
 public:
  PathReader();

  // Returns the frame's `:path`, which is empty if it has none. Returns nothing
  // if the headers are malformed or name two paths, and must not be called
  // again.
  std::optional<std::string> Read(const Frame& headers);

 private:
  bool Inflate(std::string_view fragment, bool is_last,
               std::optional<std::string>& path);

  net::Owned<nghttp2_hd_inflater, nghttp2_hd_inflate_del> inflater_;
};

}  // namespace lanesim::server::http2

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_PATH_READER_H_
