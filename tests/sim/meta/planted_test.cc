// Plants giants, duds and pairs in a balanced game, and tests over many seeds
// that the report finds those and nothing else.

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/meta/what_if/tune.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kSeeds = 10;

// A unit's id is its grade and a number. Each grade is about a tenth stronger
// than the one before it, and its units trade HP for attack.
constexpr auto kUnitsOfGrade = std::to_array<std::pair<const char*, int>>(
    {{"ZAYIN", 1}, {"TETH", 4}, {"HE", 2}, {"WAW", 4}, {"ALEPH", 3}});

std::string PassiveArtifact(const char* id, const char* modifiers) {
  return absl::StrCat("artifacts { id: '", id,
                      "' rarity: RARITY_RARE abilities { id: 'a' passive { ",
                      modifiers, " } to { who: WHO_ALLIES } } }");
}

SharedCatalog GradedCatalog() {
  std::string text;
  for (int step = 0; const auto& [grade, units] : kUnitsOfGrade) {
    for (int i = 0; i < units; ++i) {
      absl::StrAppend(&text, "units { id: '", absl::AsciiStrToLower(grade), i,
                      "' grade: GRADE_", grade,
                      " tags: 'dealer' playable: true interval_ms: 900 hp: ",
                      300 + 15 * step + 12 * i,
                      " attack: ", 60 + 3 * step - 2 * i, " }");
    }
    ++step;
  }
  // Either half is worth about as much as another artifact, and both together
  // are worth far more. The whetstones merely add up.
  return CatalogFromText(absl::StrCat(
      text, PassiveArtifact("left_half", "defense: 45 hp_pct: -38"),
      PassiveArtifact("right_half", "defense: 45 hp_pct: -38"),
      PassiveArtifact("whetstone", "attack: 9"),
      PassiveArtifact("grindstone", "attack: 9"),
      PassiveArtifact("bread", "hp: 50"), PassiveArtifact("cheese", "hp: 50"),
      "artifacts { id: 'pebble' rarity: RARITY_RARE }"));
}

