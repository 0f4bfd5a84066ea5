#include "sim/run/run.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/run/arrange.h"
#include "sim/run/choices.h"
#include "sim/run/growth.h"
#include "sim/run/holdings.h"
#include "sim/run/hours.h"
#include "sim/run/shop.h"
#include "sim/run/turn.h"

namespace lanesim::run {
namespace {

void RaiseStat(Turn& turn, const v1::RunChoice& choice) {
  const v1::GrowthRules& growth = turn.economy().growth();
  const int64_t points = std::max(choice.points(), 1);
  const bool hp = choice.move() == v1::MOVE_RAISE_HP;
  AddBonus(catalog::PlacementAt(*turn.view.mutable_deck(), choice.index()),
           hp ? points * growth.point_hp() : 0,
           hp ? 0 : points * growth.point_attack());
  turn.view.set_stat_points(turn.view.stat_points() - points);
}

// Plays a legal choice. A case that returns stays within the hour, and one that
// breaks ends it.
void PlayChoice(Turn& turn, const v1::RunChoice& choice,
                std::span<const Ghost> ghosts) {
  v1::RunView& view = turn.view;
  const v1::EventRules& event = turn.economy().event();
  switch (choice.move()) {
    case v1::MOVE_BUY:
      Buy(turn, choice.index());
      return;
    case v1::MOVE_SELL_UNIT:
    case v1::MOVE_SELL_EQUIPMENT:
    case v1::MOVE_SELL_ARTIFACT:
      Sell(turn, choice);
      return;
    case v1::MOVE_REFRESH:
      Refresh(turn);
      return;
    case v1::MOVE_PICK_PERK:
      PickPerk(turn, *turn.rules.perk(choice.id()));
      return;
    case v1::MOVE_ARRANGE:
      Arrange(turn, choice.deck());
      return;
    case v1::MOVE_RAISE_HP:
    case v1::MOVE_RAISE_ATTACK:
      RaiseStat(turn, choice);
      return;
    case v1::MOVE_FUSE:
      Fuse(turn);
      return;
    case v1::MOVE_TAKE_HP:
      for (int number = 0; number < catalog::PlacementCount(view.deck());
           ++number)
        AddBonus(catalog::PlacementAt(*view.mutable_deck(), number),
                 event.free_hp(), 0);
      break;
    case v1::MOVE_TAKE_REGENERATION:
      Gain(turn, v1::WARE_ARTIFACT, event.regeneration_artifact(),
           v1::RUN_EVENT_SOURCE_FREE_OPTION);
      break;
    case v1::MOVE_TAKE_EXPERIENCE:
      AddExperience(turn, event.free_experience(),
                    v1::RUN_EVENT_SOURCE_FREE_OPTION);
      break;
    case v1::MOVE_UPGRADE:
      UpgradeEquipment(turn, choice.id());
      break;
    case v1::MOVE_REST_FOR_LIFE:
      view.set_lives(view.lives() + 1);
      turn.Notify({v1::RUN_EVENT_KIND_LIFE, v1::RUN_EVENT_SOURCE_REST, 1});
      break;
    case v1::MOVE_REST_FOR_BATTLE:
      view.set_rested(true);
      break;
    case v1::MOVE_FIGHT_MONSTER:
      FightMonster(turn, choice.index());
      break;
    case v1::MOVE_FIGHT_GHOST:
      FightGhost(turn, ghosts);
      break;
    default:
      break;
  }
  EndHour(turn);
}

}  // namespace

v1::RunState Start(const Rulebook& rules, uint64_t seed,
                   const v1::RunTerms& terms, Audience audience) {
  v1::RunState state;
  state.set_format_version(kRunFormat);
  state.set_catalog_version(rules.catalog().version());
  state.set_economy_version(rules.catalog().economy_version());
  state.set_seed(seed);
  Turn turn = {rules, state, *state.mutable_view(), audience.listener,
               audience.battles};
  v1::RunView& view = turn.view;
  *view.mutable_terms() = terms;
  view.set_day(1);
  view.set_level(1);
  view.set_lives(rules.economy().lives());
  AddGold(turn, rules.economy().start_gold(), v1::RUN_EVENT_SOURCE_START);
  // Stream 0 is separate from those that the first hour draws from.
  random::Random random = turn.RandomFor(0);
  for (int i = 0; i < rules.economy().start_units(); ++i)
    Gain(turn, v1::WARE_UNIT,
         rules.Draw(v1::WARE_UNIT, v1::RARITY_COMMON, random),
         v1::RUN_EVENT_SOURCE_START);
  BeginHour(turn);
  SettleGrowth(turn);
  return state;
}

absl::Status Apply(const Rulebook& rules, const v1::RunChoice& choice,
                   std::span<const Ghost> ghosts, v1::RunState& state,
                   Audience audience) {
  RETURN_IF_ERROR(CheckChoice(rules, state.view(), choice));
  Turn turn = {rules, state, *state.mutable_view(), audience.listener,
               audience.battles};
  const int quests = turn.view.quests_size();
  PlayChoice(turn, choice, ghosts);
  // The worn legendaries need counting only if equipment was put on or
  // upgraded, or a new quest was given.
  SettleGrowth(turn, choice.move() == v1::MOVE_ARRANGE ||
                         choice.move() == v1::MOVE_UPGRADE ||
                         turn.view.quests_size() > quests);
  return absl::OkStatus();
}

std::vector<Ghost> LegalGhosts(
    const Rulebook& rules,
    const google::protobuf::RepeatedPtrField<v1::Deck>& decks) {
  std::vector<Ghost> ghosts;
  for (const v1::Deck& deck : decks) {
    fiber::MayPause();
    if (fiber::StopRequested()) break;
    if (catalog::ResolveDeck(rules.catalog(), deck).ok())
      ghosts.push_back({&deck, deck.day(), deck.wins()});
  }
  return ghosts;
}

}  // namespace lanesim::run
