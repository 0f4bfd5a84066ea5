// Decodes an HTTP/2 request's headers, to find their size and the few that the
// relay needs.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_HEADER_READER_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_HEADER_READER_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "nghttp2/nghttp2.h"
#include "service/net/handles.h"
#include "service/server/transport/http2.h"

namespace lanesim::server::http2 {

struct RequestHeaders {
  // A call with more is refused, so the reader keeps no value after this many.
  static constexpr size_t kMaxBytes = 16 << 10;

  // The encoded fields, without the frames' padding and priority.
  std::string block;
  std::optional<std::string> path;
  // Each of these is the header's last value that is not empty, if any.
  std::string caller;
  std::string priority;
  std::string request_id;
  std::string encoding;
  bool accepts_gzip = false;
  // The size as HTTP/2 defines it: uncompressed, plus 32 bytes for each field.
  size_t bytes = 0;
};

// Headers are compressed against the earlier ones, so a reader must be given
// every HEADERS frame that its connection's client sends.
class HeaderReader {
 public:
  HeaderReader();

  // Returns nothing if the headers are malformed, name two paths or have a
  // field of over 64 KiB. The reader must not be used after that.
  std::optional<RequestHeaders> Read(const Frame& headers);

 private:
  bool Inflate(RequestHeaders& read);

  net::Owned<nghttp2_hd_inflater, nghttp2_hd_inflate_del> inflater_;
};

}  // namespace lanesim::server::http2

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_HEADER_READER_H_
