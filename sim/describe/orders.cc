#include "sim/describe/orders.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "sim/engine/limits.h"
#include "sim/replay/format.h"

namespace lanesim::describe {
namespace {

void AddOutcomes(const v1::Replay& replay, v1::Side side,
                 std::vector<OrderOutcome>& outcomes) {
  const v1::ReplayInputs& inputs = replay.inputs();
  const bool is_a = side == v1::SIDE_A;
  const size_t first = outcomes.size();
  for (const v1::DeckOrder& order :
       (is_a ? inputs.deck_a() : inputs.deck_b()).orders()) {
    outcomes.push_back({.side = side, .order = order});
  }
  const int banner = is_a ? replay::kBannerA : replay::kBannerB;
  int32_t supply = inputs.catalog().order_rules().supply();
  for (const v1::Event& event : replay.events()) {
    if (!event.has_order() || event.source() != banner) continue;
    const v1::OrderNews& news = event.order();
    OrderOutcome& outcome = outcomes[first + news.index()];
    if (news.verdict() == v1::ORDER_VERDICT_GIVEN)
      outcome.given_ms = event.time_ms();
    outcome.spent += std::exchange(supply, news.supply()) - news.supply();
    outcome.last = event;
  }
}

}  // namespace

OrderForecast ForecastOrder(const v1::Catalog& catalog,
                            const v1::DeckOrder& order) {
  const v1::OrderRules& rules = catalog.order_rules();
  const v1::Order& entry =
      *std::ranges::find(catalog.orders(), order.order(), &v1::Order::id);
  OrderForecast forecast = {
      .from_ms = order.at_ms(),
      .cost = entry.cost(),
      // The last step is free.
      .upkeep = int64_t{entry.upkeep()} * std::max(entry.steps() - 1, 0),
      .lasts_ms = entry.steps() * entry.every_ms()};
  if (order.when() != v1::WHEN_UNSPECIFIED) {
    forecast.from_ms =
        std::max({order.at_ms(), rules.opens_at_ms(), engine::kOrderLookMs});
  }
  if (forecast.from_ms < rules.opens_at_ms()) {
    forecast.certain_refusal = v1::ORDER_REASON_TOO_EARLY;
  } else if (forecast.cost > rules.supply()) {
    forecast.certain_refusal = v1::ORDER_REASON_NO_SUPPLY;
  }
  return forecast;
}

std::vector<OrderOutcome> OrderOutcomes(const v1::Replay& replay) {
  std::vector<OrderOutcome> outcomes;
  AddOutcomes(replay, v1::SIDE_A, outcomes);
  AddOutcomes(replay, v1::SIDE_B, outcomes);
  return outcomes;
}

std::string ReasonText(v1::OrderReason reason) {
  switch (reason) {
    case v1::ORDER_REASON_TIME_CAME:
      return "its time has come";
    case v1::ORDER_REASON_CONDITION_MET:
      return "its condition is met";
    case v1::ORDER_REASON_TOO_EARLY:
      return "orders are not open yet";
    case v1::ORDER_REASON_REPEATED:
      return "it was given there too recently";
    case v1::ORDER_REASON_NOBODY:
      return "it finds no unit that it needs";
    case v1::ORDER_REASON_NO_SUPPLY:
      return "the supply is short";
    default:
      return "";
  }
}

std::string VerdictText(const v1::OrderNews& news) {
  switch (news.verdict()) {
    case v1::ORDER_VERDICT_GIVEN:
      return "given, as " + ReasonText(news.reason());
    case v1::ORDER_VERDICT_REFUSED:
      return "refused, as " + ReasonText(news.reason());
    case v1::ORDER_VERDICT_CANCELLED:
      return "cancelled, as " + ReasonText(news.reason());
    case v1::ORDER_VERDICT_KEPT_UP:
      return "kept up";
    default:
      return "done";
  }
}

}  // namespace lanesim::describe
