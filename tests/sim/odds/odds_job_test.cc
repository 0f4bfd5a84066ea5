// Holds the odds against probabilities that are worked out without the engine,
// and against the results of many seeds.

#include "sim/odds/odds_job.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/odds.pb.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/executor.h"
#include "sim/batch/step_scheduler.h"
#include "sim/engine/battle.h"
#include "sim/replay/result_enums.h"
#include "tests/support/deck_fixtures.h"
#include "tests/support/manual_executor.h"

namespace lanesim::odds {
namespace {

using support::SharedCatalog;

constexpr int64_t kNoLimit = INT64_MAX;
constexpr double kRounding = 1e-9;

// Holds a request, and the catalog that it is for.
struct Question {
  // `units` is text for further units of the catalog. The decks are lines.
  Question(const std::string& units, const std::string& a,
           const std::string& b) {
    v1::Catalog proto = catalog::BuiltIn()->proto();
    EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(units, &proto));
    catalog = catalog::Catalog::Create(proto).value();
    *request.mutable_deck_a() = decks::ParseDeckLine(a, *catalog).value();
    *request.mutable_deck_b() = decks::ParseDeckLine(b, *catalog).value();
  }

  SharedCatalog catalog;
  v1::OddsRequest request;
};

v1::OddsResponse Ask(const SharedCatalog& catalog,
                     const v1::OddsRequest& request, int threads = 1) {
  const auto job = OddsJob::Create(catalog, request, kNoLimit).value();
  std::atomic<int64_t> played = 0;
  EXPECT_TRUE(
      job->Run(*batch::MakeThreadExecutor(threads),
               [&](const batch::Totals& slice) { played += slice.battles(); })
          .ok());
  EXPECT_GE(played, job->response().battles());
  EXPECT_LE(played, job->most_battles());
  return job->response();
}

v1::OddsResponse Ask(const Question& question, int threads = 1) {
  return Ask(question.catalog, question.request, threads);
}

// Returns a unit that deals 1 damage each second, or 2 with a crit.
std::string Duellist(const std::string& id, int hp, int crit_pct) {
  return absl::Substitute(
      R"pb(units {
             id: "$0"
             hp: $1
             attack: 1
             interval_ms: 1000
             abilities {
               id: "stats"
               passive { crit_pct: $2 }
               to { who: WHO_SELF }
             }
           })pb",
      id, hp, crit_pct);
}

// Works out a fight of two Duellists from the rules alone.
class Duel {
 public:
  struct Means {
    double a_wins = 0;
    double seconds = 0;
    std::array<double, 2> hp = {};
  };

  Duel(std::array<int, 2> hp, std::array<int, 2> crit_pct)
      : hp_(hp), crit_pct_(crit_pct) {}

  Question question() const {
    return {Duellist("left", hp_[0], crit_pct_[0]) +
                Duellist("right", hp_[1], crit_pct_[1]),
            "left", "right"};
  }

  Means Expected() const {
    Means means;
    for (const int leader : {0, 1}) {
      States states = {{hp_, 0.5}};
      for (int swing = 0; !states.empty(); ++swing)
        states = Swing(states, (leader + swing) % 2, swing / 2 + 1, means);
    }
    return means;
  }

 private:
  // Gives the probability of each pair of HP with which the fight goes on.
  using States = std::map<std::array<int, 2>, double>;

  States Swing(const States& before, int side, int second, Means& means) const {
    States after;
    const double crit = crit_pct_[side] / 100.0;
    for (const auto& [hp, reached] : before) {
      for (const int damage : {1, 2}) {
        const double probability = reached * (damage == 2 ? crit : 1 - crit);
        std::array<int, 2> left = hp;
        left[1 - side] -= damage;
        if (left[1 - side] > 0) {
          after[left] += probability;
          continue;
        }
        if (side == 0) means.a_wins += probability;
        means.seconds += probability * second;
        means.hp[side] += probability * hp[side];
      }
    }
    return after;
  }

