// The bots' short cuts give what the plain way gives.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/catalog/resolve.h"
#include "sim/run/arrange.h"
#include "sim/run/battle_runner.h"
#include "sim/run/battles.h"
#include "sim/run/bots/appraiser.h"
#include "sim/run/bots/catalog_ratings.h"
#include "sim/run/bots/formation.h"
#include "sim/run/bots/make_bot.h"
#include "sim/run/bots/ranking.h"
#include "sim/run/bots/simulation.h"
#include "sim/run/bots/trials.h"
#include "sim/run/bots/yardsticks.h"
#include "sim/run/growth.h"
#include "tests/sim/run/test_run.h"
#include "tests/support/manual_executor.h"

namespace lanesim::run {
namespace {

// Calls `check` before each choice of some runs, short and long.
void ForEachView(const std::function<void(const v1::RunView&)>& check) {
  const Rulebook& rules = BuiltInRules();
  for (uint64_t seed = 0; seed < 8; ++seed) {
    const auto bot =
        MakeBot(seed % 2 == 0 ? "greedy" : "random", rules).value();
    BotContext context = {random::Random(seed)};
    v1::RunState state = Start(rules, seed, {});
    while (state.view().phase() != v1::PHASE_OVER &&
           !testing::Test::HasFailure()) {
      check(state.view());
      ASSERT_TRUE(
          Apply(rules, bot->Choose(state.view(), context).choice, {}, state)
              .ok());
    }
  }
}

TEST(Ranking, IsTheHeadOfAStableSort) {
  random::Random random(1);
  for (int round = 0; round < 300; ++round) {
    const int places = round % (engine::kMaxPlacements + 1);
    Ranking<int> ranking(places);
    std::vector<int> keys(random.Between(0, 30));
    std::vector<int> sorted;
    for (int index = 0; int& key : keys) {
      key = random.Between(-3, 3);
      ranking.Add(key, index);
      sorted.push_back(index++);
    }
    std::ranges::sort(
        sorted, {}, [&](int index) { return std::pair(-keys[index], index); });
    sorted.resize(std::min<size_t>(sorted.size(), places));
    EXPECT_TRUE(std::ranges::equal(ranking.best(), sorted)) << round;
  }
}

TEST(Choices, AreDrawnAndFoundAsIfAllWereListed) {
  const Rulebook& rules = BuiltInRules();
  random::Random one(1);
  random::Random other(1);
  ForEachView([&](const v1::RunView& view) {
    const std::vector<v1::RunChoice> all = ListChoices(rules, view);
    EXPECT_EQ(DrawChoice(rules, view, one).SerializeAsString(),
              other.Pick(all).SerializeAsString());
    for (int number = 1; number <= v1::Move_MAX; ++number) {
      const auto move = static_cast<v1::Move>(number);
      EXPECT_EQ(CanMake(rules, view, move),
                std::ranges::count(all, move, &v1::RunChoice::move) > 0);
    }
  });
}

TEST(Formations, AreLegalAndFightAsTheirMessagesDo) {
  const Rulebook& rules = BuiltInRules();
  const Appraiser appraiser(RateCatalog(rules), {.toughness = 2});
  v1::Deck reused;
  ForEachView([&](const v1::RunView& view) {
    const Formation formation = appraiser.Arrangement(Belongings(rules, view));
    WriteFormation(rules, formation, reused);
    EXPECT_EQ(CheckArrangement(rules, view, reused), absl::OkStatus());
    EXPECT_TRUE(catalog::ResolveDeck(rules.catalog(), reused).value() ==
                formation.deck);
  });
}

TEST(SearchBot, TriesTheDecksThatTakingEachPerkWouldGive) {
  const Rulebook& rules = BuiltInRules();
  const auto bot = MakeBot("search", rules).value();
  uint64_t drafts = 0;
  ForEachView([&](const v1::RunView& view) {
    if (view.draft().empty()) return;
    BotContext context = {random::Random(++drafts)};
    random::Random random = context.random;
    std::vector<engine::Deck> decks;
    for (const std::string& id : view.draft()) {
      v1::Deck deck = view.deck();
      TakePerk(deck, id);
      decks.push_back(catalog::ResolveDeck(rules.catalog(), deck).value());
    }
    const size_t candidates = decks.size();
    for (int i = 0; i < 3; ++i)
      decks.push_back(StandIn(rules, view.day() + 1, random));
    const size_t best = BestInTrials(
        {rules, view.terrain()},
        {decks, candidates, random.Next(), 4.5 * YardsticksOf(rules).hp},
        nullptr);
    EXPECT_EQ(bot->Choose(view, context).choice.id(),
              view.draft(static_cast<int>(best)));
  });
  EXPECT_GT(drafts, 40);
}

TEST(StandIns, FightAsTheirMessagesDo) {
  const Rulebook& rules = BuiltInRules();
  random::Random random(1);
  v1::Deck reused;
  for (int day = 30; day > 0; --day) {
    const engine::Deck deck = StandIn(rules, day, random);
    WriteDeck(rules, deck, reused);
    EXPECT_TRUE(catalog::ResolveDeck(rules.catalog(), reused).value() == deck)
        << day;
  }
}

TEST(FieldedLineups, FightAsFreshOnesDo) {
  const Rulebook& rules = BuiltInRules();
  v1::Rules slow;
  slow.set_min_attack_interval_ms(3000);
  const auto other_rules = rules.WithBattleRules(slow).value();
  uint64_t seed = 0;
  ForEachView([&](const v1::RunView& view) {
    const Rulebook& used = ++seed % 5 == 0 ? *other_rules : rules;
    const BattleRunner runner(used, view.terrain());
    const engine::Lineup fresh = runner.SetUp(FieldedDeck(used, view));
    EXPECT_TRUE(runner.Fight(*FieldedLineup(used, view), fresh, seed).battle ==
                runner.Fight(fresh, fresh, seed).battle);
  });
}

TEST(Monsters, KeepNothingOfEarlierOffers) {
  const Rulebook& rules = BuiltInRules();
  int offers = 0;
  ForEachView([&](const v1::RunView& view) {
    for (const v1::MonsterOffer& offer : view.monsters()) {
      EXPECT_EQ(offer.deck().SerializeAsString(),
                rules.MonsterDeck(*rules.monster(offer.monster()), view.day())
                    .SerializeAsString());
      ++offers;
    }
  });
  EXPECT_GT(offers, 100);
}

// Returns each run's number of days, and the pool's decks in order.
std::pair<std::vector<int>, std::vector<v1::Deck>> PlayedOn(int threads,
                                                            int per_day) {
  v1::SimulateRunsRequest request;
  request.set_count(200);
  request.set_ghosts_per_day(per_day);
  request.add_bots("random");
  request.add_bots("greedy");
  std::vector<int> lengths;
  const auto simulation =
      Simulation::Create(
          RulesWith(), request,
          {.on_run =
               [&](const RunRecord& record) {
                 lengths.push_back(static_cast<int>(record.days.size()));
               }})
          .value();
  support::ManualExecutor executor(threads);
  absl::Status status = absl::UnknownError("not done");
  simulation->Start(
      executor, {.on_done = [&](const absl::Status& end) { status = end; }});
  executor.RunAll();
  EXPECT_EQ(status, absl::OkStatus());
  std::vector<v1::Deck> pool;
  for (const v1::Deck* deck : simulation->pool().All()) pool.push_back(*deck);
  return {lengths, pool};
}

TEST(LateRuns, CatchUpAsIfAllHadBegunTogether) {
  for (const int per_day : {10, 70}) {
    const auto [lengths, pool] = PlayedOn(1, per_day);
    // With this many threads, all the runs begin at once.
    const auto [plain_lengths, plain_pool] = PlayedOn(200, per_day);
    EXPECT_EQ(lengths, plain_lengths);
    EXPECT_TRUE(std::ranges::equal(pool, plain_pool, {},
                                   &v1::Deck::SerializeAsString,
                                   &v1::Deck::SerializeAsString));
    // Each day's ghosts are those of the first runs that reached it.
    std::map<int, std::vector<std::string>> players;
    for (const v1::Deck& deck : pool)
      players[deck.day()].push_back(deck.player());
    std::map<int, std::vector<std::string>> first_players;
    for (int run = 1; const int length : lengths) {
      for (int day = 1; day <= length; ++day) {
        if (std::ssize(first_players[day]) < per_day)
          first_players[day].push_back(absl::StrCat("seed-0-run-", run));
      }
      ++run;
    }
    EXPECT_EQ(players, first_players);
  }
}

}  // namespace
}  // namespace lanesim::run
