#include "sim/meta/history/patch.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/terms.h"
#include "sim/describe/changes.h"
#include "sim/describe/diff.h"
#include "sim/engine/inputs.h"

namespace lanesim::meta {
namespace {

void ListChanges(const describe::PatchNote& note, bool korean,
                 v1::Patch& patch) {
  constexpr int kMaxListed = 200;
  auto& lines = korean ? *patch.mutable_changes_ko() : *patch.mutable_changes();
  for (std::string& line : describe::ShortLines(note)) {
    if (lines.size() < kMaxListed) {
      lines.Add(std::move(line));
    } else if (!korean) {
      patch.set_unlisted(patch.unlisted() + 1);
    }
  }
}

// Spells the defaults out, so that naming one does not look like a change.
v1::Rules WithDefaults(const v1::Rules& given) {
  const engine::Rules defaults;
  v1::Rules rules;
  rules.set_time_limit_ms(defaults.time_limit_ms);
  rules.set_min_attack_interval_ms(defaults.min_attack_interval_ms);
  rules.set_tie_break(v1::TIE_BREAK_SPEED);
  rules.set_chance(v1::CHANCE_SEEDED);
  rules.set_on_time_limit(v1::ON_TIME_LIMIT_DRAW);
  rules.MergeFrom(given);
  return rules;
}

void AddRuleChanges(const v1::Stamp& before, const v1::Stamp& after,
                    bool korean, v1::Patch& patch) {
  describe::PatchNote note = {
      .changes =
          describe::FieldChanges(WithDefaults(before.rules()),
                                 WithDefaults(after.rules()), "rules", korean)};
  if (before.rules_version() != after.rules_version()) {
    note.changes.push_back({.key = "rules_version",
                            .before = absl::StrCat(before.rules_version()),
                            .after = absl::StrCat(after.rules_version())});
  }
  ListChanges(note, korean, patch);
}

// Returns null if the report has no catalog that passes the check.
std::shared_ptr<const catalog::Catalog> CatalogIn(
    const v1::MetaReport& report) {
  v1::Catalog proto;
  if (report.catalog().empty() || !proto.ParseFromString(report.catalog()))
    return nullptr;
  return catalog::Catalog::Create(std::move(proto)).value_or(nullptr);
}

void AddCatalogChanges(const v1::Catalog& before, const v1::Catalog& after,
                       bool korean, v1::Patch& patch) {
  for (describe::PatchNote& note : describe::Diff(before, after, korean)) {
    std::erase_if(note.changes, [](const describe::Change& change) {
      return change.display_only && !change.affects_battles;
    });
    if (note.kind == describe::PatchNote::Kind::kChanged &&
        note.changes.empty()) {
      continue;
    }
    ListChanges(note, korean, patch);
    if (korean) continue;
    for (const auto& [kind, list] : catalog::kEntryKinds) {
      if (!note.key.starts_with(absl::StrCat(list, "."))) continue;
      patch.add_entries(catalog::ValueName(kind) +
                        note.key.substr(note.key.find('.')));
    }
  }
}

}  // namespace

std::optional<v1::Patch> PatchBetween(const v1::MetaReport& before,
                                      const v1::MetaReport& after) {
  v1::Patch patch;
  for (const bool korean : {false, true})
    AddRuleChanges(before.stamp(), after.stamp(), korean, patch);
  const std::string& old_version = before.stamp().catalog_version();
  const std::string& new_version = after.stamp().catalog_version();
  const bool differ = before.catalog() != after.catalog();
  const auto old_catalog = differ ? CatalogIn(before) : nullptr;
  const auto new_catalog = differ ? CatalogIn(after) : nullptr;
  if (old_catalog != nullptr && new_catalog != nullptr) {
    for (const bool korean : {false, true})
      AddCatalogChanges(old_catalog->proto(), new_catalog->proto(), korean,
                        patch);
  } else if (old_version != new_version && !patch.changes().empty()) {
    // Without this line, the rules would seem to be all that changed.
    patch.add_changes(
        absl::StrCat("catalog_version: ", old_version, " → ", new_version));
  }
  if (patch.changes().empty() && old_version == new_version)
    return std::nullopt;
  return patch;
}

}  // namespace lanesim::meta
