#include "sim/replay/playback.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/format.h"
#include "sim/replay/playback_state.h"

namespace lanesim::replay {
namespace {

constexpr int64_t kShieldCap = 1'000'000'000;
constexpr int kMaxCarriedStatuses = 256;
constexpr int32_t kWardCap = 99;
constexpr int32_t kFreeCastCap = 99;

bool SameStats(const v1::Stats& a, const v1::Stats& b) {
  return a.max_hp() == b.max_hp() && a.attack() == b.attack() &&
         a.interval_ms() == b.interval_ms() && a.defense() == b.defense();
}

// The position of a status in a unit's list, or where it would be inserted.
struct StatusSlot {
  int index = 0;
  v1::CarriedStatus* carried = nullptr;
};

StatusSlot FindStatusSlot(v1::UnitState& unit, const std::string& status) {
  auto& statuses = *unit.mutable_statuses();
  const auto at = std::ranges::partition_point(
      statuses,
      [&](const v1::CarriedStatus& other) { return other.status() < status; });
  const bool found = at != statuses.end() && at->status() == status;
  return {static_cast<int>(at - statuses.begin()), found ? &*at : nullptr};
}

// Only a custom unit's attack and its own gains of energy have no catalog entry
// behind them.
bool IsWholeCause(const v1::Cause& cause) {
  const bool has_kind = cause.kind() != v1::ENTRY_KIND_UNSPECIFIED;
  return cause.via() != v1::VIA_UNSPECIFIED &&
         has_kind != cause.entry().empty() &&
         (has_kind || cause.via() == v1::VIA_ATTACK ||
          cause.via() == v1::VIA_ENERGY);
}

v1::Outcome OutcomeByHp(int64_t hp_a, int64_t hp_b) {
  if (hp_a == hp_b) return v1::OUTCOME_DRAW;
  return hp_a > hp_b ? v1::OUTCOME_A_WINS : v1::OUTCOME_B_WINS;
}

bool ReasonSuitsVerdict(const v1::OrderNews& news) {
  const v1::OrderVerdict verdict = news.verdict();
  switch (news.reason()) {
    case v1::ORDER_REASON_TIME_CAME:
      return verdict == v1::ORDER_VERDICT_GIVEN ||
             verdict == v1::ORDER_VERDICT_KEPT_UP ||
             verdict == v1::ORDER_VERDICT_DONE;
    case v1::ORDER_REASON_CONDITION_MET:
      return verdict == v1::ORDER_VERDICT_GIVEN;
    case v1::ORDER_REASON_TOO_EARLY:
    case v1::ORDER_REASON_REPEATED:
      return verdict == v1::ORDER_VERDICT_REFUSED;
    case v1::ORDER_REASON_NOBODY:
    case v1::ORDER_REASON_NO_SUPPLY:
      return verdict == v1::ORDER_VERDICT_REFUSED ||
             verdict == v1::ORDER_VERDICT_CANCELLED;
    default:
      return false;
  }
}

}  // namespace

// Has one function for each kind of event, which checks the event and applies
// it.
class Playback::EventRules : public PlaybackState {
 public:
  using PlaybackState::PlaybackState;

  absl::Status Apply(const v1::Event& event) {
    if (event.time_ms() != state_.time_ms()) skill_user_ = swinger_ = 0;
    if (Require(!ended_, "nothing may follow the end"))
      Advance(event.time_ms());
    if (status_.ok()) Dispatch(event);
    skill_user_ = event.has_skill() ? event.source() : 0;
    // Between a swing's blows, only a passive for low HP can switch on.
    if (!event.has_damage() && !event.has_dodge() && !event.has_stat_change())
      swinger_ = event.has_attack() ? event.source() : 0;
    return status_;
  }

 private:
  void Dispatch(const v1::Event& event) {
    if (event.has_end()) {
      Require(event.source() == 0 && event.target() == 0,
              "the end has no source or target");
      End(event.end());
      return;
    }
    const v1::Side side = SideOf(event.source());
    Require(side != v1::SIDE_UNSPECIFIED, "the source is no unit or banner");
    if (!Require(IsWholeCause(event.cause()), "the cause is incomplete"))
      return;

    if (event.has_skill()) {
      Skill(event);
    } else if (event.has_summon()) {
      Summon(event);
    } else if (event.has_order()) {
      Order(event);
    } else if (event.has_summon_refused()) {
      RequireEqual("target", event.target(), 0);
      Require(IsLane(event.summon_refused().lane()), "there is no such lane");
      Require(CountOn(side) == kMaxUnitsOfSide, "the side is not full");
    } else if (v1::UnitState* target = Find(event.target())) {
      DispatchToUnit(event, *target);
    } else {
      Require(false, "the target is no unit");
    }
  }

