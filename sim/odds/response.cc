#include "sim/odds/response.h"

#include <cmath>

#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/odds/outcome_tally.h"
#include "sim/odds/stopping_rule.h"
#include "sim/replay/result_enums.h"

namespace lanesim::odds {
namespace {

void FillBattle(const SeededBattle& battle, v1::SeededBattle& out) {
  out.set_seed(battle.seed);
  v1::BattleResult& result = *out.mutable_result();
  result.set_outcome(replay::ToProto(battle.result.outcome));
  result.set_end_reason(replay::ToProto(battle.result.end_reason));
  result.set_duration_ms(battle.result.duration_ms);
  result.mutable_side_a()->set_hp(battle.result.hp[engine::kSideA]);
  result.mutable_side_b()->set_hp(battle.result.hp[engine::kSideB]);
}

// `out` must already say whether it is exact, and how many battles it has.
void FillMeans(const Pairing& pairing, const Tally& tally,
               v1::OddsResponse& out) {
  const auto fill = [&out](const RunningMean& figure, v1::Expectation* to) {
    to->set_mean(figure.mean);
    if (out.exact()) return;
    to->set_std_error(
        std::sqrt(figure.variance / static_cast<double>(out.battles() - 1)));
  };
  fill(tally.duration_ms(), out.mutable_duration_ms());
  for (const int side : {engine::kSideA, engine::kSideB}) {
    const SideMeans& means = tally.side(side);
    v1::SideOdds& odds =
        side == engine::kSideA ? *out.mutable_side_a() : *out.mutable_side_b();
    fill(means.hp, odds.mutable_hp());
    for (int i = 0; i < pairing.lineups[side].placement_count(); ++i) {
      v1::UnitOdds& unit = *odds.add_units();
      fill(means.units[i].survival, unit.mutable_survival());
      fill(means.units[i].hp, unit.mutable_hp());
    }
  }
}

// `estimate_of` returns the ShareEstimate of an outcome.
v1::OddsResponse ResponseOf(const Pairing& pairing, const Tally& tally,
                            bool exact, auto estimate_of) {
  v1::OddsResponse out;
  out.set_rules_version(engine::kRulesVersion);
  out.set_exact(exact);
  out.set_battles(tally.battles());
  for (const engine::Outcome outcome : kOutcomes) {
    const ShareEstimate estimate = estimate_of(outcome);
    v1::OutcomeOdds& odds = *out.add_outcomes();
    odds.set_outcome(replay::ToProto(outcome));
    odds.set_probability(estimate.share);
    odds.set_low(estimate.low);
    odds.set_high(estimate.high);
    if (const auto typical = tally.outcomes().Typical(outcome))
      FillBattle(*typical, *odds.mutable_typical());
  }
  out.set_a_wins(out.outcomes(0).probability());
  out.set_b_wins(out.outcomes(1).probability());
  out.set_draw(out.outcomes(2).probability());
  FillMeans(pairing, tally, out);
  FillBattle(tally.extreme(Extreme::kShortest), *out.mutable_shortest());
  FillBattle(tally.extreme(Extreme::kLongest), *out.mutable_longest());
  FillBattle(tally.extreme(Extreme::kBestForA), *out.mutable_best_for_a());
  FillBattle(tally.extreme(Extreme::kBestForB), *out.mutable_best_for_b());
  return out;
}

}  // namespace

v1::OddsResponse ExactResponse(const Pairing& pairing, const Tally& tally) {
  // The total is 1 but for rounding. Dividing by it makes a certain outcome's
  // probability exactly 1.
  double total = 0;
  for (const engine::Outcome outcome : kOutcomes)
    total += tally.outcomes().Weight(outcome);
  return ResponseOf(
      pairing, tally, /*exact=*/true, [&](engine::Outcome outcome) {
        const double share = tally.outcomes().Weight(outcome) / total;
        return ShareEstimate{share, share, share};
      });
}

v1::OddsResponse SampledResponse(const Pairing& pairing,
                                 const Sampler& sample) {
  return ResponseOf(
      pairing, sample.tally(), /*exact=*/false,
      [&](engine::Outcome outcome) { return sample.Estimate(outcome); });
}

}  // namespace lanesim::odds
