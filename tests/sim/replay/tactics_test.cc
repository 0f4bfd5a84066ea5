// Tests how energy, auras, taunt, dodge and executions are recorded and played
// back.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/read.h"
#include "sim/replay/verify.h"
#include "tests/sim/replay/fixtures.h"
#include "tests/support/proto_text.h"

namespace lanesim::replay {
namespace {

using ::testing::ElementsAre;

// Unit 3 is the mage, 4 the bearer, 5 the rogue and 6 the warden. The mage's
// imps are 7 and 8.
v1::ReplayInputs MageAndRogue() {
  return InputsOf(R"pb(
    deck_a {
      front { unit: "mage" stars: 2 }
      mid { unit: "bearer" }
    }
    deck_b {
      front { unit: "rogue" }
      front { unit: "warden" }
    }
    rules { time_limit_ms: 1300 chance: CHANCE_COUNTER }
    catalog {
      format_version: 1
      units {
        id: "mage"
        hp: 100
        attack: 10
        interval_ms: 400
        energy { max: 50 start: 20 per_second: 7 per_attack: 10 per_hit: 5 }
        abilities {
          id: "call"
          on: TRIGGER_ENERGY
          energy_cost: 40
          effects {
            action: ACTION_SUMMON
            unit: "imp"
            lane: LANE_FRONT
            inherits_stars: true
          }
        }
      }
      units {
        id: "imp"
        hp: 10
        interval_ms: 5000
        abilities {
          id: "spikes"
          aura: true
          passive { thorns_pct: 50 }
          to { who: WHO_NEIGHBORS }
          max_copies: 1
        }
      }
      units {
        id: "bearer"
        hp: 30
        interval_ms: 5000
        abilities {
          id: "rally"
          aura: true
          passive { hp: 20 attack: 15 lifesteal_pct: 50 }
          to { who: WHO_LANE_AHEAD }
        }
        abilities {
          id: "overture"
          on: TRIGGER_START
          effects {
            action: ACTION_FREE_CAST
            amount: 1
            to { who: WHO_ALLIES }
          }
        }
        abilities {
          id: "guard"
          on: TRIGGER_START
          effects {
            action: ACTION_SHIELD
            amount: 9
            to { who: WHO_SELF }
          }
        }
        abilities {
          id: "cap"
          passive { hit_cap_pct: 90 }
          to { who: WHO_SELF }
        }
      }
      units {
        id: "rogue"
        hp: 100
        attack: 20
        interval_ms: 700
        energy { max: 10 }
        abilities {
          id: "pick"
          on: TRIGGER_ATTACK
          effects {
            action: ACTION_STEAL_ENERGY
            amount: 4
            to { who: WHO_OTHER }
          }
        }
        abilities {
          id: "finish"
          on: TRIGGER_TIMER
          every_ms: 1250
          effects {
            action: ACTION_EXECUTE
            hp_pct: 100
            to {
              who: WHO_ENEMIES
              filter { lanes: LANE_MID }
            }
          }
        }
      }
      units {
        id: "warden"
        hp: 100
        interval_ms: 5000
        abilities {
          id: "dare"
          passive { taunt: 1 }
          to { who: WHO_SELF }
        }
        abilities {
          id: "smoke"
          aura: true
          passive { dodge_pct: 50 }
          to { who: WHO_SELF }
        }
      }
      lane_rules { max_units: 2 }
    })pb");
}

// Returns a line for each event that is `wanted`, with its time, its source and
// target, its cause and its own fields.
std::vector<std::string> TacticalLines(auto wanted) {
  const v1::Replay replay = RecordInputs(MageAndRogue()).value();
  std::vector<std::string> lines;
  for (const v1::Event& event : replay.events()) {
    if (!wanted(event)) continue;
    v1::Event own = event;
    own.clear_time_ms();
    own.clear_source();
    own.clear_target();
    own.clear_cause();
    const v1::Cause& cause = event.cause();
    lines.push_back(absl::StrCat(event.time_ms(), " ", event.source(), ">",
                                 event.target(), " ", v1::Via_Name(cause.via()),
                                 " ", cause.entry(), ".", cause.ability(), " ",
                                 ProtoText(own)));
  }
  return lines;
}

TEST(EnergyEvents, GiveEachReasonAndThePoolAfterwards) {
  const v1::Replay replay = RecordInputs(MageAndRogue()).value();
  std::vector<std::string> lines;
  for (const v1::Event& event : replay.events()) {
    if (!event.has_energy()) continue;
    const v1::Energy& energy = event.energy();
    lines.push_back(absl::StrCat(
        event.time_ms(), " ", event.target(), " ", event.cause().entry(), ".",
        event.cause().ability(), " ",
        v1::EnergyReason_Name(energy.reason()).substr(sizeof "ENERGY_REASON"),
        " ", energy.change(), " to ", energy.energy(), ", free ",
        energy.free_casts(), ", spent ", energy.spent()));
  }
  EXPECT_THAT(
      lines,
      ElementsAre(
          "0 3 bearer.overture FREE_CASTS_GAINED 0 to 20, free 1, spent 0",
          "0 3 mage.call FREE_CAST_USED 0 to 20, free 0, spent 40",
          "400 3 mage. ATTACK 10 to 30, free 0, spent 0",
          "700 3 rogue.pick EFFECT -4 to 26, free 0, spent 0",
          "700 5 rogue.pick EFFECT 4 to 4, free 0, spent 0",
          "700 3 mage. HIT 5 to 31, free 0, spent 0",
          "800 3 mage. ATTACK 10 to 41, free 0, spent 0",
          "800 3 mage.call PAID -40 to 1, free 0, spent 40",
          "1000 3 mage. TIME 7 to 8, free 0, spent 0",
          "1200 3 mage. ATTACK 10 to 18, free 0, spent 0"));
  EXPECT_EQ(ProtoText(replay.final_state().units(0).pool()),
            "energy: 18 max_energy: 50");
  EXPECT_FALSE(replay.final_state().units(3).has_pool());
}

TEST(AuraEvents, FollowSummonsAndEndWithTheirGiver) {
  EXPECT_THAT(
      TacticalLines([](const v1::Event& event) { return event.has_aura(); }),
      ElementsAre("0 4>3 VIA_AURA bearer.rally aura { }",
                  "0 6>6 VIA_AURA warden.smoke aura { }",
                  "0 4>7 VIA_AURA bearer.rally aura { }",
                  "0 7>3 VIA_AURA imp.spikes aura { }",
                  "800 4>8 VIA_AURA bearer.rally aura { }",
                  "800 7>8 VIA_AURA imp.spikes aura { }",
                  "800 8>7 VIA_AURA imp.spikes aura { }",
                  "1250 4>3 VIA_AURA bearer.rally aura { ended: true }",
                  "1250 4>7 VIA_AURA bearer.rally aura { ended: true }",
                  "1250 4>8 VIA_AURA bearer.rally aura { ended: true }"));
}

TEST(AuraEvents, AreTheCauseOfWhatTheirModifiersDo) {
  EXPECT_THAT(
      TacticalLines([](const v1::Event& event) {
        return event.has_dodge() || event.heal().gained() > 0 ||
               event.cause().via() == v1::VIA_THORNS;
      }),
      ElementsAre(
          "700 3>5 VIA_THORNS imp.spikes damage { raw: 10 lost: 10 hp: 90 }",
          "800 3>6 VIA_DODGE warden.smoke dodge { raw: 30 }",
          "1200 3>3 VIA_LIFESTEAL bearer.rally heal { amount: 15 gained: 15 "
          "hp: 195 }"));
  EXPECT_THAT(TacticalLines([](const v1::Event& event) {
                return event.has_stat_change();
              }),
              testing::Each(testing::HasSubstr("VIA_AURA bearer.rally")));
}

TEST(AuraEvents, AreTheCauseOfARevival) {
  v1::ReplayInputs inputs = MageAndRogue();
  v1::Ability& rally =
      *inputs.mutable_catalog()->mutable_units(2)->mutable_abilities(0);
  rally.mutable_passive()->set_revive_pct(50);
  rally.mutable_to()->set_who(v1::WHO_SELF);
  const v1::Replay replay = RecordInputs(inputs).value();
  std::vector<std::string> causes;
  for (const v1::Event& event : replay.events()) {
    if (event.has_revive()) causes.push_back(event.cause().ability());
  }
  EXPECT_THAT(causes, ElementsAre("rally"));
}

TEST(TacticalEvents, AreNotCausedByAPassiveThatASummonLost) {
  v1::ReplayInputs inputs = MageAndRogue();
  // Each imp would have the larger thorns, if it were not a summon. Its
  // taunt draws the rogue's one swing.
  ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(
      R"pb(abilities {
             id: "lost"
             passive { thorns_pct: 90 }
             to { who: WHO_SELF }
             max_copies: 1
           }
           abilities {
             id: "kept"
             passive { thorns_pct: 60 taunt: 1 }
             to { who: WHO_SELF }
           })pb",
      inputs.mutable_catalog()->mutable_units(1)));
  const v1::Replay replay = RecordInputs(inputs).value();
  std::vector<std::string> causes;
  for (const v1::Event& event : replay.events()) {
    if (event.cause().via() == v1::VIA_THORNS)
      causes.push_back(event.cause().ability());
  }
  EXPECT_THAT(causes, ElementsAre("kept"));
}