  const std::array<int, 2> hp_;
  const std::array<int, 2> crit_pct_;
};

TEST(ExactOdds, MatchAnEnumerationOfADuel) {
  const Duel duel({6, 7}, {45, 20});
  const Duel::Means expected = duel.Expected();
  const v1::OddsResponse odds = Ask(duel.question());
  ASSERT_TRUE(odds.exact());
  EXPECT_NEAR(odds.a_wins(), expected.a_wins, kRounding);
  EXPECT_NEAR(odds.b_wins(), 1 - expected.a_wins, kRounding);
  EXPECT_EQ(odds.draw(), 0);
  EXPECT_NEAR(odds.duration_ms().mean(), 1000 * expected.seconds, kRounding);
  EXPECT_EQ(odds.duration_ms().std_error(), 0);
  EXPECT_NEAR(odds.side_a().hp().mean(), expected.hp[0], kRounding);
  EXPECT_NEAR(odds.side_b().units(0).hp().mean(), expected.hp[1], kRounding);
  EXPECT_NEAR(odds.side_a().units(0).survival().mean(), expected.a_wins,
              kRounding);

  // B needs three crits. Without any, it needs six swings. A can win with four
  // swings and take three, and B with three swings and take two.
  EXPECT_EQ(odds.shortest().result().duration_ms(), 3000);
  EXPECT_EQ(odds.longest().result().duration_ms(), 6000);
  EXPECT_EQ(odds.best_for_a().result().side_a().hp(), 3);
  EXPECT_EQ(odds.best_for_b().result().side_b().hp(), 5);
}

TEST(ExactOdds, WithoutChanceTheyAreThoseOfTheTwoLeaders) {
  const v1::OddsResponse odds = Ask(Question("", "boss", "boss"));
  EXPECT_TRUE(odds.exact());
  EXPECT_EQ(odds.battles(), 2);
  EXPECT_EQ(odds.a_wins(), 0.5);
  EXPECT_EQ(odds.outcomes(0).typical().seed(), 0);
  EXPECT_EQ(odds.outcomes(1).typical().seed(), 1);
  EXPECT_FALSE(odds.outcomes(2).has_typical());
}

TEST(ExactOdds, WeighPicksAndTablesOfShares) {
  // It shoots twice, and each shot kills a random enemy 15 + 25 times in 100.
  constexpr char kShot[] =
      "effects { action: ACTION_DAMAGE amount: $0 share_pct: $1 "
      "to { who: WHO_RANDOM_ENEMY } }";
  const std::string target = "(hp=100 attack=0 interval=600000)";
  Question question(
      absl::StrCat(R"(units { id: "sniper" hp: 1 interval_ms: 600000
                      abilities { id: "shot" on: TRIGGER_TIMER every_ms: 1000 )",
                   absl::Substitute(kShot, 100, 15),
                   absl::Substitute(kShot, 1, 60),
                   absl::Substitute(kShot, 200, 25), "} }"),
      "sniper", target + "," + target);
  question.request.mutable_rules()->set_time_limit_ms(2500);
  const v1::OddsResponse odds = Ask(question);
  ASSERT_TRUE(odds.exact());
  EXPECT_NEAR(odds.a_wins(), 0.4 * 0.4, kRounding);
  EXPECT_NEAR(odds.draw(), 1 - 0.4 * 0.4, kRounding);
  for (const v1::UnitOdds& unit : odds.side_b().units())
    EXPECT_NEAR(unit.survival().mean(), 0.6 * 0.6 + 0.4 * 0.6, kRounding);
  EXPECT_EQ(odds.side_a().units(0).survival().mean(), 1);
}

