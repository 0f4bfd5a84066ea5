// Tests how the events of the further mechanics are recorded and played back.

#include <string>
#include <utility>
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

// Unit 3 is the witch, and unit 4 the golem.
v1::ReplayInputs WitchAndGolem() {
  return InputsOf(R"pb(
    deck_a {
      front { unit: "witch" }
      orders { order: "press" lane: LANE_FRONT at_ms: 100 }
      orders { order: "press" lane: LANE_FRONT at_ms: 200 }
      orders { order: "press" lane: LANE_FRONT at_ms: 300 }
    }
    deck_b {
      front { unit: "golem" }
      orders { order: "press" lane: LANE_BACK at_ms: 200 }
      orders {
        order: "press"
        lane: LANE_FRONT
        when: WHEN_ALLY_HURT
        threshold: 90
      }
    }
    rules { time_limit_ms: 1000 }
    catalog {
      statuses {
        id: "hex"
        max_stacks: 2
        tick { every_ms: 5000 damage: 7 }
      }
      units {
        id: "witch"
        hp: 100
        interval_ms: 5000
        abilities {
          id: "curse"
          on: TRIGGER_TIMER
          every_ms: 550
          effects {
            action: ACTION_STATUS
            status: "hex"
            times: 2
            to { who: WHO_ENEMIES }
          }
          effects {
            action: ACTION_TICK
            to { who: WHO_ENEMIES }
          }
          effects {
            action: ACTION_STRIP_SHIELDS
            to { who: WHO_ENEMIES }
          }
          effects {
            action: ACTION_DAMAGE
            amount: 90
            to { who: WHO_ENEMIES }
          }
          effects {
            action: ACTION_DISPEL
            status: "hex"
            to { who: WHO_ENEMIES }
          }
        }
        abilities {
          id: "gloat"
          on: TRIGGER_STATUS_APPLIED
          effects {
            action: ACTION_MOVE
            lane: LANE_MID
            to { who: WHO_SELF }
          }
        }
      }
      units {
        id: "golem"
        hp: 100
        interval_ms: 5000
        abilities {
          id: "cap"
          passive { hit_cap_pct: 80 }
          to { who: WHO_SELF }
        }
        abilities {
          id: "brace"
          on: TRIGGER_START
          effects {
            action: ACTION_WARD
            amount: 2
            to { who: WHO_SELF }
          }
          effects {
            action: ACTION_SHIELD
            amount: 30
            to { who: WHO_SELF }
          }
        }
      }
      order_rules { supply: 10 opens_at_ms: 200 repeat_after_ms: 500 }
      orders {
        id: "press"
        cost: 4
        steps: 2
        every_ms: 100
        upkeep: 1
        needs {
          who: WHO_ALLIES
          filter { in_order_lane: true }
        }
        abilities {
          id: "delay"
          on: TRIGGER_ORDER_DONE
          effects {
            action: ACTION_DELAY_SKILLS
            duration_ms: 50
            to { who: WHO_ENEMIES }
          }
        }
      }
    })pb");
}

std::vector<std::string> OrderLines(const v1::ReplayInputs& inputs) {
  const v1::Replay replay = RecordInputs(inputs).value();
  std::vector<std::string> lines;
  for (const v1::Event& event : replay.events()) {
    if (!event.has_order()) continue;
    const v1::OrderNews& news = event.order();
    lines.push_back(absl::StrCat(
        event.time_ms(), event.source() == 1 ? " A" : " B", news.index(), " ",
        v1::OrderVerdict_Name(news.verdict()).substr(sizeof "ORDER_VERDICT"),
        " ", v1::OrderReason_Name(news.reason()).substr(sizeof "ORDER_REASON"),
        " ", news.supply()));
  }
  return lines;
}

TEST(OrderEvents, TellEachVerdictWithItsReasonAndTheSupplyLeft) {
  EXPECT_THAT(
      OrderLines(WitchAndGolem()),
      ElementsAre("100 A0 REFUSED TOO_EARLY 10", "200 A1 GIVEN TIME_CAME 6",
                  "200 B0 REFUSED NOBODY 10", "300 A1 KEPT_UP TIME_CAME 5",
                  "300 A2 REFUSED REPEATED 5", "400 A1 DONE TIME_CAME 5",
                  "600 B1 GIVEN CONDITION_MET 6", "700 B1 KEPT_UP TIME_CAME 5",
                  "800 B1 DONE TIME_CAME 5"));
}

TEST(OrderEvents, TellWhyAnOrderIsCancelledAndTheFirstReasonToRefuse) {
  // The witch leaves the front at 550 ms. The third order has two faults.
  v1::ReplayInputs inputs = WitchAndGolem();
  inputs.mutable_deck_b()->clear_orders();
  inputs.mutable_deck_a()->mutable_orders(0)->set_at_ms(500);
  inputs.mutable_deck_a()->mutable_orders(1)->set_at_ms(700);
  inputs.mutable_deck_a()->mutable_orders(2)->set_at_ms(1000);
  inputs.mutable_catalog()->mutable_order_rules()->set_supply(4);
  // Without its wards, the golem takes the curse that makes the witch move.
  inputs.mutable_catalog()->mutable_units(1)->mutable_abilities()->RemoveLast();
  EXPECT_THAT(
      OrderLines(inputs),
      ElementsAre("500 A0 GIVEN TIME_CAME 0", "600 A0 CANCELLED NOBODY 0",
                  "700 A1 REFUSED REPEATED 0", "1000 A2 REFUSED NOBODY 0"));

  inputs.mutable_catalog()->mutable_orders(0)->clear_needs();
  EXPECT_THAT(
      OrderLines(inputs),
      ElementsAre("500 A0 GIVEN TIME_CAME 0", "600 A0 CANCELLED NO_SUPPLY 0",
                  "700 A1 REFUSED REPEATED 0", "1000 A2 REFUSED NO_SUPPLY 0"));
}

