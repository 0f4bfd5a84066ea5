// Tracks the units and banners of a battle that is being recorded. It gives
// each of the engine's owners its id in the replay, and encodes their states.

#ifndef LANESIM_SIM_REPLAY_PARTICIPANTS_H_
#define LANESIM_SIM_REPLAY_PARTICIPANTS_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/wire/writer.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/setting.h"
#include "sim/replay/cause_index.h"

namespace lanesim::replay {

// Writes a field that holds a v1::Stats.
void WriteStats(int field, const engine::Stats& stats, wire::Writer& out);

// A v1::Cause whose ids point into the catalog.
struct CauseView {
  static CauseView Of(const AbilityRef& ref, v1::Via via) {
    return {via, ref.kind, *ref.entry, ref.ability->id()};
  }

  v1::Via via = v1::VIA_UNSPECIFIED;
  v1::EntryKind kind = v1::ENTRY_KIND_UNSPECIFIED;
  std::string_view entry;
  std::string_view ability;
};

// What a replay must know about a deck, and the engine does not report.
struct Roster {
  struct Placement {
    // This is an index into Content::units, or kNone for a custom unit.
    int32_t unit;
    int32_t stars;
    std::string custom_name;
  };
  // Set-up gave `passive` to `targets`, in which bit n stands for number n.
  struct GivenPassive {
    const engine::Passive* passive;
    uint32_t targets;
  };

  // The placements are in the order of their numbers.
  std::vector<Placement> placements;
  std::vector<GivenPassive> passives;
};

struct ObservedLineup {
  Roster roster;
  engine::Lineup lineup;
};

// Sets up `deck`, which is the engine's form of `message`.
ObservedLineup SetUpObserved(const engine::Setting& setting,
                             const v1::Deck& message, const engine::Deck& deck);

// A modifier that switches on a rule of its own, such as thorns or dodge.
using TraitField = std::variant<int32_t engine::TraitModifiers::*,
                                int32_t engine::TacticalModifiers::*>;

// What one passive or aura, or all the stacks of one status, add to a unit's
// trait.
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

  // Call this for side A's deck first. `roster` must outlive this object.
  void AddDeck(const Roster& roster);
  void AddSummon(engine::OwnerId owner, engine::OwnerId summoner,
                 const engine::Summon& summon);

  int32_t IdOf(engine::OwnerId owner) const { return ids_[owner]; }
  const std::vector<engine::OwnerId>& units() const { return owners_; }

  // These three write the engine's present state, as the fields of a
  // v1::UnitState, a v1::BattleState and a v1::CarriedStatus.
  void WriteUnit(engine::OwnerId owner, wire::Writer& out) const;
  void WriteState(int32_t time_ms, wire::Writer& out) const;
  void WriteStatusOn(engine::OwnerId owner, int32_t status,
                     wire::Writer& out) const;

  // Names the unit's own entry, of which a custom unit has none.
  CauseView CauseOfUnit(engine::OwnerId owner, v1::Via via) const;
  CauseView CauseOfStatus(int32_t status, v1::Via via = v1::VIA_STATUS) const;
  // Returns the passives, auras and statuses that raise the unit's `trait`. If
  // the trait has just restored `healed` HP, passives with an HP threshold are
  // tested against the HP before that.
  std::vector<TraitGrant> GrantsOfTrait(engine::OwnerId owner, TraitField trait,
                                        int64_t healed = 0) const;
  // Names the first of the largest of those grants.
  CauseView CauseOfTrait(engine::OwnerId owner, TraitField trait, v1::Via via,
                         int64_t healed = 0) const;

 private:
  // What never changes about a unit.
  struct Member {
    int side = 0;
    int number = 0;
    int32_t unit = engine::kNone;
    // A placement has a roster, and a summon has the id of its summoner.
    const Roster* roster = nullptr;
    int32_t summoner = 0;
    int32_t summon_stars = 0;
  };

  void Add(engine::OwnerId owner, const Member& member);
  const Member& MemberOf(engine::OwnerId owner) const;
  // Calls `visit` with each passive that the unit got when it took the field.
  // No aura is among them.
  void ForEachPassive(const Member& member, auto visit) const;
  void WriteIdentity(engine::OwnerId owner, wire::Writer& out) const;
  void WriteStatus(const engine::StatusState& state, wire::Writer& out) const;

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
