#include "sim/run/battles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/limits.h"
#include "sim/engine/set_up.h"
#include "sim/run/battle_runner.h"
#include "sim/run/growth.h"
#include "sim/run/holdings.h"

namespace lanesim::run {
namespace {

// The choice of a ghost and the battle's seed have their own random streams, so
// that no other draw depends on how many ghosts were on offer.
constexpr int kGhostStream = -1;
constexpr int kBattleStream = -2;

const engine::Lineup& SetUpOnce(const BattleRunner& runner,
                                const v1::Deck& deck, CachedLineup& kept) {
  if (kept.ready) return kept.lineup;
  // Set-up may pause, so it must not run inside call_once, where others wait.
  engine::Lineup made = runner.SetUp(deck);
  std::call_once(kept.once, [&] {
    kept.lineup = std::move(made);
    kept.ready = true;
  });
  return kept.lineup;
}

engine::Outcome FightDeck(Turn& turn, const Ghost& ghost, News news,
                          bool stand_in = false) {
  const v1::Deck& opponent = *ghost.deck;
  const BattleRunner runner(turn.rules, turn.view.terrain(), turn.battles);
  const engine::Lineup uncached =
      ghost.kept == nullptr ? runner.SetUp(opponent) : engine::Lineup();
  const engine::Lineup& lineup = ghost.kept == nullptr
                                     ? uncached
                                     : SetUpOnce(runner, opponent, *ghost.kept);
  const std::optional<v1::Deck> rested =
      turn.view.rested() ? std::optional(FieldedDeck(turn.rules, turn.view))
                         : std::nullopt;
  const FieldedLineup own(turn.rules, turn.view);
  turn.view.set_rested(false);
  // The player sees this seed, so it has only 24 bits of the draw, which do not
  // reveal the run's own seed.
  BattleNews battle = {rested ? *rested : turn.view.deck(), opponent,
                       turn.rules.BattleRulesFor(turn.view.terrain()),
                       turn.RandomFor(kBattleStream).Next() >> 40};
  battle.result = runner.Fight(*own, lineup, battle.seed).battle;
  battle.stand_in = stand_in;
  news.battle = &battle;
  turn.Notify(news);
  return battle.result.outcome;
}

void PayReward(Turn& turn, const v1::Reward& reward, int64_t pct, v1::Ware drop,
               v1::RunEventSource source) {
  random::Random random = turn.NextRandom();
  AddGold(turn,
          random.Between(reward.gold_low(), reward.gold_high()) * pct / 100,
          source);
  AddExperience(turn, reward.experience() * pct / 100, source);
  const int rarity = v1::RARITY_COMMON + DrawIndex(reward.drop_pcts(), random);
  if (rarity <= v1::Rarity_MAX)
    Gain(turn, drop,
         turn.rules.Draw(drop, static_cast<v1::Rarity>(rarity), random),
         source);
}

v1::Deck StandInMessage(const Turn& turn) {
  random::Random random = turn.RandomFor(kGhostStream);
  v1::Deck deck;
  WriteDeck(turn.rules, StandIn(turn.rules, turn.view.day(), random), deck);
  deck.set_name("stand-in");
  deck.set_day(turn.view.day());
  return deck;
}

// The lanes of monsters that were withdrawn. The next offer reuses their
// memory, which saves most of a day's allocations.
struct SpareMonsters {
  std::array<v1::Deck, 3> decks;
};

}  // namespace

GhostDraw DrawGhost(const Rulebook& rules, const v1::RunState& state,
                    std::span<const Ghost> ghosts) {
  constexpr int64_t kNever = std::numeric_limits<int64_t>::max();
  const v1::RunView& view = state.view();
  const auto apart = [&](const Ghost& ghost) {
    return ghost.day == view.day() ? std::abs(int64_t{ghost.wins} - view.wins())
                                   : kNever;
  };
  int64_t reach = rules.economy().ghost_wins_apart();
  const auto near = [&](const Ghost& ghost) { return apart(ghost) <= reach; };
  int64_t count = std::ranges::count_if(ghosts, near);
  if (count == 0) {
    reach = kNever;
    for (const Ghost& ghost : ghosts) reach = std::min(reach, apart(ghost));
    if (reach == kNever) return {};
    count = std::ranges::count_if(ghosts, near);
  }
  // This subtracts, because a branch on `near` would often be guessed wrongly.
  int skipped = StreamOfHour(state.seed(), view, kGhostStream).Below(count);
  const auto drawn = std::ranges::find_if(ghosts, [&](const Ghost& ghost) {
    skipped -= int{near(ghost)};
    return skipped < 0;
  });
  return {&*drawn, reach};
}

void OfferMonsters(Turn& turn, random::Random& random) {
  const v1::MonsterRules& rules = turn.economy().monster();
  const int day = turn.view.day();
  const auto top = static_cast<v1::MonsterTier>(
      v1::MONSTER_TIER_GOLD + DrawIndex(rules.top_tier_pcts(), random));
  const bool boss_day =
      rules.boss_every_days() > 0 && day % rules.boss_every_days() == 0;
  const fiber::ThreadCached<SpareMonsters> spare;
  for (size_t index = 0;
       const v1::MonsterTier tier :
       {v1::MONSTER_TIER_BRONZE, v1::MONSTER_TIER_SILVER, top}) {
    const v1::Monster& monster =
        turn.rules.DrawMonster(tier, boss_day && tier == top, random);
    v1::MonsterOffer& offer = *turn.view.add_monsters();
    offer.set_monster(monster.id());
    offer.set_tier(monster.tier());
    offer.set_boss(monster.boss());
    *offer.mutable_deck() =
        turn.rules.MonsterDeck(monster, day, std::move(spare->decks[index++]));
  }
}

void WithdrawMonsters(Turn& turn) {
  auto& offers = *turn.view.mutable_monsters();
  if (offers.empty()) return;
  const fiber::ThreadCached<SpareMonsters> spare;
  for (int index = 0; index < std::min<int>(offers.size(), spare->decks.size());
       ++index) {
    const auto lanes = catalog::LanesOf(*offers[index].mutable_deck());
    for (size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane]->Swap(catalog::LanesOf(spare->decks[index])[lane]);
  }
  offers.Clear();
}

void FightMonster(Turn& turn, int index) {
  const v1::MonsterOffer& offer = turn.view.monsters(index);
  if (FightDeck(turn, {&offer.deck()},
                {v1::RUN_EVENT_KIND_BATTLE, v1::RUN_EVENT_SOURCE_PVE, 0,
                 offer.monster()}) != engine::Outcome::kAWins)
    return;
  PayReward(turn, turn.economy().pve_win(),
            ByLevel(turn.economy().monster().reward_pcts(), offer.tier()),
            v1::WARE_EQUIPMENT, v1::RUN_EVENT_SOURCE_PVE);
  AdvanceQuests(turn, v1::GOAL_WIN_PVE);
  if (!offer.boss()) return;
  turn.view.set_bosses_beaten(turn.view.bosses_beaten() + 1);
  GiveLegendary(turn, v1::RUN_EVENT_SOURCE_BOSS);
}

void FightGhost(Turn& turn, std::span<const Ghost> ghosts) {
  v1::RunView& view = turn.view;
  const Ghost* ghost = DrawGhost(turn.rules, turn.state, ghosts).ghost;
  const v1::Deck stand_in =
      ghost != nullptr ? v1::Deck() : StandInMessage(turn);
  const engine::Outcome outcome = FightDeck(
      turn, ghost != nullptr ? *ghost : Ghost{&stand_in},
      {v1::RUN_EVENT_KIND_BATTLE, v1::RUN_EVENT_SOURCE_PVP}, ghost == nullptr);
  if (outcome != engine::Outcome::kAWins) {
    view.set_streak(0);
    if (outcome == engine::Outcome::kBWins) {
      view.set_lives(view.lives() - 1);
      turn.Notify({v1::RUN_EVENT_KIND_LIFE, v1::RUN_EVENT_SOURCE_PVP, -1});
    }
    PayReward(turn, turn.economy().pvp_loss(), 100, v1::WARE_ARTIFACT,
              v1::RUN_EVENT_SOURCE_PVP);
    return;
  }
  view.set_wins(view.wins() + 1);
  view.set_streak(view.streak() + 1);
  PayReward(turn, turn.economy().pvp_win(), 100, v1::WARE_ARTIFACT,
            v1::RUN_EVENT_SOURCE_PVP);
  AdvanceQuests(turn, v1::GOAL_WIN_PVP);
  if (absl::c_linear_search(turn.economy().legendary_streaks(), view.streak()))
    GiveLegendary(turn, v1::RUN_EVENT_SOURCE_STREAK);
}

void GiveLegendary(Turn& turn, v1::RunEventSource source) {
  random::Random random = turn.NextRandom();
  const v1::Ware ware = random.OneOf({v1::WARE_EQUIPMENT, v1::WARE_ARTIFACT});
  Gain(turn, ware, turn.rules.Draw(ware, v1::RARITY_LEGENDARY, random), source);
}

v1::Deck FieldedDeck(const Rulebook& rules, const v1::RunView& view) {
  v1::Deck deck = view.deck();
  for (int number = 0; view.rested() && number < catalog::PlacementCount(deck);
       ++number) {
    v1::Placement& unit = catalog::PlacementAt(deck, number);
    AddBonus(unit, 0,
             int64_t{rules.unit(unit.unit())->attack()} *
                 rules.economy().event().rest_attack_pct() / 100);
  }
  return deck;
}

FieldedLineup::FieldedLineup(const Rulebook& rules, const v1::RunView& view) {
  const engine::Setting& setting = rules.SettingFor(view.terrain());
  const engine::Deck deck =
      (view.rested()
           ? catalog::ResolveDeck(rules.catalog(), FieldedDeck(rules, view))
           : catalog::ResolveDeck(rules.catalog(), view.deck()))
          .value();
  if (last_->setting != setting.serial() || last_->deck != deck)
    *last_ = {setting.serial(), deck, engine::SetUp(setting, deck)};
}

v1::Deck Snapshot(const v1::RunView& view) {
  v1::Deck deck = view.deck();
  deck.set_day(view.day());
  deck.set_wins(view.wins());
  return deck;
}

engine::Deck StandIn(const Rulebook& rules, int day, random::Random& random) {
  const v1::GrowthRules& growth = rules.economy().growth();
  const catalog::Ids& ids = rules.catalog().ids();
  const int level = TypicalLevel(day);
  engine::Deck deck = {.placement_count = rules.PlacesAt(level),
                       .artifact_count = std::min(
                           day / 2, ByLevel(growth.artifact_slots(), level))};
  const auto placements =
      std::span(deck.placements).first(deck.placement_count);
  for (engine::Placement& placement : placements) {
    placement.unit = ids.units.Find(rules.Draw(v1::WARE_UNIT, random));
    placement.lane = static_cast<engine::Lane>(
        catalog::HomeLane(rules.content().units(placement.unit)));
    placement.stars = random.Percent(4 * day) ? 2 : 1;
    for (int tries = 0; tries < engine::kSlotCount; ++tries) {
      const std::string& id = rules.Draw(v1::WARE_EQUIPMENT, random);
      if (!random.Percent(10 * day)) continue;
      const int32_t item = rules.EquipmentIndex(id);
      placement
          .equipment[catalog::SlotIndexOf(rules.content().equipment(item))] =
          item;
    }
  }
  std::ranges::stable_sort(placements, {}, &engine::Placement::lane);
  rules.lane_limit().Fit(deck);
  for (int32_t& artifact : std::span(deck.artifacts).first(deck.artifact_count))
    artifact = ids.artifacts.Find(rules.Draw(v1::WARE_ARTIFACT, random));
  return deck;
}

void WriteDeck(const Rulebook& rules, const engine::Deck& deck,
               v1::Deck& message) {
  const v1::Catalog& content = rules.content();
  message.Clear();
  for (const engine::Placement& from :
       std::span(deck.placements).first(deck.placement_count)) {
    v1::Placement& to =
        *catalog::LanesOf(message)[static_cast<size_t>(from.lane)]->Add();
    to.set_unit(content.units(from.unit).id());
    to.set_stars(from.stars);
    to.set_bonus_hp(from.bonus_hp);
    to.set_bonus_attack(from.bonus_attack);
    for (const int32_t index : from.equipment) {
      if (index == engine::kNone) continue;
      const v1::Equipment& item = content.equipment(index);
      catalog::SlotFor(item, to) = item.id();
    }
  }
  for (const int32_t artifact :
       std::span(deck.artifacts).first(deck.artifact_count))
    message.add_artifacts(content.artifacts(artifact).id());
}

}  // namespace lanesim::run
