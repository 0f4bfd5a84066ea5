#include "service/server/tls_credentials.h"

#include <string>
#include <utility>

#include "grpc/grpc.h"
#include "grpc/grpc_security.h"
#include "grpcpp/security/server_credentials.h"

namespace lanesim::server {
namespace {

// gRPC's C++ API can only watch the files itself, and takes whatever it finds
// there. Its C API asks before each handshake.
class StoreCredentials final : public grpc::ServerCredentials {
 public:
  explicit StoreCredentials(std::shared_ptr<const TlsStore> store)
      : store_(std::move(store)) {}

  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>& /*unused*/) override {
  }

 private:
  int AddPortToServer(const std::string& address,
                      grpc_server* server) override {
    grpc_server_credentials* const credentials =
        grpc_ssl_server_credentials_create_with_options(
            grpc_ssl_server_credentials_create_options_using_config_fetcher(
                store_->Get()->client_ca.empty()
                    ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                    : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY,
                Fetch, this));
    const int port =
        grpc_server_add_http2_port(server, address.c_str(), credentials);
    grpc_server_credentials_release(credentials);
    return port;
  }

  // gRPC calls it under a lock.
  static grpc_ssl_certificate_config_reload_status Fetch(
      void* data, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<StoreCredentials*>(data);
    const std::shared_ptr<const TlsKeys> keys = self.store_->Get();
    if (std::exchange(self.given_, keys) == keys) {
      return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    }
    const grpc_ssl_pem_key_cert_pair pair = {
        .private_key = keys->key.c_str(),
        .cert_chain = keys->certificate_chain.c_str()};
    // gRPC aborts without authorities, even if it asks clients for nothing.
    const std::string& authorities =
        keys->client_ca.empty() ? keys->certificate_chain : keys->client_ca;
    *config = grpc_ssl_server_certificate_config_create(authorities.c_str(),
                                                        &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  const std::shared_ptr<const TlsStore> store_;
  std::shared_ptr<const TlsKeys> given_;
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> MakeCredentials(
    std::shared_ptr<const TlsStore> store) {
  if (store == nullptr) return grpc::InsecureServerCredentials();
  return std::make_shared<StoreCredentials>(std::move(store));
}

}  // namespace lanesim::server
