#include "sim/catalog/load.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/check.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/parse.h"
#include "sim/catalog/path.h"
#include "sim/catalog/set.h"
#include "sim/text/file.h"

namespace lanesim::catalog {
namespace {

constexpr char kSetPlace[] = "--set";

absl::StatusOr<Parsed> ReadCatalog(const std::string& path) {
  if (path.empty()) {
    // It has no faults of its own.
    return Parsed{BuiltIn()->proto(), [](const Path&) { return kSetPlace; }};
  }
  const absl::StatusOr<std::string> text =
      text::ReadTextFile(path, kMaxFileBytes);
  if (!text.ok()) return text.status();
  return Parse(*text, path);
}

// Returns the places that were changed.
absl::StatusOr<std::vector<Path>> SetAll(absl::Span<const std::string> settings,
                                         v1::Catalog& catalog) {
  std::vector<Path> changed;
  std::vector<std::string> errors;
  for (const std::string& setting : settings) {
    absl::StatusOr<Path> path = Set(setting, catalog);
    if (path.ok()) {
      changed.push_back(*std::move(path));
    } else {
      errors.push_back(absl::StrCat(kSetPlace, ": ", path.status().message()));
      if (errors.size() == Faults::kMaxListed) break;
    }
  }
  if (errors.empty()) return changed;
  return absl::InvalidArgumentError(absl::StrJoin(errors, "\n"));
}

// A setting can also cause a fault beside the number that it changed, as when
// it makes a tick both heal and damage. The file did not have such a fault.
bool IsNewFault(const Faults& before, const Path& path) {
  return before.unlisted() == 0 &&
         std::ranges::count(before.listed(), path, &Faults::Fault::path) == 0;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Catalog>> Load(
    const std::string& path, absl::Span<const std::string> settings) {
  if (path.empty() && settings.empty()) return BuiltIn();
  absl::StatusOr<Parsed> parsed = ReadCatalog(path);
  if (!parsed.ok()) return parsed.status();
  if (settings.empty()) {
    return Catalog::Create(std::move(parsed->catalog), parsed->place_of);
  }

  const Faults before = Check(parsed->catalog);
  const absl::StatusOr<std::vector<Path>> changed =
      SetAll(settings, parsed->catalog);
  if (!changed.ok()) return changed.status();
  return Catalog::Create(std::move(parsed->catalog),
                         [&](const Path& fault) -> std::string {
                           return absl::c_linear_search(*changed, fault) ||
                                          IsNewFault(before, fault)
                                      ? kSetPlace
                                      : parsed->place_of(fault);
                         });
}

}  // namespace lanesim::catalog
