// Finds the name by which a client's certificate makes it a caller.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_CERTIFICATE_NAME_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_CERTIFICATE_NAME_H_

#include <string>

#include "openssl/types.h"

namespace lanesim::server {

// Returns the first of these that the certificate has: a URI among its
// alternative names, as SPIFFE issues; a common name; a DNS name, which is all
// that cert-manager requires; or else "sha256:" and its fingerprint. A name of
// over 2,048 bytes, which is SPIFFE's limit, is passed over. Thread-safe.
std::string CertificateName(const X509& certificate);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_CERTIFICATE_NAME_H_
