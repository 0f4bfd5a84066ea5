#include "sim/describe/diff.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/catalog/entries.h"

namespace lanesim::describe {
namespace {

using NotesByKind = std::map<v1::EntryKind, std::vector<PatchNote>>;

PatchNote NoteOn(const catalog::CatalogEntry& entry, PatchNote::Kind kind,
                 const Describer& describer) {
  return {.kind = kind,
          .list = catalog::ListName(entry.kind),
          .key = entry.Key(),
          .title = describer.Title(entry)};
}

NotesByKind EntryNotes(const v1::Catalog& before, const v1::Catalog& after,
                       bool korean) {
  const Describer was(before, korean);
  const Describer now(after, korean);
  std::map<std::string, catalog::CatalogEntry> unmatched;
  for (const catalog::CatalogEntry& entry : catalog::Entries(before))
    unmatched.emplace(entry.Key(), entry);
  NotesByKind notes;
  for (const catalog::CatalogEntry& entry : catalog::Entries(after)) {
    const auto match = unmatched.extract(entry.Key());
    PatchNote note = NoteOn(
        entry, match ? PatchNote::Kind::kChanged : PatchNote::Kind::kAdded,
        now);
    if (match) {
      note.changes = ChangesOf({match.mapped(), was}, {entry, now});
      if (note.changes.empty()) continue;
    } else {
      note.description = now.Describe(entry);
    }
    notes[entry.kind].push_back(std::move(note));
  }
  for (const auto& [key, entry] : unmatched)
    notes[entry.kind].push_back(NoteOn(entry, PatchNote::Kind::kRemoved, was));
  return notes;
}

std::vector<std::string> SynergyIds(const v1::Catalog& catalog) {
  std::vector<std::string> ids;
  for (const v1::Synergy& synergy : catalog.synergies())
    ids.push_back(synergy.id());
  return ids;
}

}  // namespace

std::vector<PatchNote> Diff(const v1::Catalog& before, const v1::Catalog& after,
                            bool korean) {
  NotesByKind by_kind = EntryNotes(before, after, korean);
  if (auto moved = OrderChange(SynergyIds(before), SynergyIds(after),
                               "synergies", korean)) {
    by_kind[v1::ENTRY_KIND_SYNERGY].push_back(
        {.list = "synergies",
         .key = "synergies",
         .title = korean ? "적용 순서" : "The order in which they act",
         .changes = {*std::move(moved)}});
  }
  std::vector<Change> rules = FieldChanges(
      before.order_rules(), after.order_rules(), "order_rules", korean);
  if (!rules.empty()) {
    by_kind[v1::ENTRY_KIND_ORDER].push_back(
        {.list = "orders",
         .key = "order_rules",
         .title = korean ? "명령 규칙" : "The rules of all orders",
         .changes = std::move(rules)});
  }
  std::vector<PatchNote> notes;
  for (auto& [kind, of_kind] : by_kind)
    std::ranges::move(of_kind, std::back_inserter(notes));
  std::vector<Change> lanes = FieldChanges(
      before.lane_rules(), after.lane_rules(), "lane_rules", korean);
  if (!lanes.empty()) {
    notes.push_back(
        {.list = "lanes",
         .key = "lane_rules",
         .title = korean ? "배치 규칙" : "The rules for placing units",
         .changes = std::move(lanes)});
  }
  for (PatchNote note :
       {PatchNote{.list = "economy",
                  .key = "economy",
                  .title = korean ? "런 규칙" : "The rules of runs",
                  .changes = FieldChanges(before.economy(), after.economy(),
                                          "economy", korean)},
        PatchNote{.list = "economy",
                  .key = "account",
                  .title = korean ? "계정 규칙" : "The rules of accounts",
                  .changes = FieldChanges(before.account(), after.account(),
                                          "account", korean)}}) {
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
