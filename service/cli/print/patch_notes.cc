#include "service/cli/print/patch_notes.h"

#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/print/description_text.h"
#include "service/cli/print/markdown.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/phrases.h"

namespace lanesim::cli {
namespace {

// The words that patch notes put around the changes.
struct NoteWords {
  const char* added;
  const char* removed;
  const char* changed;
  const char* display_only;
  const char* runs_only;
  const char* is_new;
  const char* is_gone;
  const char* was;
  const char* now;
};

constexpr NoteWords kEnglishNoteWords = {.added = "Added",
                                         .removed = "Removed",
                                         .changed = "Changed",
                                         .display_only = " (display only)",
                                         .runs_only = " (runs only)",
                                         .is_new = " is new",
                                         .is_gone = " is gone",
                                         .was = "Was",
                                         .now = "Now"};
constexpr NoteWords kKoreanNoteWords = {.added = "추가",
                                        .removed = "삭제",
                                        .changed = "변경",
                                        .display_only = " (표시에만 영향)",
                                        .runs_only = " (런에만 영향)",
                                        .is_new = " 추가",
                                        .is_gone = " 삭제",
                                        .was = "변경 전",
                                        .now = "변경 후"};

const char* VerbOf(const describe::PatchNote& note, const NoteWords& words) {
  if (note.kind == describe::PatchNote::Kind::kChanged) return words.changed;
  return note.kind == describe::PatchNote::Kind::kAdded ? words.added
                                                        : words.removed;
}

std::string ChangeText(const describe::Change& change, const NoteWords& words) {
  const std::string label =
      "  - " + MarkdownText(describe::Capitalized(change.label));
  const std::string before = MarkdownText(change.before);
  const std::string after = MarkdownText(change.after);
  const char* const reach =
      change.display_only ? words.display_only : words.runs_only;
  const char* const mark = change.affects_battles ? "" : reach;
  if (!change.is_prose) {
    return absl::StrCat(label, ": ", before, " → ", after,
                        PercentSuffix(change), mark, "\n");
  }
  if (before.empty())
    return absl::StrCat(label, words.is_new, mark, ": ", after, "\n");
  if (after.empty())
    return absl::StrCat(label, words.is_gone, mark, ": ", before, "\n");
  return absl::StrCat(label, mark, "\n    - ", words.was, ": ", before,
                      "\n    - ", words.now, ": ", after, "\n");
}

}  // namespace

std::string NoteVerb(const describe::PatchNote& note) {
  return absl::AsciiStrToLower(VerbOf(note, kEnglishNoteWords));
}

std::string PercentSuffix(const describe::Change& change) {
  constexpr double kSmallest = 0.05;
  if (!change.percent || std::abs(*change.percent) < kSmallest) return "";
  return absl::StrReplaceAll(absl::StrFormat(" (%+.1f%%)", *change.percent),
                             {{".0%", "%"}});
}

std::string PatchNoteSections(const std::vector<describe::PatchNote>& notes,
                              const char* marks, bool korean) {
  const NoteWords& words = korean ? kKoreanNoteWords : kEnglishNoteWords;
  std::string text;
  std::string list;
  for (const describe::PatchNote& note : notes) {
    if (note.list != list) {
      absl::StrAppend(&text, "\n", marks, " ",
                      korean ? describe::in_korean::FieldWord(note.list)
                             : describe::Capitalized(note.list),
                      "\n\n");
    }
    list = note.list;
    absl::StrAppend(&text, "- ", VerbOf(note, words), ": ",
                    MarkdownText(note.title), "\n");
    v1::CatalogDiffOutput::Note described;
    FillDescription(note.description, described);
    for (const std::string& line : DescriptionLines(described, korean))
      absl::StrAppend(&text, "  - ", MarkdownText(line), "\n");
    for (const describe::Change& change : note.changes)
      text += ChangeText(change, words);
  }
  return text;
}

}  // namespace lanesim::cli
