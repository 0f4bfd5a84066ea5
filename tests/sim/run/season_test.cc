// Measures the bots on the example season. Run it with --test_output=all to see
// the figures that docs/runs.md gives.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "sim/catalog/resolve.h"
#include "sim/catalog/tables/load.h"
#include "sim/run/battle_runner.h"
#include "sim/run/battles.h"
#include "sim/run/bots/listings.h"
#include "sim/run/bots/make_bot.h"
#include "sim/run/holdings.h"
#include "sim/run/run.h"

namespace lanesim::run {
namespace {

constexpr int kSeasonRuns = 1000;
// The bots' constants were chosen on lower seeds.
constexpr int kFirstSeed = 10'000;
constexpr int kLastDayCompared = 15;

const Rulebook& Season() {
  static const auto* const kRules = new std::shared_ptr<const Rulebook>(
      Rulebook::Create(
          tables::LoadCatalog("examples/season/tables", {}).value())
          .value());
  return **kRules;
}

// Leaves of the ability what a bot would see if it knew only plain entries.
void Blind(v1::Ability& ability) {
  v1::Ability plain;
  plain.set_id(ability.id());
  if (ability.has_passive()) {
    // The extra hit point keeps the passive from being empty.
    plain.mutable_passive()->set_hp(ability.passive().hp() + 1);
    plain.mutable_passive()->set_attack_pct(ability.passive().attack_pct());
    plain.mutable_passive()->set_interval_pct(ability.passive().interval_pct());
    plain.mutable_passive()->set_defense(ability.passive().defense());
    *plain.mutable_to() = ability.to();
    plain.mutable_to()->set_who(v1::WHO_ALLIES);
  } else {
    plain.set_on(v1::TRIGGER_START);
    v1::Effect& effect = *plain.add_effects();
    effect.set_action(v1::ACTION_HEAL);
    effect.set_amount(1);
    effect.mutable_to()->set_who(v1::WHO_ALLIES);
  }
  ability = std::move(plain);
}

// Returns the season as a bot that is blind to its mechanics takes it to be.
std::shared_ptr<const Rulebook> BlindSeason() {
  v1::Catalog content = Season().content();
  const Listings listings(Season());
  const auto blind = [](auto& entries, const std::vector<Listing>& listed) {
    for (int index = 0; index < entries.size(); ++index) {
      if (listed[index].situational == nullptr) continue;
      for (v1::Ability& ability : *entries[index].mutable_abilities())
        Blind(ability);
    }
  };
  blind(*content.mutable_units(), listings.units);
  blind(*content.mutable_equipment(), listings.equipment);
  blind(*content.mutable_artifacts(), listings.artifacts);
  for (v1::Artifact& artifact : *content.mutable_artifacts())
    artifact.clear_max_copies();
  return Rulebook::Create(catalog::Catalog::Create(content).value()).value();
}

// Returns the deck that the bot brings to each day's PvP, against stand-ins.
std::vector<v1::Deck> DecksOfRun(const Bot& bot, uint64_t seed) {
  std::vector<v1::Deck> decks;
  BotContext context = {random::Random(seed)};
  v1::RunState state = Start(Season(), seed, {});
  while (state.view().phase() != v1::PHASE_OVER &&
         state.view().day() <= kLastDayCompared) {
    const v1::RunChoice choice = bot.Choose(state.view(), context).choice;
    if (choice.move() == v1::MOVE_FIGHT_GHOST)
      decks.push_back(Snapshot(state.view()));
    if (!Apply(Season(), choice, {}, state).ok()) {
      ADD_FAILURE() << choice.DebugString();
      break;
    }
  }
  return decks;
}

TEST(Season, ABotThatKnowsTheMechanicsBeatsOneThatDoesNot) {
  const auto blind_rules = BlindSeason();
  ASSERT_FALSE(Listings(*blind_rules).any_situational);
  const auto seeing = MakeBot("greedy", Season()).value();
  const auto blind = MakeBot("greedy", *blind_rules).value();
  const BattleRunner runner(Season(), "", nullptr);
  std::array<double, 3> outcomes = {};
  for (int seed = kFirstSeed; seed < kFirstSeed + kSeasonRuns; ++seed) {
    const std::vector<v1::Deck> a = DecksOfRun(*seeing, seed);
    const std::vector<v1::Deck> b = DecksOfRun(*blind, seed);
    for (size_t day = 0; day < std::min(a.size(), b.size()); ++day) {
      const engine::Lineup own = runner.SetUp(a[day]);
      const engine::Lineup other = runner.SetUp(b[day]);
      for (const int leader : {0, 1})
        ++outcomes[static_cast<int>(
            runner.Fight(own, other, 2 * day + leader).battle.outcome)];
    }
  }
  const auto [wins, losses, draws] = outcomes;
  const double score = (wins + draws / 2) / (wins + losses + draws);
  std::printf("It scores %.1f%% in %.0f battles.\n", 100 * score,
              wins + losses + draws);
  EXPECT_GT(score, 0.5);
}

TEST(Season, BotsFieldEveryNewEntry) {
  const Listings listings(Season());
  // Entries of two kinds may share an id, so their listings stand for them.
  std::map<const Listing*, int> runs_with;
  const auto bot = MakeBot("greedy", Season()).value();
  for (int seed = 0; seed < kSeasonRuns / 5; ++seed) {
    std::set<const Listing*> held;
    for (const v1::Deck& message : DecksOfRun(*bot, seed)) {
      const engine::Deck deck =
          catalog::ResolveDeck(Season().catalog(), message).value();
      for (int number = 0; number < deck.placement_count; ++number)
        held.insert(&listings.units[deck.placements[number].unit]);
      ForEachWornItem(message, [&](const std::string& id) {
        held.insert(&listings.equipment[Season().EquipmentIndex(id)]);
      });
      for (int i = 0; i < deck.artifact_count; ++i)
        held.insert(&listings.artifacts[deck.artifacts[i]]);
    }
    for (const Listing* listing : held) ++runs_with[listing];
  }
  const auto expect_fielded = [&](const auto& entries,
                                  const std::vector<Listing>& listed) {
    for (int index = 0; index < entries.size(); ++index) {
      if (listed[index].situational == nullptr) continue;
      const std::string& id = entries[index].id();
      const int runs = runs_with[&listed[index]];
      std::printf("%s is fielded in %d runs.\n", id.c_str(), runs);
      EXPECT_GT(runs, 0) << id;
    }
  };
  expect_fielded(Season().content().units(), listings.units);
  expect_fielded(Season().content().equipment(), listings.equipment);
  expect_fielded(Season().content().artifacts(), listings.artifacts);
}

}  // namespace
}  // namespace lanesim::run
