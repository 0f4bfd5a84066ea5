#include "sim/meta/balance/lever_trials.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "sim/base/status_macros.h"

namespace lanesim::meta {
namespace {

// A given ladder may have few decks, so each of them meets more opponents.
constexpr int kMoreOpponentsOnLadder = 4;

}  // namespace

LeverTrialPlayer::LeverTrialPlayer(const SurveyInputs& inputs,
                                   const LeverSteps& patch)
    : in_(inputs),
      patch_(patch),
      par_terms_(inputs.population.entries().size()) {
  const MeasuredEntries& entries = in_.population.entries();
  std::map<std::string, int> indexes;
  for (int i = 0; i < entries.size(); ++i)
    indexes[SubjectOf(entries.NameOf(i))] = i;
  for (int term = 0; term < std::ssize(in_.terms); ++term) {
    if (in_.terms[term].query.metric == "value_over_par")
      par_terms_[indexes.at(in_.terms[term].figure.Subject())].push_back(term);
  }
}

absl::StatusOr<std::unique_ptr<GameProbe>> LeverTrialPlayer::MakeGameProbe(
    int parts, int opponents) const {
  const auto decks = static_cast<int>(
      std::clamp<int64_t>(in_.budget / 1500, 300, 30'000) / parts);
  return GameProbe::Create(
      in_.population, in_.runner, in_.terms,
      {decks, opponents * (in_.from_runs ? 1 : kMoreOpponentsOnLadder),
       in_.from_runs});
}

absl::Status LeverTrialPlayer::PrepareParProbes(
    const std::vector<LeverTrial>& trials) {
  const auto battles =
      static_cast<int>(std::clamp<int64_t>(in_.budget / 600, 1000, 100'000));
  for (const LeverTrial& trial : trials) {
    for (const int owner : in_.patcher.levers()[trial.lever].owners) {
      for (const int index : par_terms_[owner]) {
        const Term& term = in_.terms[index];
        if (par_probes_.contains({owner, term.query_index})) continue;
        ASSIGN_OR_RETURN(
            ParProbe probe,
            ParProbe::Create(in_.population, in_.runner, owner, term.query.days,
                             in_.readings[term.query_index], battles));
        par_probes_.emplace(std::pair(owner, term.query_index),
                            std::move(probe));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status LeverTrialPlayer::PlayTrial(const GameProbe* probe, bool with_par,
                                         LeverTrial& trial) const {
  const auto catalog =
      in_.patcher.Apply(in_.patcher.With(patch_, trial.lever, trial.step));
  if (!catalog.ok()) return absl::OkStatus();
  trial.worsening.resize(in_.terms.size());
  if (probe != nullptr) {
    ASSIGN_OR_RETURN(trial.worsening, probe->Worsening(*catalog));
  }
  if (!with_par) return absl::OkStatus();
  for (const int owner : in_.patcher.levers()[trial.lever].owners) {
    std::map<int, double> gains;
    for (const int index : par_terms_[owner]) {
      const Term& term = in_.terms[index];
      if (!gains.contains(term.query_index)) {
        ASSIGN_OR_RETURN(
            gains[term.query_index],
            par_probes_.at({owner, term.query_index}).Gain(*catalog));
      }
      trial.worsening[index] = term.Worsening(gains[term.query_index]);
    }
  }
  return absl::OkStatus();
}

absl::Status LeverTrialPlayer::Play(const GameProbe* probe, bool with_par,
                                    std::vector<LeverTrial>& trials) {
  if (with_par) RETURN_IF_ERROR(PrepareParProbes(trials));
  RETURN_IF_ERROR(in_.runner.ForEach(trials.size(), [&](int i) {
    return PlayTrial(probe, with_par, trials[i]);
  }));
  std::erase_if(
      trials, [](const LeverTrial& trial) { return trial.worsening.empty(); });
  return absl::OkStatus();
}

}  // namespace lanesim::meta
