// Implements "Lane orders" of docs/rules.md.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tests/reference/battle.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {

void Battle::SetFirstOrderTimer(HeldOrder& held) {
  const int opens_at = setting_.catalog().order_rules().opens_at_ms();
  SetTimer(held.timer, held.plan.when() == v1::WHEN_UNSPECIFIED
                           ? held.plan.at_ms()
                           : std::max({held.plan.at_ms(), opens_at, 100}));
}

void Battle::RunOrder(Owner& banner, HeldOrder& held) {
  if (!held.given_at && !ConditionIsMet(banner.side, held.plan)) {
    CountMechanic("a look in vain");
    SetTimer(held.timer, now_ + 100);
    return;
  }
  const bool goes_on =
      held.given_at ? TakeStep(banner, held) : Attempt(banner, held);
  Settle();
  if (goes_on) SetTimer(held.timer, now_ + held.order->every_ms());
}

bool Battle::ConditionIsMet(int side, const v1::DeckOrder& plan) const {
  const auto standing_in_lane = [&](int of_side) {
    Units units = LineOrder(of_side);
    std::erase_if(units,
                  [&](const Owner* unit) { return unit->lane != plan.lane(); });
    return units;
  };
  switch (plan.when()) {
    case v1::WHEN_ALLY_HURT:
      return std::ranges::any_of(
          standing_in_lane(side),
          [&](const Owner* unit) { return HpAtMost(*unit, plan.threshold()); });
    case v1::WHEN_ALLIES_AT_MOST:
      return std::ssize(standing_in_lane(side)) <= plan.threshold();
    case v1::WHEN_ENEMIES_AT_LEAST:
      return std::ssize(standing_in_lane(1 - side)) >= plan.threshold();
    default:
      return true;
  }
}

bool Battle::FindsNobody(Owner& banner, const HeldOrder& held) {
  return held.order->has_needs() &&
         Select({.owner = banner, .order_lane = held.plan.lane()},
                held.order->needs())
             .empty();
}

std::optional<std::string_view> Battle::Refusal(Owner& banner,
                                                const HeldOrder& held) {
  const v1::OrderRules& rules = setting_.catalog().order_rules();
  if (now_ < rules.opens_at_ms()) return "refused: too early";
  for (const HeldOrder& earlier : banner.orders) {
    if (earlier.order == held.order &&
        earlier.plan.lane() == held.plan.lane() && earlier.given_at &&
        now_ - *earlier.given_at < rules.repeat_after_ms()) {
      return "refused: repeated";
    }
  }
  if (FindsNobody(banner, held)) return "refused: nobody";
  if (banner.supply < held.order->cost()) return "refused: no supply";
  return std::nullopt;
}

// This and TakeStep return whether the order goes on.
bool Battle::Attempt(Owner& banner, HeldOrder& held) {
  if (const auto reason = Refusal(banner, held)) {
    CountMechanic(*reason);
    return false;
  }
  CountMechanic(v1::When_Name(held.plan.when()));
  held.given_at = now_;
  banner.supply -= held.order->cost();
  FireOrder(banner, held, v1::TRIGGER_ORDER_GIVEN);
  return held.order->steps() > 0;
}

bool Battle::TakeStep(Owner& banner, HeldOrder& held) {
  if (FindsNobody(banner, held)) {
    CountMechanic("cancelled: nobody");
    return false;
  }
  if (++held.steps_taken == held.order->steps()) {
    FireOrder(banner, held, v1::TRIGGER_ORDER_DONE);
    return false;
  }
  if (banner.supply < held.order->upkeep()) {
    CountMechanic("cancelled: no supply");
    return false;
  }
  banner.supply -= held.order->upkeep();
  FireOrder(banner, held, v1::TRIGGER_ORDER_STEP);
  return true;
}

void Battle::FireOrder(Owner& banner, const HeldOrder& held, v1::Trigger on) {
  for (const v1::Ability& ability : held.order->abilities()) {
    if (ability.on() != on) continue;
    ++coverage_.triggers[on];
    RunEffects({.owner = banner, .order_lane = held.plan.lane()}, ability);
  }
}

}  // namespace lanesim::reference
