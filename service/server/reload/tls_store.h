// The server's certificate, its key and the authorities of its clients, kept in
// step with their files.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_TLS_STORE_H_
#define LANESIM_SERVICE_SERVER_RELOAD_TLS_STORE_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/reload/reloading_store.h"
#include "service/server/reload/tls_keys.h"

namespace lanesim::server {

// Paths of PEM files. All are empty for plaintext.
struct TlsSource {
  std::string certificate{};
  std::string key{};
  // If given, each client must show a certificate that one of these signed.
  std::string client_ca{};
};

// The authorities reload apart from the certificate, so that a bad certificate
// cannot keep a removed authority in use. Thread-safe.
class TlsStore {
 public:
  // Returns null for plaintext. Errors name the file and the cause.
  static absl::StatusOr<std::shared_ptr<TlsStore>> Open(
      const TlsSource& source);

  std::shared_ptr<const ServerIdentity> identity() const {
    return identity_->Get();
  }
  // Null unless TLS is mutual.
  std::shared_ptr<const ClientAuthorities> authorities() const {
    return authorities_ == nullptr ? nullptr : authorities_->Get();
  }

  // These do for all the files what Store's functions of the same names do.
  ReloadCounts counts() const;
  std::optional<absl::Status> Poll();
  absl::Status Reload();

 private:
  absl::Status Count(absl::Status outcome);

  std::shared_ptr<ReloadingStore<ServerIdentity>> identity_;
  std::shared_ptr<ReloadingStore<ClientAuthorities>> authorities_;
  std::atomic<int64_t> ok_ = 0;
  std::atomic<int64_t> failed_ = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_TLS_STORE_H_
