#include "service/server/transport/certificate_name.h"

#include <array>
#include <cstddef>
#include <string>

#include "absl/strings/escaping.h"
#include "openssl/sha.h"
#include "openssl/x509.h"
#include "openssl/x509v3.h"
#include "service/net/handles.h"

namespace lanesim::server {
namespace {

// These three return an empty string if there is no such name.

std::string NameAsUtf8(const ASN1_STRING* name) {
  constexpr int kMaxNameBytes = 2048;
  unsigned char* bytes = nullptr;
  const int size = ASN1_STRING_to_UTF8(&bytes, name);
  std::string text;
  if (size > 0 && size <= kMaxNameBytes) text.assign(bytes, bytes + size);
  OPENSSL_free(bytes);
  return text;
}

// `type` is GEN_URI or GEN_DNS.
std::string AlternativeName(const X509& certificate, int type) {
  const net::Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(
      static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(
          &certificate, NID_subject_alt_name, nullptr, nullptr)));
  for (int i = 0; i < sk_GENERAL_NAME_num(names.get()); ++i) {
    const GENERAL_NAME* const name = sk_GENERAL_NAME_value(names.get(), i);
    if (name->type == type) return NameAsUtf8(name->d.ia5);
  }
  return "";
}

// A subject goes from the general to the specific, so its last common name is
// the client's own.
std::string CommonName(const X509& certificate) {
  const X509_NAME* const subject = X509_get_subject_name(&certificate);
  for (int i = X509_NAME_entry_count(subject) - 1; i >= 0; --i) {
    const X509_NAME_ENTRY* const entry = X509_NAME_get_entry(subject, i);
    if (OBJ_obj2nid(X509_NAME_ENTRY_get_object(entry)) == NID_commonName)
      return NameAsUtf8(X509_NAME_ENTRY_get_data(entry));
  }
  return "";
}

std::string CertificateFingerprint(const X509& certificate) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest = {};
  X509_digest(&certificate, EVP_sha256(), digest.data(), nullptr);
  return "sha256:" +
         absl::BytesToHexString(std::string(digest.begin(), digest.end()));
}

}  // namespace

std::string CertificateName(const X509& certificate) {
  std::string name = AlternativeName(certificate, GEN_URI);
  if (name.empty()) name = CommonName(certificate);
  if (name.empty()) name = AlternativeName(certificate, GEN_DNS);
  return name.empty() ? CertificateFingerprint(certificate) : name;
}

}  // namespace lanesim::server
