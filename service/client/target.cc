#include "service/client/target.h"

#include <arpa/inet.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "service/client/tls.h"
#include "service/net/address.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"

namespace lanesim::client {
namespace {

// The scheme is explicit, or gRPC would take a host named "unix" for a scheme.
constexpr std::string_view kDnsScheme = "dns:///";

// `text` opens with "ipv4:" or "ipv6:".
absl::StatusOr<Target> ParseAddressList(std::string_view text,
                                        std::optional<TlsConfig> tls) {
  const std::string scheme(text.substr(0, text.find(':') + 1));
  const bool v4 = scheme == "ipv4:";
  const std::vector<std::string> items =
      absl::StrSplit(std::string(text.substr(scheme.size())), ',');
  for (const std::string& item : items) {
    ASSIGN_OR_RETURN(const net::Address address, net::ParseAddress(item));
    in6_addr unused;
    if (inet_pton(v4 ? AF_INET : AF_INET6, address.host.c_str(), &unused) !=
        1) {
      return absl::InvalidArgumentError(absl::StrCat(
          "bad address ", text::Quote(item), ": after ", scheme,
          " each host must be an ", v4 ? "IPv4" : "IPv6", " address"));
    }
  }
  if (items.size() > 1 && tls.has_value() && tls->server_name.empty()) {
    return absl::InvalidArgumentError(
        "a list of addresses has no name to check certificates against; give "
        "--tls-server-name");
  }
  return Target{.name = text::Escape(text),
                .uri = std::string(text),
                .tls = std::move(tls)};
}

}  // namespace

Target Target::At(const net::Address& address, std::optional<TlsConfig> tls) {
  return {.name = address.ToString(),
          .uri = std::string(kDnsScheme) + address.ToString(),
          .tls = std::move(tls)};
}

std::string Target::TlsHintFor(const std::string& cause) const {
  const auto hung_up = {"Socket closed", "Connection reset", "Broken pipe",
                        "Endpoint read failed", "Unwrap failed"};
  if (std::ranges::none_of(hung_up, [&cause](const char* words) {
        return absl::StrContains(cause, words);
      })) {
    return "";
  }
  if (!tls.has_value()) return "; if the server uses TLS, give --tls-ca";
  return "; if the server uses mutual TLS, it must trust --tls-cert";
}

absl::StatusOr<Target> ParseTarget(std::string_view text,
                                   std::optional<TlsConfig> tls) {
  // "ipv4:80" is a host and a port.
  if ((text.starts_with("ipv4:") || text.starts_with("ipv6:")) &&
      std::ranges::count(text, ':') > 1) {
    return ParseAddressList(text, std::move(tls));
  }
  if (text.starts_with(kDnsScheme)) text.remove_prefix(kDnsScheme.size());
  ASSIGN_OR_RETURN(const net::Address address, net::ParseAddress(text));
  return Target::At(address, std::move(tls));
}

}  // namespace lanesim::client
