#include "service/server/tls_store.h"

#include <algorithm>
#include <ctime>
#include <limits>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "openssl/err.h"
#include "openssl/pem.h"
#include "openssl/ssl.h"
#include "openssl/x509.h"
#include "service/server/files.h"
#include "sim/text/quote.h"

namespace lanesim::server {
namespace {

template <auto Free>
struct FreedBy {
  void operator()(auto* owned) const { Free(owned); }
};
template <typename T, auto Free>
using Owned = std::unique_ptr<T, FreedBy<Free>>;
using Certificate = Owned<X509, X509_free>;
using Chain = std::vector<Certificate>;

// Without this, OpenSSL would ask at the terminal.
int NoPassword(char* /*buffer*/, int /*size*/, int /*writing*/,
               void* /*data*/) {
  return -1;
}

Owned<BIO, BIO_free> PemReader(const File& file) {
  return Owned<BIO, BIO_free>(
      BIO_new_mem_buf(file.text.data(), static_cast<int>(file.text.size())));
}

absl::Status BadPem(const File& file, const std::string& cause) {
  return absl::InvalidArgumentError(
      absl::StrCat(text::Escape(file.path), ": ", cause));
}

std::string OpenSslReason() {
  const char* const reason = ERR_reason_error_string(ERR_peek_last_error());
  return reason == nullptr ? "malformed" : reason;
}

absl::StatusOr<Chain> ReadChain(const File& file) {
  const auto reader = PemReader(file);
  Chain chain;
  while (X509* const next =
             PEM_read_bio_X509(reader.get(), nullptr, NoPassword, nullptr)) {
    chain.emplace_back(next);
  }
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    return BadPem(file, absl::StrCat("certificate ", chain.size() + 1,
                                     " cannot be read: ", OpenSslReason()));
  }
  if (chain.empty()) {
    return BadPem(file,
                  "holds no PEM certificate, which opens with the line "
                  "-----BEGIN CERTIFICATE-----");
  }
  return chain;
}

absl::Status CheckPair(const File& chain_file, const Chain& chain,
                       const File& key_file) {
  const Owned<EVP_PKEY, EVP_PKEY_free> key(PEM_read_bio_PrivateKey(
      PemReader(key_file).get(), nullptr, NoPassword, nullptr));
  if (key == nullptr) {
    return BadPem(key_file, absl::StrContains(key_file.text, "ENCRYPTED")
                                ? "the key must not have a password"
                                : "holds no whole PEM private key");
  }
  if (X509_check_private_key(chain.front().get(), key.get()) != 1) {
    return BadPem(key_file, "is not the key of the first certificate in " +
                                text::Escape(chain_file.path));
  }
  // As gRPC will, which refuses a weak key or signature.
  const Owned<SSL_CTX, SSL_CTX_free> context(SSL_CTX_new(TLS_server_method()));
  for (const Certificate& certificate : chain) {
    if (context == nullptr ||
        (certificate == chain.front()
             ? SSL_CTX_use_certificate(context.get(), certificate.get())
             : SSL_CTX_add1_chain_cert(context.get(), certificate.get())) !=
            1) {
      return BadPem(chain_file, "cannot be used: " + OpenSslReason());
    }
  }
  return absl::OkStatus();
}

int64_t FirstExpiry(const Chain& chain) {
  int64_t first = std::numeric_limits<int64_t>::max();
  for (const Certificate& certificate : chain) {
    std::tm time = {};
    ASN1_TIME_to_tm(X509_get0_notAfter(certificate.get()), &time);
    first = std::min<int64_t>(first, timegm(&time));
  }
  return first;
}

// `files` are in the order of TlsSource.
absl::StatusOr<TlsKeys> MakeKeys(const Files& files) {
  const absl::Cleanup forget_errors = [] { ERR_clear_error(); };
  const absl::StatusOr<Chain> chain = ReadChain(files[0]);
  if (!chain.ok()) return chain.status();
  absl::Status status = CheckPair(files[0], *chain, files[1]);
  const bool mutual = files.size() > 2;
  if (mutual) status.Update(ReadChain(files[2]).status());
  if (!status.ok()) return status;
  return TlsKeys{.certificate_chain = files[0].text,
                 .key = files[1].text,
                 .client_ca = mutual ? files[2].text : "",
                 .expiry = FirstExpiry(*chain)};
}

}  // namespace

absl::StatusOr<std::shared_ptr<TlsStore>> OpenTlsStore(
    const TlsSource& source) {
  constexpr int64_t kMaxPemBytes = 1 << 20;
  std::vector<std::string> paths = {source.certificate, source.key};
  if (!source.client_ca.empty()) paths.push_back(source.client_ca);
  if (std::ranges::all_of(paths, &std::string::empty)) return nullptr;
  if (std::ranges::any_of(paths, &std::string::empty)) {
    return absl::InvalidArgumentError(
        "TLS needs both --tls-cert and --tls-key");
  }
  return TlsStore::Open(
      {.read = [paths] { return ReadFiles(paths, kMaxPemBytes); },
       .make = MakeKeys});
}

}  // namespace lanesim::server
