// The flags of `lanesim serve`.

#ifndef LANESIM_SERVICE_CLI_FLAGS_SERVE_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_SERVE_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/server/log.h"
#include "service/server/options.h"
#include "service/server/reload/tls_store.h"

namespace lanesim::cli {

struct ServeOptions {
  // Its threads and memory are for the two fields below to settle.
  server::Options server;
  ThreadOptions threads;
  // 0 means what the container allows.
  int64_t memory_bytes = 0;
  CatalogOptions catalog;
  std::string catalog_folder;
  server::TlsSource tls;
  server::LogLevel log_level = server::LogLevel::kInfo;
};

// `target` must live as long as the flags.
std::vector<Flag> ServeFlags(ServeOptions& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_SERVE_FLAGS_H_
