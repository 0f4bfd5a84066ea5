#include "sim/catalog/load.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sim/base/file/file.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/check.h"
#include "sim/catalog/fault_list.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/overlay.h"
#include "sim/catalog/parse.h"
#include "sim/catalog/path.h"
#include "sim/catalog/set_number.h"
#include "sim/catalog/spelling.h"

namespace lanesim::catalog {
namespace {

constexpr char kSetPlace[] = "--set";
constexpr int kMaxPathCharacters = 4096;

bool IsBuiltIn(const std::string& base) {
  return absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(base), "builtin");
}

// Returns the built-in catalog, with any fault in it attributed to `place`.
MergedCatalog BuiltInAt(std::string place) {
  return {.catalog = BuiltIn()->proto(),
          .locate = PrefixPlace(
              [place = std::move(place)](const Path&) { return place; })};
}

// Wraps a draft that has no base. If the built-in base would mend some of its
// faults, a hint says that it may have been meant as an overlay.
MergedCatalog WithoutBase(Draft draft, const std::string& path) {
  const auto hints = [place_of = draft.place_of, gives = draft.gives, path](
                         const v1::Catalog& catalog,
                         const Faults& faults) -> std::vector<std::string> {
    const absl::StatusOr<MergedCatalog> overlaid =
        ApplyOverlay(BuiltInAt(""), {catalog, place_of, gives});
    if (!overlaid.ok() || Check(overlaid->catalog).count() >= faults.count())
      return {};
    return {text::Escape(path) +
            ": has no `base`, so it must be a whole catalog; to change the "
            "built-in one, give it `base: \"builtin\"`"};
  };
  MergedCatalog merged = {
      std::move(draft.catalog),
      PrefixPlace(std::move(draft.place_of), std::move(draft.edit_fault))};
  if (draft.may_be_overlay) merged.hints = hints;
  return merged;
}

// Returns OK, or an error with the catalog's faults and then the hints.
absl::Status CheckWithHints(const MergedCatalog& merged) {
  const Faults faults = Check(merged.catalog);
  absl::Status status = faults.ToStatus(merged.catalog, merged.locate);
  if (status.ok() || !merged.hints) return status;
  std::vector<std::string> lines = merged.hints(merged.catalog, faults);
  lines.emplace(lines.begin(), status.message());
  std::erase(lines, "");
  return text::WithFault(absl::InvalidArgumentError(absl::StrJoin(lines, "\n")),
                         text::FaultOf(status).value_or(text::FieldFault()));
}

// Returns an ending for the error that the base of `overlay` is not at `tried`.
std::string WhereBaseWasSought(const std::string& overlay,
                               const std::string& tried) {
  std::error_code then_empty;
  const std::filesystem::path whole =
      std::filesystem::absolute(tried, then_empty).lexically_normal();
  return absl::StrCat(
      "; lanesim tried ", text::Escape(whole.string(), kMaxPathCharacters),
      ", since a relative path starts from the folder that contains ",
      text::Escape(overlay));
}

// Reads a file and its chain of bases, and merges them from the bottom up.
class BaseChainReader {
 public:
  explicit BaseChainReader(const DraftReader& read) : read_(read) {}

  absl::StatusOr<MergedCatalog> Read(const std::string& path) {
    ASSIGN_OR_RETURN(Draft draft, read_(path));
    if (draft.catalog.base().empty())
      return WithoutBase(std::move(draft), path);
    overlays_.push_back(path);
    ASSIGN_OR_RETURN(MergedCatalog base, ReadBase(draft, path));
    return ApplyOverlay(std::move(base), std::move(draft));
  }

 private:
  absl::StatusOr<MergedCatalog> ReadBase(const Draft& overlay,
                                         const std::string& path) {
    const auto fault = [&](absl::string_view cause) {
      Faults faults;
      faults.Add(Node(overlay.catalog), "base", std::string(cause));
      return faults.ToStatus(overlay.catalog,
                             PrefixPlace(overlay.place_of, overlay.edit_fault));
    };
    if (overlays_.size() > kMaxOverlays) {
      return fault(absl::StrCat("at most ", kMaxOverlays,
                                " overlays may lie on one another"));
    }
    const std::optional<std::string> below =
        BasePath(path, overlay.catalog.base());
    if (!below) return BuiltInAt("the built-in base of " + text::Escape(path));
    if (IsBeingRead(*below)) {
      return fault(absl::StrCat(
          "the bases form a cycle: ",
          text::Escape(absl::StrJoin(overlays_, " -> "), kMaxPathCharacters),
          " -> ", text::Escape(*below)));
    }
    absl::StatusOr<MergedCatalog> base = Read(*below);
    if (absl::IsNotFound(base.status())) {
      return fault(absl::StrCat(base.status().message(),
                                WhereBaseWasSought(path, *below)));
    }
    RETURN_IF_ERROR(base.status());
    RETURN_IF_ERROR(CheckWithHints(*base));
    return base;
  }

