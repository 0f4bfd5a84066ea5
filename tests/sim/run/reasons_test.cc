// Tests the reason, the path and the value of each error of a run.

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "sim/base/text/field_error.h"
#include "sim/run/bots/simulation.h"
#include "sim/run/check_state.h"
#include "tests/sim/run/test_run.h"

namespace lanesim::run {
namespace {

// Returns "REASON PATH=VALUE", without the reason's prefix.
std::string FaultText(const absl::Status& error) {
  const text::FieldFault fault =
      text::FaultOf(error).value_or(text::FieldFault());
  return absl::StrCat(v1::Reason_Name(fault.reason).substr(sizeof "REASON"),
                      " ", fault.path, "=", fault.value);
}

template <typename Message>
Message Merged(const std::string& text, Message message = {}) {
  EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(text, &message));
  return message;
}

TEST(Reasons, OfChoices) {
  struct Case {
    std::string view;
    std::string choice;
    std::string fault;
  };
  const std::string shop = "phase: PHASE_SHOP";
  const std::string other = "phase: PHASE_OTHER";
  const auto arrange = [](const std::string& deck) {
    return "move: MOVE_ARRANGE deck { front { unit: 'one_sin' } " + deck + "}";
  };
  const std::string unit = "mid { unit: 'one_sin' } ";
  const std::string artifact = "artifacts: 'trinity' ";
  for (const auto& [view, choice, fault] : std::vector<Case>{
           {"phase: PHASE_OVER", "move: MOVE_BUY",
            "RUN_OVER choice.move=MOVE_BUY"},
           {"", "", "MISSING_FIELD choice.move=MOVE_UNSPECIFIED"},
           {"", "move: 99", "UNKNOWN_ENUM_VALUE choice.move=99"},
           {"", "move: MOVE_BUY", "WRONG_PHASE choice.move=MOVE_BUY"},
           {"draft: 'keen_eye'", "move: MOVE_FIGHT_GHOST",
            "WRONG_PHASE choice.move=MOVE_FIGHT_GHOST"},
           {shop, "move: MOVE_LEAVE index: 2",
            "CONFLICTING_FIELD choice.index=2"},
           {shop, "move: MOVE_BUY id: 'x'", "CONFLICTING_FIELD choice.id=x"},
           {shop, "move: MOVE_BUY points: 1",
            "CONFLICTING_FIELD choice.points=1"},
           {shop, "move: MOVE_BUY deck {}", "CONFLICTING_FIELD choice.deck="},
           {shop, "move: MOVE_BUY index: 3", "NOT_OFFERED choice.index=3"},
           {shop + " offers { price: 1 }", "move: MOVE_BUY",
            "NOT_ENOUGH_GOLD choice.index=0"},
           {shop, "move: MOVE_SELL_UNIT", "NOT_OWNED choice.index=0"},
           {shop, "move: MOVE_SELL_EQUIPMENT id: 'x'", "NOT_OWNED choice.id=x"},
           {shop, "move: MOVE_SELL_ARTIFACT id: 'x'", "NOT_OWNED choice.id=x"},
           {shop + " refreshes_today: 1", "move: MOVE_REFRESH",
            "NOT_ENOUGH_GEMS choice.move=MOVE_REFRESH"},
           {other, "move: MOVE_UPGRADE id: 'x'", "NOT_OWNED choice.id=x"},
           {other + " spare_equipment: 'magic_bullet'",
            "move: MOVE_UPGRADE id: 'magic_bullet'",
            "AT_MAXIMUM choice.id=magic_bullet"},
           {other + " lives: 5", "move: MOVE_REST_FOR_LIFE",
            "AT_MAXIMUM choice.move=MOVE_REST_FOR_LIFE"},
           {"phase: PHASE_PVE", "move: MOVE_FIGHT_MONSTER index: -1",
            "NOT_OFFERED choice.index=-1"},
           {"draft: 'keen_eye'", "move: MOVE_PICK_PERK id: 'x'",
            "NOT_OFFERED choice.id=x"},
           {"", "move: MOVE_RAISE_HP index: 1", "NOT_OWNED choice.index=1"},
           {"", "move: MOVE_RAISE_HP points: -1",
            "NUMBER_OUT_OF_RANGE choice.points=-1"},
           {"stat_points: 1", "move: MOVE_RAISE_ATTACK points: 2",
            "NOT_ENOUGH_STAT_POINTS choice.points=2"},
           {"", "move: MOVE_FUSE", "NOT_OWNED choice.move=MOVE_FUSE"},
           {"", arrange(unit), "NOT_OWNED choice.deck.mid[0].unit=one_sin"},
           {"bench { unit: 'one_sin' }",
            arrange("back { unit: 'one_sin' weapon: 'dagger_rare' }"),
            "NOT_OWNED choice.deck.back[0].weapon=dagger_rare"},
           {"", arrange(artifact),
            "NOT_OWNED choice.deck.artifacts[0]=trinity"},
           {"", arrange(absl::StrCat(unit, unit, unit)),
            "LEVEL_TOO_LOW choice.deck=4"},
           {"",
            arrange(absl::StrCat(artifact, artifact, artifact, artifact,
                                 artifact, artifact)),
            "LEVEL_TOO_LOW choice.deck.artifacts=6"},
           {"", arrange("mid { custom { name: 'x' hp: 1 interval_ms: 1 } }"),
            "NOT_ALLOWED_IN_RUN choice.deck.mid[0].custom=x"}}) {
    const TestRun run(1, 1, 5);
    EXPECT_EQ(FaultText(CheckChoice(run.rules, Merged(view, run.state.view()),
                                    Merged<v1::RunChoice>(choice))),
              fault);
  }
}

TEST(Reasons, OfStates) {
  const TestRun run(1, 1, 5);
  const auto fault = [&](const std::string& damage) {
    return FaultText(CheckState(run.rules, Merged(damage, run.state)));
  };
  EXPECT_EQ(fault("format_version: 2"), "NEWER_FORMAT state.format_version=2");
  EXPECT_EQ(fault("format_version: 0"), "CORRUPT_STATE state.format_version=0");
  EXPECT_EQ(fault("draws: -1"), "CORRUPT_STATE state.draws=-1");
  for (const auto& [damage, field] :
       {std::pair("terms { gems: -1 }", "terms.gems=-1"),
        {"day: -2147483648", "day=-2147483648"},
        {"day: 31", "day=31"},
        {"level: -2147483648", "level=-2147483648"},
        {"phase: PHASE_SHOP", "phase=PHASE_SHOP"},
        {"terrain: 'x'", "terrain=x"},
        {"bench { unit: 'one_sin' } bench { unit: 'x' }", "bench[1].unit=x"},
        {"bench { unit: 'one_sin' stars: 4 }", "bench[0].stars=4"},
        {"spare_artifacts: ['trinity', 'x']", "spare_artifacts[1]=x"},
        {"quests { quest: 'x' }", "quests[0].quest=x"},
        {"offers { id: 'trinity' }", "offers[0].ware=0"},
        {"offers { ware: WARE_UNIT id: 'x' }", "offers[0].id=x"},
        {"level: 2 skill_points: 1 draft: 'x'", "draft[0]=x"}}) {
    EXPECT_EQ(fault(absl::StrCat("view {", damage, "}")),
              absl::StrCat("CORRUPT_STATE state.view.", field));
  }
}

TEST(Reasons, OfRunsInBulk) {
  const auto rules = RulesWith();
  const auto fault = [&](const std::string& request) {
    return FaultText(
        Simulation::Create(rules, Merged<v1::SimulateRunsRequest>(request), {})
            .status());
  };
  EXPECT_EQ(fault(""), "NUMBER_OUT_OF_RANGE count=0");
  EXPECT_EQ(fault("count: 1 ghosts_per_day: -1"),
            "NUMBER_OUT_OF_RANGE ghosts_per_day=-1");
  EXPECT_EQ(fault("count: 1 bots: ['tank', 'x']"), "UNKNOWN_ID bots[1]=x");
  EXPECT_EQ(fault("count: 1 bots: ['tank', 'tank']"), "DUPLICATE bots[1]=tank");
}

}  // namespace
}  // namespace lanesim::run
