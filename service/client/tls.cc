#include "service/client/tls.h"

#include <openssl/bio.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <cstdint>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/net/handles.h"
#include "sim/base/file/file.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"

namespace lanesim::client {
namespace {

constexpr int64_t kMaxPemBytes = 4 << 20;

using net::Owned;

// Reads the file at `path` into `pem`, and returns the first T in it.
template <typename T, auto Parse, auto Free>
absl::StatusOr<Owned<T, Free>> ReadPem(const std::string& path,
                                       const char* what, std::string& pem) {
  ASSIGN_OR_RETURN(pem, file::ReadFileBytes(path, kMaxPemBytes));
  const Owned<BIO, BIO_free> input(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
  // By default OpenSSL would prompt for a password at the terminal.
  pem_password_cb* const no_password = [](char*, int, int, void*) {
    return -1;
  };
  Owned<T, Free> parsed(Parse(input.get(), nullptr, no_password, nullptr));
  if (parsed != nullptr) return parsed;
  return absl::InvalidArgumentError(
      absl::StrCat(text::Escape(path), ": holds no ", what, " in PEM"));
}

absl::StatusOr<Owned<X509, X509_free>> ReadCertificate(const std::string& path,
                                                       std::string& pem) {
  return ReadPem<X509, PEM_read_bio_X509, X509_free>(path, "certificate", pem);
}

}  // namespace

absl::StatusOr<TlsConfig> ReadTlsConfig(const TlsFiles& files) {
  // Errors left in this thread's queue would be blamed on gRPC's handshakes.
  const absl::Cleanup forget_errors = [] { ERR_clear_error(); };
  TlsConfig tls = {.server_name = files.server_name};
  if (!files.authorities.empty()) {
    RETURN_IF_ERROR(
        ReadCertificate(files.authorities, tls.authorities).status());
  }
  if (files.certificate.empty()) return tls;

  ASSIGN_OR_RETURN(const auto certificate,
                   ReadCertificate(files.certificate, tls.certificate));
  ASSIGN_OR_RETURN(const auto key,
                   ReadPem<EVP_PKEY, PEM_read_bio_PrivateKey, EVP_PKEY_free>(
                       files.key, "unencrypted private key", tls.key));
  if (X509_check_private_key(certificate.get(), key.get()) == 1) return tls;
  return absl::InvalidArgumentError(
      absl::StrCat(text::Escape(files.key), ": is not the key of ",
                   text::Escape(files.certificate)));
}

}  // namespace lanesim::client
