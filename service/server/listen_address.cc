#include "service/server/listen_address.h"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace lanesim::server {
namespace {

const addrinfo& PreferIpv4(const addrinfo* first) {
  for (const addrinfo* entry = first; entry != nullptr;
       entry = entry->ai_next) {
    if (entry->ai_family == AF_INET) return *entry;
  }
  return *first;
}

std::error_code TryToBind(const addrinfo& entry) {
  const int fd = socket(entry.ai_family, entry.ai_socktype | SOCK_CLOEXEC, 0);
  if (fd < 0) return {errno, std::generic_category()};
  const absl::Cleanup closer = [fd] { close(fd); };
  // As both libraries do, so that a server can restart on its port at once.
  const int on = 1;
  if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      bind(fd, entry.ai_addr, entry.ai_addrlen) != 0) {
    return {errno, std::generic_category()};
  }
  return {};
}

}  // namespace

absl::StatusOr<net::Address> ResolveListenAddress(std::string_view text) {
  const absl::StatusOr<net::Address> address = net::ParseAddress(text);
  if (!address.ok()) return address.status();

  const addrinfo hints = {.ai_flags = AI_NUMERICSERV,
                          .ai_socktype = SOCK_STREAM};
  addrinfo* entries = nullptr;
  if (const int error = getaddrinfo(address->host.c_str(),
                                    std::to_string(address->port).c_str(),
                                    &hints, &entries)) {
    return CannotListen(*address, gai_strerror(error));
  }
  const absl::Cleanup freer = [entries] { freeaddrinfo(entries); };

  const addrinfo& entry = PreferIpv4(entries);
  if (const std::error_code error = TryToBind(entry)) {
    return CannotListen(*address, error.message());
  }
  std::array<char, NI_MAXHOST> host;
  if (const int error =
          getnameinfo(entry.ai_addr, entry.ai_addrlen, host.data(), host.size(),
                      nullptr, 0, NI_NUMERICHOST)) {
    return CannotListen(*address, gai_strerror(error));
  }
  return net::Address{.host = host.data(), .port = address->port};
}

absl::Status CannotListen(const net::Address& address,
                          const std::string& cause) {
  return absl::UnavailableError(
      absl::StrCat("cannot listen on ", address.ToString(), ": ", cause));
}

}  // namespace lanesim::server
