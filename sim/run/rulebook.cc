#include "sim/run/rulebook.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"

namespace lanesim::run {
namespace {

template <typename Entry>
const Entry* EntryAt(const google::protobuf::RepeatedPtrField<Entry>& entries,
                     int32_t index) {
  return index == engine::kNone ? nullptr : &entries[index];
}

template <typename Entry>
std::vector<const Entry*> SortedById(
    const google::protobuf::RepeatedPtrField<Entry>& entries) {
  std::vector<const Entry*> sorted(entries.pointer_begin(),
                                   entries.pointer_end());
  fiber::PauseCounter pause(1024);
  std::ranges::sort(sorted, [&](const Entry* a, const Entry* b) {
    pause.Step();
    return a->id() < b->id();
  });
  return sorted;
}

// At least one of `pools` must not be empty.
const auto& NearestPool(const auto& pools, int wanted) {
  for (int rank = wanted; rank > 0; --rank) {
    if (!pools[rank].empty()) return pools[rank];
  }
  return *std::ranges::find_if(pools,
                               [](const auto& pool) { return !pool.empty(); });
}

std::string RaritySuffix(int rarity) {
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::Rarity_Name(rarity), "RARITY"));
}

}  // namespace

int DrawIndex(absl::Span<const int32_t> pcts, random::Random& random) {
  int roll = random.Between(0, 99);
  int index = 0;
  while (index < std::ssize(pcts) && (roll -= pcts[index]) >= 0) ++index;
  return index;
}

bool HasTimer(const v1::Perk& perk) {
  return !std::ranges::all_of(perk.abilities(), &v1::Ability::has_passive);
}

absl::StatusOr<std::shared_ptr<const Rulebook>> Rulebook::Create(
    std::shared_ptr<const catalog::Catalog> catalog) {
  if (catalog->proto().economy().days() == 0) {
    return text::WithReason(
        v1::REASON_CATALOG_LACKS_RULES,
        absl::InvalidArgumentError(
            "the catalog has no `economy`, so it plays battles only"));
  }
  return std::shared_ptr<const Rulebook>(new Rulebook(std::move(catalog), {}));
}

absl::StatusOr<std::shared_ptr<const Rulebook>> Rulebook::WithBattleRules(
    const v1::Rules& rules) const {
  RETURN_IF_ERROR(catalog::ResolveRules(*catalog_, rules).status());
  if (rules.terrain_size() == engine::kMaxTerrains) {
    return text::FieldError(
        v1::REASON_TOO_MANY, ".terrain", rules.terrain_size(),
        absl::StrCat("a run takes at most ", engine::kMaxTerrains - 1,
                     ", since a day may add its own"));
  }
  // Each battlefield copies the rules, so fields of a newer API, which can be
  // of any size, are left out.
  v1::Rules known = rules;
  known.DiscardUnknownFields();
  return std::shared_ptr<const Rulebook>(new Rulebook(catalog_, known));
}

Rulebook::Rulebook(std::shared_ptr<const catalog::Catalog> catalog,
                   const v1::Rules& rules)
    : catalog_(std::move(catalog)),
      lane_limit_(content()),
      perks_(SortedById(content().perks())),
      quests_(SortedById(content().quests())),
      stages_(SortedById(content().stages())) {
  for (int32_t index = 0; const v1::Equipment& item : content().equipment()) {
    fiber::MayPause();
    equipment_ids_.Add(item.id(), index++);
  }
  FillPools();
  FindUpgrades();
  AddBattlefield("", rules);
  for (const v1::Terrain& terrain : content().terrain())
    AddBattlefield(terrain.id(), rules);
  min_attack_interval_ms_ = SettingFor("").rules().min_attack_interval_ms;
}

void Rulebook::AddBattlefield(const std::string& terrain, v1::Rules rules) {
  fiber::MayPause();
  if (!terrain.empty() && !absl::c_linear_search(rules.terrain(), terrain))
    rules.add_terrain(terrain);
  auto setting = std::make_unique<engine::Setting>(
      catalog_->content(), catalog::ResolveRules(*catalog_, rules).value());
  battlefields_[terrain] = {std::move(rules), std::move(setting)};
}

void Rulebook::FillPools() {
  const auto add = [&](v1::Ware ware, const std::string& id) {
    fiber::MayPause();
    pools_[ware][RarityOf(ware, id)].push_back(&id);
  };
  for (const v1::Unit* each : SortedById(content().units())) {
    if (each->playable()) add(v1::WARE_UNIT, each->id());
  }
  for (const v1::Equipment* each : SortedById(content().equipment()))
    add(v1::WARE_EQUIPMENT, each->id());
  for (const v1::Artifact* each : SortedById(content().artifacts()))
    add(v1::WARE_ARTIFACT, each->id());
  for (const v1::Monster* each : SortedById(content().monsters()))
    (each->boss() ? bosses_ : monsters_[each->tier()]).push_back(each);
}

void Rulebook::FindUpgrades() {
  for (int rarity = v1::RARITY_COMMON; rarity <= v1::Rarity_MAX; ++rarity) {
    for (const std::string* id : pools_[v1::WARE_EQUIPMENT][rarity]) {
      fiber::MayPause();
      const v1::Equipment& item = *equipment(*id);
      upgrades_by_slot_[rarity - 1][item.slot()].push_back(id);
      if (rarity == v1::Rarity_MAX) continue;
      const v1::Equipment* kin =
          equipment(absl::StrCat(absl::StripSuffix(*id, RaritySuffix(rarity)),
                                 RaritySuffix(rarity + 1)));
      if (kin != nullptr && kin->slot() == item.slot() &&
          kin->rarity() == rarity + 1)
        upgrades_in_family_[&item].assign(1, &kin->id());
    }
  }
}

