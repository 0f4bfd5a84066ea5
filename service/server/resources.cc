#include "service/server/resources.h"

#include <iterator>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_replace.h"

namespace lanesim::server {
namespace {

void LogFailure(Log& log, std::string_view event, const absl::Status& error) {
  log.Write(LogLevel::kError, event,
            {{"error", absl::StrReplaceAll(error.message(), {{"\n", "; "}})}});
}

void LogCatalogs(const ServerResources& resources,
                 const absl::Status& outcome) {
  if (!outcome.ok()) {
    LogFailure(*resources.log, "catalog_reload_failed", outcome);
    return;
  }
  const std::shared_ptr<const CatalogSet> set = resources.catalogs->Get();
  resources.log->Write(LogLevel::kInfo, "catalog_reloaded",
                       {{"catalog_version", set->catalogs.front()->version()},
                        {"catalogs", std::ssize(set->catalogs)}});
}

void LogCallers(const ServerResources& resources, const absl::Status& outcome) {
  if (!outcome.ok()) {
    LogFailure(*resources.log, "callers_reload_failed", outcome);
    return;
  }
  resources.log->Write(
      LogLevel::kInfo, "callers_reloaded",
      {{"callers", std::ssize(resources.callers->Get()->named)}});
}

void LogTls(const ServerResources& resources, const absl::Status& outcome) {
  if (!outcome.ok()) {
    LogFailure(*resources.log, "tls_reload_failed", outcome);
    return;
  }
  resources.log->Write(LogLevel::kInfo, "tls_reloaded",
                       {{"expiry", resources.tls->identity()->expiry}});
}

}  // namespace

void ReloadChanged(const ServerResources& resources) {
  if (const auto outcome = resources.catalogs->Poll())
    LogCatalogs(resources, *outcome);
  if (resources.callers != nullptr) {
    if (const auto outcome = resources.callers->Poll())
      LogCallers(resources, *outcome);
  }
  if (resources.tls == nullptr) return;
  if (const auto outcome = resources.tls->Poll()) LogTls(resources, *outcome);
}

void ReloadAll(const ServerResources& resources) {
  LogCatalogs(resources, resources.catalogs->Reload());
  if (resources.callers != nullptr)
    LogCallers(resources, resources.callers->Reload());
  if (resources.tls != nullptr) LogTls(resources, resources.tls->Reload());
}

}  // namespace lanesim::server
