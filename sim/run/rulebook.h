// Prepares a catalog for runs. A Rulebook finds entries by id, draws random
// ones, and holds the battle setting for each terrain.

#ifndef LANESIM_SIM_RUN_RULEBOOK_H_
#define LANESIM_SIM_RUN_RULEBOOK_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/run.pb.h"
#include "sim/base/random/random.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/ids.h"
#include "sim/decks/lane_limit.h"
#include "sim/engine/setting.h"

namespace lanesim::run {

// Draws index i with a chance of `pcts[i]` percent. If the chances add up to
// less than 100, the remainder draws `pcts.size()`.
int DrawIndex(absl::Span<const int32_t> pcts, random::Random& random);

// Returns the list's element for a level, or for anything else that counts from
// 1. The last element also serves for all higher levels.
inline int32_t ByLevel(const google::protobuf::RepeatedField<int32_t>& list,
                       int level) {
  return list[std::clamp(level, 1, list.size()) - 1];
}

// Returns roughly the level that a run has on that day.
inline int TypicalLevel(int day) { return 1 + day * 2 / 3; }

// Draws do not depend on the order of the catalog's lists. If no entry has the
// requested rarity or tier, the nearest lower one is used, or else the nearest
// higher one. A rulebook is immutable, so threads may share one.
class Rulebook {
 public:
  // Returns InvalidArgument if the catalog has no economy.
  static absl::StatusOr<std::shared_ptr<const Rulebook>> Create(
      std::shared_ptr<const catalog::Catalog> catalog);

  // Returns a rulebook of the same catalog whose battles are all played under
  // `rules`, in place of the default rules. A day's terrain joins those of
  // `rules`. An error is InvalidArgument, with a path as from ResolveRules.
  absl::StatusOr<std::shared_ptr<const Rulebook>> WithBattleRules(
      const v1::Rules& rules) const;

  const catalog::Catalog& catalog() const { return *catalog_; }
  const v1::Catalog& content() const { return catalog_->proto(); }
  const v1::Economy& economy() const { return content().economy(); }
  const decks::LaneLimit& lane_limit() const { return lane_limit_; }

  // Returns how many units a run of that level may field.
  int PlacesAt(int level) const {
    return std::min(ByLevel(economy().growth().board_places(), level),
                    lane_limit_.per_deck());
  }

  // Returns the rules of a battle on a day without a terrain.
  const v1::Rules& battle_rules() const { return BattleRulesFor(""); }
  int32_t min_attack_interval_ms() const { return min_attack_interval_ms_; }

  // These return null for an id that the catalog lacks.
  const v1::Unit* unit(const std::string& id) const;
  const v1::Equipment* equipment(const std::string& id) const;
  const v1::Artifact* artifact(const std::string& id) const;
  const v1::Perk* perk(const std::string& id) const;
  const v1::Monster* monster(const std::string& id) const;
  const v1::Quest* quest(const std::string& id) const;
  // Returns the item's index, whatever its slot, or engine::kNone.
  int32_t EquipmentIndex(const std::string& id) const {
    return equipment_ids_.Find(id);
  }

  // These lists are sorted by id.
  const std::vector<const v1::Perk*>& perks() const { return perks_; }
  const std::vector<const v1::Quest*>& quests() const { return quests_; }
  const std::vector<const v1::Stage*>& stages() const { return stages_; }

  // Draws the id of a thing of that rarity. For units, common means a grade up
  // to HE, rare means WAW, and epic means ALEPH.
  const std::string& Draw(v1::Ware ware, v1::Rarity rarity,
                          random::Random& random) const;
  // Draws the rarity too, with the economy's chances.
  const std::string& Draw(v1::Ware ware, random::Random& random) const;
  // Draws a boss if `boss` is set and the catalog has one, and otherwise a
  // monster of that tier.
  const v1::Monster& DrawMonster(v1::MonsterTier tier, bool boss,
                                 random::Random& random) const;
  // Returns the ids that the item may be upgraded to: the next of its family,
  // such as `dagger_rare`, or else all items of its slot and the next rarity.
  const std::vector<const std::string*>& Upgrades(
      const v1::Equipment& item) const;

  v1::Rarity RarityOf(v1::Ware ware, const std::string& id) const;
  // A unit's price is for one star.
  int32_t SellingPrice(v1::Ware ware, const std::string& id) const;
  // Returns the monster's deck, which gains units and stats with the day. It
  // reuses the memory of `deck`.
  v1::Deck MonsterDeck(const v1::Monster& monster, int day,
                       v1::Deck deck = {}) const;
  // Returns the id of the day's terrain, which is empty on most days.
  const std::string& TerrainOn(int day) const;
  // For both of these, `terrain` is the day's: an id of the catalog, or empty.
  const v1::Rules& BattleRulesFor(const std::string& terrain) const {
    return battlefields_.at(terrain).rules;
  }
  const engine::Setting& SettingFor(const std::string& terrain) const {
    return *battlefields_.at(terrain).setting;
  }

 private:
  // Holds the rules of a day's battles, and the engine's form of them.
  struct Battlefield {
    v1::Rules rules;
    std::unique_ptr<engine::Setting> setting;
  };

  // `rules` must be legal, also with a day's terrain added.
  Rulebook(std::shared_ptr<const catalog::Catalog> catalog,
           const v1::Rules& rules);

  void AddBattlefield(const std::string& terrain, v1::Rules rules);
  void FillPools();
  void FindUpgrades();

  const std::shared_ptr<const catalog::Catalog> catalog_;
  const decks::LaneLimit lane_limit_;
  catalog::IdTable equipment_ids_{"equipment"};
  // The ids that can be drawn are indexed by ware and then by rarity.
  std::array<std::array<std::vector<const std::string*>, v1::Rarity_ARRAYSIZE>,
             v1::Ware_ARRAYSIZE>
      pools_;
  std::array<std::vector<const v1::Monster*>, v1::MonsterTier_ARRAYSIZE>
      monsters_;
  std::vector<const v1::Monster*> bosses_;
  std::vector<const v1::Perk*> perks_;
  std::vector<const v1::Quest*> quests_;
  std::vector<const v1::Stage*> stages_;
  absl::flat_hash_map<const v1::Equipment*, std::vector<const std::string*>>
      upgrades_in_family_;
  // Items without a family find their upgrades here, by their own rarity and
  // slot.
  std::array<std::array<std::vector<const std::string*>, v1::Slot_ARRAYSIZE>,
             v1::Rarity_ARRAYSIZE>
      upgrades_by_slot_;
  // The key is the day's terrain id. The first key is "", for no terrain.
  std::map<std::string, Battlefield> battlefields_;
  int32_t min_attack_interval_ms_ = 0;
};

// Returns whether the perk has any triggered ability, on a timer or not.
bool HasTimer(const v1::Perk& perk);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_RULEBOOK_H_
