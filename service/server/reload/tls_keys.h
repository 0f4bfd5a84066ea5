// Turns PEM files into what OpenSSL needs for a handshake, and refuses files
// with which handshakes would fail.
//
// Errors name the file and the cause. They are InvalidArgument, but Unavailable
// for a certificate that is not valid yet.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_TLS_KEYS_H_
#define LANESIM_SERVICE_SERVER_RELOAD_TLS_KEYS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "openssl/types.h"
#include "service/server/reload/file_snapshot.h"

namespace lanesim::server {

// The server's certificate chain and its key.
struct ServerIdentity {
  static absl::StatusOr<ServerIdentity> From(const FileContents& chain,
                                             const FileContents& key);

  std::shared_ptr<SSL_CTX> context;
  // The earliest expiry among the chain's certificates, in Unix seconds.
  int64_t expiry = 0;
};

// The authorities that sign clients' certificates. Thread-safe.
class ClientAuthorities {
 public:
  // At least one of the file's certificates must be valid now.
  static absl::StatusOr<ClientAuthorities> From(const FileContents& file);

  // Makes the handshake of `session` fail unless the client presents a
  // certificate that one of these authorities signed.
  void RequireSignedClient(SSL& session) const;
  // Whether these authorities would accept, now, the certificate that the
  // client presented in its finished handshake.
  bool Trusts(const SSL& session) const;

 private:
  std::vector<std::shared_ptr<X509>> certificates_;
  std::shared_ptr<X509_STORE> store_;
};

// Returns OpenSSL's description of this thread's last error.
std::string OpenSslReason();

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_TLS_KEYS_H_
