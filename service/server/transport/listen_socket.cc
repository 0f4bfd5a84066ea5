#include "service/server/transport/listen_socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/net/handles.h"
#include "sim/base/status_macros.h"

namespace lanesim::server {
namespace {

absl::StatusOr<sockaddr_storage> ResolveHost(const net::Address& address) {
  const addrinfo hints = {.ai_flags = AI_NUMERICSERV,
                          .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error =
          getaddrinfo(address.host.c_str(),
                      std::to_string(address.port).c_str(), &hints, &first)) {
    return CannotListen(address, gai_strerror(error));
  }
  const net::Owned<addrinfo, freeaddrinfo> entries(first);
  const addrinfo* chosen = first;
  while (chosen != nullptr && chosen->ai_family != AF_INET)
    chosen = chosen->ai_next;
  if (chosen == nullptr) chosen = first;
  sockaddr_storage resolved = {};
  std::memcpy(&resolved, chosen->ai_addr, chosen->ai_addrlen);
  return resolved;
}

net::FileDescriptor NewSocket(int family) {
  return net::FileDescriptor(
      socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
}

// Returns false and sets errno if it fails. `address` gets the real port.
bool BindAndListen(int socket, sockaddr_storage& address) {
  constexpr int kOn = 1;
  constexpr int kOff = 0;
  // This lets a server restart on its port at once.
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &kOn, sizeof kOn);
  if (address.ss_family == AF_INET6)
    setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &kOff, sizeof kOff);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  return bind(socket, generic, size) == 0 && listen(socket, SOMAXCONN) == 0 &&
         getsockname(socket, generic, &size) == 0;
}

}  // namespace

absl::StatusOr<ListenSocket> Listen(std::string_view text) {
  ASSIGN_OR_RETURN(const net::Address given, net::ParseAddress(text));
  ASSIGN_OR_RETURN(sockaddr_storage target, ResolveHost(given));
  net::Address address = AddressOf(target);
  if (address.host == "0.0.0.0" || address.host == "::") {
    // An IPv6 socket also serves IPv4, so it is used if the kernel has IPv6.
    const char* const any = NewSocket(AF_INET6).is_open() ? "::" : "0.0.0.0";
    ASSIGN_OR_RETURN(target, ResolveHost({any, address.port}));
  }
  net::FileDescriptor socket = NewSocket(target.ss_family);
  if (!socket.is_open() || !BindAndListen(socket.get(), target))
    return CannotListen(given, std::generic_category().message(errno));
  address.port = AddressOf(target).port;
  return ListenSocket{std::move(socket), std::move(address)};
}

absl::Status CannotListen(const net::Address& address,
                          const std::string& cause) {
  return absl::UnavailableError(
      absl::StrCat("cannot listen on ", address.ToString(), ": ", cause));
}

net::Address AddressOf(const sockaddr_storage& address) {
  std::array<char, NI_MAXHOST> host = {};
  std::array<char, NI_MAXSERV> port = {'0'};
  getnameinfo(reinterpret_cast<const sockaddr*>(&address), sizeof address,
              host.data(), host.size(), port.data(), port.size(),
              NI_NUMERICHOST | NI_NUMERICSERV);
  return {.host = host.data(), .port = std::stoi(port.data())};
}

}  // namespace lanesim::server
