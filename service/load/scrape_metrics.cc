#include "service/load/scrape_metrics.h"

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "event2/buffer.h"
#include "event2/event.h"
#include "event2/http.h"
#include "service/net/address.h"
#include "service/net/handles.h"
#include "sim/base/status_macros.h"

namespace lanesim::load {
namespace {

struct HttpReply {
  // This stays 0 unless a whole response arrives.
  int status = 0;
  std::string body;
};

// `request` is null if the connection broke or timed out.
void KeepReply(evhttp_request* request, void* kept) {
  if (request == nullptr) return;
  HttpReply& reply = *static_cast<HttpReply*>(kept);
  reply.status = evhttp_request_get_response_code(request);
  evbuffer* const body = evhttp_request_get_input_buffer(request);
  reply.body.resize(evbuffer_get_length(body));
  evbuffer_remove(body, reply.body.data(), reply.body.size());
}

}  // namespace

absl::StatusOr<std::string> ScrapeMetrics(const std::string& address) {
  constexpr int kTimeoutSeconds = 5;
  ASSIGN_OR_RETURN(const net::Address server, net::ParseAddress(address));
  const net::Owned<event_base, event_base_free> loop(event_base_new());
  const net::Owned<evhttp_connection, evhttp_connection_free> connection(
      evhttp_connection_base_new(loop.get(), /*dnsbase=*/nullptr,
                                 server.host.c_str(), server.port));
  evhttp_connection_set_timeout(connection.get(), kTimeoutSeconds);

  HttpReply reply;
  // The connection takes ownership of the request. The loop ends once the
  // connection is closed.
  evhttp_request* const request = evhttp_request_new(KeepReply, &reply);
  evkeyvalq* const headers = evhttp_request_get_output_headers(request);
  evhttp_add_header(headers, "Host", address.c_str());
  evhttp_add_header(headers, "Connection", "close");
  evhttp_make_request(connection.get(), request, EVHTTP_REQ_GET, "/metrics");
  event_base_dispatch(loop.get());

  if (reply.status == HTTP_OK) return reply.body;
  return absl::UnavailableError(absl::StrCat(
      "cannot read http://", address, "/metrics: ",
      reply.status == 0 ? "the connection was refused, timed out or broke"
                        : absl::StrCat("HTTP status ", reply.status)));
}

}  // namespace lanesim::load