TEST(ExactOdds, WeighTheDodgesOfTheSideThatIsAttacked) {
  // It dies unless it dodges both swings.
  Question question(R"(units { id: "nimble" hp: 1 interval_ms: 600000
                       abilities { id: "dodge" passive { dodge_pct: 30 }
                                   to { who: WHO_SELF } } })",
                    "(hp=1 attack=1 interval=1000)", "nimble");
  question.request.mutable_rules()->set_time_limit_ms(2500);
  const v1::OddsResponse odds = Ask(question);
  ASSERT_TRUE(odds.exact());
  EXPECT_NEAR(odds.draw(), 0.3 * 0.3, kRounding);
  EXPECT_NEAR(odds.a_wins(), 1 - 0.3 * 0.3, kRounding);
  EXPECT_EQ(odds.outcomes(2).typical().result().outcome(), v1::OUTCOME_DRAW);
}

// A wins only with a crit on each of its swings, at 1% each.
v1::OddsResponse OddsOfCritsInARow(int swings) {
  Question question(
      Duellist("left", 1, 1), "left",
      absl::StrCat("(hp=", 2 * swings, " attack=0 interval=999)"));
  question.request.mutable_rules()->set_time_limit_ms(1000 * swings);
  return Ask(question);
}

TEST(ExactOdds, ARareOutcomeHasItsProbabilityAndASeedIfOneCanBeFound) {
  const v1::OddsResponse rare = OddsOfCritsInARow(2);
  EXPECT_DOUBLE_EQ(rare.a_wins(), 1e-4);
  EXPECT_EQ(rare.outcomes(0).typical().result().outcome(), v1::OUTCOME_A_WINS);
  EXPECT_EQ(rare.best_for_a().result().outcome(), v1::OUTCOME_A_WINS);

  const v1::OddsResponse rarer = OddsOfCritsInARow(6);
  EXPECT_NEAR(rarer.a_wins(), 1e-12, 1e-24);
  EXPECT_FALSE(rarer.outcomes(0).has_typical());
  // Three crits of six have a probability of 2 in 100,000.
  EXPECT_LE(rarer.best_for_a().result().side_b().hp(), 3);
}

TEST(ExactOdds, AFinerPrecisionWalksALargerTree) {
  const Duel duel({9, 9}, {45, 20});
  Question question = duel.question();
  question.request.set_precision(0.1);
  EXPECT_FALSE(Ask(question).exact());
  question.request.set_precision(0.003);
  const v1::OddsResponse odds = Ask(question);
  EXPECT_TRUE(odds.exact());
  EXPECT_NEAR(odds.a_wins(), duel.Expected().a_wins, kRounding);
}

TEST(SampledOdds, CoverTheTruthAndMeetThePrecision) {
  constexpr int kSamples = 100;
  // A wins about half of the first duel's battles, and nearly all the second's.
  for (const Duel& duel :
       {Duel({30, 30}, {40, 40}), Duel({37, 30}, {40, 40})}) {
    const Duel::Means expected = duel.Expected();
    Question question = duel.question();
    question.request.set_precision(0.04);
    int misses = 0;
    double squared_errors = 0;
    for (uint64_t sample = 0; sample < kSamples; ++sample) {
      question.request.set_seed(sample << 20);
      const v1::OddsResponse odds = Ask(question);
      ASSERT_FALSE(odds.exact());
      const v1::OutcomeOdds& a = odds.outcomes(0);
      EXPECT_LE(a.high() - odds.a_wins(), 0.04);
      EXPECT_LE(odds.a_wins() - a.low(), 0.04);
      if (expected.a_wins < a.low() || expected.a_wins > a.high()) ++misses;
      const v1::Expectation& duration = odds.duration_ms();
      squared_errors += std::pow(
          (duration.mean() - 1000 * expected.seconds) / duration.std_error(),
          2);
    }
    EXPECT_LE(misses, 7);
    // The standard error is neither too small nor too large.
    EXPECT_NEAR(squared_errors / kSamples, 1, 0.4);
  }
}