  bool IsBeingRead(const std::string& path) const {
    return std::ranges::any_of(overlays_, [&](const std::string& overlay) {
      std::error_code then_different;
      return std::filesystem::equivalent(overlay, path, then_different);
    });
  }

  const DraftReader& read_;
  std::vector<std::string> overlays_;
};

// Applies each setting, and returns the paths of the numbers that it changed.
absl::StatusOr<std::vector<Path>> SetAll(absl::Span<const std::string> settings,
                                         const std::string& place,
                                         v1::Catalog& catalog) {
  std::vector<Path> changed;
  FaultList<std::string> faults;
  for (const std::string& setting : settings) {
    if (const auto paths = SetNumbers(setting, catalog); paths.ok()) {
      changed.insert(changed.end(), paths->begin(), paths->end());
    } else {
      faults.Add(place, std::string(paths.status().message()));
      if (faults.full()) break;
    }
  }
  RETURN_IF_ERROR(faults.ToStatus(
      [](const auto& fault) { return fault.place + ": " + fault.cause; }));
  return changed;
}

// Returns whether the catalog had no fault at `path` before the settings. One
// can cause a fault elsewhere, as when it makes a tick both heal and damage.
bool IsNewFault(const Faults& before, const Path& path) {
  return before.count() <= Faults::kMaxListed &&
         std::ranges::count(before.listed(), path, &Faults::Fault::place) == 0;
}

// Applies the settings, and attributes the faults that they cause to `place`.
absl::Status ApplySettings(absl::Span<const std::string> settings,
                           const std::string& place, MergedCatalog& merged) {
  if (settings.empty()) return absl::OkStatus();
  Faults before = Check(merged.catalog);
  ASSIGN_OR_RETURN(std::vector<Path> changed,
                   SetAll(settings, place, merged.catalog));
  merged.locate = [place, before = std::move(before),
                   changed = std::move(changed), in_file = merged.locate](
                      const Path& path, std::string line) {
    return absl::c_linear_search(changed, path) || IsNewFault(before, path)
               ? absl::StrCat(place, ": ", line)
               : in_file(path, std::move(line));
  };
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Draft> ReadTextDraft(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text,
                   file::ReadTextFile(path, kMaxFileBytes));
  return ParseDraft(text, path);
}

std::optional<std::string> BasePath(const std::string& path,
                                    const std::string& base) {
  if (base.empty() || IsBuiltIn(base)) return std::nullopt;
  // A base may be written with backslashes, as on Windows.
  const std::string relative =
      absl::StrReplaceAll(absl::StripAsciiWhitespace(base), {{"\\", "/"}});
  const auto beside = [&path](const std::string& name) {
    return (std::filesystem::path(path) / ".." / name).lexically_normal();
  };
  // macOS stores file names decomposed, though they look like the typed name.
  for (const std::string& name :
       {relative, text::ToNfc(relative), text::ToNfd(relative)}) {
    std::error_code then_missing;
    if (std::filesystem::exists(beside(name), then_missing))
      return beside(name);
  }
  return beside(relative);
}

absl::StatusOr<std::shared_ptr<const Catalog>> Load(
    const std::string& path, absl::Span<const std::string> settings,
    const DraftReader& read) {
  return LoadWithSettingsPlace(path, settings, kSetPlace, read);
}

absl::StatusOr<std::shared_ptr<const Catalog>> LoadWithSettingsPlace(
    const std::string& path, absl::Span<const std::string> settings,
    const std::string& settings_place, const DraftReader& read) {
  if (path.empty() && settings.empty()) return BuiltIn();
  // The built-in catalog has no faults, so any fault in it is due to a setting.
  ASSIGN_OR_RETURN(MergedCatalog merged,
                   path.empty() ? BuiltInAt(settings_place)
                                : BaseChainReader(read).Read(path));
  RETURN_IF_ERROR(ApplySettings(settings, settings_place, merged));
  RETURN_IF_ERROR(CheckWithHints(merged));
  UnifySpelling(merged.catalog);
  return Catalog::Create(std::move(merged.catalog));
}

}  // namespace lanesim::catalog
