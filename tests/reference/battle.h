// One battle of the reference engine; setting.h has an example. The class is
// defined in several files, which follow the sections of docs/rules.md.

#ifndef LANESIM_TESTS_REFERENCE_BATTLE_H_
#define LANESIM_TESTS_REFERENCE_BATTLE_H_

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/result.pb.h"
#include "tests/reference/coverage.h"
#include "tests/reference/dice.h"
#include "tests/reference/owner.h"
#include "tests/reference/set_up.h"
#include "tests/reference/setting.h"

namespace lanesim::reference {

// The two ways in which time can pass. Both give the same result.
enum class Clock : uint8_t {
  // Time jumps straight to the earliest timer.
  kJumping,
  // Time advances by one millisecond, and every step checks every timer.
  kStepping,
};

// A Battle is not thread-safe, but concurrent battles may share their inputs.
class Battle {
 public:
  // `setting` must be the one that made the lineups, and outlive the battle.
  Battle(const Setting& setting, const Lineup& a, const Lineup& b,
         uint64_t seed);
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;

  // Call once. The result includes the units.
  v1::BattleResult Play(Clock clock = Clock::kJumping);

  const Coverage& coverage() const { return coverage_; }

 private:
  using Units = std::vector<Owner*>;

  struct Side {
    Owner banner;
    // The units are in the order of their numbers. A deque lets a summon arrive
    // without moving the others in memory.
    std::deque<Owner> units;
    // The lanes are front, mid and back. Each is listed from its head, the
    // fallen included.
    std::array<Units, 3> lanes;
    Dice dice;
    // Counts the copies so far of each triggered ability with `max_copies`.
    std::map<const v1::Ability*, int> copies;
  };

  enum class Phase : uint8_t { kSupport, kAttack, kSkill, kExpiry };

  // A timer and what it is for: an ability, a status, an order, or else the
  // owner's attack, recharge or timed shield.
  struct Event {
    Timer* timer;
    Phase phase;
    Owner* owner;
    HeldAbility* ability = nullptr;
    CarriedStatus* status = nullptr;
    HeldOrder* order = nullptr;
  };

  // The context of an ability that is firing.
  struct Firing {
    Owner& owner;
    Owner* other = nullptr;
    v1::Lane order_lane = v1::LANE_UNSPECIFIED;
    bool is_reaction = false;
    int64_t energy_spent = 0;
  };

  struct SwingOutcome {
    Owner& target;
    bool target_dodged = false;
  };

  void CountMechanic(std::string_view mechanic) {
    ++coverage_.mechanics[mechanic];
  }

  // battle.cc: sides and orders, settling, the end.
  Owner& Field(int side, Owner unit);
  void Admit(Owner& owner);
  Units& LaneOf(const Owner& unit);
  Units LineOrder(int side) const;
  Units LineOrderWith(const Owner& unit) const;
  Units OwnerOrder();
  void Settle();
  Units ReviveOrMarkDead();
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
  void RunTick(Owner& unit, const CarriedStatus& carried);
  void SetTimer(Timer& timer, int64_t due);
  void SetAttackTimer(Owner& unit);
  void SetAbilityTimer(const Owner& owner, HeldAbility& held);
  void SetFirstTimers(Owner& owner);
  void ExtendHold(int64_t& hold, int64_t duration,
                  const std::vector<Timer*>& timers);

  // attacks.cc
  void RunAttack(Owner& attacker);
  Owner& ChooseTarget(const Owner& attacker, const Units& line);
  bool Dodges(Owner& unit);
  int64_t RawDamage(const Owner& attacker, const Owner& target,
                    const Owner& enemy, int64_t power);
  SwingOutcome Swing(Owner& attacker);
  int64_t Deal(Owner& source, Owner& unit, int64_t raw, bool ignores_defense);
  static void LoseHp(Owner& source, Owner& unit, int64_t lost);
  static void Heal(Owner& unit, int64_t amount);

  // abilities.cc
  static bool HasUsesLeft(const HeldAbility& held);
  void FireAll(Owner& owner, v1::Trigger on, Owner* other = nullptr);
  void Fire(Owner& owner, HeldAbility& held, Owner* other = nullptr);
  void RunEffects(const Firing& firing, const v1::Ability& ability);
  Units Candidates(const Firing& firing, const v1::Selector& selector);
  Units Select(const Firing& firing, const v1::Selector& selector);
  void RunEffect(const Firing& firing, const v1::Effect& effect);
  bool RunPass(const Firing& firing, const v1::Effect& effect);
  int64_t Amount(const Firing& firing, const v1::Effect& effect);
  int64_t Size(const v1::Effect& effect, int64_t amount, const Owner& target);

  // actions.cc
  void Act(const Firing& firing, const v1::Effect& effect, int64_t amount,
           Owner& unit);
  bool WardsOff(const Owner& owner, const v1::Effect& effect, Owner& unit);
  void Execute(Owner& owner, Owner& unit, int64_t hp_pct);
  void Shield(Owner& unit, int64_t amount, int64_t duration);
  void ApplyStatus(Owner& source, Owner& unit, const v1::Status& status);
  static void EndStatus(Owner& unit, std::string_view id);
  void Dispel(const Owner& owner, Owner& unit, const std::string& only);
  void Tick(Owner& unit, const CarriedStatus& carried);
  void TickNow(Owner& unit, const std::string& only);
  void Hold(Owner& unit, const v1::Effect& effect);
  void Pull(Owner& unit);
  void Move(Owner& unit, v1::Lane lane);
  void Summon(Owner& owner, const v1::Effect& effect);
  void Mimic(Owner& owner, const Owner& other);

  // reactions.cc
  void OfferStatusApplied(Owner& owner, const std::string& status,
                          const Units& targets);
  void OfferAllySkill(Owner& user);
  void OfferCast(Owner& caster);
  void Offer(Owner& owner, HeldAbility& held, Owner& other);

  // energy.cc
  static bool HasCost(const v1::Ability& ability);
  static bool CanPay(const Owner& owner, const v1::Ability& ability);
  int64_t Pay(Owner& owner, const v1::Ability& ability);
  int64_t ChangeEnergy(Owner& unit, int64_t change, std::string_view mechanic);
  void SetRecharge(Owner& unit);
  void SetEnergyTimers();

  // auras.cc
  void ReviewAuras();
  void CountAuraChanges(const Owner& unit,
                        const std::vector<ReachingAura>& reaching);

  // orders.cc
  void SetFirstOrderTimer(HeldOrder& held);
  void RunOrder(Owner& banner, HeldOrder& held);
  bool ConditionIsMet(int side, const v1::DeckOrder& plan) const;
  bool FindsNobody(Owner& banner, const HeldOrder& held);
  std::optional<std::string_view> Refusal(Owner& banner, const HeldOrder& held);
  bool Attempt(Owner& banner, HeldOrder& held);
  bool TakeStep(Owner& banner, HeldOrder& held);
  void FireOrder(Owner& banner, const HeldOrder& held, v1::Trigger on);

  const Setting& setting_;
  const int64_t time_limit_;
  // The leader comes first, and then the follower.
  const std::array<int, 2> side_order_;
  std::array<Side, 2> sides_;
  int64_t now_ = 0;
  // The running event's reaction offers and counted passes, which are capped.
  int offers_ = 0;
  int counted_passes_ = 0;
  // Whether any owner so far has had an aura to give, or a pool. The benchmarks
  // time this engine, so it does not search every battle for them.
  bool has_auras_ = false;
  bool has_pools_ = false;
  Coverage coverage_;
};

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_BATTLE_H_
