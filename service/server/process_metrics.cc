#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "prometheus/metric_family.h"
#include "prometheus/registry.h"
#include "service/server/build_info.h"
#include "service/server/calls/add_metric.h"
#include "service/server/calls/changed_catalogs.h"
#include "service/server/metrics_page.h"
#include "sim/engine/inputs.h"

namespace lanesim::server {
namespace {

using ::prometheus::Registry;

int64_t ResidentBytes() {
  int64_t mapped_pages = 0;
  int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

void AddReloads(Registry& page, const char* total, const char* load_ok,
                const ReloadCounts& counts) {
  constexpr char kHelp[] = "Reloads since the start, by result.";
  AddCounter(page, total, kHelp, {{"result", "ok"}})->Increment(counts.ok);
  AddCounter(page, total, kHelp, {{"result", "failed"}})
      ->Increment(counts.failed);
  AddGauge(page, load_ok, "0 while the files are bad and older ones serve.")
      ->Set(counts.up_to_date ? 1 : 0);
}

void AddChangedCatalogs(Registry& page, const ChangedCatalogs::Counts& counts) {
  constexpr char kLookups[] = "lanesim_changed_catalog_lookups_total";
  constexpr char kHelp[] =
      "Calls with catalog_changes since the last reload, by whether their "
      "catalog was cached.";
  AddCounter(page, kLookups, kHelp, {{"result", "hit"}})
      ->Increment(counts.hits);
  AddCounter(page, kLookups, kHelp, {{"result", "miss"}})
      ->Increment(counts.misses);
  AddGauge(page, "lanesim_changed_catalogs", "Changed catalogs in the cache.")
      ->Set(counts.catalogs);
  AddGauge(page, "lanesim_changed_catalog_bytes",
           "The estimated memory of the changed catalogs in the cache.")
      ->Set(counts.bytes);
}

void AddCatalogs(Registry& page, const CatalogStore& store) {
  AddReloads(page, "lanesim_catalog_reloads_total", "lanesim_catalog_load_ok",
             store.counts());
  const std::shared_ptr<const CatalogSet> set = store.Get();
  AddGauge(page, "lanesim_catalog_info",
           "Always 1; the label gives the version of the current catalog.",
           {{"catalog_version", set->catalogs.front()->version()}})
      ->Set(1);
  AddGauge(page, "lanesim_economy_info",
           "Always 1; the label gives the version of the current economy.",
           {{"economy_version", set->catalogs.front()->economy_version()}})
      ->Set(1);
  AddGauge(page, "lanesim_catalogs_held", "Catalogs that a call may pin.")
      ->Set(set->catalogs.size());
  AddChangedCatalogs(page, set->changed->counts());
}

void AddTls(Registry& page, const TlsStore* store) {
  AddReloads(page, "lanesim_tls_reloads_total", "lanesim_tls_load_ok",
             store == nullptr ? ReloadCounts() : store->counts());
  if (store == nullptr) return;
  AddGauge(page, "lanesim_tls_certificate_expiry_timestamp_seconds",
           "When the certificate chain in use expires.")
      ->Set(store->identity()->expiry);
}

void AddCaller(Registry& page, const std::string& name,
               const CallerCounts& counts) {
  for (const auto& [result, calls] :
       {std::pair("ok", counts.succeeded.load()),
        std::pair("busy", counts.told_to_wait.load()),
        std::pair("failed", counts.failed.load())}) {
    AddCounter(page, "lanesim_caller_calls_total",
               "A caller's calls that have ended, by result.",
               {{"caller", name}, {"result", result}})
        ->Increment(calls);
  }
  AddCounter(page, "lanesim_caller_battles_total",
             "Battles answered in a caller's calls that have ended.",
             {{"caller", name}})
      ->Increment(counts.battles);
  AddCounter(page, "lanesim_caller_thread_seconds_total",
             "Time for which the pools' threads worked for a caller.",
             {{"caller", name}})
      ->Increment(counts.thread_seconds);
}

void AddCallers(Registry& page, const ServerResources& resources) {
  AddReloads(page, "lanesim_callers_reloads_total", "lanesim_callers_load_ok",
             resources.callers == nullptr ? ReloadCounts()
                                          : resources.callers->counts());
  const std::shared_ptr<const CallerTable> table = resources.GetCallers();
  for (const auto& [name, settings] : table->named)
    AddCaller(page, name, *settings.counts);
  AddCaller(page, kOtherCallersLabel, *table->others.counts);
}

class ProcessMetrics final : public prometheus::Collectable {
 public:
  ProcessMetrics(ServerResources resources, int threads)
      : resources_(std::move(resources)), threads_(threads) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    Registry page;
    AddGauge(page, "lanesim_threads", "Threads in each pool.")->Set(threads_);
    AddGauge(page, "lanesim_build_info",
             "Always 1; the labels give the release and its rules version.",
             {{"version", std::string(Release())},
              {"rules_version", std::to_string(engine::kRulesVersion)}})
        ->Set(1);
    AddCatalogs(page, *resources_.catalogs);
    AddTls(page, resources_.tls.get());
    AddCallers(page, resources_);
    AddCounter(page, "lanesim_log_lines_dropped_total",
               "Log lines lost because standard error did not take them.")
        ->Increment(resources_.log->dropped_lines());
    AddGauge(page, "process_resident_memory_bytes", "Resident memory.")
        ->Set(ResidentBytes());
    AddCounter(page, "process_cpu_seconds_total", "User and system CPU time.")
        ->Increment(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    AddGauge(page, "process_start_time_seconds",
             "When the server started, in Unix time.")
        ->Set(started_.count());
    return page.Collect();
  }

 private:
  const ServerResources resources_;
  const int threads_;
  const std::chrono::duration<double> started_ =
      std::chrono::system_clock::now().time_since_epoch();
};

}  // namespace

std::shared_ptr<prometheus::Collectable> MakeProcessMetrics(
    ServerResources resources, int threads) {
  return std::make_shared<ProcessMetrics>(std::move(resources), threads);
}

}  // namespace lanesim::server
