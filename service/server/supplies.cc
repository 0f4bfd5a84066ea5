#include "service/server/supplies.h"

#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_replace.h"

namespace lanesim::server {
namespace {

void LogFailure(Log& log, std::string_view event, const absl::Status& error) {
  log.Write(Level::kError, event,
            {{"error", absl::StrReplaceAll(error.message(), {{"\n", "; "}})}});
}

void LogCatalogs(const Supplies& supplies, const absl::Status& outcome) {
  if (!outcome.ok()) {
    LogFailure(*supplies.log, "catalog_reload_failed", outcome);
    return;
  }
  const std::shared_ptr<const CatalogSet> set = supplies.catalogs->Get();
  supplies.log->Write(Level::kInfo, "catalog_reloaded",
                      {{"catalog_version", set->catalogs.front()->version()},
                       {"catalogs", std::ssize(set->catalogs)}});
}

void LogTls(const Supplies& supplies, const absl::Status& outcome) {
  if (!outcome.ok()) {
    LogFailure(*supplies.log, "tls_reload_failed", outcome);
    return;
  }
  supplies.log->Write(Level::kInfo, "tls_reloaded",
                      {{"expiry", supplies.tls->identity()->expiry}});
}

}  // namespace

void ReloadChanged(const Supplies& supplies) {
  if (const auto outcome = supplies.catalogs->Poll()) {
    LogCatalogs(supplies, *outcome);
  }
  if (supplies.tls == nullptr) return;
  if (const auto outcome = supplies.tls->Poll()) LogTls(supplies, *outcome);
}

void ReloadAll(const Supplies& supplies) {
  LogCatalogs(supplies, supplies.catalogs->Reload());
  if (supplies.tls != nullptr) LogTls(supplies, supplies.tls->Reload());
}

}  // namespace lanesim::server