  void DispatchToUnit(const v1::Event& event, v1::UnitState& target) {
    if (event.has_mimic()) {
      Require(Find(event.source()) != nullptr, "a banner cannot mimic");
    } else if (event.has_stat_change()) {
      ChangeStats(event.stat_change(), target);
    } else if (event.has_revive()) {
      RequireEqual("source", event.source(), target.id());
      Revive(event.revive(), target);
    } else if (event.has_death()) {
      Die(event.source(), target);
    } else if (Require(target.hp() > 0, "the target does not stand")) {
      DispatchToStanding(event, target);
    }
  }

  void DispatchToStanding(const v1::Event& event, v1::UnitState& target) {
    switch (event.kind_case()) {
      case v1::Event::kAttack:
        Attack(event, target);
        break;
      case v1::Event::kDamage:
        HistoryOf(target).last_hurt_by = event.source();
        if (event.damage().executed()) {
          Execute(event.damage(), target);
        } else {
          Damage(event.damage(), target);
        }
        break;
      case v1::Event::kDodge:
        Dodge(event, target);
        break;
      case v1::Event::kEnergy:
        Energy(event, target);
        break;
      case v1::Event::kAura:
        Aura(event, target);
        break;
      case v1::Event::kHeal:
        Heal(event.heal(), target);
        break;
      case v1::Event::kShield:
        Shield(event.shield(), target);
        break;
      case v1::Event::kShieldEnded:
        EndShield(event.shield_ended(), target);
        break;
      case v1::Event::kShieldsStripped:
        StripShields(event.shields_stripped(), target);
        break;
      case v1::Event::kWard:
        Ward(event, target);
        break;
      case v1::Event::kStatusGained:
        GainStatus(event.status_gained(), target);
        break;
      case v1::Event::kStatusTicked:
        TickStatus(event.status_ticked(), target);
        break;
      case v1::Event::kStatusEnded:
        EndStatus(event.status_ended(), target);
        break;
      case v1::Event::kReposition:
        Move(target, event.reposition().lane(), event.reposition().place());
        break;
      case v1::Event::kFreeze:
        Freeze(event.freeze(), target);
        break;
        // The two callers have dealt with all of these but the last.
      case v1::Event::kEnd:
      case v1::Event::kSkill:
      case v1::Event::kSummon:
      case v1::Event::kOrder:
      case v1::Event::kSummonRefused:
      case v1::Event::kMimic:
      case v1::Event::kStatChange:
      case v1::Event::kRevive:
      case v1::Event::kDeath:
      case v1::Event::KIND_NOT_SET:
        Require(false, "the event is of no known kind");
    }
  }

  void End(const v1::End& end) {
    ended_ = true;
    CheckSettled();
    const int64_t hp_a = TotalHp(v1::SIDE_A);
    const int64_t hp_b = TotalHp(v1::SIDE_B);
    RequireEqual("hp_a", end.hp_a(), hp_a);
    RequireEqual("hp_b", end.hp_b(), hp_b);
    const bool eliminated = hp_a == 0 || hp_b == 0;
    Require(end.end_reason() == (eliminated ? v1::END_REASON_ELIMINATION
                                            : v1::END_REASON_TIME_LIMIT),
            "the reason does not fit the totals");
    Require(end.outcome() == OutcomeByHp(hp_a, hp_b) ||
                (!eliminated && end.outcome() == v1::OUTCOME_DRAW),
            "the outcome does not fit the totals");

    const auto in_time = [&](int32_t until_ms) {
      return until_ms == 0 || until_ms >= state_.time_ms();
    };
    for (const v1::UnitState& unit : state_.units()) {
      Require(in_time(HistoryOf(unit).timed_shield_until_ms),
              "a shield has outlasted its expiry");
      Require(std::ranges::all_of(unit.statuses(), in_time,
                                  &v1::CarriedStatus::until_ms),
              "a status has outlasted its expiry");
    }
  }

