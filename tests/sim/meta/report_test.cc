// Tests that the meta report finds effects that were planted in a ladder.

#include "sim/meta/report/report.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/placements.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/shard_part.h"
#include "sim/meta/stats/estimate.h"
#include "sim/replay/replay_recorder.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::AnyOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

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
  EXPECT_EQ(after.movement().entries_size(), 1);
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
  EXPECT_EQ(charm.verdict(), "useless");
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
  for (v1::Deck& deck : decks) deck.set_weight(1);
  decks[2].set_weight(3);
  // A deck that plays nothing does not make the others' weights negligible.
  decks[5].set_weight(1e12);
  decks[3].set_day(7);
  decks[4].set_day(7);
  decks[5].set_day(8);
  const v1::MetaReport report = ReportOn(TwinCatalog(), job);
  std::vector<double> scores;
  for (const v1::DeckStats& deck : report.decks())
    scores.push_back(deck.score());
  EXPECT_THAT(scores, ElementsAre(0, 0.5, 1, 0, 1, 0));
  EXPECT_FALSE(report.decks(5).has_score());
  EXPECT_EQ(StatsOf(report, "cedar").verdict(), "unused");
  EXPECT_EQ(report.decks(5).battles(), 0);
  EXPECT_EQ(report.decks(1).weighted_score(), 0.25);
  EXPECT_EQ(StatsOf(report, "sword").win_rate().value(), 0.25);
  EXPECT_EQ(StatsOf(report, "ash").usage(), Rounded(5.0 / 7));

  job.set_band_days(2);
  EXPECT_EQ(ReportOn(TwinCatalog(), job).decks(5).battles(), 8);
}

TEST(Report, ExcludesADeckOfWeightZero) {
  v1::MetaJob job = JobOf(TwinCatalog(), {"ash", "ash*2", "birch*3+sword"});
  EXPECT_EQ(ReportOn(TwinCatalog(), job).decks(1).score(), 0.5);
  job.mutable_ladder()->mutable_decks(0)->set_weight(1);
  EXPECT_THAT(Population::Create(TwinCatalog(), job).status().message(),
              HasSubstr("two decks whose weight is not 0"));
  job.mutable_ladder()->mutable_decks(1)->set_weight(1);
  const v1::MetaReport report = ReportOn(TwinCatalog(), job);
  EXPECT_EQ(report.decks(1).score(), 1);
  EXPECT_FALSE(report.decks(2).has_score());
  EXPECT_EQ(StatsOf(report, "sword").holders(), 0);
}

TEST(Report, CountsCopiesAndNearCopiesAsOneSample) {
  for (const bool exact : {true, false}) {
    v1::MetaJob job = SampledJob(24, 200'000);
    std::vector<v1::Deck> originals;
    for (const v1::Deck& deck : job.ladder().decks()) {
      if (deck.day() == 10) originals.push_back(deck);
    }
    job.clear_ladder();
    for (int copy = 0; copy < 12; ++copy) {
      for (v1::Deck deck : originals) {
        if (!exact) catalog::PlacementAt(deck, copy % 6).set_bonus_hp(copy);
        if (!exact && copy % 2 == 0) deck.mutable_artifacts()->RemoveLast();
        *job.mutable_ladder()->add_decks() = deck;
      }
    }
    const v1::MetaReport report = ReportOn(catalog::BuiltIn(), job);
    EXPECT_EQ(report.ladder().players(), 8);
    for (const v1::EntryStats& entry : report.entries())
      EXPECT_THAT(entry.verdict(), AnyOf("thin", "unused"));
    EXPECT_FALSE(report.ruling().rules());
  }
}

TEST(Report, TrustsThePlayerThatADeckNames) {
  v1::MetaJob job = JobOf(TwinCatalog(), std::vector<std::string>(12, "ash"));
  EXPECT_EQ(ReportOn(TwinCatalog(), job).ladder().players(), 1);
  for (int i = 0; v1::Deck & deck : *job.mutable_ladder()->mutable_decks())
    deck.set_player(absl::StrCat("private-", i++ / 2));
  const v1::MetaReport report = ReportOn(TwinCatalog(), job);
  EXPECT_EQ(StatsOf(report, "ash").players(), 6);
  EXPECT_THAT(report.DebugString(), Not(HasSubstr("private")));
}

TEST(Report, NamesADeckThatBeatsEveryOther) {
  std::vector<std::string> lines = TwinLadder(40, 1);
  lines.emplace_back("ash*3+hp=900+attack=500");
  const v1::MetaReport report =
      ReportOn(TwinCatalog(), JobOf(TwinCatalog(), lines));
  EXPECT_EQ(FindingOf(report, "unbeaten").text(),
            "One deck beats every other player's among the 41 decks: deck 41.");
  // An equal of another player ties with it.
  lines.emplace_back("birch*3+hp=900+attack=500");
  const v1::MetaReport tied =
      ReportOn(TwinCatalog(), JobOf(TwinCatalog(), lines));
  EXPECT_EQ(std::ranges::count(tied.findings(), "unbeaten", &v1::Finding::kind),
            0);
}

TEST(Report, ShowsABattleThatTimesOut) {
  std::vector<std::string> lines;
  lines.reserve(12);
  for (int i = 0; i < 12; ++i)
    lines.push_back(absl::StrCat("ash+hp=", i < 6 ? i : 90'000 + i));
  const v1::MetaReport report =
      ReportOn(TwinCatalog(), JobOf(TwinCatalog(), lines));
  const v1::Finding& finding = FindingOf(report, "time_outs");
  // Six of the twelve decks outlast the limit against each other.
  EXPECT_THAT(finding.text(), StartsWith("22.7%"));
  EXPECT_GT(finding.evidence(0).deck_a().front(0).bonus_hp(), 90'000);
}

TEST(Report, SaysWhichUnitAnItemSuits) {
  // A flat bonus is worth more to the unit that swings more often.
  const SharedCatalog catalog =
      CatalogWith(CatalogWith(TwinCatalog(), "units.ash.interval_ms=300"),
                  "units.ash.attack=20");
  const v1::MetaReport report =
      ReportOn(catalog, JobOf(catalog, TwinLadder(150, 1)));
  const v1::EntryStats& sword = StatsOf(report, "sword");
  ASSERT_EQ(sword.fits_size(), 3);
  EXPECT_EQ(sword.fits(0).other().id(), "ash");
  EXPECT_EQ(StatsOf(report, "ash").fits(0).other().id(), "sword");
  EXPECT_EQ(StatsOf(report, "ash").fits(1).removal_value().value(), 0);
}

TEST(Report, TellsEntriesOfOneNameApart) {
  const MeasuredEntries entries(catalog::BuiltIn()->proto());
  const v1::EntryName& armor =
      entries.NameOf(entries.Find("standard_armor_rare").value());
  EXPECT_EQ(armor.name(), "Standard Armor (rare)");
  EXPECT_THAT(armor.name_ko(), HasSubstr("(희귀)"));
  EXPECT_EQ(entries.NameOf(entries.Find("thorn_mail").value()).name(),
            "Thorn Mail");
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
    // Short of all pairs, only every eighth meeting has a second battle.
    const int second_battles =
        split.all_pairs() ? split.opponents() : (split.opponents() + 7) / 8;
    for (const DeckRecord& record : counts.decks())
      EXPECT_EQ(record.battles, 2 * (split.opponents() + second_battles));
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
