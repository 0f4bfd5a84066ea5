#include "sim/meta/balance/survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/status_macros.h"
#include "sim/meta/balance/game_probe.h"
#include "sim/meta/balance/par_probe.h"

namespace lanesim::meta {
namespace {

// A lever is screened this many steps from where it stands.
constexpr int kScreeningSteps = 10;
// A promising lever is tried at these distances, in the direction that helps.
constexpr std::array kCurveSteps = {3, 7, 14, 24};
// A lever of the patch is tried at these, if the terms that it moves need work.
constexpr std::array kNearSteps = {-6, -2, 2, 6};
// It is also tried at these, if a term is that many margins off.
constexpr std::array kFarSteps = {-14, 14};
constexpr double kFarOff = 4;

// In a large catalog, only the levers of the commonest entries are screened for
// the terms of the whole game.
constexpr size_t kMostScreened = 600;
// This many of the worst entries get new levers in one round.
constexpr size_t kMostEntries = 10;
// So many levers are shortlisted for each entry, and for each other term.
constexpr size_t kLeversForAnEntry = 3;
constexpr size_t kLeversForATerm = 3;
// This many of the worst terms of the whole game get new levers in one round.
constexpr size_t kMostGameTerms = 8;

// A lever that moves a term by fewer margins has no effect worth following.
constexpr double kLeastEffect = 0.2;

struct LeverTrial {
  int lever = 0;
  int step = 0;
  // It stays empty if the catalog does not allow that step.
  std::vector<double> worsening = {};
};

class Survey {
 public:
  Survey(const SurveyInputs& inputs, ResponseModel& model)
      : in_(inputs), levers_(inputs.patcher.levers()), model_(model) {
    const MeasuredEntries& entries = in_.population.entries();
    std::map<std::string, int> indexes;
    for (int i = 0; i < entries.size(); ++i)
      indexes[Figure{entries.NameOf(i)}.Subject()] = i;
    for (int term = 0; term < std::ssize(in_.terms); ++term) {
      if (in_.terms[term].query.metric == "value_over_par")
        par_terms_[indexes.at(in_.terms[term].figure.Subject())].push_back(
            term);
    }
  }

  absl::Status Run() {
    if (model_.patch.empty() && NeedingWork(model_.overshoots).empty())
      return absl::OkStatus();
    ASSIGN_OR_RETURN(probe_, MakeGameProbe(/*parts=*/1, /*opponents=*/3));
    RETURN_IF_ERROR(TryPatchLevers());
    // New levers are sought only for what the present ones cannot do.
    const std::vector<double> left = model_.Predict(
        in_.patcher, FitPatch(model_, in_.patcher, in_.most_edits));
    std::vector<int> of_game;
    std::vector<int> entries;
    for (const int term : NeedingWork(left)) {
      const auto owner =
          std::ranges::find_if(par_terms_, [&](const auto& each) {
            return std::ranges::count(each.second, term) > 0;
          });
      if (owner == par_terms_.end()) {
        if (of_game.size() < kMostGameTerms) of_game.push_back(term);
      } else if (entries.size() < kMostEntries) {
        entries.push_back(owner->first);
      }
    }
    std::set<std::pair<int, int>> shortlist;
    RETURN_IF_ERROR(ScreenForEntries(entries, shortlist));
    RETURN_IF_ERROR(ScreenForGame(of_game, left, shortlist));
    std::vector<LeverTrial> trials;
    for (const auto& [lever, direction] : shortlist) {
      for (const int distance : kCurveSteps)
        AddTrial(lever, direction * distance, trials);
    }
    return AddToCurves(std::move(trials));
  }

 private:
  int StepNow(int lever) const {
    return in_.patcher.StepOf(model_.patch, lever);
  }

  // Returns the terms that are well past their aims, the worst first.
  std::vector<int> NeedingWork(const std::vector<double>& overshoots) const {
    const auto gap = [&](int term) {
      return overshoots[term] - model_.aims[term];
    };
    std::vector<int> terms;
    for (int term = 0; term < std::ssize(overshoots); ++term) {
      if (gap(term) > 0.7) terms.push_back(term);
    }
    std::ranges::stable_sort(terms, std::greater(), gap);
    return terms;
  }

