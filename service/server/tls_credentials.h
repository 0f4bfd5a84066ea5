// Gives each TLS handshake the keys that a store holds at that moment.

#ifndef LANESIM_SERVICE_SERVER_TLS_CREDENTIALS_H_
#define LANESIM_SERVICE_SERVER_TLS_CREDENTIALS_H_

#include <memory>

#include "service/server/tls_store.h"

namespace grpc {
class ServerCredentials;
}  // namespace grpc

namespace lanesim::server {

// For one port of one server, which they must outlive. Plaintext if `store` is
// null.
std::shared_ptr<grpc::ServerCredentials> MakeCredentials(
    std::shared_ptr<const TlsStore> store);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TLS_CREDENTIALS_H_