  // These functions apply what an owner does: attacks, skills, summons, orders.

  void Attack(const v1::Event& event, const v1::UnitState& target) {
    const v1::UnitState* attacker = Find(event.source());
    if (attacker == nullptr || attacker->hp() == 0) {
      Require(false, "the attacker is not a unit that stands");
      return;
    }
    const v1::Attack& attack = event.attack();
    Require(attacker->side() != target.side(), "the target is an ally");
    Require(
        attack.extra() || attacker->attacks_held_until_ms() <= state_.time_ms(),
        "the attacker is frozen");
    RequireEqual("power", attack.power(),
                 int64_t{attacker->stats().attack()} * (attack.crit() ? 2 : 1));
    const auto stands_with_target = [&](const v1::UnitState& unit) {
      return unit.side() == target.side() && unit.hp() > 0 && &unit != &target;
    };
    Require(!attack.taunted() ||
                std::ranges::any_of(state_.units(), stands_with_target),
            "there is no other enemy to draw the swing from");
  }

  void Dodge(const v1::Event& event, const v1::UnitState& target) {
    Require(event.source() == swinger_ && SideOf(swinger_) != target.side(),
            "the source is not swinging at the target's side");
    Require(event.dodge().raw() > 0, "there is no damage to dodge");
  }

  void Skill(const v1::Event& event) {
    const v1::Trigger on = event.skill().on();
    Require(on != v1::TRIGGER_UNSPECIFIED && v1::Trigger_IsValid(on),
            "there is no such trigger");
    Require(event.target() == 0 || Find(event.target()) != nullptr,
            "the target is no unit");
    const v1::UnitState* owner = Find(event.source());
    if (on == v1::TRIGGER_DEATH) {
      Require(owner != nullptr && owner->dead(), "the owner has not died");
    } else {
      Require(owner == nullptr || owner->hp() > 0, "the owner does not stand");
    }
  }

  void Summon(const v1::Event& event) {
    const v1::UnitState& unit = event.summon();
    RequireEqual("target", event.target(), unit.id());
    RequireEqual("summoner", unit.summoner(), event.source());
    Require(unit.side() == SideOf(event.source()),
            "a summon must join its summoner's side");
    AddUnit(unit);
  }

  void Order(const v1::Event& event) {
    const v1::OrderNews& news = event.order();
    Require(Find(event.source()) == nullptr, "only a banner has orders");
    RequireEqual("target", event.target(), 0);
    Require(IsLane(news.lane()), "there is no such lane");
    Require(ReasonSuitsVerdict(news), "the reason does not suit the verdict");
    if (!Require(news.index() >= 0 && news.index() < kMaxOrdersOfSide,
                 "there is no such order")) {
      return;
    }
    OrderHistory& history = orders_[event.source() - kBannerA];
    Require(news.supply() >= 0 && news.supply() <= history.supply,
            "the supply grows or is negative");
    history.supply = news.supply();

    v1::OrderNews& last = history.news[news.index()];
    if (news.verdict() == v1::ORDER_VERDICT_GIVEN ||
        news.verdict() == v1::ORDER_VERDICT_REFUSED) {
      Require(last.verdict() == v1::ORDER_VERDICT_UNSPECIFIED,
              "the order has been attempted before");
    } else {
      Require(last.verdict() == v1::ORDER_VERDICT_GIVEN ||
                  last.verdict() == v1::ORDER_VERDICT_KEPT_UP,
              "the order is not under way");
      Require(news.lane() == last.lane(), "the order changes its lane");
    }
    last = news;
  }

  // These functions apply changes to HP and shields, revivals and deaths.

