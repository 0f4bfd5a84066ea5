// What a client needs to speak TLS, read and checked before any connection:
// gRPC itself would only fail each handshake, without naming the file.

#ifndef LANESIM_SERVICE_CLIENT_TLS_H_
#define LANESIM_SERVICE_CLIENT_TLS_H_

#include <string>

#include "absl/status/statusor.h"

namespace lanesim::client {

// In PEM. Each may be empty.
struct TlsConfig {
  // The authorities that may sign the server's certificate. Empty means the
  // system's.
  std::string authorities;
  // For mutual TLS: the client's certificate chain, and its key.
  std::string certificate;
  std::string key;
  // The name that the server's certificate must have, in place of the host's.
  std::string server_name;
};

// The paths of the same. The certificate and the key go together.
struct TlsFiles {
  std::string authorities;
  std::string certificate;
  std::string key;
  std::string server_name;
};

// Errors open with the path at fault.
absl::StatusOr<TlsConfig> ReadTlsConfig(const TlsFiles& files);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_TLS_H_
