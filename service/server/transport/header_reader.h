// Decodes an HTTP/2 request's headers, to find their size and the method.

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
  std::optional<std::string> path;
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
  bool Inflate(std::string_view fragment, bool is_last, RequestHeaders& read);

  net::Owned<nghttp2_hd_inflater, nghttp2_hd_inflate_del> inflater_;
};

}  // namespace lanesim::server::http2

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_HEADER_READER_H_
