// The server's certificate, its key and the authorities of its clients, kept in
// step with their files. They are checked here, because gRPC starts without a
// usable key and then fails every handshake.

#ifndef LANESIM_SERVICE_SERVER_TLS_STORE_H_
#define LANESIM_SERVICE_SERVER_TLS_STORE_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/store.h"

namespace lanesim::server {

// Paths of PEM files. All are empty for plaintext.
struct TlsSource {
  std::string certificate{};
  std::string key{};
  // If given, each client must show a certificate that one of these signed.
  std::string client_ca{};
};

// The files' text.
struct TlsKeys {
  std::string certificate_chain;
  std::string key;
  std::string client_ca;
  // When the first of the chain's certificates to expire does, in Unix seconds.
  int64_t expiry = 0;
};

using TlsStore = Store<TlsKeys>;

// Null for plaintext. Errors name the file and the cause.
absl::StatusOr<std::shared_ptr<TlsStore>> OpenTlsStore(const TlsSource& source);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TLS_STORE_H_