  void Damage(const v1::Damage& damage, v1::UnitState& unit) {
    const absl::int128 through =
        absl::int128(damage.absorbed()) + damage.lost() + damage.excess();
    Require(damage.raw() >= 0 && damage.absorbed() >= 0 && damage.lost() >= 0 &&
                damage.excess() >= 0 && damage.capped() >= 0,
            "a part of the damage is negative");
    if (!Require(through + damage.stopped() + damage.capped() == damage.raw(),
                 "the parts of the damage do not add up to raw")) {
      return;
    }
    const int64_t shields =
        int64_t{unit.timed_shield()} + unit.lasting_shield();
    const auto absorbed =
        static_cast<int64_t>(std::min<absl::int128>(through, shields));
    const int64_t timed = std::max<int64_t>(unit.timed_shield() - absorbed, 0);
    RequireEqual("absorbed", damage.absorbed(), absorbed);
    RequireEqual("timed_shield", damage.timed_shield(), timed);
    RequireEqual("lasting_shield", damage.lasting_shield(),
                 shields - absorbed - timed);
    Require(damage.lost() <= unit.hp(), "the target loses more HP than it has");
    RequireEqual("hp", damage.hp(), unit.hp() - damage.lost());
    // An undying unit keeps 1 HP.
    Require(damage.excess() == 0 || damage.hp() <= 1,
            "there is excess damage while the target has HP to lose");
    unit.set_hp(damage.hp());
    unit.set_timed_shield(damage.timed_shield());
    unit.set_lasting_shield(damage.lasting_shield());
  }

  void Execute(const v1::Damage& damage, v1::UnitState& unit) {
    Require(damage.stopped() == 0 && damage.capped() == 0 &&
                damage.absorbed() == 0 && damage.excess() == 0,
            "an execution takes HP and nothing else");
    RequireEqual("raw", damage.raw(), unit.hp());
    RequireEqual("lost", damage.lost(), unit.hp());
    RequireEqual("hp", damage.hp(), 0);
    RequireEqual("timed_shield", damage.timed_shield(), unit.timed_shield());
    RequireEqual("lasting_shield", damage.lasting_shield(),
                 unit.lasting_shield());
    unit.set_hp(0);
  }

  void Heal(const v1::Heal& heal, v1::UnitState& unit) {
    Require(heal.amount() >= 0, "the amount is negative");
    RequireEqual(
        "gained", heal.gained(),
        std::min<int64_t>(heal.amount(), unit.stats().max_hp() - unit.hp()));
    RequireEqual("hp", heal.hp(), int64_t{unit.hp()} + heal.gained());
    unit.set_hp(heal.hp());
  }

  void Shield(const v1::Shield& shield, v1::UnitState& unit) {
    const bool timed = shield.until_ms() != 0;
    const auto after = [&](int64_t before, bool adds) {
      return adds ? std::min(before + shield.amount(), kShieldCap) : before;
    };
    Require(shield.amount() >= 0, "the amount is negative");
    RequireEqual("timed_shield", shield.timed_shield(),
                 after(unit.timed_shield(), timed));
    RequireEqual("lasting_shield", shield.lasting_shield(),
                 after(unit.lasting_shield(), !timed));
    if (timed) {
      int32_t& until_ms = HistoryOf(unit).timed_shield_until_ms;
      Require(
          shield.until_ms() > state_.time_ms() && shield.until_ms() >= until_ms,
          "the shield expires too early");
      until_ms = shield.until_ms();
    }
    unit.set_timed_shield(shield.timed_shield());
    unit.set_lasting_shield(shield.lasting_shield());
  }

  void EndShield(const v1::ShieldEnded& ended, v1::UnitState& unit) {
    const int32_t until_ms =
        std::exchange(HistoryOf(unit).timed_shield_until_ms, 0);
    Require(until_ms != 0, "the target has no timed shield");
    RequireEqual("time_ms", state_.time_ms(), until_ms);
    RequireEqual("amount", ended.amount(), unit.timed_shield());
    unit.set_timed_shield(0);
  }

  void StripShields(const v1::ShieldsStripped& stripped, v1::UnitState& unit) {
    RequireEqual("amount", stripped.amount(),
                 int64_t{unit.timed_shield()} + unit.lasting_shield());
    unit.clear_timed_shield();
    unit.clear_lasting_shield();
  }

  void Revive(const v1::Revive& revive, v1::UnitState& unit) {
    Require(IsDown(unit), "the target is not down");
    Require(!std::exchange(HistoryOf(unit).revived, true),
            "the target has revived before");
    Require(revive.hp() > 0 && revive.hp() <= unit.stats().max_hp(),
            "hp is out of range");
    unit.set_hp(revive.hp());
  }

