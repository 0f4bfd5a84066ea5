// Loads the server's certificate, its key and the authorities that sign its
// clients, and reloads them when their files change.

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

// The paths of PEM files. All are empty for a plaintext server.
struct TlsSource {
  std::string certificate{};
  std::string key{};
  // If given, each client must show a certificate that one of these signed.
  std::string client_ca{};
};

// The authorities are reloaded separately from the certificate, so that a bad
// certificate cannot keep a removed authority in use. Thread-safe.
class TlsStore {
 public:
  // Returns null for plaintext. Errors name the file and the cause.
  static absl::StatusOr<std::shared_ptr<TlsStore>> Open(
      const TlsSource& source);

  std::shared_ptr<const ServerIdentity> identity() const {
    return identity_->Get();
  }
  // Returns null unless TLS is mutual.
  std::shared_ptr<const ClientAuthorities> authorities() const {
    return authorities_ == nullptr ? nullptr : authorities_->Get();
  }

  // These work like ReloadingStore's functions, over all three files.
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
