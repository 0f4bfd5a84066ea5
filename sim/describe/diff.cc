#include "sim/describe/diff.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/catalog/entries.h"

namespace lanesim::describe {
namespace {

using NotesByKind = std::map<v1::EntryKind, std::vector<PatchNote>>;

PatchNote NoteOn(const catalog::CatalogEntry& entry, PatchNote::Kind kind) {
  return {.kind = kind,
          .list = catalog::ListName(entry.kind),
          .key = entry.Key(),
          .title = Title(entry)};
}

NotesByKind EntryNotes(const v1::Catalog& before, const v1::Catalog& after) {
  std::map<std::string, catalog::CatalogEntry> unmatched;
  for (const catalog::CatalogEntry& entry : catalog::Entries(before))
    unmatched.emplace(entry.Key(), entry);
  NotesByKind notes;
  for (const catalog::CatalogEntry& entry : catalog::Entries(after)) {
    const auto match = unmatched.extract(entry.Key());
    PatchNote note = NoteOn(
        entry, match ? PatchNote::Kind::kChanged : PatchNote::Kind::kAdded);
    if (match) {
      note.changes = ChangesOf(match.mapped(), entry);
      if (note.changes.empty()) continue;
    } else {
      note.description = DescribeEntry(entry, after);
    }
    notes[entry.kind].push_back(std::move(note));
  }
  for (const auto& [key, entry] : unmatched)
    notes[entry.kind].push_back(NoteOn(entry, PatchNote::Kind::kRemoved));
  return notes;
}

std::vector<std::string> SynergyIds(const v1::Catalog& catalog) {
  std::vector<std::string> ids;
  for (const v1::Synergy& synergy : catalog.synergies())
    ids.push_back(synergy.id());
  return ids;
}

}  // namespace

std::vector<PatchNote> Diff(const v1::Catalog& before,
                            const v1::Catalog& after) {
  NotesByKind by_kind = EntryNotes(before, after);
  if (auto moved =
          OrderChange(SynergyIds(before), SynergyIds(after), "synergies")) {
    by_kind[v1::ENTRY_KIND_SYNERGY].push_back(
        {.list = "synergies",
         .key = "synergies",
         .title = "The order in which they act",
         .changes = {*std::move(moved)}});
  }
  std::vector<Change> rules =
      FieldChanges(before.order_rules(), after.order_rules(), "order_rules");
  if (!rules.empty()) {
    by_kind[v1::ENTRY_KIND_ORDER].push_back({.list = "orders",
                                             .key = "order_rules",
                                             .title = "The rules of all orders",
                                             .changes = std::move(rules)});
  }
  std::vector<PatchNote> notes;
  for (auto& [kind, of_kind] : by_kind)
    std::ranges::move(of_kind, std::back_inserter(notes));
  std::vector<Change> lanes =
      FieldChanges(before.lane_rules(), after.lane_rules(), "lane_rules");
  if (!lanes.empty()) {
    notes.push_back({.list = "lanes",
                     .key = "lane_rules",
                     .title = "The rules for placing units",
                     .changes = std::move(lanes)});
  }
  for (PatchNote note :
       {PatchNote{.list = "economy",
                  .key = "economy",
                  .title = "The rules of runs",
                  .changes = FieldChanges(before.economy(), after.economy(),
                                          "economy")},
        PatchNote{.list = "economy",
                  .key = "account",
                  .title = "The rules of accounts",
                  .changes = FieldChanges(before.account(), after.account(),
                                          "account")}}) {
    for (Change& change : note.changes) change.affects_battles = false;
    if (!note.changes.empty()) notes.push_back(std::move(note));
  }
  return notes;
}

std::vector<std::string> ShortLines(const PatchNote& note) {
  if (note.kind == PatchNote::Kind::kAdded) return {"+ " + note.key};
  if (note.kind == PatchNote::Kind::kRemoved) return {"- " + note.key};
  std::vector<std::string> lines;
  lines.reserve(note.changes.size());
  for (const Change& change : note.changes) {
    lines.push_back(
        absl::StrCat(change.key, ": ", change.before, " → ", change.after));
  }
  return lines;
}

}  // namespace lanesim::describe