  void Die(int32_t killer, v1::UnitState& unit) {
    Require(IsDown(unit), "the target is not down");
    RequireEqual("source", killer, HistoryOf(unit).last_hurt_by);
    for (const AuraCopy& aura : HistoryOf(unit).auras)
      --auras_given_[aura.giver];
    HistoryOf(unit) = {};
    unit.set_dead(true);
    unit.clear_stats();
    unit.clear_lasting_shield();
    unit.clear_timed_shield();
    unit.clear_statuses();
    unit.clear_wards();
    unit.clear_pool();
    unit.clear_attacks_held_until_ms();
    unit.clear_skills_held_until_ms();
  }

  // These functions apply changes to statuses, stats, holds and wards.

  void GainStatus(const v1::CarriedStatus& gained, v1::UnitState& unit) {
    Require(!gained.status().empty(), "the status has no id");
    Require(gained.until_ms() == 0 || gained.until_ms() > state_.time_ms(),
            "the status expires too early");
    const auto [index, carried] = FindStatusSlot(unit, gained.status());
    if (carried != nullptr) {
      Require(gained.stacks() == carried->stacks() ||
                  gained.stacks() == carried->stacks() + 1,
              "the stacks must stay, or go up by one");
      *carried = gained;
      return;
    }
    RequireEqual("stacks", gained.stacks(), 1);
    Require(unit.statuses_size() < kMaxCarriedStatuses,
            "the target has too many statuses");
    auto& statuses = *unit.mutable_statuses();
    *statuses.Add() = gained;
    for (int at = statuses.size() - 1; at > index; --at)
      statuses.SwapElements(at, at - 1);
  }

  void TickStatus(const v1::CarriedStatus& ticked, v1::UnitState& unit) {
    const v1::CarriedStatus* carried =
        FindStatusSlot(unit, ticked.status()).carried;
    if (carried == nullptr) {
      Require(false, "the target lacks the status");
      return;
    }
    RequireEqual("stacks", ticked.stacks(), carried->stacks());
    RequireEqual("until_ms", ticked.until_ms(), carried->until_ms());
  }

  void EndStatus(const v1::StatusEnded& ended, v1::UnitState& unit) {
    const auto [index, carried] = FindStatusSlot(unit, ended.status());
    if (carried == nullptr ||
        (carried->until_ms() == 0 && !ended.dispelled())) {
      Require(false, "the target has no such status to expire");
      return;
    }
    if (!ended.dispelled())
      RequireEqual("time_ms", state_.time_ms(), carried->until_ms());
    unit.mutable_statuses()->DeleteSubrange(index, 1);
  }

  void ChangeStats(const v1::StatChange& change, v1::UnitState& unit) {
    Require(!unit.dead(), "the target is dead");
    Require(SameStats(change.before(), unit.stats()),
            "`before` is not the target's stats");
    Require(!SameStats(change.after(), unit.stats()), "no stat changes");
    CheckStats(change.after());
    const int64_t max_hp = change.after().max_hp();
    const int64_t rise = std::max<int64_t>(max_hp - unit.stats().max_hp(), 0);
    RequireEqual("hp", change.hp(),
                 unit.hp() == 0 ? 0 : std::min(unit.hp() + rise, max_hp));
    *unit.mutable_stats() = change.after();
    unit.set_hp(change.hp());
  }

  void Freeze(const v1::Freeze& freeze, v1::UnitState& unit) {
    const int64_t duration_ms = freeze.duration_ms();
    Require(duration_ms >= 0, "the duration is negative");
    const int64_t until_ms =
        duration_ms == 0 ? 0 : state_.time_ms() + duration_ms;
    RequireEqual("attacks_held_until_ms", freeze.attacks_held_until_ms(),
                 std::max<int64_t>(unit.attacks_held_until_ms(),
                                   freeze.skills_only() ? 0 : until_ms));
    RequireEqual(
        "skills_held_until_ms", freeze.skills_held_until_ms(),
        std::max<int64_t>(
            unit.skills_held_until_ms(),
            freeze.stops_time() || freeze.skills_only() ? until_ms : 0));
    unit.set_attacks_held_until_ms(freeze.attacks_held_until_ms());
    unit.set_skills_held_until_ms(freeze.skills_held_until_ms());
  }