  absl::StatusOr<std::unique_ptr<GameProbe>> MakeGameProbe(
      int parts, int opponents) const {
    const auto decks = static_cast<int>(
        std::clamp<int64_t>(in_.budget / 1500, 300, 30'000) / parts);
    return GameProbe::Create(in_.population, in_.runner, in_.terms,
                             {decks, opponents, in_.from_runs});
  }

  // Adds a trial at that distance from the lever's step, or at its last step.
  void AddTrial(int lever, int distance,
                std::vector<LeverTrial>& trials) const {
    const int step =
        std::clamp(StepNow(lever) + distance, 0,
                   static_cast<int>(levers_[lever].steps.size()) - 1);
    const auto curve = model_.curves.find(lever);
    if (step == StepNow(lever) ||
        (curve != model_.curves.end() && curve->second.contains(step)) ||
        std::ranges::any_of(trials, [&](const LeverTrial& trial) {
          return trial.lever == lever && trial.step == step;
        }))
      return;
    trials.push_back({lever, step});
  }

  // Makes sure that each term about an owner of those levers has its probe.
  absl::Status PrepareParProbes(const std::vector<LeverTrial>& trials) {
    const auto battles =
        static_cast<int>(std::clamp<int64_t>(in_.budget / 600, 1000, 100'000));
    for (const LeverTrial& trial : trials) {
      for (const int owner : levers_[trial.lever].owners) {
        for (const int index : par_terms_[owner]) {
          const Term& term = in_.terms[index];
          if (par_probes_.contains({owner, term.query_index})) continue;
          ASSIGN_OR_RETURN(
              ParProbe probe,
              ParProbe::Create(in_.population, in_.runner, owner,
                               term.query.days, in_.readings[term.query_index],
                               battles));
          par_probes_.emplace(std::pair(owner, term.query_index),
                              std::move(probe));
        }
      }
    }
    return absl::OkStatus();
  }

  absl::Status PlayTrial(const GameProbe* probe, bool with_par,
                         LeverTrial& trial) const {
    const auto catalog = in_.patcher.Apply(
        in_.patcher.With(model_.patch, trial.lever, trial.step));
    if (!catalog.ok()) return absl::OkStatus();
    trial.worsening.resize(in_.terms.size());
    if (probe != nullptr) {
      ASSIGN_OR_RETURN(trial.worsening, probe->Worsening(*catalog));
    }
    if (!with_par) return absl::OkStatus();
    for (const int owner : levers_[trial.lever].owners) {
      std::map<int, double> gains;
      for (const int index : par_terms_.at(owner)) {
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

  // Plays the trials, and leaves out those that the catalog does not allow.
  absl::Status Play(const GameProbe* probe, bool with_par,
                    std::vector<LeverTrial>& trials) {
    if (with_par) RETURN_IF_ERROR(PrepareParProbes(trials));
    RETURN_IF_ERROR(in_.runner.ForEach(trials.size(), [&](int i) {
      return PlayTrial(probe, with_par, trials[i]);
    }));
    std::erase_if(trials, [](const LeverTrial& trial) {
      return trial.worsening.empty();
    });
    return absl::OkStatus();
  }

  void StartCurve(int lever) {
    model_.curves[lever][StepNow(lever)].resize(in_.terms.size());
  }

  absl::Status AddToCurves(std::vector<LeverTrial> trials) {
    RETURN_IF_ERROR(Play(probe_.get(), /*with_par=*/true, trials));
    for (LeverTrial& trial : trials) {
      StartCurve(trial.lever);
      model_.curves[trial.lever][trial.step] = std::move(trial.worsening);
    }
    return absl::OkStatus();
  }

  absl::Status TryPatchLevers() {
    std::vector<LeverTrial> undone;
    for (const auto& [lever, step] : model_.patch) {
      StartCurve(lever);
      undone.push_back({lever, levers_[lever].today});
    }
    RETURN_IF_ERROR(AddToCurves(std::move(undone)));
    const std::vector<int> needy = NeedingWork(model_.overshoots);
    std::vector<LeverTrial> near;
    for (const auto& [lever, step] : model_.patch) {
      const ResponseCurve& curve = model_.curves[lever];
      const auto off = curve.find(levers_[lever].today);
      if (std::ranges::none_of(needy, [&](int term) {
            return off == curve.end() ||
                   std::abs(off->second[term]) > kLeastEffect;
          }))
        continue;
      for (const int distance : kNearSteps) AddTrial(lever, distance, near);
      if (model_.overshoots[needy.front()] < kFarOff) continue;
      for (const int distance : kFarSteps) AddTrial(lever, distance, near);
    }
    return AddToCurves(std::move(near));
  }

  // Returns the direction in which a trial moved its lever.
  int DirectionOf(const LeverTrial& trial) const {
    return trial.step > StepNow(trial.lever) ? 1 : -1;
  }

  absl::Status ScreenForEntries(const std::vector<int>& entries,
                                std::set<std::pair<int, int>>& shortlist) {
    for (const int entry : entries) {
      std::vector<LeverTrial> trials;
      for (int lever = 0; lever < std::ssize(levers_); ++lever) {
        if (std::ranges::count(levers_[lever].owners, entry) == 0) continue;
        // A small count has so few steps that a long move would switch it off.
        const int distance = std::min<int>(
            kScreeningSteps,
            1 + static_cast<int>(levers_[lever].steps.size()) / 2);
        AddTrial(lever, distance, trials);
        AddTrial(lever, -distance, trials);
      }
      RETURN_IF_ERROR(Play(nullptr, /*with_par=*/true, trials));
      const auto gap = [&](int term) {
        return model_.overshoots[term] - model_.aims[term];
      };
      const int term = std::ranges::max(par_terms_[entry], {}, gap);
      const auto help = [&](const LeverTrial& trial) {
        return -trial.worsening[term];
      };
      const auto is_new = [&](const LeverTrial& trial) {
        return levers_[trial.lever].adds_modifier;
      };
      // A new modifier changes what an entry is, so it is the last resort.
      if (std::ranges::any_of(trials, [&](const LeverTrial& trial) {
            return !is_new(trial) && help(trial) > gap(term) / 4;
          }))
        std::erase_if(trials, is_new);
      std::ranges::stable_sort(trials, std::greater(), help);
      trials.resize(std::min(trials.size(), kLeversForAnEntry));
      for (const LeverTrial& trial : trials) {
        if (help(trial) > 0) shortlist.emplace(trial.lever, DirectionOf(trial));
      }
    }
    return absl::OkStatus();
  }

  // Returns the levers that could move the whole game, the likeliest first.
  std::vector<int> GameLevers() const {
    std::vector<double> holders(in_.population.entries().size());
    for (const PopulationMember& member : in_.population.members()) {
      for (const Holding& holding : member.holdings)
        holders[holding.entry_index] += member.weight;
    }
    const auto reach = [&](int lever) {
      double most = levers_[lever].owners.empty() ? in_.population.size() : 0;
      for (const int owner : levers_[lever].owners)
        most = std::max(most, holders[owner]);
      return most;
    };
    std::vector<int> levers;
    for (int lever = 0; lever < std::ssize(levers_); ++lever) {
      if (!levers_[lever].adds_modifier && !model_.patch.contains(lever) &&
          reach(lever) > 0)
        levers.push_back(lever);
    }
    std::ranges::stable_sort(levers, std::greater(), reach);
    levers.resize(std::min(levers.size(), kMostScreened));
    return levers;
  }

  absl::Status ScreenForGame(const std::vector<int>& terms,
                             const std::vector<double>& left,
                             std::set<std::pair<int, int>>& shortlist) {
    if (terms.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const auto probe,
                     MakeGameProbe(/*parts=*/2, /*opponents=*/2));
    // One direction is played. The other is taken to do the opposite.
    std::vector<LeverTrial> trials;
    for (const int lever : GameLevers()) {
      for (const int distance : {-kScreeningSteps, kScreeningSteps, -2, 2}) {
        std::vector<LeverTrial> one;
        AddTrial(lever, distance, one);
        if (one.empty() ||
            !in_.patcher
                 .Apply(in_.patcher.With(model_.patch, lever, one[0].step))
                 .ok())
          continue;
        trials.push_back(one[0]);
        break;
      }
    }
    RETURN_IF_ERROR(Play(probe.get(), /*with_par=*/false, trials));
    for (const int term : terms) Shortlist(term, left, trials, shortlist);
    return absl::OkStatus();
  }

  // Adds the levers that do most for the term, net of their harm to all terms.
  // `left` has the overshoots that the present levers would leave.
  void Shortlist(int term, const std::vector<double>& left,
                 const std::vector<LeverTrial>& trials,
                 std::set<std::pair<int, int>>& shortlist) const {
    const double gap = left[term] - model_.aims[term];
    std::vector<std::pair<double, std::pair<int, int>>> by_cost;
    std::vector<std::pair<double, std::pair<int, int>>> by_effect;
    for (const LeverTrial& trial : trials) {
      const double effect = std::abs(trial.worsening[term]);
      const int sign = trial.worsening[term] < 0 ? 1 : -1;
      const int direction = sign * DirectionOf(trial);
      const int next = StepNow(trial.lever) + direction;
      if (effect < kLeastEffect / 2 || next < 0 ||
          next >= std::ssize(levers_[trial.lever].steps))
        continue;
      // The lever is taken to go on in a straight line, until it closes the gap
      // or has gone half as far again.
      std::vector<double> worsening = trial.worsening;
      for (size_t i = 0; i < worsening.size(); ++i) {
        worsening[i] = worsening[i] * sign * std::min(gap / effect, 1.5) +
                       left[i] - model_.overshoots[i];
      }
      by_cost.push_back({model_.Loss(worsening), {trial.lever, direction}});
      by_effect.push_back({-effect, {trial.lever, direction}});
    }
    std::ranges::sort(by_cost);
    std::ranges::sort(by_effect);
    by_cost.resize(std::min(by_cost.size(), kLeversForATerm));
    by_effect.resize(std::min<size_t>(by_effect.size(), 1));
    for (const auto* list : {&by_cost, &by_effect}) {
      for (const auto& [rank, move] : *list) shortlist.insert(move);
    }
  }

  const SurveyInputs& in_;
  const std::vector<Lever>& levers_;
  ResponseModel& model_;
  // This lists the terms about each entry's value over par.
  std::map<int, std::vector<int>> par_terms_;
  // The key is the entry's index and the query's.
  std::map<std::pair<int, int>, ParProbe> par_probes_;
  std::unique_ptr<GameProbe> probe_;
};

}  // namespace

absl::Status SurveyLevers(const SurveyInputs& inputs, ResponseModel& model) {
  return Survey(inputs, model).Run();
}

}  // namespace lanesim::meta
