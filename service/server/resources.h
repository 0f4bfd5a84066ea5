// The catalogs, TLS keys and log that a server uses. The program that starts
// the server creates them, and decides when they are reloaded.

#ifndef LANESIM_SERVICE_SERVER_RESOURCES_H_
#define LANESIM_SERVICE_SERVER_RESOURCES_H_

#include <memory>

#include "service/server/log.h"
#include "service/server/reload/catalog_store.h"
#include "service/server/reload/tls_store.h"

namespace lanesim::server {

struct ServerResources {
  std::shared_ptr<CatalogStore> catalogs;
  // This is null for a plaintext server.
  std::shared_ptr<TlsStore> tls{};
  std::shared_ptr<Log> log = std::make_shared<Log>();
};

// These reload the catalogs and the TLS files, and log the outcomes.
// ReloadChanged calls ReloadingStore::Poll, and ReloadAll calls
// ReloadingStore::Reload. Thread-safe.
void ReloadChanged(const ServerResources& resources);
void ReloadAll(const ServerResources& resources);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RESOURCES_H_
