// `lanesim catalog diff` prints two catalogs' differences as patch notes.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/description_text.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/patch_notes.h"
#include "sim/base/status_macros.h"
#include "sim/describe/diff.h"

namespace lanesim::cli {
namespace {

struct DiffOptions {
  // The paths in the order in which they were given. If there is only one, it
  // is NEW.
  std::string first;
  std::string second;
  CatalogOptions catalog;
  LanguageOptions language;
  bool json = false;
};

std::string PatchNotes(const std::vector<describe::PatchNote>& notes,
                       const std::string& before, const std::string& after,
                       bool korean) {
  if (notes.empty() && before == after) {
    return absl::StrCat(korean ? "바뀐 내용이 없습니다. 두 카탈로그의 버전: "
                               : "No changes. Both catalogs are version ",
                        after, ".\n");
  }
  std::string title =
      absl::StrCat(korean ? "# 카탈로그 " : "# Catalog ", before);
  if (before != after) {
    absl::StrAppend(&title, " → ", after, "\n");
  } else {
    title += korean ? "\n\n전투에 영향을 주는 변경은 없습니다.\n"
                    : "\n\nNo change affects battles.\n";
  }
  return title + PatchNoteSections(notes, "##", korean);
}

void FillChange(const describe::Change& change,
                v1::CatalogDiffOutput::Change& out) {
  constexpr int kDigits = 6;
  std::optional<double> percent = change.percent;
  if (percent.has_value()) percent = RoundToDigits(*percent, kDigits);
  out.set_key(change.key);
  out.set_label(change.label);
  out.set_old(change.before);
  out.set_new_(change.after);
  *out.mutable_percent() = NumberOrNull(percent);
  out.set_affects_battles(change.affects_battles);
}

void FillNote(const describe::PatchNote& note,
              v1::CatalogDiffOutput::Note& out) {
  out.set_key(note.key);
  out.set_title(note.title);
  out.set_change(NoteVerb(note));
  FillDescription(note.description, out);
  for (const describe::Change& change : note.changes)
    FillChange(change, *out.add_changes());
}

absl::Status RunCatalogDiff(const DiffOptions& options) {
  std::vector<std::string> paths = {options.first, options.second,
                                    options.catalog.path};
  std::erase(paths, "");
  if (paths.size() > 2)
    return absl::InvalidArgumentError("give NEW or --catalog, not both");
  if (paths.empty() && options.catalog.settings.empty()) {
    return absl::InvalidArgumentError(
        "nothing to compare: give NEW, OLD and NEW, or --set");
  }
  paths.insert(paths.begin(), 2 - paths.size(), "");
  for (std::string& path : paths) {
    if (path == "builtin") path.clear();
  }
  ASSIGN_OR_RETURN(const auto before, CatalogOptions{paths[0], {}}.Load());
  ASSIGN_OR_RETURN(const auto after,
                   CatalogOptions{paths[1], options.catalog.settings}.Load());

  const bool korean = options.language.korean();
  const std::vector<describe::PatchNote> notes =
      describe::Diff(before->proto(), after->proto(), korean);
  if (!options.json)
    return Print(
        PatchNotes(notes, before->version(), after->version(), korean));
  v1::CatalogDiffOutput output;
  output.set_old_version(before->version());
  output.set_new_version(after->version());
  for (const describe::PatchNote& note : notes)
    FillNote(note, *output.add_notes());
  return PrintJson(output);
}

}  // namespace

Command CatalogDiffCommand() {
  const auto options = std::make_shared<DiffOptions>();
  return {
      .name = "diff",
      .summary = "Print two catalogs' differences as patch notes",
      .details =
          "One catalog alone is NEW, and is compared with the built-in one, "
          "which is also called \"builtin\". "
          "--catalog is another way to give NEW, and --set applies to NEW.",
      .examples =
          {"lanesim catalog diff examples/overlays/lane_orders.txtpb",
           "lanesim catalog diff last_week.txtpb today.txtpb",
           "lanesim catalog diff --set units.der_freischutz.attack=140"},
      .flags = {TextFlag("OLD", "", "The catalog before the patch",
                         options->first),
                TextFlag("NEW", "", "The catalog after the patch",
                         options->second),
                LanguageFlag(options->language, "the notes"),
                JsonFlag(options->json), CatalogFlags(options->catalog)},
      .run = [options] { return RunCatalogDiff(*options); },
  };
}

}  // namespace lanesim::cli
