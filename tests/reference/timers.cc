// Implements "Timers" of docs/rules.md. There is no queue: the next event is
// found by looking at every timer.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "tests/reference/battle.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {
namespace {

bool IsSupport(const v1::Ability& ability) {
  return std::none_of(ability.effects().begin(), ability.effects().end(),
                      [](const v1::Effect& effect) {
                        const v1::Who who = effect.to().who();
                        return effect.action() == v1::ACTION_SUMMON ||
                               who == v1::WHO_ENEMIES ||
                               who == v1::WHO_FIRST_ENEMY ||
                               who == v1::WHO_RANDOM_ENEMY ||
                               who == v1::WHO_LOWEST_HP_ENEMY ||
                               who == v1::WHO_HIGHEST_ATTACK_ENEMY;
                      });
}

}  // namespace

void Battle::Start() {
  ReviewAuras();
  const Units owners = OwnerOrder();
  for (Owner* owner : owners) SetFirstTimers(*owner);
  for (Owner* owner : owners) FireAll(*owner, v1::TRIGGER_START);
  Settle();
}

void Battle::Jump() {
  while (BothSidesStand()) {
    const std::optional<Event> event = FirstDueBy(time_limit_);
    if (!event) return;
    now_ = event->timer->due;
    RunEvent(*event);
  }
}

void Battle::Step() {
  while (BothSidesStand()) {
    if (const std::optional<Event> event = FirstDueBy(now_)) {
      RunEvent(*event);
    } else if (now_ < time_limit_) {
      ++now_;
    } else {
      return;
    }
  }
}

// Timers are visited in the order that the speed tie-break falls back on, so
// among equal timers the first one found wins.
std::optional<Battle::Event> Battle::FirstDueBy(int64_t time) {
  std::optional<Event> first;
  const auto due = [&](const Timer& timer) {
    return timer.set && timer.due <= (first ? first->timer->due : time);
  };
  const auto offer = [&](const Event& event) {
    if (due(*event.timer) && (!first || Precedes(event, *first))) first = event;
  };
  const auto visit = [&](Owner& owner) {
    offer({&owner.attack_timer, Phase::kAttack, &owner});
    for (auto& [id, carried] : owner.statuses) {
      offer({&carried.tick, Phase::kSupport, &owner, nullptr, &carried});
      offer({&carried.expiry, Phase::kExpiry, &owner, nullptr, &carried});
    }
    offer({&owner.recharge, Phase::kSupport, &owner});
    for (HeldAbility& held : owner.abilities) {
      if (!due(held.timer)) continue;
      offer({&held.timer,
             IsSupport(*held.ability) ? Phase::kSupport : Phase::kSkill, &owner,
             &held});
    }
    for (HeldOrder& held : owner.orders) {
      offer({&held.timer, Phase::kSkill, &owner, nullptr, nullptr, &held});
    }
    offer({&owner.shield_expiry, Phase::kExpiry, &owner});
  };
  for (const int side : side_order_) visit(sides_[side].banner);
  for (const int side : side_order_) {
    for (Owner& unit : sides_[side].units) visit(unit);
  }
  return first;
}

bool Battle::Precedes(const Event& x, const Event& y) const {
  if (x.timer->due != y.timer->due) return x.timer->due < y.timer->due;
  if (x.phase != y.phase) return x.phase < y.phase;
  if (setting_.rules().tie_break() == v1::TIE_BREAK_FIFO) {
    return x.timer->ticket < y.timer->ticket;
  }
  return x.phase == Phase::kAttack && x.timer->wait < y.timer->wait;
}

void Battle::RunEvent(const Event& event) {
  ++coverage_.events;
  offers_ = 0;
  counted_passes_ = 0;
  event.timer->set = false;
  Owner& owner = *event.owner;
  if (event.phase == Phase::kAttack) {
    RunAttack(owner);
    if (Stands(owner)) SetAttackTimer(owner);
  } else if (event.timer == &owner.recharge) {
    ChangeEnergy(owner, Total(owner, kEnergyPerSecond), "energy from time");
    Settle();
    if (Stands(owner)) SetRecharge(owner);
  } else if (event.ability != nullptr) {
    Fire(owner, *event.ability);
    Settle();
    if (event.ability->ability->on() == v1::TRIGGER_TIMER && Stands(owner) &&
        HasUsesLeft(*event.ability)) {
      SetAbilityTimer(owner, *event.ability);
    }
  } else if (event.order != nullptr) {
    RunOrder(owner, *event.order);
  } else if (event.phase == Phase::kSupport) {
    RunTick(owner, *event.status);
  } else if (event.status != nullptr) {
    EndStatus(owner, event.status->status->id());
    Settle();
  } else {
    owner.timed_shield = 0;
    Settle();
  }
}

void Battle::RunTick(Owner& unit, const CarriedStatus& carried) {
  const v1::Status& status = *carried.status;
  Tick(unit, carried);
  Settle();
  // Settling may have ended the status, and even applied it anew.
  const auto found = unit.statuses.find(status.id());
  if (found != unit.statuses.end() && !found->second.tick.set) {
    SetTimer(found->second.tick, now_ + status.tick().every_ms());
  } else if (Stands(unit)) {
    CountMechanic("a status that ends during its tick");
  }
}

void Battle::SetTimer(Timer& timer, int64_t due) {
  timer.set = true;
  timer.due = due;
  timer.ticket = coverage_.timer_settings++;
}

void Battle::SetAttackTimer(Owner& unit) {
  unit.attack_timer.wait = Interval(setting_, unit);
  SetTimer(unit.attack_timer,
           std::max(now_, unit.attack_hold) + unit.attack_timer.wait);
}

void Battle::SetAbilityTimer(const Owner& owner, HeldAbility& held) {
  const int64_t wait = std::max<int64_t>(
      PercentOf(100 + Stat(owner, kCooldownPct), held.ability->every_ms()),
      100);
  SetTimer(held.timer, std::max(now_, owner.skill_hold) + wait);
}

void Battle::SetFirstTimers(Owner& owner) {
  if (!owner.banner) SetAttackTimer(owner);
  if (HasPool(owner)) SetRecharge(owner);
  for (HeldAbility& held : owner.abilities) {
    if (held.ability->on() == v1::TRIGGER_TIMER) SetAbilityTimer(owner, held);
  }
  for (HeldOrder& held : owner.orders) SetFirstOrderTimer(held);
}

// Makes `hold` last for at least `duration`, and delays `timers` by the gain.
void Battle::ExtendHold(int64_t& hold, int64_t duration,
                        const std::vector<Timer*>& timers) {
  const int64_t shift = now_ + duration - std::max(now_, hold);
  if (shift <= 0) return;
  hold = now_ + duration;
  for (Timer* timer : timers) {
    if (timer->set) SetTimer(*timer, timer->due + shift);
  }
}

}  // namespace lanesim::reference
