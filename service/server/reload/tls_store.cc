#include "service/server/reload/tls_store.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "service/server/reload/file_snapshot.h"
#include "sim/base/status_macros.h"

namespace lanesim::server {

absl::StatusOr<std::shared_ptr<TlsStore>> TlsStore::Open(
    const TlsSource& source) {
  constexpr int64_t kMaxPemBytes = 1 << 20;
  if (source.certificate.empty() && source.key.empty() &&
      source.client_ca.empty())
    return nullptr;
  if (source.certificate.empty() || source.key.empty()) {
    return absl::InvalidArgumentError(
        "TLS needs both --tls-cert and --tls-key");
  }
  auto store = std::make_shared<TlsStore>();
  const auto read_identity = [source] {
    return ReadFiles({source.certificate, source.key}, kMaxPemBytes);
  };
  const auto make_identity = [](const FileSnapshot& files) {
    return ServerIdentity::From(files[0], files[1]);
  };
  ASSIGN_OR_RETURN(store->identity_, ReloadingStore<ServerIdentity>::Open(
                                         {read_identity, make_identity}));
  if (source.client_ca.empty()) return store;

  const auto read_authorities = [source] {
    return ReadFiles({source.client_ca}, kMaxPemBytes);
  };
  const auto make_authorities = [](const FileSnapshot& files) {
    return ClientAuthorities::From(files[0]);
  };
  ASSIGN_OR_RETURN(store->authorities_,
                   ReloadingStore<ClientAuthorities>::Open(
                       {read_authorities, make_authorities}));
  return store;
}

ReloadCounts TlsStore::counts() const {
  return {.ok = ok_,
          .failed = failed_,
          .up_to_date =
              identity_->counts().up_to_date &&
              (authorities_ == nullptr || authorities_->counts().up_to_date)};
}

std::optional<absl::Status> TlsStore::Poll() {
  const std::optional<absl::Status> first = identity_->Poll();
  const std::optional<absl::Status> second =
      authorities_ == nullptr ? std::nullopt : authorities_->Poll();
  if (!first.has_value() && !second.has_value()) return std::nullopt;
  absl::Status outcome = first.value_or(absl::OkStatus());
  outcome.Update(second.value_or(absl::OkStatus()));
  return Count(std::move(outcome));
}

absl::Status TlsStore::Reload() {
  absl::Status outcome = identity_->Reload();
  if (authorities_ != nullptr) outcome.Update(authorities_->Reload());
  return Count(std::move(outcome));
}

absl::Status TlsStore::Count(absl::Status outcome) {
  ++(outcome.ok() ? ok_ : failed_);
  return outcome;
}

}  // namespace lanesim::server
