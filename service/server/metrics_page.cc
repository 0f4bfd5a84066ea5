#include "service/server/metrics_page.h"

#include <sys/socket.h>

#include <chrono>
#include <cstddef>
#include <list>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "microhttpd.h"
#include "prometheus/registry.h"
#include "prometheus/summary.h"
#include "prometheus/text_serializer.h"
#include "service/net/handles.h"
#include "service/server/calls/add_metric.h"
#include "service/server/transport/listen_socket.h"
#include "sim/base/status_macros.h"

namespace lanesim::server {
namespace {

using Sources = std::vector<std::shared_ptr<prometheus::Collectable>>;

MHD_Result Respond(MHD_Connection* connection, unsigned status,
                   std::string body) {
  const net::Owned<MHD_Response, MHD_destroy_response> response(
      MHD_create_response_from_buffer(body.size(), body.data(),
                                      MHD_RESPMEM_MUST_COPY));
  MHD_add_response_header(response.get(), MHD_HTTP_HEADER_CONTENT_TYPE,
                          "text/plain; version=0.0.4; charset=utf-8");
  return MHD_queue_response(connection, status, response.get());
}

// Only the HTTP server's thread calls its private functions.
class HttpPage final : public MetricsPage {
 public:
  HttpPage(std::string address, Sources sources)
      : address_(std::move(address)), sources_(std::move(sources)) {
    sources_.push_back(own_series_);
  }

  bool Start(net::FileDescriptor listening) {
    constexpr unsigned kIdleSeconds = 120;
    server_.reset(MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD, 0, nullptr, nullptr, OnRequest, this,
        MHD_OPTION_LISTEN_SOCKET, listening.Release(),
        MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds,
        // The extra connection is the one that evicts an older one.
        MHD_OPTION_CONNECTION_LIMIT, kMaxConnections + 1U,
        MHD_OPTION_NOTIFY_CONNECTION, OnConnection, this, MHD_OPTION_END));
    return server_ != nullptr;
  }

  const std::string& address() const override { return address_; }

 private:
  static void OnConnection(void* self, MHD_Connection* connection,
                           void** /*state*/,
                           MHD_ConnectionNotificationCode change) {
    std::list<MHD_Connection*>& open =
        static_cast<HttpPage*>(self)->idlest_first_;
    if (change == MHD_CONNECTION_NOTIFY_CLOSED) {
      open.remove(connection);
      return;
    }
    open.push_back(connection);
    if (open.size() <= kMaxConnections) return;
    shutdown(
        MHD_get_connection_info(open.front(), MHD_CONNECTION_INFO_CONNECTION_FD)
            ->connect_fd,
        SHUT_RDWR);
    open.pop_front();
  }

  static MHD_Result OnRequest(void* self, MHD_Connection* connection,
                              const char* path, const char* /*method*/,
                              const char* /*version*/, const char* /*body*/,
                              size_t* body_size, void** state) {
    // An answer before the end of the request would close the connection.
    if (std::exchange(*state, self) == nullptr ||
        std::exchange(*body_size, 0) > 0)
      return MHD_YES;
    if (const std::string_view page = path;
        page != "/metrics" && page != "/metrics/") {
      return Respond(connection, MHD_HTTP_NOT_FOUND,
                     "The only page is /metrics.\n");
    }
    auto& server = *static_cast<HttpPage*>(self);
    server.idlest_first_.remove(connection);
    server.idlest_first_.push_back(connection);
    return Respond(connection, MHD_HTTP_OK, server.Scrape());
  }

  std::string Scrape() {
    const auto began = std::chrono::steady_clock::now();
    std::ostringstream page;
    for (const auto& source : sources_)
      prometheus::TextSerializer().Serialize(page, source->Collect());
    scrapes_->Increment();
    bytes_->Increment(page.view().size());
    latency_->Observe(std::chrono::duration<double, std::micro>(
                          std::chrono::steady_clock::now() - began)
                          .count());
    return std::move(page).str();
  }

  const std::string address_;
  Sources sources_;
  const std::shared_ptr<prometheus::Registry> own_series_ =
      std::make_shared<prometheus::Registry>();
  prometheus::Counter* const scrapes_ =
      AddCounter(*own_series_, "exposer_scrapes_total", "Scrapes answered.");
  prometheus::Counter* const bytes_ = AddCounter(
      *own_series_, "exposer_transferred_bytes_total", "Bytes of those pages.");
  prometheus::Summary* const latency_ =
      &prometheus::BuildSummary()
           .Name("exposer_request_latencies")
           .Help("Microseconds taken to write a page.")
           .Register(*own_series_)
           .Add({}, prometheus::Summary::Quantiles{
                        {0.5, 0.05}, {0.9, 0.01}, {0.99, 0.001}});
  std::list<MHD_Connection*> idlest_first_;
  net::Owned<MHD_Daemon, MHD_stop_daemon> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<MetricsPage>> MetricsPage::Open(
    std::string_view listen, Sources sources) {
  ASSIGN_OR_RETURN(ListenSocket socket, Listen(listen));
  auto page =
      std::make_unique<HttpPage>(socket.address.ToString(), std::move(sources));
  if (!page->Start(std::move(socket.descriptor)))
    return CannotListen(socket.address, "the HTTP server did not start");
  return page;
}

}  // namespace lanesim::server
