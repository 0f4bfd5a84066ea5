// Loads the callers' weights and caps, and reloads them when their file
// changes.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_CALLER_STORE_H_
#define LANESIM_SERVICE_SERVER_RELOAD_CALLER_STORE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/calls/caller_table.h"
#include "service/server/reload/reloading_store.h"

namespace lanesim::server {

using CallerStore = ReloadingStore<CallerTable>;

// `path` holds a v1::CallerFile as JSON. Returns null if it is empty. Errors
// name the line and the field.
absl::StatusOr<std::shared_ptr<CallerStore>> OpenCallerStore(
    const std::string& path);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_CALLER_STORE_H_