TEST(SampledOdds, DoNotDependOnTheThreads) {
  Question question = Duel({30, 30}, {40, 40}).question();
  // This takes several waves for one look, and the seeds wrap around.
  question.request.set_precision(0.007);
  question.request.set_seed(UINT64_MAX - 100);
  const v1::OddsResponse odds = Ask(question);
  EXPECT_GT(odds.battles(), 20'000);
  for (const int threads : {2, 7})
    EXPECT_EQ(Ask(question, threads).DebugString(), odds.DebugString());
}

TEST(SampledOdds, TakeOverWhenABattleHasTooManyDrawsToList) {
  Question question = Duel({100'000, 100'000}, {1, 1}).question();
  for (int i = 0; i < 2; ++i) {
    *question.request.mutable_deck_a()->add_mid() =
        question.request.deck_a().front(0);
  }
  question.request.mutable_rules()->set_time_limit_ms(600'000);
  question.request.set_precision(0.2);
  const v1::OddsResponse odds = Ask(question);
  EXPECT_FALSE(odds.exact());
  EXPECT_EQ(odds.draw(), 1);
}

// Plays a pairing's seeds one by one, to check its odds.
class BruteForce {
 public:
  BruteForce(const SharedCatalog& catalog, const v1::OddsRequest& request)
      : pairing_(*catalog, request.deck_a(), request.deck_b(),
                 request.rules()) {}

  void ExpectSeedsReproduce(const v1::OddsResponse& odds) {
    for (const v1::SeededBattle& each : {odds.shortest(), odds.longest(),
                                         odds.best_for_a(), odds.best_for_b()})
      ExpectReproduces(each);
    for (const v1::OutcomeOdds& each : odds.outcomes()) {
      EXPECT_TRUE(each.has_typical() || each.probability() < 1e-6);
      if (!each.has_typical()) continue;
      EXPECT_EQ(each.typical().result().outcome(), each.outcome());
      ExpectReproduces(each.typical());
    }
  }

  // `odds` must be exact.
  void ExpectManySeedsAgree(const v1::OddsResponse& odds) {
    std::array<int, 3> outcomes = {};
    std::map<std::pair<int, int>, int> survivals;
    for (uint64_t i = 0; i < kSeeds; ++i) {
      // No two of these seeds share their streams.
      Play(1'000'000 + 3 * i);
      ++outcomes[static_cast<int>(battle_.outcome())];
      for (const int side : {engine::kSideA, engine::kSideB}) {
        for (int unit = 0; unit < battle_.placement_count(side); ++unit)
          survivals[{side, unit}] +=
              battle_.unit_result(side, unit).hp > 0 ? 1 : 0;
      }
    }
    ExpectLikely(outcomes[0], odds.a_wins());
    ExpectLikely(outcomes[1], odds.b_wins());
    ExpectLikely(outcomes[2], odds.draw());
    for (const auto& [unit, count] : survivals) {
      const v1::SideOdds& side =
          unit.first == 0 ? odds.side_a() : odds.side_b();
      ExpectLikely(count, side.units(unit.second).survival().mean());
    }
  }

 private:
  static constexpr int kSeeds = 1000;

  static void ExpectLikely(int count, double probability) {
    const double variance = kSeeds * probability * (1 - probability);
    EXPECT_NEAR(count, kSeeds * probability,
                variance == 0 ? 0 : 5 * std::sqrt(variance) + 2);
  }

  void Play(uint64_t seed) {
    battle_.Start(pairing_.setting, pairing_.a, pairing_.b, seed);
    battle_.Finish();
  }

  void ExpectReproduces(const v1::SeededBattle& seeded) {
    Play(seeded.seed());
    const v1::BattleResult& said = seeded.result();
    EXPECT_EQ(battle_.result(),
              (engine::BattleResult{replay::FromProto(said.outcome()),
                                    replay::FromProto(said.end_reason()),
                                    said.duration_ms(),
                                    {said.side_a().hp(), said.side_b().hp()}}));
  }

  const support::Pairing pairing_;
  engine::Battle battle_;
};

TEST(OddsJob, AgreesWithManySeedsOnRandomCatalogs) {
  int walked = 0;
  int sampled = 0;
  support::ForRandomInputs(
      10, [&](const SharedCatalog& catalog, const v1::Deck& a,
              const v1::Deck& b, const v1::Rules& rules) {
        v1::OddsRequest request;
        *request.mutable_deck_a() = a;
        *request.mutable_deck_b() = b;
        *request.mutable_rules() = rules;
        request.mutable_rules()->clear_chance();
        request.set_precision(0.1);
        request.set_seed(77);
        const v1::OddsResponse odds = Ask(catalog, request);
        EXPECT_NEAR(odds.a_wins() + odds.b_wins() + odds.draw(), 1, kRounding);
        BruteForce brute_force(catalog, request);
        brute_force.ExpectSeedsReproduce(odds);
        if (!odds.exact()) {
          ++sampled;
        } else if (odds.battles() > 2) {
          ++walked;
          brute_force.ExpectManySeedsAgree(odds);
        }
      });
  EXPECT_GT(walked, 40);
  EXPECT_GT(sampled, 40);
}

TEST(OddsJob, NamesTheFieldAtFault) {
  Question question("", "boss", "boss");
  const auto path = [&] {
    return text::FaultOf(
               OddsJob::Create(question.catalog, question.request, kNoLimit)
                   .status())
        .value_or(text::FieldFault())
        .path;
  };
  question.request.mutable_deck_b()->mutable_front(0)->set_stars(4);
  EXPECT_EQ(path(), "deck_b.front[0].stars");
  question.request.clear_deck_a();
  EXPECT_EQ(path(), "deck_a");
  question.request.mutable_rules()->set_time_limit_ms(-1);
  EXPECT_EQ(path(), "rules.time_limit_ms");
  question.request.set_precision(-1);
  EXPECT_EQ(path(), "precision");
}

TEST(OddsJob, NeedsTheSameWorkOnAnyNumberOfThreads) {
  // The first is sampled, and the second is walked.
  for (const Duel& duel : {Duel({30, 30}, {40, 40}), Duel({8, 8}, {9, 9})}) {
    const Question question = duel.question();
    const auto run = [&](int64_t work, int threads) {
      const auto job =
          OddsJob::Create(question.catalog, question.request, kNoLimit).value();
      job->LimitWork(work);
      return job->Run(*batch::MakeThreadExecutor(threads));
    };
    const int64_t needed = *std::ranges::partition_point(
        std::views::iota(0, 1 << 24),
        [&](int work) { return !run(work, 1).ok(); });
    EXPECT_GT(needed, batch::StepScheduler::kWorkPerSlice);
    EXPECT_TRUE(run(needed, 3).ok());
    EXPECT_TRUE(absl::IsResourceExhausted(run(needed - 1, 3)));
  }
}

TEST(OddsJob, ACancelAtAnyStageEndsItWithinItsRunningSlices) {
  constexpr int kThreads = 3;
  // The first is sampled. The second is walked, and then searched at length.
  for (const Duel& duel : {Duel({30, 30}, {40, 40}), Duel({8, 8}, {9, 9})}) {
    Question question = duel.question();
    for (int tasks = 0;; ++tasks) {
      support::ManualExecutor executor(kThreads);
      std::vector<absl::Status> ends;
      const auto job =
          OddsJob::Create(question.catalog, question.request, kNoLimit).value();
      job->Start(executor, {.on_done = [&](const absl::Status& status) {
                   ends.push_back(status);
                 }});
      for (int i = 0; i < tasks; ++i) executor.RunOne();
      if (!ends.empty()) {
        EXPECT_GT(tasks, 2);
        break;
      }
      job->Cancel(absl::CancelledError("enough"));
      EXPECT_LE(executor.RunAll(), kThreads);
      EXPECT_THAT(ends, testing::ElementsAre(absl::CancelledError("enough")));
    }
  }
}

}  // namespace
}  // namespace lanesim::odds
