// Reads and checks a client's TLS files before it connects. Given a bad file,
// gRPC would only fail every handshake, without naming the file.

#ifndef LANESIM_SERVICE_CLIENT_TLS_H_
#define LANESIM_SERVICE_CLIENT_TLS_H_

#include <string>

#include "absl/status/statusor.h"

namespace lanesim::client {

// The certificates and the key are PEM text. Any field may be empty.
struct TlsConfig {
  // The authorities that may sign the server's certificate. Empty means the
  // system's.
  std::string authorities;
  // The client's certificate chain and its key, which only mutual TLS needs.
  std::string certificate;
  std::string key;
  // The name that the server's certificate must have, in place of the host's.
  std::string server_name;
};

// The paths of the files that TlsConfig is read from. Give both `certificate`
// and `key`, or neither.
struct TlsFiles {
  std::string authorities;
  std::string certificate;
  std::string key;
  std::string server_name;
};

// An error's message starts with the path of the bad file.
absl::StatusOr<TlsConfig> ReadTlsConfig(const TlsFiles& files);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_TLS_H_
