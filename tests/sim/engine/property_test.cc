// What must hold for every battle, tried on random ones (samples.h).

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>

#include "gtest/gtest.h"
#include "sim/engine/recorder.h"
#include "tests/sim/engine/match.h"
#include "tests/sim/engine/samples.h"
#include "tests/sim/engine/scenario.h"
#include "tests/support/proto_text.h"
#include "tests/support/shrink.h"

namespace lanesim::engine_test {
namespace {

// Compares the engines, and counts the battles in which each thing happened.
class Agreement : public testing::Test {
 protected:
  void Compare(const Match& match) {
    const ReferenceRun run = PlayReference(match);
    ASSERT_EQ(Text(PlayFast(match)), Text(run.result))
        << ExplainDisagreement(match);
    const auto note = [](const auto& counts, auto& battles) {
      for (size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] > 0) ++battles[i];
      }
    };
    note(run.coverage.triggers, seen_.triggers);
    note(run.coverage.casts, seen_.casts);
    note(run.coverage.selectors, seen_.selectors);
    note(run.coverage.actions, seen_.actions);
    if (run.coverage.revivals > 0) ++seen_.revivals;
    if (run.coverage.refused_summons > 0) ++seen_.refused_summons;
    for (const auto& [name, count] : run.coverage.mechanics)
      ++seen_.mechanics[name];
  }

  // Agreement means little unless the samples go everywhere.
  void ExpectEveryWordSeen(int battles, v1::Trigger last_trigger,
                           v1::Who last_selector,
                           v1::Action last_action) const {
    for (int i = 1; i <= last_trigger; ++i) {
      EXPECT_GE(seen_.triggers[i], battles) << v1::Trigger_Name(i);
    }
    for (int i = 1; i <= last_selector; ++i) {
      EXPECT_GE(seen_.selectors[i], battles) << v1::Who_Name(i);
    }
    for (int i = 1; i <= last_action; ++i) {
      EXPECT_GE(seen_.actions[i], battles) << v1::Action_Name(i);
    }
    EXPECT_GE(seen_.revivals, battles);
  }

  void ExpectEnergySeen() {
    for (int i = 1; i <= v1::Trigger_MAX; ++i) {
      const bool has_no_cost =
          i == v1::TRIGGER_DEATH ||
          (i >= v1::TRIGGER_ORDER_GIVEN && i <= v1::TRIGGER_ORDER_DONE);
      EXPECT_GE(seen_.casts[i], has_no_cost ? 0 : 5) << v1::Trigger_Name(i);
    }
    ExpectSeen(
        30, {"energy from time", "energy from an attack", "energy from a hit",
             "energy given", "energy drained", "energy stolen",
             "a cost that cannot be paid", "energy lost before the cast",
             "a cast of all energy", "a free cast", "a price under a passive",
             "a price under an aura", "a price under a status",
             "a cast that waits for the last", "COUNT_ENERGY_SPENT",
             "passes for energy", "too little energy for a pass"});
    ExpectSeen(5, {"a cast from a pool that is not listed",
                   "a price under a conditional passive",
                   "a cast that waits for a hold", "a ward spent on energy"});
  }

  void ExpectAurasSeen() {
    ExpectSeen(30, {"a placement's aura", "a summon's aura", "a banner's aura",
                    "an aura on an enemy", "an aura on a summon",
                    "an aura that ends with its giver",
                    "an aura that ends while its giver stands",
                    "a review that changes max HP", "an aura too many"});
  }

  // Expects each of the mechanics to have taken effect in that many battles.
  void ExpectSeen(int battles, std::initializer_list<const char*> mechanics) {
    for (const char* mechanic : mechanics) {
      EXPECT_GE(seen_.mechanics[mechanic], battles) << mechanic;
    }
  }

  reference::Coverage seen_;
};

