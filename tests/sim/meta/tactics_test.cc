// Tests the report and the solver's levers on a catalog with energy, auras and
// limits.

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/resolve.h"
#include "sim/meta/balance/number_bounds.h"
#include "sim/meta/balance/patcher.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/ladder.h"
#include "sim/meta/population.h"
#include "sim/meta/report/sections.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Key;
using ::testing::Not;

constexpr char kTacticalCatalog[] = R"pb(
  lane_rules { max_units: 2 }
  units {
    id: "wall"
    playable: true
    hp: 1000
    attack: 100
    interval_ms: 1000
    energy { max: 100 per_hit: 1 }
    abilities {
      id: "stand"
      passive { taunt: 1 }
      to { who: WHO_SELF }
    }
  }
  units {
    id: "witch"
    playable: true
    hp: 1000
    attack: 100
    interval_ms: 1000
    energy { max: 100 start: 60 per_second: 20 }
    abilities {
      id: "bolt"
      on: TRIGGER_ENERGY
      energy_cost: 40
      max_copies: 2
      effects {
        action: ACTION_DAMAGE
        max_hp_pct: 15
        once_per_energy: 20
        to {
          who: WHO_ENEMIES
          filter { lanes: LANE_BACK }
        }
      }
    }
    abilities {
      id: "behead"
      on: TRIGGER_ATTACK
      effects {
        action: ACTION_EXECUTE
        hp_pct: 20
        to {
          who: WHO_OTHER
          filter { lanes: LANE_BACK }
        }
      }
    }
  }
  units {
    id: "dancer"
    playable: true
    hp: 1000
    attack: 100
    interval_ms: 1000
    abilities {
      id: "step"
      passive { dodge_pct: 35 cleave_pct: 150 }
      to { who: WHO_SELF }
    }
    abilities {
      id: "feed"
      on: TRIGGER_ATTACK
      effects {
        action: ACTION_GIVE_ENERGY
        amount: 200
        to { who: WHO_NEIGHBORS }
      }
      effects {
        action: ACTION_FREE_CAST
        amount: 1
        to { who: WHO_LANE_AHEAD }
      }
    }
  }
  artifacts {
    id: "drum"
    max_copies: 1
    abilities {
      id: "beat"
      aura: true
      passive { interval_pct: -50 }
      to { who: WHO_ALLIES }
    }
  }
  artifacts {
    id: "tar"
    abilities {
      id: "mire"
      aura: true
      passive { interval_pct: 100 }
      to { who: WHO_ENEMIES }
    }
  }
)pb";

TEST(TacticalReport, ACastOrAnExecuteFiresOnlyIfItActsOnAUnit) {
  const SharedCatalog catalog = CatalogFromText(kTacticalCatalog);
  for (const bool has_target : {false, true}) {
    const v1::MetaJob job =
        JobOf(catalog,
              {"witch+hp=9000", has_target ? "- / - / wall+hp=9000" : "wall"});
    v1::Health health;
    AddFiring(Population::Create(catalog, job).value(), /*battles=*/8, health);
    ASSERT_EQ(health.abilities_size(), 2);
    for (const v1::AbilityFiring& firing : health.abilities())
      EXPECT_EQ(firing.share(), has_target ? 1 : 0) << firing.ability();
  }
}

TEST(TacticalReport, AnArchetypeCountsTheAurasThatTheDeckGivesItself) {
  const SharedCatalog catalog = CatalogFromText(kTacticalCatalog);
  v1::MetaJob job = JobOf(catalog, {"wall", "wall", "wall"});
  auto& decks = *job.mutable_ladder()->mutable_decks();
  decks[1].add_artifacts("drum");
  decks[2].add_artifacts("drum");
  decks[2].add_artifacts("tar");
  const Population population = Population::Create(catalog, job).value();
  EXPECT_EQ(population[0].archetype, kMixed);
  EXPECT_EQ(population[1].archetype, kSpeed);
  EXPECT_EQ(population[2].archetype, kSpeed);
}

