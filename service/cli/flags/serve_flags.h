// The flags of `lanesim serve`.

#ifndef LANESIM_SERVICE_CLI_FLAGS_SERVE_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_SERVE_FLAGS_H_

#include <cstdint>
#include <string>

#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/server/log.h"
#include "service/server/options.h"
#include "service/server/reload/tls_store.h"

namespace lanesim::cli {

struct ServeOptions {
  // The threads and the memory in `server` are later set from the two fields
  // below.
  server::Options server;
  ThreadOptions threads;
  // 0 means a default that follows from the container's limit.
  int64_t memory_bytes = 0;
  CatalogOptions catalog;
  std::string catalog_folder;
  server::TlsSource tls;
  server::LogLevel log_level = server::LogLevel::kInfo;
};

// `target` must outlive the flags.
FlagList ServeFlags(ServeOptions& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_SERVE_FLAGS_H_
