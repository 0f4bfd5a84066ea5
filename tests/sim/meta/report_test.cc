// Tests that the meta report finds effects that were planted in a ladder.

#include "sim/meta/report/report.h"

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/shard_part.h"
#include "sim/replay/replay_recorder.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;

TEST(Report, FlagsAUnitOnceItIsMadeMuchStronger) {
  const v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(60, 1));
  const v1::MetaReport before = ReportOn(TwinCatalog(), job);
  EXPECT_EQ(StatsOf(before, "ash").verdict(), "in_line");
  EXPECT_EQ(before.findings(0).kind(), "balanced");

  const SharedCatalog patched =
      CatalogWith(TwinCatalog(), "units.ash.attack=150");
  const v1::MetaReport after = ReportOn(patched, job, &before);
  EXPECT_EQ(StatsOf(after, "ash").verdict(), "too_strong");
  EXPECT_EQ(StatsOf(after, "sword").verdict(), "in_line");
  ASSERT_GT(after.movement().entries_size(), 0);
  EXPECT_EQ(after.movement().entries(0).entry().id(), "ash");
  EXPECT_TRUE(after.movement().entries(0).moved());

  // Its evidence is a win that the peer turns into a loss.
  const v1::Finding& finding = after.findings(0);
  ASSERT_EQ(finding.evidence_size(), 2);
  const auto outcome = [&](const v1::Evidence& evidence) {
    const v1::Replay replay =
        replay::ReplayRecorder(patched)
            .Record(evidence.deck_a(), evidence.deck_b(), {}, evidence.seed())
            .value();
    return replay.events().rbegin()->end().outcome();
  };
  EXPECT_EQ(outcome(finding.evidence(0)), v1::OUTCOME_A_WINS);
  EXPECT_EQ(outcome(finding.evidence(1)), v1::OUTCOME_B_WINS);
}

std::string UnitText(const std::string& id, const char* grade, const char* role,
                     bool playable = true) {
  return absl::StrCat("units { id: '", id, "' grade: GRADE_", grade, " tags: [",
                      role, "] playable: ", playable ? "true" : "false",
                      " hp: 100 attack: 10 interval_ms: 1000 }");
}

