// The search for the best deck skips battles, and must still choose as if it
// had played them all.

#include "sim/run/bots/trials.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/batch/sink.h"
#include "sim/catalog/resolve.h"
#include "sim/run/battle_runner.h"
#include "tests/sim/run/test_run.h"
#include "tests/support/random_inputs.h"

namespace lanesim::run {
namespace {

size_t BestOfAllBattles(const BattleRunner& runner, const Trials& trials) {
  std::vector<double> scores(trials.candidates);
  for (size_t deck = 0; deck < trials.candidates; ++deck) {
    for (size_t other = 0; other < trials.decks.size(); ++other) {
      const FightResult fight =
          runner.Fight(runner.SetUp(trials.decks[deck]),
                       runner.SetUp(trials.decks[other]), trials.seed + other);
      scores[deck] += Margin(fight.battle, trials.large_lead);
    }
  }
  return std::ranges::max_element(scores) - scores.begin();
}

// Returns copies and near copies of one deck, as a bot's candidates are, and a
// few other decks. Their battles are close, so one wrong result changes the
// winner.
std::vector<engine::Deck> CloseRivals(const Rulebook& rules,
                                      random::Random& random) {
  const auto any_deck = [&] {
    v1::Deck deck = support::PlausibleDeck(random, rules.content());
    if (random.Percent(60)) support::AddPerks(random, rules.content(), deck);
    return catalog::ResolveDeck(rules.catalog(), deck).value();
  };
  std::vector<engine::Deck> decks = {any_deck()};
  for (int left = random.Between(0, 8); left > 0; --left) {
    engine::Deck deck = random.Percent(15) ? any_deck() : random.Pick(decks);
    if (random.Percent(50))
      deck.placements[random.Below(deck.placement_count)].bonus_hp +=
          random.Between(1, 50);
    decks.push_back(deck);
  }
  return decks;
}

TEST(Trials, ChooseAsPlayingEveryBattleDoes) {
  random::Random random(1);
  batch::Answered answered;
  batch::Totals all;
  int later_winners = 0;
  for (int round = 0; round < 600; ++round) {
    v1::Rules battle_rules;
    if (round % 3 == 0) {
      battle_rules = support::RandomRules(random, BuiltInRules().content());
      battle_rules.clear_terrain();
    }
    const auto rules = BuiltInRules().WithBattleRules(battle_rules).value();
    const std::vector<engine::Deck> decks = CloseRivals(*rules, random);
    const Trials trials = {
        .decks = decks,
        .candidates = static_cast<size_t>(1 + random.Below(decks.size())),
        .seed = round % 10 == 0 ? ~uint64_t{2} : random.Next(),
        .large_lead = random.OneOf({1.0, 500.0, 5000.0})};
    const size_t best = BestOfAllBattles({*rules, "", &all}, trials);
    ASSERT_EQ(BestInTrials({*rules, "", &answered}, trials, &answered), best)
        << "round " << round;
    later_winners += best > 0 ? 1 : 0;
  }
  EXPECT_GT(later_winners, 100);
  EXPECT_GT(answered.known, all.battles() / 20);
  EXPECT_LT(answered.played(), all.battles() / 2);
}

TEST(Trials, CountKnownResultsApartFromBattlesPlayed) {
  const engine::Deck mouse =
      catalog::ResolveDeck(BuiltInRules().catalog(), DeckOf(kMouse)).value();
  const std::vector<engine::Deck> decks(5, mouse);
  batch::Answered answered;
  EXPECT_EQ(BestInTrials({BuiltInRules(), "", &answered},
                         {.decks = decks, .candidates = 3}, &answered),
            0);
  // Only the first candidate fights, and all its battles are the same one.
  EXPECT_EQ(answered.draws, 5);
  EXPECT_EQ(answered.played(), 1);
}

}  // namespace
}  // namespace lanesim::run
