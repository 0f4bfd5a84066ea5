#include "service/server/reload/tls_keys.h"

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <limits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "openssl/err.h"
#include "openssl/pem.h"
#include "openssl/ssl.h"
#include "openssl/x509.h"
#include "service/net/handles.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {
namespace {

using net::Owned;
using Chain = std::vector<std::shared_ptr<X509>>;

// Refuses to supply a password. By default OpenSSL would prompt for one.
int NoPassword(char* /*buffer*/, int /*size*/, int /*writing*/,
               void* /*data*/) {
  return -1;
}

Owned<BIO, BIO_free> PemReader(const FileContents& file) {
  return Owned<BIO, BIO_free>(
      BIO_new_mem_buf(file.text.data(), static_cast<int>(file.text.size())));
}

absl::StatusOr<Chain> ReadChain(const FileContents& file) {
  ERR_clear_error();
  const auto reader = PemReader(file);
  Chain chain;
  while (X509* const next =
             PEM_read_bio_X509(reader.get(), nullptr, NoPassword, nullptr)) {
    chain.emplace_back(next, X509_free);
  }
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    return text::FileError(file.path,
                           absl::StrCat("certificate ", chain.size() + 1,
                                        " cannot be read: ", OpenSslReason()));
  }
  if (chain.empty()) {
    return text::FileError(
        file.path,
        "holds no PEM certificate, which opens with the line "
        "-----BEGIN CERTIFICATE-----");
  }
  return chain;
}

int64_t UnixSeconds(const ASN1_TIME* time) {
  std::tm parts = {};
  ASN1_TIME_to_tm(time, &parts);
  return timegm(&parts);
}

absl::Status CheckDates(const FileContents& file, const Chain& chain,
                        size_t index) {
  const int64_t now = std::time(nullptr);
  const int64_t first = UnixSeconds(X509_get0_notBefore(chain[index].get()));
  const int64_t last = UnixSeconds(X509_get0_notAfter(chain[index].get()));
  const auto cause = [index](const char* verb, int64_t seconds) {
    return absl::StrCat(
        "certificate ", index + 1, verb,
        absl::FormatTime("%Y-%m-%d %H:%M:%S UTC",
                         absl::FromUnixSeconds(seconds), absl::UTCTimeZone()));
  };
  if (now > last)
    return text::FileError(file.path, cause(" expired at ", last));
  if (now >= first) return absl::OkStatus();
  return text::FileError(file.path, cause(" is not valid before ", first),
                         absl::StatusCode::kUnavailable);
}

// gRPC's clients insist that the handshake settles on HTTP/2.
int SelectHttp2(SSL* /*session*/, const unsigned char** selected,
                unsigned char* selected_size, const unsigned char* offered,
                unsigned offered_size, void* /*data*/) {
  static constexpr unsigned char kHttp2[] = {2, 'h', '2'};
  return SSL_select_next_proto(const_cast<unsigned char**>(selected),
                               selected_size, kHttp2, sizeof kHttp2, offered,
                               offered_size) == OPENSSL_NPN_NEGOTIATED
             ? SSL_TLSEXT_ERR_OK
             : SSL_TLSEXT_ERR_ALERT_FATAL;
}

// Returns a context that is set up as RFC 9113, section 9.2, requires.
std::shared_ptr<SSL_CTX> NewContext() {
  std::shared_ptr<SSL_CTX> owner(SSL_CTX_new(TLS_server_method()),
                                 SSL_CTX_free);
  SSL_CTX* const context = owner.get();
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
  SSL_CTX_set_alpn_select_cb(context, SelectHttp2, nullptr);
  // A resumed session would skip the check of its client's certificate.
  SSL_CTX_set_options(context, SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION |
                                   SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE |
                                SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                                SSL_MODE_RELEASE_BUFFERS);
  return owner;
}

}  // namespace

absl::StatusOr<ServerIdentity> ServerIdentity::From(const FileContents& chain,
                                                    const FileContents& key) {
  ASSIGN_OR_RETURN(const Chain certificates, ReadChain(chain));
  const Owned<EVP_PKEY, EVP_PKEY_free> private_key(PEM_read_bio_PrivateKey(
      PemReader(key).get(), nullptr, NoPassword, nullptr));
  if (private_key == nullptr) {
    return text::FileError(key.path, absl::StrContains(key.text, "ENCRYPTED")
                                         ? "the key must not have a password"
                                         : "holds no whole PEM private key");
  }
  if (X509_check_private_key(certificates.front().get(), private_key.get()) !=
      1) {
    return text::FileError(key.path,
                           "is not the key of the first certificate in " +
                               text::Escape(chain.path));
  }
  ServerIdentity identity = {.context = NewContext(),
                             .expiry = std::numeric_limits<int64_t>::max()};
  SSL_CTX* const context = identity.context.get();
  for (size_t i = 0; i < certificates.size(); ++i) {
    X509* const certificate = certificates[i].get();
    // Both calls fail for a weak key or signature.
    if ((i == 0 ? SSL_CTX_use_cert_and_key(context, certificate,
                                           private_key.get(), nullptr, 1)
                : SSL_CTX_add1_chain_cert(context, certificate)) != 1) {
      return text::FileError(chain.path, "cannot be used: " + OpenSslReason());
    }
    RETURN_IF_ERROR(CheckDates(chain, certificates, i));
    identity.expiry =
        std::min(identity.expiry, UnixSeconds(X509_get0_notAfter(certificate)));
  }
  return identity;
}

absl::StatusOr<ClientAuthorities> ClientAuthorities::From(
    const FileContents& file) {
  ASSIGN_OR_RETURN(Chain certificates, ReadChain(file));
  ClientAuthorities authorities;
  authorities.store_.reset(X509_STORE_new(), X509_STORE_free);
  absl::Status best = CheckDates(file, certificates, 0);
  for (size_t i = 0; i < certificates.size(); ++i) {
    X509_STORE_add_cert(authorities.store_.get(), certificates[i].get());
    if (absl::IsInvalidArgument(best) || CheckDates(file, certificates, i).ok())
      best = CheckDates(file, certificates, i);
  }
  if (!best.ok()) return best;
  authorities.certificates_ = std::move(certificates);
  return authorities;
}

void ClientAuthorities::RequireSignedClient(SSL& session) const {
  SSL_set1_verify_cert_store(&session, store_.get());
  SSL_set_verify(&session, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT,
                 nullptr);
  // A client that has several certificates chooses by these names.
  for (const auto& certificate : certificates_)
    SSL_add_client_CA(&session, certificate.get());
}

bool ClientAuthorities::Trusts(const SSL& session) const {
  const Owned<X509_STORE_CTX, X509_STORE_CTX_free> check(X509_STORE_CTX_new());
  return X509_STORE_CTX_init(check.get(), store_.get(),
                             SSL_get0_peer_certificate(&session),
                             SSL_get_peer_cert_chain(&session)) == 1 &&
         X509_STORE_CTX_set_default(check.get(), "ssl_client") == 1 &&
         X509_verify_cert(check.get()) == 1;
}

std::string OpenSslReason() {
  const char* const reason = ERR_reason_error_string(ERR_peek_last_error());
  return reason == nullptr ? "malformed" : reason;
}

}  // namespace lanesim::server