TEST(Report, FindsAUnitsPeersByGradeAndRole) {
  const SharedCatalog catalog = CatalogFromText(absl::StrCat(
      UnitText("a", "ZAYIN", "'tank'"), UnitText("b", "ZAYIN", "'tank'"),
      UnitText("c", "ZAYIN", "'dealer', 'tank'"), UnitText("d", "ZAYIN", ""),
      UnitText("e", "TETH", "'tank'"), UnitText("f", "HE", "'tank'"),
      UnitText("g", "ALEPH", "'dealer'"), UnitText("h", "WAW", "'lone'"),
      UnitText("i", "HE", "'tank'", /*playable=*/false)));
  const v1::MetaReport report =
      ReportOn(catalog, JobOf(catalog, {"a", "b"}, 10'000));
  EXPECT_THAT(StatsOf(report, "a").peers(), ElementsAre("b"));
  EXPECT_THAT(StatsOf(report, "c").peers(), ElementsAre("a", "b", "d"));
  EXPECT_THAT(StatsOf(report, "d").peers(), ElementsAre("a", "b", "c"));
  EXPECT_THAT(StatsOf(report, "e").peers(), ElementsAre("a", "b", "f"));
  EXPECT_THAT(StatsOf(report, "f").peers(), ElementsAre("e"));
  EXPECT_THAT(StatsOf(report, "g").peers(), ElementsAre("c"));
  EXPECT_THAT(StatsOf(report, "h").peers(), ElementsAre());
  EXPECT_THAT(StatsOf(report, "i").peers(), ElementsAre("f"));
}

TEST(Report, GrowsNoFasterThanTheCatalog) {
  const auto report_with = [](int units) {
    std::string text;
    for (int i = 0; i < units; ++i)
      text += UnitText(absl::StrCat("u", 1000 + i), "HE", "'tank'");
    const SharedCatalog catalog = CatalogFromText(text);
    return ReportOn(catalog, JobOf(catalog, {"u1000", "u1001"}, 10'000));
  };
  const v1::MetaReport large = report_with(400);
  EXPECT_LT(large.ByteSizeLong(), 2 * report_with(200).ByteSizeLong());
  EXPECT_EQ(StatsOf(large, "u1000").peers_size(), 64);
  // Both decks still meet with all 399 peers, and with each as the leader.
  EXPECT_EQ(large.budget().paired_battles(), 2 * 399 * 2);
}

TEST(Report, SeesThroughAnItemThatOnlyStrongDecksCarry) {
  const v1::MetaReport report =
      ReportOn(TwinCatalog(), JobOf(TwinCatalog(), TwinLadder(60, 2)));
  const v1::EntryStats& charm = StatsOf(report, "charm");
  EXPECT_GT(charm.win_rate().low(), 0.6);
  EXPECT_EQ(charm.removal_value().low(), 0);
  EXPECT_EQ(charm.removal_value().high(), 0);
  EXPECT_EQ(charm.verdict(), "in_line");
  EXPECT_GT(StatsOf(report, "sword").removal_value().low(), 0);
  EXPECT_EQ(StatsOf(report, "trinket").verdict(), "unused");
}

TEST(Report, GivesRockPaperScissorsThirds) {
  const SharedCatalog catalog = CatalogFromText(R"pb(
    units {
      id: "rock"
      hp: 100
      attack: 10
      interval_ms: 1000
      tags: "rock"
      abilities {
        id: "a"
        on: TRIGGER_START
        effects {
          action: ACTION_DAMAGE
          amount: 100
          to {
            who: WHO_ENEMIES
            filter { tag: "scissors" }
          }
        }
      }
    }
    units {
      id: "paper"
      hp: 100
      attack: 10
      interval_ms: 1000
      tags: "paper"
      abilities {
        id: "a"
        on: TRIGGER_START
        effects {
          action: ACTION_DAMAGE
          amount: 100
          to {
            who: WHO_ENEMIES
            filter { tag: "rock" }
          }
        }
      }
    }
    units {
      id: "scissors"
      hp: 100
      attack: 10
      interval_ms: 1000
      tags: "scissors"
      abilities {
        id: "a"
        on: TRIGGER_START
        effects {
          action: ACTION_DAMAGE
          amount: 100
          to {
            who: WHO_ENEMIES
            filter { tag: "paper" }
          }
        }
      }
    }
  )pb");
  const auto weights = [&](const std::vector<std::string>& lines) {
    const v1::MetaReport report = ReportOn(catalog, JobOf(catalog, lines));
    std::vector<double> by_deck(lines.size());
    for (const v1::TopDeck& deck : report.bands(0).top_decks())
      by_deck[deck.deck()] = deck.nash_weight();
    return by_deck;
  };
  const auto near = [](double value) { return DoubleNear(value, 1e-4); };
  EXPECT_THAT(weights({"rock", "paper", "scissors"}),
              ElementsAre(near(1.0 / 3), near(1.0 / 3), near(1.0 / 3)));
  // A copy shares its original's third, and a loser gets nothing.
  EXPECT_THAT(weights({"rock", "rock", "paper", "scissors",
                       "x(hp=1 attack=0 interval=1000)"}),
              ElementsAre(near(1.0 / 6), near(1.0 / 6), near(1.0 / 3),
                          near(1.0 / 3), near(0)));

  const v1::MetaReport report =
      ReportOn(catalog, JobOf(catalog, {"rock", "paper", "scissors"}));
  for (const v1::TopDeck& deck : report.bands(0).top_decks()) {
    ASSERT_EQ(deck.counters_size(), 1);
    EXPECT_EQ(deck.counters(0).deck(), (deck.deck() + 1) % 3);
  }
  EXPECT_EQ(StatsOf(report, "rock").removal_value().value(), 0.5);
  EXPECT_TRUE(StatsOf(report, "rock").removal_value().thin());
}

TEST(Report, KeepsDecksWithinTheirBandAndWeighsThem) {
  v1::MetaJob job = JobOf(TwinCatalog(), {"ash", "ash*2+sword", "ash*3",
                                          "birch*2", "birch*3", "cedar"});
  auto& decks = *job.mutable_ladder()->mutable_decks();
  decks[2].set_weight(3);
  decks[3].set_day(7);
  decks[4].set_day(7);
  decks[5].set_day(8);
  const v1::MetaReport report = ReportOn(TwinCatalog(), job);
  std::vector<double> scores;
  for (const v1::DeckStats& deck : report.decks())
    scores.push_back(deck.score());
  EXPECT_THAT(scores, ElementsAre(0, 0.5, 1, 0, 1, 0.5));
  EXPECT_EQ(report.decks(5).battles(), 0);
  EXPECT_EQ(report.decks(1).weighted_score(), 0.25);
  EXPECT_EQ(StatsOf(report, "sword").win_rate().value(), 0.25);
  EXPECT_EQ(StatsOf(report, "ash").usage(), 5.0 / 8);

  job.set_band_days(2);
  EXPECT_EQ(ReportOn(TwinCatalog(), job).decks(5).score(), 0);
}

TEST(Report, MeasuresASynergyBySwitchingItOff) {
  v1::Catalog proto = TwinCatalog()->proto();
  *proto.mutable_synergies() = catalog::BuiltIn()->proto().synergies();
  const SharedCatalog catalog =
      CatalogWith(catalog::Catalog::Create(proto).value(),
                  "synergies.firing_squad.abilities.0.passive.attack_pct=100");
  // The four dealers' synergy is all that tells the two decks apart.
  const v1::MetaReport report =
      ReportOn(catalog, JobOf(catalog, {"ash, ash, ash, ash",
                                        "ash, ash, ash, ash @-firing_squad"}));
  EXPECT_EQ(StatsOf(report, "firing_squad").holders(), 1);
  EXPECT_EQ(StatsOf(report, "firing_squad").removal_value().value(),
            report.decks(0).score() - 0.5);
  EXPECT_EQ(report.decks(0).score(), 1);
  EXPECT_EQ(StatsOf(report, "bulwark").holders(), 0);
}

TEST(Report, StaysWithinItsBudgetAndCountsEveryBattle) {
  for (const int64_t budget : {10'000, 60'000, 250'000}) {
    SCOPED_TRACE(budget);
    const v1::MetaJob job = SampledJob(300, budget);
    const Population population =
        Population::Create(catalog::BuiltIn(), job).value();
    const Schedule schedule = ReportSchedule(population).value();
    std::atomic<int64_t> played = 0;
    BatchRunner runner = TestRunner(catalog::BuiltIn());
    runner.on_played = [&](int64_t battles) { played += battles; };
    const BattleCounts counts = PlaySchedule(schedule, runner).value();
    const v1::BudgetSplit split =
        BuildReport(schedule, counts, runner, nullptr).value().budget();
    EXPECT_EQ(played, split.base_battles() + split.paired_battles());
    EXPECT_LE(played + split.follow_up_battles(), budget);
    EXPECT_GE(played, budget * 3 / 4);
    EXPECT_EQ(split.all_pairs(), budget == 250'000);
    for (const DeckRecord& record : counts.decks())
      EXPECT_EQ(record.battles, 4 * split.opponents());
  }
}

TEST(Report, IsTheSameFromShards) {
  const v1::MetaJob job = SampledJob(400, 150'000);
  const Population population =
      Population::Create(catalog::BuiltIn(), job).value();
  const Schedule schedule = ReportSchedule(population).value();
  ASSERT_GE(schedule.chunks().size(), 3);
  const BatchRunner runner = TestRunner(catalog::BuiltIn(), 1);
  BattleCounts sum(population);
  for (const int index : {2, 0, 1}) {
    v1::MetaPart part;
    part.set_shard(index);
    part.set_shards(3);
    PlaySchedule(schedule, runner, {index, 3}).value().Save(part);
    ASSERT_TRUE(sum.Add(DecodePart(EncodePart(part), {index, 3}).value()).ok());
  }
  EXPECT_EQ(
      BuildReport(schedule, sum, runner, nullptr).value().SerializeAsString(),
      ReportOn(catalog::BuiltIn(), job).SerializeAsString());
}

TEST(Report, NamesTheRulerAndRanksItsCountersByWhatTheyDo) {
  // Armored tanks beat the dealers, unless those ignore defense.
  const SharedCatalog catalog = CatalogFromText(R"pb(
    units {
      id: "wall"
      tags: "tank"
      hp: 500
      attack: 50
      interval_ms: 1000
      abilities {
        id: "a"
        passive { defense: 90 }
        to { who: WHO_SELF }
      }
    }
    units { id: "archer" tags: "dealer" hp: 300 attack: 150 interval_ms: 1000 }
    equipment {
      id: "spike"
      slot: SLOT_ARMOR
      abilities {
        id: "a"
        passive { thorns_pct: 1 }
        to { who: WHO_SELF }
      }
    }
    equipment {
      id: "drill"
      slot: SLOT_WEAPON
      abilities {
        id: "a"
        passive { true_damage: 1 }
        to { who: WHO_SELF }
      }
    }
    equipment { id: "stick" slot: SLOT_WEAPON }
  )pb");
  std::vector<std::string> lines;
  lines.reserve(30);
  for (int i = 0; i < 30; ++i)
    lines.push_back(absl::StrCat(i % 2 == 0 ? "wall" : "archer", "+hp=", i));
  const v1::Ruling ruling = ReportOn(catalog, JobOf(catalog, lines)).ruling();
  EXPECT_EQ(ruling.archetype(), "tank");
  EXPECT_TRUE(ruling.rules());
  ASSERT_EQ(ruling.counters_size(), 3);
  EXPECT_EQ(ruling.counters(0).entry().id(), "drill");
  EXPECT_EQ(ruling.counters(0).mechanic(), "true_damage");
  EXPECT_EQ(ruling.counters(0).gain_over_replacement().value(), 1);
  EXPECT_EQ(ruling.counters(1).gain().value(), 0);
}

}  // namespace
}  // namespace lanesim::meta
