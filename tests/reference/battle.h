// One battle of the reference engine; setting.h has an example. The class is
// defined in four files, which follow the sections of docs/rules.md.

#ifndef LANESIM_TESTS_REFERENCE_BATTLE_H_
#define LANESIM_TESTS_REFERENCE_BATTLE_H_

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/result.pb.h"
#include "tests/reference/dice.h"
#include "tests/reference/owner.h"
#include "tests/reference/set_up.h"
#include "tests/reference/setting.h"

namespace lanesim::reference {

// How time passes. The result is the same.
enum class Clock : uint8_t {
  // Straight to the earliest timer.
  kJumping,
  // One millisecond at a time, looking at every timer at every step.
  kStepping,
};

// What happened in a battle.
struct Tally {
  int64_t events = 0;
  int64_t swings = 0;
  // Timers set or moved.
  int64_t timer_settings = 0;
  int64_t revivals = 0;
  // Summons that found their side full.
  int64_t refused_summons = 0;
  // Abilities that were used, by trigger.
  std::array<int64_t, v1::Trigger_ARRAYSIZE> triggers = {};
  // Effects that had something to act on, by selector and by action.
  std::array<int64_t, v1::Who_ARRAYSIZE> selectors = {};
  std::array<int64_t, v1::Action_ARRAYSIZE> actions = {};
};

// Not thread-safe, but battles on many threads may share their inputs.
class Battle {
 public:
  // `setting` must be the one that made the lineups, and outlive the battle.
  Battle(const Setting& setting, const Lineup& a, const Lineup& b,
         uint64_t seed);
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;

  // Call once. The result includes the units.
  v1::BattleResult Play(Clock clock = Clock::kJumping);

  const Tally& tally() const { return tally_; }

 private:
  using Units = std::vector<Owner*>;

  struct Side {
    Owner banner;
    // By number. A deque, so that a summon moves nobody.
    std::deque<Owner> units;
    // Front, mid and back, each from its head, the fallen included.
    std::array<Units, 3> lanes;
    Dice dice;
  };

  enum class Phase : uint8_t { kSupport, kAttack, kSkill, kExpiry };

  // A timer and what it is for: an ability, a status, or else the owner's
  // attack or timed shield.
  struct Event {
    Timer* timer;
    Phase phase;
    Owner* owner;
    HeldAbility* ability = nullptr;
    CarriedStatus* status = nullptr;
  };

  // battle.cc: sides and orders, settling, the end.
  Owner& Field(int side, Owner unit);
  Units& LaneOf(const Owner& unit);
  Units LineOrder(int side) const;
  Units OwnerOrder();
  void Settle();
  Units ReviveOrBury();
  void AnnounceDeath(Owner& unit);
  bool TryLowHpAbilities();
  bool AnyoneStands(int side) const;
  bool BothSidesStand() const;
  v1::BattleResult Result() const;

  // timers.cc
  void Start();
  void Jump();
  void Step();
  std::optional<Event> FirstDueBy(int64_t time);
  bool Precedes(const Event& x, const Event& y) const;
  void RunEvent(const Event& event);
  void SetTimer(Timer& timer, int64_t due);
  void SetAttackTimer(Owner& unit);
  void SetAbilityTimer(const Owner& owner, HeldAbility& held);
  void SetFirstTimers(Owner& owner);
  void ExtendHold(int64_t& hold, int64_t duration,
                  const std::vector<Timer*>& timers);

  // attacks.cc
  void RunAttack(Owner& attacker);
  Owner& Swing(Owner& attacker);
  static int64_t Deal(Owner& source, Owner& unit, int64_t raw,
                      bool ignores_defense);
  static void Heal(Owner& unit, int64_t amount);

  // abilities.cc
  static bool HasUsesLeft(const HeldAbility& held);
  void FireAll(Owner& owner, v1::Trigger on, Owner* other = nullptr);
  void Fire(Owner& owner, HeldAbility& held, Owner* other = nullptr);
  Units Select(Owner& owner, const v1::Selector& selector, Owner* other);
  void RunEffect(Owner& owner, const v1::Effect& effect, Owner* other);
  void Shield(Owner& unit, const v1::Effect& effect);
  void ApplyStatus(Owner& source, Owner& unit, const v1::Status& status);
  static void Tick(Owner& unit, const CarriedStatus& carried);
  void Hold(Owner& unit, const v1::Effect& effect);
  void Pull(Owner& unit);
  void Summon(Owner& owner, const v1::Effect& effect);
  void Mimic(Owner& owner, const Owner& other);

  const Setting& setting_;
  const int64_t time_limit_;
  // The leader, then the follower.
  const std::array<int, 2> side_order_;
  std::array<Side, 2> sides_;
  int64_t now_ = 0;
  Tally tally_;
};

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_BATTLE_H_
