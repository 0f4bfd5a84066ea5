// What a server is given and does not change: its catalogs, keys and log.

#ifndef LANESIM_SERVICE_SERVER_RESOURCES_H_
#define LANESIM_SERVICE_SERVER_RESOURCES_H_

#include <memory>

#include "service/server/log.h"
#include "service/server/reload/catalog_store.h"
#include "service/server/reload/tls_store.h"

namespace lanesim::server {

struct ServerResources {
  std::shared_ptr<CatalogStore> catalogs;
  // Null for plaintext.
  std::shared_ptr<TlsStore> tls{};
  std::shared_ptr<Log> log = std::make_shared<Log>();
};

// These reload both stores, as Store::Poll and Store::Reload do, and log the
// outcomes. Thread-safe.
void ReloadChanged(const ServerResources& resources);
void ReloadAll(const ServerResources& resources);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RESOURCES_H_
