// Holds results that were known against those of battles played in full.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/draw_trie.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/known_results.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/draws.h"
#include "tests/sim/batch/fixtures.h"
#include "tests/support/random_catalog.h"
#include "tests/support/random_inputs.h"

namespace lanesim::batch {
namespace {

struct Outcomes {
  v1::BatchSimulateResponse response;
  Answered answered;
  int tasks = 0;
};

// Runs the job one task at a time, as if on `threads` threads.
Outcomes Answer(const v1::BatchSimulateRequest& request,
                const PlanOptions& options = {}, int threads = 1,
                const std::shared_ptr<const catalog::Catalog>& catalog =
                    catalog::BuiltIn()) {
  Outcomes outcomes;
  MessageSink sink;
  ManualExecutor executor(threads);
  StartJob(executor,
           Plan::Create(catalog, request, {.max_battles = INT64_MAX}, options)
               .value(),
           sink,
           {[&](const Answered& slice) {
              outcomes.answered += slice;
              outcomes.answered.known += slice.known;
            },
            [](const absl::Status& status) { EXPECT_TRUE(status.ok()); }});
  outcomes.tasks = executor.RunAll();
  outcomes.response = std::move(sink.response);
  return outcomes;
}

v1::BatchSimulateRequest RandomRequest(random::Random& random,
                                       const v1::Catalog& content) {
  v1::BatchSimulateRequest request;
  *request.mutable_rules() = support::RandomRules(random, content);
  request.mutable_rules()->set_time_limit_ms(random.Between(1, 6000));
  request.set_detail(static_cast<v1::Detail>(
      random.Between(v1::DETAIL_TOTALS, v1::DETAIL_UNITS)));
  for (int i = 0; i < 3; ++i) {
    v1::Deck& deck = *request.add_decks() =
        support::PlausibleDeck(random, content);
    if (i == 0) support::AddPerks(random, content, deck);
  }
  // With so few decks, a matchup often has those of the one before.
  for (int i = 0; i < 6; ++i) {
    v1::Matchup& matchup = *request.add_matchups();
    matchup.set_deck_a(random.Between(0, 2));
    matchup.set_deck_b(random.Between(0, 1));
    matchup.set_seed(i == 0 ? UINT64_MAX - 9 : random.Next());
    matchup.set_count(random.Between(0, i % 2 == 0 ? 60 : 3));
  }
  return request;
}

TEST(ReuseTest, GivesWhatPlayingGivesOnRandomCatalogs) {
  random::Random random(15);
  int known_despite_chance = 0;
  for (int trial = 0; trial < 250; ++trial) {
    const auto catalog =
        trial % 5 == 0
            ? catalog::BuiltIn()
            : catalog::Catalog::Create(support::RandomCatalog(random)).value();
    const v1::BatchSimulateRequest request =
        RandomRequest(random, catalog->proto());
    const Outcomes played =
        Answer(request, {.reuse_results = false}, 1, catalog);
    ASSERT_EQ(played.answered.known, 0);
    const Outcomes reused = Answer(request, {}, 1 + trial % 3, catalog);
    ASSERT_TRUE(reused.response.SerializeAsString() ==
                played.response.SerializeAsString())
        << "trial " << trial;
    ASSERT_EQ(Totals(reused.answered), Totals(played.answered));
    // Without chance, a matchup would play at most two battles.
    if (reused.answered.known > 0 && reused.answered.played() > 18)
      ++known_despite_chance;
  }
  EXPECT_GE(known_despite_chance, 50);
}

TEST(ReuseTest, GivesWhatPlayingGivesOnRealThreadsAndInPartOfABatch) {
  for (const v1::Detail detail : {v1::DETAIL_TOTALS, v1::DETAIL_UNITS}) {
    const v1::BatchSimulateRequest request = MixedRequest(4, 420, detail);
    MessageSink sink;
    ASSERT_TRUE(RunJob(*MakeTbbExecutor(3), PlanOf(request), sink).ok());
    EXPECT_TRUE(
        sink.response.SerializeAsString() ==
        Answer(request, {.reuse_results = false}).response.SerializeAsString());

    BatchRange range = {.end = v1::Position()};
    range.start.set_matchup(7);
    range.start.set_battle(301);
    range.end->set_matchup(207);
    range.end->set_battle(500);
    EXPECT_EQ(Totals(Answer(request, {.range = range}).answered),
              Totals(Answer(request, {.range = range, .reuse_results = false})
                         .answered));
  }
}

TEST(ReuseTest, AMatchupWithoutChanceTakesTwoBattlesAndOneTask) {
  for (const int threads : {1, 8}) {
    const Outcomes outcomes = Answer(RequestOf(R"pb(
                                       decks { front { unit: "one_sin" } }
                                       matchups { seed: 1 count: 4294967295 }
                                       detail: DETAIL_TOTALS)pb"),
                                     {}, threads);
    EXPECT_EQ(outcomes.answered.played(), 2);
    EXPECT_EQ(outcomes.tasks, 1);
    // The leader wins a mirror match, and B leads under an odd seed.
    EXPECT_EQ(outcomes.answered.wins_a, 2'147'483'647);
    EXPECT_EQ(outcomes.answered.wins_b, 2'147'483'648);
  }
}

TEST(ReuseTest, MatchupsInARowBetweenTheSameDecksShareResults) {
  v1::BatchSimulateRequest request =
      RequestOf(R"pb(decks { front { unit: "one_sin" } })pb");
  for (int seed = 0; seed < 100; ++seed) request.add_matchups()->set_seed(seed);
  EXPECT_EQ(Answer(request).answered.played(), 3);
}

TEST(ReuseTest, RemembersBattlesThatWerePausedButNotRecordedOnes) {
  v1::BatchSimulateRequest request = EndlessRequest(1000);
  request.mutable_decks(0)->clear_perks();
  EXPECT_EQ(Answer(request).answered.played(), 2);
  request.set_detail(v1::DETAIL_REPLAY);
  request.mutable_rules()->set_time_limit_ms(1);
  request.mutable_matchups(0)->set_count(10);
  EXPECT_EQ(Answer(request).answered.played(), 10);
}

TEST(ReuseTest, PlaysEveryBattleThatHasMoreDrawsThanALogHolds) {
  v1::BatchSimulateRequest request = EndlessRequest(1);
  request.mutable_rules()->set_time_limit_ms(10'000);
  // Even the same seed is played again.
  for (int i = 0; i < 4; ++i) request.add_matchups();
  EXPECT_EQ(Answer(request).answered.played(), 5);
}

// Feeds a KnownResults the seeds of a matchup in which `swings` swings may
// crit.
class KnownResultsTest : public testing::Test {
 protected:
  // Returns how many seeds were found.
  int Feed(int swings, int seeds) {
    v1::BatchSimulateRequest request = EndlessRequest(seeds);
    request.mutable_rules()->set_time_limit_ms(swings / 24 * 50);
    const auto plan = PlanOf(request);
    EXPECT_TRUE(known_.TurnTo(plan->MatchupAt(0)));
    engine::Battle battle;
    engine::DrawLog log;
    int found = 0;
    for (int seed = 0; seed < seeds && known_.in_use(); ++seed) {
      if (known_.Find(seed).battle) {
        ++found;
        continue;
      }
      battle.Start(plan->setting(), *plan->lineup(0), *plan->lineup(0), seed,
                   nullptr, &log);
      battle.Finish();
      known_.Add(seed, battle, log, Detail::kUnits);
    }
    return found;
  }

  KnownResults known_;
};

TEST_F(KnownResultsTest, GivesUpWhereFewSeedsAreFound) {
  EXPECT_EQ(Feed(/*swings=*/480, /*seeds=*/200), 0);
  EXPECT_FALSE(known_.in_use());
}

TEST_F(KnownResultsTest, GoesOnFindingSeedsOnceItIsFull) {
  EXPECT_GT(Feed(/*swings=*/24, /*seeds=*/8000), 3000);
  EXPECT_TRUE(known_.in_use());
  EXPECT_FALSE(known_.has_room());
}

TEST(DrawTrieTest, FindsExactlyTheSeedsThatDrawAlikeAndStaysInItsBound) {
  const auto draw_of = [](uint64_t seed) {
    const auto value = static_cast<uint8_t>(engine::DrawnValue(seed, 1, 3, 5));
    return std::vector<engine::Draw>{
        {3, 1, 5, value, static_cast<uint8_t>(value + 1)}};
  };
  // A battle of one draw takes 24 bytes, so four of the five fit.
  DrawTrie trie(100);
  std::vector<engine::Draw> added;
  for (uint64_t seed = 0; seed < 200; seed += 2) {
    const std::vector<engine::Draw> draws = draw_of(seed);
    const std::optional<uint32_t> found = trie.Find(seed).battle;
    const auto at = std::ranges::find(added, draws[0]);
    EXPECT_EQ(found.value_or(added.size()), at - added.begin());
    EXPECT_EQ(trie.Find(seed + 1).battle, std::nullopt);
    if (trie.Add(seed, draws)) added.push_back(draws[0]);
  }
  EXPECT_EQ(added.size(), 4);
  EXPECT_TRUE(trie.full());
}

TEST(DrawLogTest, DictatedDrawsGiveTheBattleOfTheSeedThatDrewThem) {
  random::Random random(16);
  engine::Battle battle;
  engine::DrawLog log;
  int with_draws = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const auto catalog =
        catalog::Catalog::Create(support::RandomCatalog(random)).value();
    const auto plan =
        Plan::Create(catalog, RandomRequest(random, catalog->proto()), {})
            .value();
    const auto play = [&](uint64_t seed) {
      battle.Start(plan->setting(), *plan->lineup(0), *plan->lineup(1), seed,
                   nullptr, &log);
      battle.Finish();
      return std::pair(battle.result(),
                       std::vector(log.draws().begin(), log.draws().end()));
    };
    const auto drawn = play(trial);
    EXPECT_EQ(battle.ChanceMattered(trial), !drawn.second.empty());
    if (log.overflowed() || drawn.second.empty()) continue;
    ++with_draws;
    std::vector<uint8_t> values;
    for (const engine::Draw& draw : drawn.second) {
      EXPECT_TRUE(draw.FallsAlike(trial));
      values.push_back(draw.high - 1);
    }
    log.Dictate(values);
    EXPECT_TRUE(play(trial + 1000) == drawn) << "trial " << trial;
  }
  EXPECT_GE(with_draws, 50);
}

}  // namespace
}  // namespace lanesim::batch