  void Ward(const v1::Event& event, v1::UnitState& unit) {
    const v1::Ward& ward = event.ward();
    if (ward.blocked()) {
      Require(unit.wards() > 0 && SideOf(event.source()) != unit.side(),
              "no ward blocks this");
      RequireEqual("wards", ward.wards(), unit.wards() - 1);
    } else {
      Require(ward.wards() > std::min(unit.wards(), kWardCap - 1) &&
                  ward.wards() <= kWardCap,
              "the wards must grow, up to 99");
    }
    unit.set_wards(ward.wards());
  }

  // These functions apply changes to pools and auras.

  void Energy(const v1::Event& event, v1::UnitState& unit) {
    if (!Require(unit.has_pool(), "the target has no pool")) return;
    const v1::Energy& energy = event.energy();
    v1::PoolState& pool = *unit.mutable_pool();
    switch (energy.reason()) {
      case v1::ENERGY_REASON_TIME:
      case v1::ENERGY_REASON_ATTACK:
      case v1::ENERGY_REASON_HIT:
        RequireEqual("source", event.source(), unit.id());
        [[fallthrough]];
      case v1::ENERGY_REASON_EFFECT:
        Require(energy.change() != 0, "the energy does not change");
        RequireEqual("free_casts", energy.free_casts(), pool.free_casts());
        RequireEqual("spent", energy.spent(), 0);
        break;
      case v1::ENERGY_REASON_PAID:
      case v1::ENERGY_REASON_FREE_CAST_USED:
        Require(event.source() == unit.id() && skill_user_ == unit.id(),
                "the target has not just used a skill");
        CheckPayment(energy, pool);
        break;
      case v1::ENERGY_REASON_FREE_CASTS_GAINED:
        Require(energy.free_casts() > pool.free_casts() &&
                    energy.free_casts() <= kFreeCastCap,
                "the free casts must grow, up to 99");
        RequireEqual("change", energy.change(), 0);
        RequireEqual("spent", energy.spent(), 0);
        break;
      default:
        Require(false, "there is no such reason");
    }
    RequireEqual("energy", energy.energy(),
                 int64_t{pool.energy()} + energy.change());
    Require(energy.energy() >= 0 && energy.energy() <= pool.max_energy(),
            "the energy is out of range");
    pool.set_energy(energy.energy());
    pool.set_free_casts(energy.free_casts());
  }

  void CheckPayment(const v1::Energy& payment, const v1::PoolState& pool) {
    const bool free = payment.reason() == v1::ENERGY_REASON_FREE_CAST_USED;
    Require(free == (pool.free_casts() > 0),
            "a cast is free exactly when the target has a free cast");
    Require(payment.spent() >= 0 && payment.spent() <= kEnergyCap,
            "spent is out of range");
    RequireEqual("change", payment.change(),
                 free ? 0 : -int64_t{payment.spent()});
    RequireEqual("free_casts", payment.free_casts(),
                 pool.free_casts() - (free ? 1 : 0));
  }

  void Aura(const v1::Event& event, const v1::UnitState& unit) {
    const v1::Cause& cause = event.cause();
    Require(cause.via() == v1::VIA_AURA, "the cause is no aura");
    AuraCopy aura = {event.source(), cause.kind(), cause.entry(),
                     cause.ability()};
    std::multiset<AuraCopy>& auras = HistoryOf(unit).auras;
    if (!event.aura().ended()) {
      const v1::UnitState* giver = Find(event.source());
      Require(giver == nullptr || giver->hp() > 0, "the giver does not stand");
      auras.insert(std::move(aura));
      ++auras_given_[event.source()];
    } else if (const auto held = auras.find(aura);
               Require(held != auras.end(), "the aura is not on the target")) {
      auras.erase(held);
      --auras_given_[event.source()];
    }
  }

  // The owner whose skill was the last event, and the unit whose swing is
  // dealing its blows. Each is 0 if there is none.
  int32_t skill_user_ = 0;
  int32_t swinger_ = 0;
};

Playback::Playback(const v1::BattleState& initial)
    : rules_(std::make_unique<EventRules>(initial)) {}
Playback::~Playback() = default;

absl::Status Playback::Apply(const v1::Event& event) {
  return rules_->Apply(event);
}

const v1::BattleState& Playback::state() const { return rules_->state(); }
const absl::Status& Playback::status() const { return rules_->status(); }
bool Playback::ended() const { return rules_->ended(); }

}  // namespace lanesim::replay
