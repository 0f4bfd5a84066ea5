#include "service/server/reload/tls_store.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "service/server/reload/file_snapshot.h"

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
  auto identity = ReloadingStore<ServerIdentity>::Open(
      {.read =
           [source] {
             return ReadFiles({source.certificate, source.key}, kMaxPemBytes);
           },
       .make =
           [](const FileSnapshot& files) {
             return ServerIdentity::From(files[0], files[1]);
           }});
  if (!identity.ok()) return identity.status();
  store->identity_ = *std::move(identity);
  if (source.client_ca.empty()) return store;

  auto authorities = ReloadingStore<ClientAuthorities>::Open(
      {.read = [source] { return ReadFiles({source.client_ca}, kMaxPemBytes); },
       .make =
           [](const FileSnapshot& files) {
             return ClientAuthorities::From(files[0]);
           }});
  if (!authorities.ok()) return authorities.status();
  store->authorities_ = *std::move(authorities);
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
