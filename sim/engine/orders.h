// Gives lane orders and runs their steps (docs/rules.md, "Lane orders").

#ifndef LANESIM_SIM_ENGINE_ORDERS_H_
#define LANESIM_SIM_ENGINE_ORDERS_H_

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/engine/lineup.h"
#include "sim/engine/passes.h"
#include "sim/engine/reactions.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/uses.h"

namespace lanesim::engine {

// Runs one event of an order's timer. The caller settles afterwards.
template <AnyField F>
class OrderEvent {
 public:
  OrderEvent(F& field, Unit& banner, const CommittedOrder& committed)
      : field_(field),
        banner_(banner),
        committed_(committed),
        rules_(field.setting->content().order_rules),
        order_(field.setting->content().orders[committed.terms.order]),
        state_(banner.allies->orders) {
    if (state_.battle_number != field.battle_number)
      state_ = {field.battle_number, rules_.supply};
    field.order_lane = committed.terms.lane;
  }

  // Returns the wait until the order's next event, or 0 if it has none.
  int32_t Run() {
    if (state_.given[committed_.number].order != nullptr) return Step();
    return ConditionHolds() ? Attempt() : kOrderLookMs;
  }

 private:
  using enum OrderNews::Verdict;
  using enum OrderNews::Reason;

  // A condition reads only what the side sees: its own HP, and unit positions.
  bool ConditionHolds() const {
    const DeckOrder& terms = committed_.terms;
    const Places allies = banner_.allies->StandingIn(terms.lane);
    switch (terms.when) {
      case When::kAlways:
        return true;
      case When::kAllyHurt:
        for (const Unit& ally : Targets{banner_.allies, allies}) {
          if (ally.HpAtMost(terms.threshold)) return true;
        }
        return false;
      case When::kAlliesAtMost:
        return std::popcount(allies) <= terms.threshold;
      case When::kEnemiesAtLeast:
        break;
    }
    return std::popcount(banner_.enemies->StandingIn(terms.lane)) >=
           terms.threshold;
  }

  int32_t Attempt() {
    const int32_t now_ms = field_.now().ms();
    const Lane lane = committed_.terms.lane;
    const auto is_too_recent = [&](const OrderState::Given& given) {
      return given.order == &order_ && given.lane == lane &&
             now_ms - given.at_ms < rules_.repeat_after_ms;
    };
    if (now_ms < rules_.opens_at_ms) return End(kRefused, kTooEarly);
    if (std::ranges::any_of(state_.given, is_too_recent))
      return End(kRefused, kRepeated);
    if (LacksUnits()) return End(kRefused, kNobody);
    if (!Pay(order_.cost)) return End(kRefused, kNoSupply);

    state_.given[committed_.number] = {&order_, lane, now_ms};
    RecordVerdict(kGiven, committed_.terms.when == When::kAlways
                              ? kTimeCame
                              : kConditionMet);
    FireAbilities(Trigger::kOrderGiven);
    return order_.every_ms;
  }

  int32_t Step() {
    if (LacksUnits()) return End(kCancelled, kNobody);
    if (++state_.given[committed_.number].steps_done == order_.steps) {
      RecordVerdict(kDone, kTimeCame);
      FireAbilities(Trigger::kOrderDone);
      return 0;
    }
    if (!Pay(order_.upkeep)) return End(kCancelled, kNoSupply);
    RecordVerdict(kKeptUp, kTimeCame);
    FireAbilities(Trigger::kOrderStep);
    return order_.every_ms;
  }

  bool LacksUnits() const {
    return order_.needs.has_value() &&
           SelectNow(field_, *order_.needs, banner_, banner_).places == 0;
  }

  bool Pay(int32_t supply) {
    if (supply > state_.supply) return false;
    state_.supply -= supply;
    return true;
  }

  void FireAbilities(Trigger on) {
    for (const Ability& ability : order_.entry.abilities) {
      if (ability.on != on) continue;
      RecordUse(field_, ability, banner_, banner_);
      RunElaborately(field_, {ability, banner_, banner_});
    }
  }

  void RecordVerdict(OrderNews::Verdict verdict, OrderNews::Reason reason) {
    const OrderNews news = {committed_.number,
                            committed_.terms.order,
                            committed_.terms.lane,
                            verdict,
                            reason,
                            state_.supply};
    Record(field_, {.kind = Did::kOrder, .source = banner_.id, .news = &news});
  }

  int32_t End(OrderNews::Verdict verdict, OrderNews::Reason reason) {
    RecordVerdict(verdict, reason);
    return 0;
  }

  F& field_;
  Unit& banner_;
  const CommittedOrder& committed_;
  const OrderRules& rules_;
  const Order& order_;
  OrderState& state_;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ORDERS_H_
