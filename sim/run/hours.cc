#include "sim/run/hours.h"

#include <array>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "sim/base/fiber/pause.h"
#include "sim/run/battles.h"
#include "sim/run/growth.h"
#include "sim/run/holdings.h"
#include "sim/run/shop.h"

namespace lanesim::run {
namespace {

enum class EventKind : uint8_t {
  kShop,
  kGold,
  kUnit,
  kQuest,
  kFreeOption,
  kOther
};

v1::Phase AwaitChoice(Turn& turn, v1::Phase phase, v1::RunEventSource source) {
  turn.Notify({v1::RUN_EVENT_KIND_HOUR, source});
  return phase;
}

// Plays a random event. Returns the phase that waits for the player's choice,
// or PHASE_UNSPECIFIED if the event needs none.
v1::Phase PlayEvent(Turn& turn, random::Random& random) {
  const v1::EventRules& rules = turn.economy().event();
  const std::array pcts = {rules.shop_pct(),        rules.gold_pct(),
                           rules.unit_pct(),        rules.quest_pct(),
                           rules.free_option_pct(), rules.other_pct()};
  switch (static_cast<EventKind>(DrawIndex(pcts, random))) {
    case EventKind::kShop:
      StockShop(turn, random);
      return AwaitChoice(turn, v1::PHASE_SHOP, v1::RUN_EVENT_SOURCE_SHOP);
    case EventKind::kFreeOption:
      return AwaitChoice(turn, v1::PHASE_FREE_OPTION,
                         v1::RUN_EVENT_SOURCE_FREE_OPTION);
    case EventKind::kOther:
      return AwaitChoice(turn, v1::PHASE_OTHER, v1::RUN_EVENT_SOURCE_OTHER);
    case EventKind::kUnit:
      turn.Notify({v1::RUN_EVENT_KIND_HOUR, v1::RUN_EVENT_SOURCE_UNIT});
      Gain(turn, v1::WARE_UNIT, turn.rules.Draw(v1::WARE_UNIT, random),
           v1::RUN_EVENT_SOURCE_EVENT);
      break;
    case EventKind::kQuest:
      if (GiveQuest(turn, random)) break;
      [[fallthrough]];
    case EventKind::kGold:
      turn.Notify({v1::RUN_EVENT_KIND_HOUR, v1::RUN_EVENT_SOURCE_GOLD});
      const int purse = DrawIndex(rules.purse_pcts(), random);
      AddGold(turn,
              random.Between(rules.purse_lows(purse), rules.purse_highs(purse)),
              v1::RUN_EVENT_SOURCE_EVENT);
  }
  return v1::PHASE_UNSPECIFIED;
}

v1::Phase PlayHour(Turn& turn) {
  v1::RunView& view = turn.view;
  turn.state.set_draws(0);
  random::Random random = turn.NextRandom();
  if (view.hour() == 0) {
    view.set_refreshes_today(0);
    view.set_terrain(turn.rules.TerrainOn(view.day()));
    if (absl::c_linear_search(turn.economy().legendary_days(), view.day()))
      GiveLegendary(turn, v1::RUN_EVENT_SOURCE_DAY);
  }
  const v1::Hour hour = turn.economy().hours(view.hour());
  if (hour == v1::HOUR_EVENT) return PlayEvent(turn, random);
  if (hour == v1::HOUR_PVP)
    return AwaitChoice(turn, v1::PHASE_PVP, v1::RUN_EVENT_SOURCE_PVP);
  OfferMonsters(turn, random);
  return AwaitChoice(turn, v1::PHASE_PVE, v1::RUN_EVENT_SOURCE_PVE);
}

// Moves on to the next hour. Returns false if the run ends instead.
bool PassHour(Turn& turn) {
  v1::RunView& view = turn.view;
  const v1::Economy& economy = turn.economy();
  view.clear_offers();
  WithdrawMonsters(turn);
  const bool day_ends = view.hour() + 1 == economy.hours_size();
  if (view.lives() == 0 || (day_ends && view.day() == economy.days())) {
    view.set_phase(v1::PHASE_OVER);
    view.clear_draft();
    view.mutable_deck()->clear_perks();
    turn.Notify({v1::RUN_EVENT_KIND_END, view.lives() == 0
                                             ? v1::RUN_EVENT_SOURCE_LOST
                                             : v1::RUN_EVENT_SOURCE_COMPLETED});
    return false;
  }
  if (economy.hours(view.hour()) == v1::HOUR_EVENT)
    AddExperience(turn, economy.growth().event_experience(),
                  v1::RUN_EVENT_SOURCE_EVENT);
  AddExperience(turn, economy.growth().hour_experience(),
                v1::RUN_EVENT_SOURCE_TIME);
  view.set_hour(day_ends ? 0 : view.hour() + 1);
  view.set_day(view.day() + (day_ends ? 1 : 0));
  return true;
}

}  // namespace

void BeginHour(Turn& turn) {
  do {
    fiber::MayPause();
    turn.view.set_phase(PlayHour(turn));
  } while (turn.view.phase() == v1::PHASE_UNSPECIFIED && PassHour(turn));
}

void EndHour(Turn& turn) {
  if (PassHour(turn)) BeginHour(turn);
}

}  // namespace lanesim::run
