#include "sim/meta/what_if/game_difference.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/engine/setting.h"
#include "sim/meta/deck_profile.h"

namespace lanesim::meta {
namespace {

using EntryId = std::pair<v1::EntryKind, std::string>;

bool SameMessage(const google::protobuf::Message& a,
                 const google::protobuf::Message& b) {
  return &a == &b || a.SerializeAsString() == b.SerializeAsString();
}

void ForEachString(const google::protobuf::Message& message,
                   absl::FunctionRef<void(const std::string&)> visit) {
  using google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool is_list = field->is_repeated();
    for (int i = 0; i < (is_list ? reflection.FieldSize(message, field) : 1);
         ++i) {
      if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
        visit(is_list ? reflection.GetRepeatedString(message, field, i)
                      : reflection.GetString(message, field));
      } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
        ForEachString(is_list ? reflection.GetRepeatedMessage(message, field, i)
                              : reflection.GetMessage(message, field),
                      visit);
      }
    }
  }
}

// Returns the entries that only one catalog has, or that are written
// differently in the two.
std::vector<EntryId> EditedEntries(
    const std::array<std::vector<catalog::CatalogEntry>, 2>& entries) {
  absl::flat_hash_map<EntryId, std::array<std::string, 2>> versions;
  for (size_t game = 0; game < entries.size(); ++game) {
    for (const catalog::CatalogEntry& entry : entries[game]) {
      versions[{entry.kind, entry.id}][game] =
          entry.message->SerializeAsString();
    }
  }
  std::vector<EntryId> edited;
  for (const auto& [id, version] : versions) {
    if (version[0] != version[1]) edited.push_back(id);
  }
  return edited;
}

// Returns the `edited` entries, and those that bring one of them into a battle
// as a status or a summon, however indirectly. Any text in an entry that is
// such an id counts, so that a new kind of reference cannot be missed.
absl::flat_hash_set<EntryId> WithTheirUsers(
    std::vector<EntryId> edited,
    const std::vector<catalog::CatalogEntry>& entries) {
  absl::flat_hash_map<std::string, std::vector<const catalog::CatalogEntry*>>
      users;
  for (const catalog::CatalogEntry& entry : entries) {
    if (!catalog::ActsInBattles(entry.kind)) continue;
    ForEachString(*entry.message, [&](const std::string& text) {
      users[text].push_back(&entry);
    });
  }
  absl::flat_hash_set<EntryId> changed;
  while (!edited.empty()) {
    const auto [place, is_new] = changed.insert(std::move(edited.back()));
    edited.pop_back();
    const auto& [kind, id] = *place;
    if (!is_new ||
        (kind != v1::ENTRY_KIND_STATUS && kind != v1::ENTRY_KIND_UNIT))
      continue;
    for (const catalog::CatalogEntry* user : users[id])
      edited.emplace_back(user->kind, user->id);
  }
  return changed;
}

// A deck holds its synergies' abilities in the catalog's order.
bool HaveSameSynergies(const v1::Catalog& a, const v1::Catalog& b) {
  return std::ranges::equal(a.synergies(), b.synergies(), {}, &v1::Synergy::id,
                            &v1::Synergy::id);
}

// Returns whether `test` holds for the kind and index of any entry that the
// deck lists.
bool ListsAny(const engine::Deck& deck, auto test) {
  bool any = false;
  for (const engine::Placement& placement :
       std::span(deck.placements).first(deck.placement_count)) {
    any = any || test(v1::ENTRY_KIND_UNIT, placement.unit);
    for (const int32_t item : placement.equipment)
      any = any ||
            (item != engine::kNone && test(v1::ENTRY_KIND_EQUIPMENT, item));
  }
  for (int i = 0; i < deck.artifact_count; ++i)
    any = any || test(v1::ENTRY_KIND_ARTIFACT, deck.artifacts[i]);
  for (int i = 0; i < deck.order_count; ++i)
    any = any || test(v1::ENTRY_KIND_ORDER, deck.orders[i].order);
  for (int i = 0; i < deck.perk_count; ++i)
    any = any || test(v1::ENTRY_KIND_PERK, deck.perks[i].perk);
  return any;
}

}  // namespace

