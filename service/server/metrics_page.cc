#include "service/server/metrics_page.h"

#include <chrono>
#include <exception>
#include <future>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "civetweb.h"
#include "service/server/listen_address.h"

namespace lanesim::server {

absl::StatusOr<std::unique_ptr<MetricsPage>> MetricsPage::Open(
    std::string_view listen,
    const std::vector<std::weak_ptr<prometheus::Collectable>>& sources) {
  const absl::StatusOr<net::Address> address = ResolveListenAddress(listen);
  if (!address.ok()) return address.status();
  if (absl::StrContains(address->host, ':') &&
      mg_check_feature(MG_FEATURES_IPV6) == 0) {
    return CannotListen(
        *address, "the installed CivetWeb has no IPv6; use an IPv4 address");
  }
  try {
    auto page = absl::WrapUnique(new MetricsPage(*address));
    for (const auto& source : sources) {
      page->exposer_->RegisterCollectable(source);
    }
    return page;
  } catch (const std::exception& error) {
    return CannotListen(*address, error.what());
  }
}

MetricsPage::MetricsPage(net::Address address)
    : address_(std::move(address)),
      exposer_(std::make_unique<prometheus::Exposer>(address_.ToString())) {
  address_.port = exposer_->GetListeningPorts().front();
}

MetricsPage::~MetricsPage() {
  // CivetWeb, the exposer's HTTP server, notices that it must stop only at its
  // next connection, or else after two seconds. So give it a connection.
  constexpr std::chrono::milliseconds kPause(5);
  const std::future<void> stopped =
      std::async(std::launch::async, [this] { exposer_.reset(); });
  while (stopped.wait_for(kPause) == std::future_status::timeout) {
    mg_connection* const knock = mg_connect_client(
        address_.host.c_str(), address_.port, /*use_ssl=*/0, nullptr, 0);
    if (knock == nullptr) break;
    mg_close_connection(knock);
  }
  stopped.wait();
}

}  // namespace lanesim::server
