// Tracks the units and banners of a battle that is being recorded. It gives
// each of the engine's owners its id in the replay, and turns their states into
// messages.

#ifndef LANESIM_SIM_REPLAY_PARTICIPANTS_H_
#define LANESIM_SIM_REPLAY_PARTICIPANTS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/set_up_observer.h"
#include "sim/engine/setting.h"
#include "sim/replay/cause_index.h"

namespace lanesim::replay {

v1::Stats ToProto(const engine::Stats& stats);

// Lists the passives that set-up gave to each placement of a deck, by number.
using GivenPassives = std::vector<std::vector<const engine::Passive*>>;

// A deck after set-up, with the passives that each of its units was given.
struct ObservedLineup final : engine::SetUpObserver {
  ObservedLineup(const engine::Setting& setting, const engine::Deck& deck);

  void OnCondition(size_t /*owner*/, const engine::Condition& /*condition*/,
                   int64_t /*found*/, bool /*holds*/) override {}
  void OnPassive(size_t owner, const engine::Passive& passive,
                 uint32_t targets) override;

  GivenPassives passives;
  engine::Lineup lineup;
};

// What one passive, or all the stacks of one status, add to a unit's trait.
struct TraitGrant {
  // If `passive` is null, the grant is that of Content::statuses[status].
  const engine::Passive* passive = nullptr;
  int32_t status = 0;
  int32_t amount = 0;
};

// The class is not thread-safe. The constructor's arguments must outlive it.
class Participants {
 public:
  Participants(const catalog::Catalog& catalog, const CauseIndex& causes,
               const engine::Battle& battle, uint64_t seed);

  // Call this for side A's deck first. The deck must be legal in the catalog.
  void AddDeck(const v1::Deck& deck, const GivenPassives& passives);
  void AddSummon(engine::OwnerId owner, engine::OwnerId summoner,
                 const engine::Summon& summon);

  int32_t IdOf(engine::OwnerId owner) const { return ids_[owner]; }
  const std::vector<engine::OwnerId>& units() const { return owners_; }

  // These three read the engine's present state.
  v1::UnitState StateOf(engine::OwnerId owner) const;
  v1::BattleState State(int32_t time_ms) const;
  v1::CarriedStatus StatusOn(engine::OwnerId owner, int32_t status) const;

  v1::Cause CauseOfAttack(engine::OwnerId owner) const;
  v1::Cause CauseOfStatus(int32_t status, v1::Via via = v1::VIA_STATUS) const;
  // Returns the passives and statuses that raise the unit's `trait`. If the
  // trait has just restored `healed` HP, passives with an HP threshold are
  // tested against the HP before that.
  std::vector<TraitGrant> GrantsOfTrait(engine::OwnerId owner,
                                        int32_t engine::TraitModifiers::* trait,
                                        int64_t healed = 0) const;
  // Names the first of the largest of those grants.
  v1::Cause CauseOfTrait(engine::OwnerId owner,
                         int32_t engine::TraitModifiers::* trait, v1::Via via,
                         int64_t healed = 0) const;

 private:
  struct Member {
    // This holds only the fields that never change.
    v1::UnitState identity;
    std::vector<const engine::Passive*> passives;
  };

  Member& Add(engine::OwnerId owner, int side, int number, int32_t unit);
  const Member& MemberOf(engine::OwnerId owner) const;
  v1::CarriedStatus ToProto(const engine::StatusState& state) const;

  const catalog::Catalog& catalog_;
  const CauseIndex& causes_;
  const engine::Battle& battle_;
  // XOR with the leading side turns a side into a role, and back.
  const uint32_t leading_side_;
  int decks_ = 0;
  std::array<int32_t, engine::kOwnerCount> ids_ = {};
  // Both lists are in the order of the replay's ids.
  std::vector<engine::OwnerId> owners_;
  std::vector<Member> members_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_PARTICIPANTS_H_