TEST(TacticalReport, ASampledLadderKeepsTheLimitsAndGetsAReport) {
  for (const char* limit :
       {"lane_rules.max_units=1", "lane_rules.max_units=2"}) {
    const SharedCatalog catalog =
        CatalogWith(CatalogFromText(kTacticalCatalog), limit);
    v1::MetaJob job;
    job.set_budget(10'000);
    *job.mutable_ladder() = SampleLadder(catalog->proto(), 60, 1).value();
    for (const v1::Deck& deck : job.ladder().decks()) {
      EXPECT_EQ(catalog::ResolveDeck(*catalog, deck).status(),
                absl::OkStatus());
      EXPECT_LE(std::ranges::count(deck.artifacts(), "drum"), 1);
    }
    EXPECT_TRUE(StatsOf(ReportOn(catalog, job), "witch").has_win_rate());
  }
}

TEST(TacticalReport, AGhostThatBreaksTheLimitIsSkippedWithItsReason) {
  v1::Ladder ladder;
  ASSERT_TRUE(ReadLadder(R"({"mid": [{"unit": "wall"}]}
{"mid": [{"unit": "wall"}, {"unit": "wall"}, {"unit": "wall"}]}
)",
                         "ghosts.jsonl", *CatalogFromText(kTacticalCatalog),
                         ladder)
                  .ok());
  EXPECT_EQ(ladder.decks_size(), 1);
  EXPECT_THAT(ladder.summary().skipped_lines(),
              ElementsAre(AllOf(HasSubstr("ghosts.jsonl:2"),
                                HasSubstr("a lane hold at most 2"))));
}

TEST(TacticalLevers, KeepWithinWhatMakesSenseAndLeaveRulesAlone) {
  const NumberBounds bounds;
  const Patcher patcher(CatalogFromText(kTacticalCatalog), bounds,
                        /*for_runs=*/false);
  std::map<std::string, std::pair<double, double>> ends;
  for (const Lever& lever : patcher.levers())
    ends[lever.key] = {lever.steps.front(), lever.steps.back()};
  const std::vector<std::pair<const std::string, std::pair<double, double>>>
      expected = {
          {"units.witch.energy.max", {100, 1000}},
          {"units.witch.energy.start", {0, 100}},
          {"units.witch.energy.per_second", {0, 100}},
          {"units.witch.abilities.bolt.energy_cost", {1, 100}},
          {"units.witch.abilities.bolt.effects.0.max_hp_pct", {0, 100}},
          {"units.witch.abilities.bolt.effects.0.once_per_energy", {1, 100}},
          {"units.witch.abilities.behead.effects.0.hp_pct", {1, 90}},
          {"units.dancer.abilities.step.passive.dodge_pct", {0, 90}},
          {"units.dancer.abilities.step.passive.cleave_pct", {0, 1000}},
          {"units.dancer.abilities.feed.effects.0.amount", {0, 1000}},
          {"units.dancer.abilities.feed.effects.1.amount", {1, 10}}};
  EXPECT_THAT(ends, IsSupersetOf(expected));
  for (const char* rule : {"taunt", "aura", "max_copies", "max_units"})
    EXPECT_THAT(ends, Not(Contains(Key(EndsWith(rule)))));
}

TEST(TacticalLevers, TheLowestCapHoldsTheHighestStartAndCost) {
  const NumberBounds bounds;
  const Patcher patcher(CatalogFromText(kTacticalCatalog), bounds,
                        /*for_runs=*/false);
  LeverSteps patch;
  for (int index = 0; const Lever& lever : patcher.levers()) {
    if (lever.key.ends_with("energy.max")) patch[index] = 0;
    if (lever.key.ends_with("energy.start") ||
        lever.key.ends_with("energy_cost"))
      patch[index] = static_cast<int>(lever.steps.size()) - 1;
    ++index;
  }
  const auto patched = patcher.Apply(patch);
  ASSERT_TRUE(patched.ok()) << patched.status();
  const v1::Unit& witch = (*patched)->proto().units(1);
  EXPECT_EQ(witch.energy().start(), witch.energy().max());
  EXPECT_EQ(witch.abilities(0).energy_cost(), witch.energy().max());
}

}  // namespace
}  // namespace lanesim::meta