TEST_F(Agreement, OnTheBuiltInCatalog) {
  ForBuiltInMatches(10'000, [&](const Match& match) { Compare(match); });
  if (!HasFailure())
    ExpectEveryWordSeen(20, v1::TRIGGER_ENEMY_DEATH, v1::WHO_RANDOM_ENEMY,
                        v1::ACTION_MIMIC);
}

TEST_F(Agreement, OnRandomCatalogs) {
  ForRandomCatalogMatches(10'000, [&](const Match& match) { Compare(match); });
  if (HasFailure()) return;
  ExpectEveryWordSeen(100, v1::Trigger_MAX, v1::Who_MAX, v1::Action_MAX);
  EXPECT_GE(seen_.refused_summons, 100);
  ExpectSeen(30, {"a filter on a status",
                  "a filter on HP",
                  "a filter on the order's lane",
                  "a bonus",
                  "several passes",
                  "a pass for a kill",
                  "COUNT_ENEMY_STACKS",
                  "COUNT_SWINGS",
                  "COUNT_FALLEN_ALLIES",
                  "an occurrence before the n-th",
                  "a draw among shares",
                  "a repeated skill",
                  "a tick of any status",
                  "a tick by name",
                  "a dispel by source",
                  "a dispel by name",
                  "a spent ward",
                  "a capped hit",
                  "a reaction to one status",
                  "an offer too many",
                  "a look in vain",
                  "WHEN_UNSPECIFIED",
                  "WHEN_ALLY_HURT",
                  "WHEN_ALLIES_AT_MOST",
                  "WHEN_ENEMIES_AT_LEAST",
                  "refused: too early",
                  "refused: repeated",
                  "refused: nobody",
                  "refused: no supply",
                  "cancelled: nobody",
                  "cancelled: no supply"});
  ExpectSeen(3, {"a pass too many", "a status that ends during its tick"});
  ExpectSeen(30, {"a drawn swing", "a dodge by the seed",
                  "a dodge by the counter", "a cleave", "a passive by position",
                  "the neighbors of the fallen", "a size by max HP",
                  "a size by missing HP", "a size by the owner's max HP",
                  "a heal or a shield by attack", "an execution",
                  "a summon with stars", "a grown perk", "an artifact too many",
                  "a passive too many", "a triggered copy too many"});
  ExpectSeen(10, {"a summon's copy too many", "a passive to self too many",
                  "a summon without its limited passive"});
  ExpectEnergySeen();
  ExpectAurasSeen();
}

TEST(Reference, BothClocksPlayTheSameBattle) {
  ForAnyMatches(200, [](const Match& match) {
    const ReferenceRun jumping = PlayReference(match);
    const ReferenceRun stepping =
        PlayReference(match, reference::Clock::kStepping);
    EXPECT_EQ(Text(jumping.result), Text(stepping.result));
    EXPECT_EQ(jumping.coverage.events, stepping.coverage.events);
  });
}

TEST(Reference, CountsEventsAndSwings) {
  // Two attacks of two swings, one of one swing, and ten abilities.
  const reference::Coverage coverage =
      PlayReference(MatchOf({.a = {{.interval = 500,
                                    .has = Passive("extra_attack_pct: 100")}},
                             .banner = Every(100, Heal(1, kAllies))}))
          .coverage;
  EXPECT_EQ(coverage.events, 13);
  EXPECT_EQ(coverage.swings, 5);
}

TEST(Symmetry, SwappingTheSidesAndTheSeedsLowBitMirrorsTheResult) {
  ForAnyMatches(2'000, [](const Match& match) {
    v1::BattleResult mirror = PlayFast(
        {match.catalog, match.rules, match.b, match.a, match.seed ^ 1});
    mirror.mutable_side_a()->Swap(mirror.mutable_side_b());
    if (mirror.outcome() != v1::OUTCOME_DRAW) {
      mirror.set_outcome(mirror.outcome() == v1::OUTCOME_A_WINS
                             ? v1::OUTCOME_B_WINS
                             : v1::OUTCOME_A_WINS);
    }
    EXPECT_EQ(Text(PlayFast(match)), Text(mirror));
  });
}

// Plays to the end with `slice` work at a time, and returns the calls it took.
int64_t RunInSlices(engine::Battle& battle, int64_t slice) {
  for (int64_t calls = 1;; ++calls) {
    int64_t work = slice;
    if (battle.Run(work)) return calls;
    EXPECT_LE(work, 0) << "paused with work left";
  }
}

TEST(Pausing, ChangesNothing) {
  ForAnyMatches(1'000, [](const Match& match) {
    const std::string whole = Text(PlayFast(match));
    const Prepared prepared(match);
    for (const int64_t slice : {1, 7}) {
      engine::Battle battle;
      prepared.Start(battle);
      RunInSlices(battle, slice);
      EXPECT_EQ(Text(ResultOf(battle)), whole);
    }
  });
}