GameDifference::GameDifference(const BatchRunner& before,
                               const BatchRunner& after)
    : games_{&before, &after} {
  const v1::Catalog& old_catalog = before.catalog->proto();
  const v1::Catalog& new_catalog = after.catalog->proto();
  const std::array entries = {catalog::Entries(old_catalog),
                              catalog::Entries(new_catalog)};
  // An entry that was not edited refers to the same ids in both catalogs.
  const absl::flat_hash_set<EntryId> changed =
      WithTheirUsers(EditedEntries(entries), entries[0]);
  const bool same_order_rules =
      SameMessage(old_catalog.order_rules(), new_catalog.order_rules());
  for (size_t game = 0; game < entries.size(); ++game) {
    for (const catalog::CatalogEntry& entry : entries[game]) {
      if (changed.contains({entry.kind, entry.id}) ||
          (entry.kind == v1::ENTRY_KIND_ORDER && !same_order_rules)) {
        changed_[game].emplace(entry.kind, entry.index);
        changes_synergies_ |= entry.kind == v1::ENTRY_KIND_SYNERGY;
      }
    }
  }
  reaches_all_ =
      !SameMessage(before.rules, after.rules) ||
      !HaveSameSynergies(old_catalog, new_catalog) ||
      std::ranges::any_of(before.rules.terrain(), [&](const std::string& id) {
        return changed.contains({v1::ENTRY_KIND_TERRAIN, id});
      });
}

absl::Status GameDifference::MarkReached(int game, const MatchupList& list,
                                         std::vector<bool>& reached) const {
  const catalog::Catalog& catalog = *games_[game]->catalog;
  ASSIGN_OR_RETURN(const auto decks, ResolvedDecks::Create(list, catalog));
  ASSIGN_OR_RETURN(const auto rules,
                   catalog::ResolveRules(catalog, games_[game]->rules));
  const engine::Setting setting(catalog.content(), rules);
  const auto is_changed = [&](v1::EntryKind kind, int index) {
    return changed_[game].contains({kind, index});
  };
  for (int index = 0; index < list.deck_count(); ++index) {
    if (reached[index]) continue;
    const engine::Deck deck = decks[index];
    reached[index] =
        ListsAny(deck, is_changed) ||
        (changes_synergies_ &&
         std::ranges::any_of(ActiveSynergies(setting, deck), [&](int synergy) {
           return is_changed(v1::ENTRY_KIND_SYNERGY, synergy);
         }));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<BattleSummary>> GameDifference::PlayAgain(
    const MatchupList& list, const MatchupList& earlier_list,
    std::vector<BattleSummary> earlier) const {
  const BatchRunner& runner = *games_[1];
  if (reaches_all_) return runner.PlayBattles(list);
  std::vector<bool> reached(list.deck_count());
  for (int deck = 0; deck < list.deck_count(); ++deck)
    reached[deck] =
        !SameMessage(list.Original(deck), earlier_list.Original(deck));
  RETURN_IF_ERROR(MarkReached(1, list, reached));
  // A deck lists the same entries in both games, but may set off a synergy in
  // only one of them.
  if (changes_synergies_)
    RETURN_IF_ERROR(MarkReached(0, earlier_list, reached));

  const auto is_reached = [&](const MatchupList::Matchup& matchup) {
    return reached[matchup.a] || reached[matchup.b];
  };
  std::vector<int> places;
  for (const MatchupList::Matchup& matchup : list.matchups()) {
    for (int i = 0; i < matchup.battles && is_reached(matchup); ++i)
      places.push_back(matchup.first_battle + i);
  }
  ASSIGN_OR_RETURN(const auto played,
                   runner.PlayBattles(list.Subset(is_reached)));
  for (size_t i = 0; i < played.size(); ++i) earlier[places[i]] = played[i];
  if (runner.on_known)
    runner.on_known(std::ssize(earlier) - std::ssize(played));
  return earlier;
}

}  // namespace lanesim::meta