TEST(TacticalEvents, MarkATauntAndAnExecutionThatPassesCapAndShield) {
  EXPECT_THAT(
      TacticalLines([](const v1::Event& event) {
        return (event.has_attack() && event.time_ms() < 800) ||
               event.damage().executed();
      }),
      ElementsAre("400 3>6 VIA_ATTACK mage. attack { power: 30 taunted: true }",
                  "700 5>3 VIA_ATTACK rogue. attack { power: 20 }",
                  "1250 5>4 VIA_ABILITY rogue.finish damage { raw: 30 lost: 30 "
                  "lasting_shield: 9 executed: true }"));
}

TEST(TacticalEvents, GiveASummonTheStarsThatItInherits) {
  EXPECT_EQ(RecordInputs(MageAndRogue()).value().final_state().units(4).stars(),
            2);
}

TEST(TacticalEvents, AreStillThoseOfTheKeptFixture) {
  EXPECT_EQ(ProtoText(ReadReplayFile(kTacticsFixture).value()),
            ProtoText(RecordInputs(MageAndRogue()).value()));
}

TEST(TacticalEvents, ThatCannotHappenAreRefusedByPlaybackAlone) {
  // At 400 ms the mage has 30 energy, and the bearer 30 HP and a shield of 9.
  v1::Replay start = RecordInputs(MageAndRogue()).value();
  while (start.events().rbegin()->time_ms() > 400)
    start.mutable_events()->RemoveLast();
  const std::string skill = "source: 3 skill { on: TRIGGER_ENERGY }";
  const std::string swing = "source: 3 target: 5 attack { power: 30 }";
  const std::string own = "source: 3 target: 3 energy ";
  const std::string rally =
      "source: 4 target: 3 cause { via: VIA_AURA kind: ENTRY_KIND_UNIT entry: "
      "'bearer' ability: 'rally' } aura ";
  const std::string execution =
      "source: 5 target: 4 damage { executed: true raw: 30 lost: 30 "
      "lasting_shield: 9 }";
  // Each row holds some events, and then the fault of the last.
  const std::vector<std::vector<std::string>> cases = {
      {own + "{ reason: ENERGY_REASON_TIME change: 20 energy: 50 }", ""},
      {own + "{ reason: ENERGY_REASON_TIME change: 21 energy: 51 }",
       "the energy is out of range"},
      {own + "{ reason: ENERGY_REASON_HIT change: 2 energy: 31 }",
       "energy must be 32, not 31"},
      {own + "{ reason: ENERGY_REASON_EFFECT energy: 30 }",
       "the energy does not change"},
      {own + "{ change: 1 energy: 31 }", "there is no such reason"},
      {own + "{ reason: ENERGY_REASON_FREE_CASTS_GAINED energy: 30 free_casts: "
             "100 }",
       "the free casts must grow, up to 99"},
      {"source: 5 target: 3 energy { reason: ENERGY_REASON_HIT change: 1 "
       "energy: 31 }",
       "source must be 3, not 5"},
      {"source: 4 target: 4 energy {}", "the target has no pool"},
      {skill, own + "{ reason: ENERGY_REASON_PAID change: -30 spent: 30 }", ""},
      {own + "{ reason: ENERGY_REASON_PAID change: -30 spent: 30 }",
       "the target has not just used a skill"},
      {skill, own + "{ reason: ENERGY_REASON_PAID change: -30 spent: 40 }",
       "change must be -40, not -30"},
      {skill, own + "{ reason: ENERGY_REASON_FREE_CAST_USED energy: 30 }",
       "a cast is free exactly when the target has a free cast"},
      {swing, "source: 3 target: 6 dodge { raw: 1 }", ""},
      {swing, "source: 3 target: 6 dodge {}", "there is no damage to dodge"},
      {swing, "source: 3 target: 4 dodge { raw: 1 }",
       "the source is not swinging at the target's side"},
      {"source: 3 target: 6 dodge { raw: 1 }",
       "the source is not swinging at the target's side"},
      {rally + "{ ended: true }", ""},
      {rally + "{ ended: true }", rally + "{ ended: true }",
       "the aura is not on the target"},
      {"source: 4 target: 3 aura {}", "the cause is no aura"},
      {execution, ""},
      {execution, rally + "{}", "the giver does not stand"},
      {execution, "source: 5 target: 4 death {}", "time_ms: 401",
       "an aura has outlasted its giver"},
      {"source: 5 target: 4 damage { executed: true raw: 30 lost: 30 }",
       "lasting_shield must be 9, not 0"},
      {"source: 5 target: 4 damage { executed: true raw: 29 lost: 29 hp: 1 }",
       "raw must be 30, not 29"},
  };
  for (const std::vector<std::string>& row : cases) {
    v1::Replay replay = start;
    for (const std::string& text : std::span(row).first(row.size() - 1)) {
      v1::Event& event = *replay.add_events();
      event.set_time_ms(400);
      event.mutable_cause()->set_via(v1::VIA_ATTACK);
      ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(text, &event));
    }
    EXPECT_EQ(PlaybackFault(replay), row.back()) << row[row.size() - 2];
  }
}

TEST(LaneRules, BindAReplaysDecksAndAreListedIfTheyHaveChanged) {
  v1::Replay replay = RecordInputs(MageAndRogue()).value();
  v1::Catalog held = replay.inputs().catalog();
  held.clear_lane_rules();
  const auto unlimited = catalog::Catalog::Create(held).value();
  const v1::VerifyReplayResponse found = Verify(replay, *unlimited).value();
  EXPECT_EQ(found.verdict(), v1::VERDICT_VALID);
  ASSERT_EQ(found.catalog().differences_size(), 1);
  EXPECT_EQ(found.catalog().differences(0).id(), "lane_rules");

  replay.mutable_inputs()
      ->mutable_catalog()
      ->mutable_lane_rules()
      ->set_max_units(1);
  EXPECT_EQ(Verify(replay, *unlimited).value().verdict(), v1::VERDICT_FALSE);
}

}  // namespace
}  // namespace lanesim::replay