TEST(Pausing, ACallPlaysNoMoreEventsThanItIsGivenWork) {
  ForAnyMatches(500, [](const Match& match) {
    const int64_t events = PlayReference(match).coverage.events;
    const Prepared prepared(match);
    engine::Battle battle;
    for (const int64_t slice : {1, 50}) {
      prepared.Start(battle);
      EXPECT_GE(RunInSlices(battle, slice) * slice, events);
    }
  });
}

TEST(Pausing, NoWorkPlaysNothingAndAnEndedBattleStaysEnded) {
  const Match match = MatchOf({.a = {{.attack = 1000}}});
  const Prepared prepared(match);
  engine::Battle battle;
  prepared.Start(battle);
  int64_t work = 0;
  EXPECT_FALSE(battle.Run(work));
  work = 1'000'000;
  EXPECT_TRUE(battle.Run(work));
  EXPECT_GT(work, 0);
  EXPECT_TRUE(battle.Run(work));
  EXPECT_EQ(Text(ResultOf(battle)), Text(PlayFast(match)));
}

TEST(Reuse, NothingOfOneBattleReachesTheNext) {
  engine::Battle battle;
  ForAnyMatches(2'000, [&](const Match& match) {
    const Prepared prepared(match);
    prepared.Start(battle);
    battle.Finish();
    EXPECT_EQ(Text(ResultOf(battle)), Text(PlayFast(match)));
    // Half of the time, the next battle finds this one abandoned midway.
    if (match.seed % 4 < 2) return;
    prepared.Start(battle);
    int64_t work = 20;
    battle.Run(work);
  });
}

struct CountingRecorder final : engine::Recorder {
  void Record(int32_t /*time_ms*/,
              const engine::Happening& happening) override {
    using Kind = engine::Happening::Kind;
    if (happening.kind == Kind::kEvent) ++coverage.events;
    if (happening.kind == Kind::kSwing) ++coverage.swings;
    if (happening.kind == Kind::kRevive) ++coverage.revivals;
  }

  reference::Coverage coverage;
};

// The rules are compiled a second time for a battle that is recorded.
TEST(Recording, ChangesNothingAndSeesWhatTheReferenceCounts) {
  ForAnyMatches(1'000, [](const Match& match) {
    const Prepared prepared(match);
    CountingRecorder recorder;
    engine::Battle battle;
    prepared.Start(battle, &recorder);
    battle.Finish();
    const ReferenceRun run = PlayReference(match);
    EXPECT_EQ(Text(ResultOf(battle)), Text(run.result));
    EXPECT_EQ(recorder.coverage.events, run.coverage.events);
    EXPECT_EQ(recorder.coverage.swings, run.coverage.swings);
    EXPECT_EQ(recorder.coverage.revivals, run.coverage.revivals);
  });
}

TEST(Shrink, KeepsOnlyWhatTheFailureNeeds) {
  v1::Deck deck = MatchOf({.a = {{.placed = "stars: 2"},
                                 {.placed = "stars: 3 bonus_hp: 1"},
                                 {}},
                           .banner = Passive("hp: 1", kAllies)})
                      .a;
  const auto has_three_stars = [&] {
    return std::ranges::count(deck.front(), 3, &v1::Placement::stars) > 0;
  };
  EXPECT_TRUE(support::Shrink(deck, has_three_stars));
  EXPECT_EQ(ProtoText(deck), "front { stars: 3 }");
  EXPECT_FALSE(support::Shrink(deck, has_three_stars));
}

}  // namespace
}  // namespace lanesim::engine_test