TEST(MechanicsEvents, NameTheirCausesAcrossReactionsAndTicks) {
  const v1::Replay replay = RecordInputs(WitchAndGolem()).value();
  std::vector<std::string> lines;
  for (v1::Event event : replay.events()) {
    if (event.time_ms() != 550) continue;
    const std::string cause =
        event.cause().entry() + "." + event.cause().ability();
    event.clear_time_ms();
    event.clear_source();
    event.clear_cause();
    lines.push_back(cause + " " + ProtoText(event));
  }
  EXPECT_THAT(
      lines,
      ElementsAre(
          "witch.curse skill { on: TRIGGER_TIMER }",
          "witch.curse target: 4 ward { blocked: true }",
          "witch.curse target: 4 status_gained { status: \"hex\" stacks: 1 }",
          "witch.gloat target: 4 skill { on: TRIGGER_STATUS_APPLIED }",
          "witch.gloat target: 3 reposition { lane: LANE_MID }",
          "hex. target: 4 status_ticked { status: \"hex\" stacks: 1 }",
          "hex. target: 4 damage { raw: 7 absorbed: 7 hp: 100 lasting_shield: "
          "23 }",
          "witch.curse target: 4 shields_stripped { amount: 23 }",
          "witch.curse target: 4 damage { raw: 90 lost: 20 hp: 80 capped: 70 }",
          "witch.curse target: 4 status_ended { status: \"hex\" dispelled: "
          "true }"));
}

TEST(MechanicsEvents, AreStillThoseOfTheKeptFixture) {
  EXPECT_EQ(ReadReplayFile(kMechanicsFixture).value().DebugString(),
            RecordInputs(WitchAndGolem()).value().DebugString());
}

TEST(MechanicsEvents, ThatCannotHappenAreRefusedByPlaybackAlone) {
  // Up to A's second order being given. The golem has 2 wards and 30 shield.
  v1::Replay start = RecordInputs(WitchAndGolem()).value();
  while (start.events().rbegin()->time_ms() > 200)
    start.mutable_events()->RemoveLast();
  const std::string done =
      "source: 1 order { index: 1 lane: LANE_FRONT verdict: ORDER_VERDICT_DONE "
      "reason: ORDER_REASON_TIME_CAME } ";
  const std::vector<std::vector<std::string>> cases = {
      {done, "", ""},
      {done, "source: 3", "only a banner has orders"},
      {done, "order { index: 3 }", "there is no such order"},
      {done, "order { index: 2 }", "the order is not under way"},
      {done, "source: 2", "the order is not under way"},
      {done, "order { lane: LANE_MID }", "the order changes its lane"},
      {done, "order { supply: 7 }", "the supply grows or is negative"},
      {done, "order { verdict: ORDER_VERDICT_GIVEN }",
       "the order has been attempted before"},
      {done, "order { reason: ORDER_REASON_CONDITION_MET }",
       "the reason does not suit the verdict"},
      {done,
       "order { verdict: ORDER_VERDICT_CANCELLED reason: ORDER_REASON_REPEATED "
       "}",
       "the reason does not suit the verdict"},
      {"source: 3 target: 4", "ward { wards: 1 blocked: true }", ""},
      {"source: 3 target: 4", "ward { blocked: true }",
       "wards must be 1, not 0"},
      {"source: 4 target: 4", "ward { wards: 1 blocked: true }",
       "no ward blocks this"},
      {"source: 4 target: 3", "ward { blocked: true }", "no ward blocks this"},
      {"source: 4 target: 4", "ward { wards: 2 }",
       "the wards must grow, up to 99"},
      {"source: 4 target: 4", "ward { wards: 100 }",
       "the wards must grow, up to 99"},
      {"source: 3 target: 4", "shields_stripped { amount: 29 }",
       "amount must be 30, not 29"},
      {"source: 3 target: 4", "status_ended { status: 'hex' dispelled: true }",
       "the target has no such status to expire"},
      {"source: 3 target: 4", "freeze { duration_ms: 5 skills_only: true }",
       "skills_held_until_ms must be 205, not 0"},
  };
  for (const std::vector<std::string>& row : cases) {
    v1::Replay replay = start;
    v1::Event& event = *replay.add_events();
    event.set_time_ms(200);
    event.mutable_cause()->set_via(v1::VIA_ATTACK);
    ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(
        row[0] + " " + row[1], &event));
    EXPECT_EQ(PlaybackFault(replay), row[2]) << row[1];
  }
}

TEST(OrderRules, ThatHaveChangedAreListedUnderTheOrders) {
  const v1::Replay replay = RecordInputs(WitchAndGolem()).value();
  v1::Catalog held = replay.inputs().catalog();
  held.mutable_order_rules()->set_supply(11);
  const v1::VerifyReplayResponse found =
      Verify(replay, *catalog::Catalog::Create(held).value()).value();
  EXPECT_EQ(found.verdict(), v1::VERDICT_VALID);
  ASSERT_EQ(found.catalog().differences_size(), 1);
  EXPECT_EQ(found.catalog().differences(0).id(), "press");
}

}  // namespace
}  // namespace lanesim::replay
