#include "service/cli/print/patch_notes.h"

#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/print/description_text.h"
#include "service/cli/print/markdown.h"
#include "sim/describe/phrases.h"

namespace lanesim::cli {
namespace {

std::string ChangeText(const describe::Change& change) {
  const std::string label =
      "  - " + MarkdownText(describe::Capitalized(change.label));
  const std::string before = MarkdownText(change.before);
  const std::string after = MarkdownText(change.after);
  const char* const reach =
      change.display_only ? " (display only)" : " (runs only)";
  const char* const mark = change.affects_battles ? "" : reach;
  if (!change.is_prose) {
    return absl::StrCat(label, ": ", before, " → ", after,
                        PercentSuffix(change), mark, "\n");
  }
  if (before.empty())
    return absl::StrCat(label, " is new", mark, ": ", after, "\n");
  if (after.empty())
    return absl::StrCat(label, " is gone", mark, ": ", before, "\n");
  return absl::StrCat(label, mark, "\n    - Was: ", before,
                      "\n    - Now: ", after, "\n");
}

}  // namespace

const char* NoteVerb(const describe::PatchNote& note) {
  if (note.kind == describe::PatchNote::Kind::kChanged) return "changed";
  return note.kind == describe::PatchNote::Kind::kAdded ? "added" : "removed";
}

std::string PercentSuffix(const describe::Change& change) {
  constexpr double kSmallest = 0.05;
  if (!change.percent || std::abs(*change.percent) < kSmallest) return "";
  return absl::StrReplaceAll(absl::StrFormat(" (%+.1f%%)", *change.percent),
                             {{".0%", "%"}});
}

std::string PatchNoteSections(const std::vector<describe::PatchNote>& notes,
                              const char* marks) {
  std::string text;
  std::string list;
  for (const describe::PatchNote& note : notes) {
    if (note.list != list)
      absl::StrAppend(&text, "\n", marks, " ", describe::Capitalized(note.list),
                      "\n\n");
    list = note.list;
    absl::StrAppend(&text, "- ", describe::Capitalized(NoteVerb(note)), ": ",
                    MarkdownText(note.title), "\n");
    v1::CatalogDiffOutput::Note described;
    FillDescription(note.description, described);
    for (const std::string& line : DescriptionLines(described))
      absl::StrAppend(&text, "  - ", MarkdownText(line), "\n");
    for (const describe::Change& change : note.changes)
      text += ChangeText(change);
  }
  return text;
}

}  // namespace lanesim::cli
