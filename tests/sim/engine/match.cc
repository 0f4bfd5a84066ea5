#include "tests/sim/engine/match.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/result.h"
#include "sim/engine/set_up.h"
#include "tests/reference/set_up.h"
#include "tests/reference/setting.h"
#include "tests/support/shrink.h"

namespace lanesim::engine_test {
namespace {

v1::Outcome OutcomeOf(const engine::BattleResult& result) {
  if (result.outcome == engine::Outcome::kDraw) return v1::OUTCOME_DRAW;
  return result.outcome == engine::Outcome::kAWins ? v1::OUTCOME_A_WINS
                                                   : v1::OUTCOME_B_WINS;
}

void ReadSide(const engine::Battle& battle, int side, v1::SideResult& out) {
  out.set_hp(battle.result().hp[side]);
  for (int number = 0; number < battle.placement_count(side); ++number) {
    const engine::UnitResult unit = battle.unit_result(side, number);
    v1::UnitResult& added = *out.add_units();
    added.set_hp(unit.hp);
    added.set_attacks(unit.attacks);
    added.set_damage_dealt(unit.damage_dealt);
  }
}

}  // namespace

Prepared::Prepared(const Match& match)
    : setting_(match.catalog->content(),
               catalog::ResolveRules(*match.catalog, match.rules).value()),
      a_(engine::SetUp(setting_,
                       catalog::ResolveDeck(*match.catalog, match.a).value())),
      b_(engine::SetUp(setting_,
                       catalog::ResolveDeck(*match.catalog, match.b).value())),
      seed_(match.seed) {}

void Prepared::Start(engine::Battle& battle, engine::Recorder* recorder) const {
  battle.Start(setting_, a_, b_, seed_, recorder);
}

v1::BattleResult ResultOf(const engine::Battle& battle) {
  const engine::BattleResult result = battle.result();
  v1::BattleResult out;
  out.set_outcome(OutcomeOf(result));
  out.set_end_reason(result.end_reason == engine::EndReason::kElimination
                         ? v1::END_REASON_ELIMINATION
                         : v1::END_REASON_TIME_LIMIT);
  out.set_duration_ms(result.duration_ms);
  ReadSide(battle, engine::kSideA, *out.mutable_side_a());
  ReadSide(battle, engine::kSideB, *out.mutable_side_b());
  return out;
}

v1::BattleResult PlayFast(const Match& match) {
  const Prepared prepared(match);
  engine::Battle battle;
  prepared.Start(battle);
  battle.Finish();
  return ResultOf(battle);
}

ReferenceRun PlayReference(const Match& match, reference::Clock clock) {
  const reference::Setting setting(match.catalog->proto(), match.rules);
  reference::Battle battle(setting, reference::SetUp(setting, match.a),
                           reference::SetUp(setting, match.b), match.seed);
  return {.result = battle.Play(clock), .coverage = battle.coverage()};
}

std::string ExplainDisagreement(const Match& match) {
  Match small = match;
  v1::Catalog content = match.catalog->proto();
  const auto disagree = [&] {
    return catalog::ResolveRules(*small.catalog, small.rules).ok() &&
           catalog::ResolveDeck(*small.catalog, small.a).ok() &&
           catalog::ResolveDeck(*small.catalog, small.b).ok() &&
           Text(PlayFast(small)) != Text(PlayReference(small).result);
  };
  const auto disagree_on_content = [&] {
    const auto created = catalog::Catalog::Create(content);
    if (created.ok()) small.catalog = *created;
    return created.ok() && disagree();
  };
  for (bool shrunk = true; shrunk;) {
    shrunk = support::Shrink(small.a, disagree);
    shrunk |= support::Shrink(small.b, disagree);
    shrunk |= support::Shrink(small.rules, disagree);
    shrunk |= support::Shrink(content, disagree_on_content);
    small.catalog = catalog::Catalog::Create(content).value();
  }
  return absl::StrCat(
      "The engines disagree on this smaller match too.",
      "\ncatalog: ", content.ShortDebugString(),
      "\nrules: ", small.rules.ShortDebugString(),
      "\ndeck A: ", small.a.ShortDebugString(),
      "\ndeck B: ", small.b.ShortDebugString(), "\nseed: ", small.seed,
      "\nengine:    ", PlayFast(small).ShortDebugString(),
      "\nreference: ", PlayReference(small).result.ShortDebugString());
}

}  // namespace lanesim::engine_test