// Each deck has three random units, and each of `artifacts` with an even
// chance.
v1::MetaJob GradedJob(const SharedCatalog& catalog, uint64_t seed,
                      const std::vector<std::string>& artifacts = {}) {
  random::Random random(seed);
  std::vector<std::string> lines(100);
  for (std::string& line : lines) {
    for (const char* separator : {"", " / ", " / "}) {
      absl::StrAppend(&line, separator,
                      random.Pick(catalog->proto().units()).id());
      absl::StrAppend(&line, "+hp=", random.Between(0, 150));
    }
    for (const std::string& artifact : artifacts) {
      if (random.Percent(50)) absl::StrAppend(&line, " @", artifact);
    }
  }
  v1::MetaJob job = JobOf(catalog, lines, 150'000);
  job.set_seed(seed);
  return job;
}

SharedCatalog WithGiants(const std::vector<std::string>& ids, int factor) {
  v1::Catalog proto = GradedCatalog()->proto();
  for (v1::Unit& unit : *proto.mutable_units()) {
    if (std::ranges::count(ids, unit.id()) == 0) continue;
    unit.set_hp(unit.hp() * factor);
    unit.set_attack(unit.attack() * factor);
  }
  return catalog::Catalog::Create(proto).value();
}

std::vector<std::string> IdsWith(const v1::MetaReport& report,
                                 const std::string& verdict) {
  std::vector<std::string> ids;
  for (const v1::EntryStats& entry : report.entries()) {
    if (entry.verdict() == verdict) ids.push_back(entry.entry().id());
  }
  return ids;
}

void ExpectOnlyGiantsFlagged(const std::vector<std::string>& giants,
                             int factor) {
  const SharedCatalog catalog = WithGiants(giants, factor);
  for (int seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(absl::StrCat(absl::StrJoin(giants, " "), ", seed ", seed));
    const v1::MetaReport report = ReportOn(catalog, GradedJob(catalog, seed));
    EXPECT_EQ(IdsWith(report, "too_strong"), giants);
    EXPECT_THAT(IdsWith(report, "too_weak"), IsEmpty());
  }
}

TEST(Planted, NothingIsFlaggedWhereOnlyTheGradesDiffer) {
  ExpectOnlyGiantsFlagged({}, 1);
}

TEST(Planted, AGiantCastsNoShadow) {
  ExpectOnlyGiantsFlagged({"teth1"}, 2);
  ExpectOnlyGiantsFlagged({"he0"}, 30);
  ExpectOnlyGiantsFlagged({"zayin0"}, 3);
}

TEST(Planted, GiantsThatAreEachOthersPeersAreBothFlagged) {
  ExpectOnlyGiantsFlagged({"he0", "he1"}, 30);
  ExpectOnlyGiantsFlagged({"aleph0", "aleph2"}, 30);
  // The one ordinary unit that is left in the grade must not excuse these.
  ExpectOnlyGiantsFlagged({"waw0", "waw1", "waw3"}, 5);
}

TEST(Planted, AModestBuffMakesNoPeerWeak) {
  // This unit stays near enough to its only peer to pull their par up.
  const SharedCatalog catalog =
      CatalogWith(GradedCatalog(), "units.he0.attack=88");
  for (int seed = 0; seed < kSeeds; ++seed) {
    const v1::MetaReport report = ReportOn(catalog, GradedJob(catalog, seed));
    EXPECT_THAT(IdsWith(report, "too_weak"), IsEmpty()) << seed;
  }
}

TEST(Planted, AWeaklingMakesNoPeerStrong) {
  const SharedCatalog catalog =
      CatalogWith(GradedCatalog(), "units.he0.attack=5");
  for (int seed = 0; seed < kSeeds; ++seed) {
    const v1::MetaReport report = ReportOn(catalog, GradedJob(catalog, seed));
    EXPECT_THAT(IdsWith(report, "too_weak"), ElementsAre("he0")) << seed;
    EXPECT_THAT(IdsWith(report, "too_strong"), IsEmpty()) << seed;
  }
}

TEST(Planted, HalfAGradeOfWeaklingsMakesNoPeerStrong) {
  const SharedCatalog catalog =
      CatalogWith(CatalogWith(GradedCatalog(), "units.teth0.attack=5"),
                  "units.teth1.attack=5");
  for (int seed = 0; seed < kSeeds; ++seed) {
    const v1::MetaReport report = ReportOn(catalog, GradedJob(catalog, seed));
    EXPECT_THAT(IdsWith(report, "too_weak"), ElementsAre("teth0", "teth1"))
        << seed;
    EXPECT_THAT(IdsWith(report, "too_strong"), IsEmpty()) << seed;
  }
}

TEST(Planted, AGiantOfFewPlayersIsNamedButNotTuned) {
  const SharedCatalog catalog = WithGiants({"he0"}, 30);
  v1::MetaJob job = GradedJob(catalog, 1);
  for (int i = 0; v1::Deck & deck : *job.mutable_ladder()->mutable_decks()) {
    if (absl::StrContains(deck.DebugString(), "he0"))
      deck.set_player(absl::StrCat(i++ % 6));
  }
  const v1::MetaReport report = ReportOn(catalog, job);
  EXPECT_EQ(StatsOf(report, "he0").verdict(), "thin");
  EXPECT_EQ(FindingOf(report, "thin").entries(0).id(), "he0");
  EXPECT_THAT(Tune(Population::Create(catalog, job).value(),
                   TestRunner(catalog), {.key = "units.he0.attack"})
                  .value()
                  .reason(),
              HasSubstr("too few players"));
}

TEST(Planted, OnlyTheEntryThatDoesNothingIsUseless) {
  const SharedCatalog catalog = GradedCatalog();
  for (int seed = 0; seed < kSeeds; ++seed) {
    const v1::MetaReport report = ReportOn(
        catalog, GradedJob(catalog, seed, {"pebble", "bread", "cheese"}));
    EXPECT_THAT(IdsWith(report, "useless"), ElementsAre("pebble")) << seed;
    EXPECT_THAT(IdsWith(report, "too_strong"), IsEmpty()) << seed;
    EXPECT_EQ(FindingOf(report, "useless").entries(0).id(), "pebble");
  }
}

TEST(Planted, APairIsFoundAndAnAdditiveOneIsNot) {
  const SharedCatalog catalog = GradedCatalog();
  for (int seed = 0; seed < kSeeds; ++seed) {
    v1::MetaJob job = GradedJob(
        catalog, seed, {"left_half", "right_half", "whetstone", "grindstone"});
    job.set_budget(600'000);
    const v1::MetaReport report = ReportOn(catalog, job);
    std::vector<std::string> found;
    for (const v1::PairStats& pair : report.pairs()) {
      if (pair.significant())
        found.push_back(pair.first().id() + " " + pair.second().id());
    }
    EXPECT_THAT(found, ElementsAre("left_half right_half")) << seed;
    EXPECT_EQ(FindingOf(report, "pair").evidence(0).marked_size(), 2);
  }
}

TEST(Planted, AnAdditivePairIsTestedAndCleared) {
  // These two are far stronger than the others, and still only add up.
  const SharedCatalog catalog =
      CatalogWith(CatalogWith(GradedCatalog(),
                              "artifacts.bread.abilities.a.passive.hp=200"),
                  "artifacts.whetstone.abilities.a.passive.attack=40");
  int64_t tested = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    v1::MetaJob job = GradedJob(catalog, seed, {"bread", "whetstone"});
    job.set_budget(1'000'000);
    const v1::MetaReport report = ReportOn(catalog, job);
    EXPECT_EQ(
        std::ranges::count(report.pairs(), true, &v1::PairStats::significant),
        0)
        << seed;
    tested +=
        std::ranges::count_if(report.pairs(), [](const v1::PairStats& pair) {
          return pair.first().id() == "whetstone" &&
                 pair.second().id() == "bread";
        });
  }
  // The search may pass over a pair that shows no promise.
  EXPECT_GT(tested, kSeeds / 2);
}

TEST(Planted, TuneLeavesAGiantsPeerWhereItIs) {
  const SharedCatalog catalog = WithGiants({"he0"}, 3);
  v1::MetaJob job = GradedJob(catalog, 1);
  job.set_budget(1'000'000);
  const Population population = Population::Create(catalog, job).value();
  const v1::TuneReport report =
      Tune(population, TestRunner(catalog), {.key = "units.he1.attack"})
          .value();
  EXPECT_EQ(report.measure(), "value_over_par");
  EXPECT_TRUE(report.found());
  EXPECT_TRUE(report.current_fits());
  EXPECT_NEAR(report.best().value(), report.current(), 6);
}

TEST(Planted, FindingsSayHowManyMoreThereAre) {
  v1::Catalog proto = GradedCatalog()->proto();
  for (v1::Unit& unit : *proto.mutable_units()) {
    if (std::set<std::string>{"teth0", "he0", "waw0", "aleph0"}.contains(
            unit.id()))
      unit.set_attack(2 * unit.attack());
  }
  const SharedCatalog catalog = catalog::Catalog::Create(proto).value();
  const v1::MetaReport report = ReportOn(catalog, GradedJob(catalog, 1));
  const v1::Finding& more = FindingOf(report, "more");
  ASSERT_EQ(more.entries_size(), 1);
  EXPECT_EQ(more.text(), "Further entries that are flagged: 1. Too strong: " +
                             more.entries(0).id() + ".");
}

// Returns the ruling on a ladder in which tanks and dealers differ only in
// their tags and in `tank_attack`, and tanks' owners have `tank_bonus` more HP.
v1::MetaReport ReportOnTwoStyles(int tank_attack, int tank_bonus, int seed) {
  const auto unit = [](const char* role, int attack) {
    return absl::StrCat("units { id: '", role, "' tags: '", role,
                        "' grade: GRADE_HE playable: true hp: 300 attack: ",
                        attack, " interval_ms: 900 }");
  };
  const SharedCatalog catalog =
      CatalogFromText(unit("tank", tank_attack) + unit("dealer", 60));
  random::Random random(seed);
  std::vector<std::string> lines;
  for (int i = 0; i < 60; ++i) {
    const int bonus = random.Between(0, 300) + (i % 2 == 0 ? tank_bonus : 0);
    lines.push_back(
        absl::StrCat(i % 2 == 0 ? "tank" : "dealer", "+hp=", bonus));
  }
  return ReportOn(catalog, JobOf(catalog, lines));
}

TEST(Planted, AnArchetypeRulesByItsStyleAndNotByWealth) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    const v1::MetaReport rich = ReportOnTwoStyles(60, 300, seed);
    EXPECT_EQ(rich.ruling().archetype(), "tank");
    EXPECT_EQ(rich.ruling().cause(), "wealth");
    EXPECT_EQ(rich.ruling().paired_score().value(), 0.5);
    EXPECT_THAT(FindingOf(rich, "no_ruler").text(),
                HasSubstr("owners' wealth"));

    const v1::Ruling strong = ReportOnTwoStyles(120, 0, seed).ruling();
    EXPECT_EQ(strong.cause(), "style");
    EXPECT_TRUE(strong.rules());
  }
}

}  // namespace
}  // namespace lanesim::meta
