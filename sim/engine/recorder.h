// The interface for watching a battle as it is played. The rules are compiled
// with and without the calls to it, so a battle with no recorder pays nothing.

#ifndef LANESIM_SIM_ENGINE_RECORDER_H_
#define LANESIM_SIM_ENGINE_RECORDER_H_

#include <cstdint>

#include "sim/engine/content.h"
#include "sim/engine/owner.h"

namespace lanesim::engine {

// What became of an order, and why.
struct OrderNews {
  enum class Verdict : uint8_t { kGiven, kRefused, kKeptUp, kCancelled, kDone };
  enum class Reason : uint8_t {
    kTimeCame,
    kConditionMet,
    kTooEarly,
    kRepeated,
    kNobody,
    kNoSupply
  };

  // `number` is the order's index among the deck's orders, and `order` its
  // index in Content::orders.
  int32_t number = 0;
  int32_t order = 0;
  Lane lane = Lane::kFront;
  Verdict verdict = Verdict::kGiven;
  Reason reason = Reason::kTimeCame;
  int32_t supply_left = 0;
};

// Something that `source` has just done to `target`. Battle::owner_state
// already shows its direct effect, but no consequence yet, such as a death.
struct Happening {
  enum class Kind : uint8_t {
    // The decks are on the field, and nothing has happened yet.
    kBegin,
    // A timer of `source` runs as an event.
    kEvent,

    // The next three kinds each start an action, which is the cause of all that
    // is reported until the next one. For kSwing, `amount` is the power.
    kSwing,
    // `ability` is used. `target` is its `other`, or a banner if it has none.
    kAbility,
    // `status` ticks on `target`.
    kTick,

    // `ability` becomes the cause again, after a tick or a reaction.
    kResume,
    // The status that ends next is dispelled.
    kDispel,
    // The next swing is an extra one.
    kExtraAttack,
    // Taunt has changed the target of the next swing.
    kTaunted,
    // `target` dodges a blow of `amount` raw damage.
    kDodge,
    // The next damage is an execution, which passes by the cap and the shields.
    kExecute,
    // `amount` is the raw damage, `past_defense` what got past defense, and
    // `change` the HP that was lost.
    kDamage,
    // `amount` is the healing offered, and `change` the HP that was gained.
    kHeal,
    // `amount` is offered to the lasting shield, or to the timed one.
    kLastingShield,
    kTimedShield,
    kShieldExpiry,
    kShieldsStripped,
    kWardsGained,
    // The energy of `target` changes by `change`, which is not 0. The cause is
    // its recharge, its attack, a hit on it, or an effect of `source`.
    kEnergyOverTime,
    kEnergyFromAttack,
    kEnergyFromHit,
    kEnergyFromEffect,
    // `target` pays for the ability that was just reported. `amount` counts as
    // spent, and its energy changes by `change`.
    kEnergyPaid,
    kFreeCastUsed,
    // `target` has `change` more free casts, which is not 0.
    kFreeCastsGained,
    // The aura `passive` of `source` begins or ceases to count on `target`,
    // which
    // stands. Its change to the stats follows.
    kAuraBegan,
    kAuraEnded,
    // `target` spends a ward on a debuff.
    kBlocked,
    // `status` is applied, whether or not that adds a stack.
    kStatusGained,
    kStatusEnded,
    // The stats may have changed. The cause is `passive` if that is set, and
    // otherwise the status or kMimic that was reported just before.
    kStats,
    // Content::summons[summon] arrives as `target`, or finds its side full.
    kSummon,
    kSummonRefused,
    // `target` is pulled or moved.
    kPull,
    // A hold lasts `amount` milliseconds from now. It changes nothing if a
    // longer one is in place.
    kFreeze,
    kStopTime,
    kDelaySkills,
    // `source` copies the better base stats of `target`.
    kMimic,
    kRevive,
    // `source` is the killer.
    kDeath,
    // `news` reports on an order of the banner `source`.
    kOrder,
  };

  Kind kind = Kind::kEvent;
  OwnerId source = 0;
  OwnerId target = 0;
  int64_t amount = 0;
  int64_t past_defense = 0;
  int64_t change = 0;
  bool crit = false;
  // These two are indexes into the Content.
  int32_t status = 0;
  int32_t summon = 0;
  const Ability* ability = nullptr;
  const Passive* passive = nullptr;
  const OrderNews* news = nullptr;
};

class Recorder {
 public:
  virtual ~Recorder() = default;
  virtual void Record(int32_t time_ms, const Happening& happening) = 0;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_RECORDER_H_
