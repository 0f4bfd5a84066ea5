#include "service/load/scrape_metrics.h"

#include <array>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "civetweb.h"
#include "service/net/address.h"
#include "sim/base/status_macros.h"

namespace lanesim::load {

absl::StatusOr<std::string> ScrapeMetrics(const std::string& address) {
  constexpr int kTimeoutMs = 5000;
  constexpr int kHttpOk = 200;
  ASSIGN_OR_RETURN(const net::Address server, net::ParseAddress(address));
  const auto unavailable = [&address](const std::string& cause) {
    return absl::UnavailableError(
        absl::StrCat("cannot read http://", address, "/metrics: ", cause));
  };

  std::array<char, 256> error = {};
  mg_connection* const connection =
      mg_connect_client(server.host.c_str(), server.port, /*use_ssl=*/0,
                        error.data(), error.size());
  if (connection == nullptr) return unavailable(error.data());
  const absl::Cleanup closer = [connection] {
    mg_close_connection(connection);
  };

  mg_printf(connection, "GET /metrics HTTP/1.0\r\nHost: %s\r\n\r\n",
            address.c_str());
  if (mg_get_response(connection, error.data(), error.size(), kTimeoutMs) < 0)
    return unavailable(error.data());
  const mg_response_info& head = *mg_get_response_info(connection);
  if (head.status_code != kHttpOk)
    return unavailable(absl::StrCat("HTTP status ", head.status_code));

  std::string body;
  std::array<char, 4096> block;
  int size = 0;
  while ((size = mg_read(connection, block.data(), block.size())) > 0)
    body.append(block.data(), size);
  if (size < 0 || std::ssize(body) < head.content_length)
    return unavailable("the page was cut short");
  return body;
}

}  // namespace lanesim::load
