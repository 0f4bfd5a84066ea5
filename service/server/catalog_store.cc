#include "service/server/catalog_store.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <iterator>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "service/server/catalog_folder.h"
#include "service/server/files.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/load.h"
#include "sim/text/quote.h"

namespace lanesim::server {
namespace {

// From a copy of the text that was seen to be whole, since the file itself may
// have changed again.
absl::StatusOr<std::shared_ptr<const catalog::Catalog>> MakeCatalog(
    const File& file, const std::vector<std::string>& settings) {
  const int copy = memfd_create("catalog", MFD_CLOEXEC);
  if (copy < 0) return absl::ErrnoToStatus(errno, "cannot copy a catalog");
  const absl::Cleanup closer = [copy] { close(copy); };
  if (write(copy, file.text.data(), file.text.size()) !=
      std::ssize(file.text)) {
    return absl::InternalError("cannot copy a catalog");
  }
  const std::string path = absl::StrCat("/proc/self/fd/", copy);
  auto catalog = catalog::Load(path, settings);
  if (catalog.ok()) return catalog;
  const std::string name = text::Escape(file.path);
  return absl::InvalidArgumentError(
      absl::StrReplaceAll(catalog.status().message(),
                          {{path, name}, {"--set:", name + ": --set:"}}));
}

absl::StatusOr<CatalogSet> MakeSet(const Files& files,
                                   const std::vector<std::string>& settings) {
  CatalogSet set;
  for (const File& file : files) {
    auto catalog = MakeCatalog(file, settings);
    if (!catalog.ok()) return catalog.status();
    if (!set.Find((*catalog)->version()).ok()) {
      set.catalogs.push_back(*std::move(catalog));
    }
  }
  return set;
}

}  // namespace

absl::StatusOr<std::shared_ptr<CatalogStore>> OpenCatalogStore(
    const CatalogSource& source) {
  if (!source.file.empty() && !source.folder.empty()) {
    return absl::InvalidArgumentError(
        "give --catalog or --catalog-dir, not both");
  }
  std::error_code reported_by_load;
  if (source.folder.empty() &&
      !std::filesystem::is_regular_file(source.file, reported_by_load)) {
    // The built-in catalog, or a pipe.
    auto catalog = catalog::Load(source.file, source.settings);
    if (!catalog.ok()) return catalog.status();
    return CatalogStore::Of({{*std::move(catalog)}});
  }
  return CatalogStore::Open(
      {.read =
           [source] {
             return source.folder.empty()
                        ? ReadFiles({source.file}, catalog::kMaxFileBytes)
                        : ReadCatalogFolder(source.folder);
           },
       .make =
           [source](const Files& files) {
             return MakeSet(files, source.settings);
           }});
}

}  // namespace lanesim::server
