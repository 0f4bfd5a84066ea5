// The catalogs, TLS keys, log and callers that a server uses. The program that
// starts the server creates them, and decides when they are reloaded.

#ifndef LANESIM_SERVICE_SERVER_RESOURCES_H_
#define LANESIM_SERVICE_SERVER_RESOURCES_H_

#include <memory>

#include "service/server/log.h"
#include "service/server/reload/caller_store.h"
#include "service/server/reload/catalog_store.h"
#include "service/server/reload/tls_store.h"

namespace lanesim::server {

struct ServerResources {
  // Returns the current table of callers, which is never null. Thread-safe.
  std::shared_ptr<const CallerTable> GetCallers() const {
    return callers == nullptr ? no_callers : callers->Get();
  }

  std::shared_ptr<CatalogStore> catalogs;
  // This is null for a plaintext server.
  std::shared_ptr<TlsStore> tls{};
  std::shared_ptr<Log> log = std::make_shared<Log>();
  // This is null for a server without a file of callers.
  std::shared_ptr<CallerStore> callers{};
  std::shared_ptr<const CallerTable> no_callers =
      std::make_shared<const CallerTable>();
};

// These reload the catalogs, the callers and the TLS files, and log the
// outcomes. ReloadChanged calls ReloadingStore::Poll, and ReloadAll calls
// ReloadingStore::Reload. Thread-safe.
void ReloadChanged(const ServerResources& resources);
void ReloadAll(const ServerResources& resources);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RESOURCES_H_