const v1::Unit* Rulebook::unit(const std::string& id) const {
  return EntryAt(content().units(), catalog_->ids().units.Find(id));
}

const v1::Equipment* Rulebook::equipment(const std::string& id) const {
  return EntryAt(content().equipment(), EquipmentIndex(id));
}

const v1::Artifact* Rulebook::artifact(const std::string& id) const {
  return EntryAt(content().artifacts(), catalog_->ids().artifacts.Find(id));
}

const v1::Perk* Rulebook::perk(const std::string& id) const {
  return EntryAt(content().perks(), catalog_->ids().perks.Find(id));
}

const v1::Monster* Rulebook::monster(const std::string& id) const {
  return EntryAt(content().monsters(), catalog_->ids().monsters.Find(id));
}

const v1::Quest* Rulebook::quest(const std::string& id) const {
  return EntryAt(content().quests(), catalog_->ids().quests.Find(id));
}

const std::string& Rulebook::Draw(v1::Ware ware, v1::Rarity rarity,
                                  random::Random& random) const {
  return *random.Pick(NearestPool(pools_[ware], rarity));
}

const std::string& Rulebook::Draw(v1::Ware ware, random::Random& random) const {
  const int index =
      DrawIndex(ware == v1::WARE_UNIT ? economy().event().unit_pcts()
                                      : economy().rarity_pcts(),
                random);
  return Draw(ware, static_cast<v1::Rarity>(v1::RARITY_COMMON + index), random);
}

const v1::Monster& Rulebook::DrawMonster(v1::MonsterTier tier, bool boss,
                                         random::Random& random) const {
  return *random.Pick(boss && !bosses_.empty() ? bosses_
                                               : NearestPool(monsters_, tier));
}

const std::vector<const std::string*>& Rulebook::Upgrades(
    const v1::Equipment& item) const {
  const auto in_family = upgrades_in_family_.find(&item);
  if (in_family != upgrades_in_family_.end()) return in_family->second;
  return upgrades_by_slot_[std::max(item.rarity(), v1::RARITY_COMMON)]
                          [item.slot()];
}

v1::Rarity Rulebook::RarityOf(v1::Ware ware, const std::string& id) const {
  if (ware == v1::WARE_UNIT)
    return static_cast<v1::Rarity>(
        v1::RARITY_COMMON + std::max(unit(id)->grade() - v1::GRADE_HE, 0));
  return std::max(ware == v1::WARE_ARTIFACT ? artifact(id)->rarity()
                                            : equipment(id)->rarity(),
                  v1::RARITY_COMMON);
}

int32_t Rulebook::SellingPrice(v1::Ware ware, const std::string& id) const {
  const v1::ShopRules& shop = economy().shop();
  if (ware == v1::WARE_UNIT)
    return ByLevel(shop.unit_values(), unit(id)->grade());
  return ByLevel(ware == v1::WARE_ARTIFACT ? shop.artifact_values()
                                           : shop.equipment_values(),
                 RarityOf(ware, id));
}

v1::Deck Rulebook::MonsterDeck(const v1::Monster& monster, int day,
                               v1::Deck deck) const {
  const int64_t days = day - 1;
  const v1::MonsterRules& rules = economy().monster();
  const int64_t extra_pct = monster.strength_pct() *
                                (100 + days * rules.growth_pct() +
                                 days * days * rules.surge_pct() / 10) /
                                100 -
                            100;
  deck.Clear();
  // A monster gains units as a run's board gains places, by repeating its list.
  const auto& places = economy().growth().board_places();
  int left =
      std::min(monster.front_size() + monster.mid_size() + monster.back_size() +
                   std::max(ByLevel(places, TypicalLevel(day)) - places[0], 0),
               lane_limit_.per_deck());
  const auto field = [&](const auto& ids, auto& lane) {
    for (const std::string& id : ids) {
      if (--left < 0) return;
      const v1::Unit& listed = *unit(id);
      v1::Placement& placement = *lane.Add();
      placement.set_unit(id);
      placement.set_bonus_hp(std::min<int64_t>(listed.hp() * extra_pct / 100,
                                               engine::kMaxListedHp));
      placement.set_bonus_attack(std::min<int64_t>(
          listed.attack() * extra_pct / 100, engine::kMaxListedAttack));
    }
  };
  while (left > 0) {
    field(monster.back(), *deck.mutable_back());
    field(monster.mid(), *deck.mutable_mid());
    field(monster.front(), *deck.mutable_front());
  }
  lane_limit_.Fit(deck);
  *deck.mutable_artifacts() = monster.artifacts();
  return deck;
}

const std::string& Rulebook::TerrainOn(int day) const {
  const int every = economy().terrain_every_days();
  const int terrains = content().terrain_size();
  // All runs have the same terrain on a given day, so a ghost is met on the
  // terrain that it was built for.
  const bool has_one = every > 0 && terrains > 0 && day % every == 0;
  return std::next(battlefields_.begin(),
                   has_one ? 1 + (day / every - 1) % terrains : 0)
      ->first;
}

}  // namespace lanesim::run
