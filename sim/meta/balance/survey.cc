#include "sim/meta/balance/survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "sim/base/status_macros.h"
#include "sim/meta/balance/game_probe.h"
#include "sim/meta/balance/lever_trials.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// A lever is screened this many steps from where it stands.
constexpr int kScreeningSteps = 10;
// A promising lever is tried at these distances, in the direction that helps.
constexpr std::array kCurveSteps = {4, 10, 18, 28};
// A lever of the patch is tried up to this far to either side, if a term that
// it moves needs work. It is also tried further out if that term is many
// margins off.
constexpr int kNearSteps = 4;
constexpr int kFarSteps = 12;
constexpr double kFarOff = 3;

// If locks leave only this many levers, all get curves without being screened.
constexpr size_t kMostUnscreened = 8;

// A term needs work if it is this many margins past its aim.
constexpr double kLeastGap = 0.55;

constexpr int kMostPasses = 2;

// In a large catalog, only the levers of the commonest entries are screened for
// the terms of the whole game.
constexpr size_t kMostScreened = 600;
// Fewer than this many entries get new levers in one round, and only those that
// miss by that share of what the worst does.
constexpr size_t kMostEntries = 12;
constexpr double kLeastShareOfWorst = 0.35;
// So many levers are shortlisted for each entry, and for each other term.
constexpr size_t kLeversForAnEntry = 3;
constexpr size_t kLeversForATerm = 3;
// This many of the worst terms of the whole game get new levers in one round.
constexpr size_t kMostGameTerms = 8;

// A lever that moves a term by fewer margins has no effect worth following.
constexpr double kLeastEffect = 0.2;

class Survey {
 public:
  Survey(const SurveyInputs& inputs, ResponseModel& model)
      : in_(inputs),
        levers_(inputs.patcher.levers()),
        model_(model),
        player_(inputs, model.patch) {
    for (int entry = 0; entry < in_.population.entries().size(); ++entry) {
      for (const int term : player_.ParTermsOf(entry))
        entry_of_term_[term] = entry;
    }
  }

  absl::Status Run() {
    if (model_.patch.empty() && NeedingWork(model_.overshoots).empty())
      return absl::OkStatus();
    ASSIGN_OR_RETURN(probe_,
                     player_.MakeGameProbe(/*parts=*/1, /*opponents=*/3));
    RETURN_IF_ERROR(TryPatchLevers());
    // New levers are sought only for what the present ones cannot do. Entries
    // that are off par come first, since mending them changes all else.
    RETURN_IF_ERROR(SeekForEntries());
    RETURN_IF_ERROR(
        SeekForGame(HasNewEdit(Fitted()) ? Scope::kMonsters : Scope::kShared));
    if (HasNewEdit(Fitted())) return absl::OkStatus();
    return SeekForGame(Scope::kAll);
  }

 private:
  // Holds levers' indexes, each with a direction, which is 1 or -1.
  using Moves = std::set<std::pair<int, int>>;

  // Says which levers are sought, and for which terms.
  enum class Scope : uint8_t {
    // The monsters' levers, for the win rates against them.
    kMonsters,
    // Those, and the others that belong to no entry, for a time or a rate that
    // is far off.
    kShared,
    kAll
  };

  LeverSteps Fitted() const {
    return FitPatch(model_, in_.patcher, in_.most_edits);
  }

  // Returns the overshoots that the levers with curves would leave.
  std::vector<double> Left() const {
    return model_.Predict(in_.patcher, Fitted());
  }

  bool HasNewEdit(const LeverSteps& patch) const {
    return std::ranges::any_of(patch, [this](const auto& edit) {
      return !model_.patch.contains(edit.first);
    });
  }

  absl::Status MeasureMoves(const Moves& moves) {
    std::vector<LeverTrial> trials;
    for (const auto& [lever, direction] : moves) {
      tried_.emplace(lever, direction);
      for (const int distance : kCurveSteps)
        AddTrial(lever, direction * distance, trials);
    }
    return AddToCurves(std::move(trials));
  }

  // An entry that is far off par also pushes others off it. So those that are
  // much nearer wait for a later round, unless the worst cannot be mended.
  absl::Status SeekForEntries() {
    const std::vector<double> left = Left();
    Moves shortlist;
    std::set<int> entries;
    double worst = 0;
    for (const int term : NeedingWork(left)) {
      const auto entry = entry_of_term_.find(term);
      if (entry == entry_of_term_.end() ||
          !entries.insert(entry->second).second)
        continue;
      const double miss = model_.overshoots[term] + 1;
      if (miss < kLeastShareOfWorst * worst ||
          entries.size() % kMostEntries == 0) {
        RETURN_IF_ERROR(MeasureMoves(std::exchange(shortlist, {})));
        if (HasNewEdit(Fitted())) break;
        worst = 0;
      }
      worst = std::max(worst, miss);
      RETURN_IF_ERROR(ScreenForEntry(entry->second, term, shortlist));
    }
    return MeasureMoves(shortlist);
  }

  // What one pass's levers do may break other terms, for which the next pass
  // seeks levers.
  absl::Status SeekForGame(Scope scope) {
    for (int pass = 0; pass < kMostPasses; ++pass) {
      const std::vector<double> left = Left();
      std::vector<int> terms = NeedingWork(left);
      std::erase_if(terms, [&](int term) {
        return entry_of_term_.contains(term) || !IsInScope(term, left, scope);
      });
      terms.resize(std::min(terms.size(), kMostGameTerms));
      if (terms.empty()) break;
      if (scope == Scope::kAll && GameLevers().size() <= kMostUnscreened)
        return MeasureMoves(AllMoves());
      RETURN_IF_ERROR(ScreenForGame(scope));
      Moves shortlist;
      for (const int term : terms)
        RETURN_IF_ERROR(Shortlist(term, left, scope, shortlist));
      if (shortlist.empty()) break;
      RETURN_IF_ERROR(MeasureMoves(shortlist));
    }
    return absl::OkStatus();
  }

  Moves AllMoves() const {
    Moves moves;
    for (const int lever : GameLevers())
      moves.insert({{lever, -1}, {lever, 1}});
    return moves;
  }

  bool IsInScope(int term, const std::vector<double>& left, Scope scope) const {
    if (scope == Scope::kAll || IsMonsterMetric(in_.terms[term].query.metric))
      return true;
    return scope == Scope::kShared && in_.terms[term].figure.of.id().empty() &&
           left[term] > kFarOff && model_.overshoots[term] > kFarOff &&
           std::ranges::none_of(model_.patch, [this](const auto& edit) {
             return levers_[edit.first].is_wide;
           });
  }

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
      if (gap(term) > kLeastGap) terms.push_back(term);
    }
    std::ranges::stable_sort(terms, std::greater(), gap);
    return terms;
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

  void StartCurve(int lever) {
    model_.curves[lever][StepNow(lever)].resize(in_.terms.size());
  }

  absl::Status AddToCurves(std::vector<LeverTrial> trials) {
    RETURN_IF_ERROR(player_.Play(probe_.get(), /*with_par=*/true, trials));
    for (LeverTrial& trial : trials) {
      StartCurve(trial.lever);
      model_.curves[trial.lever][trial.step] = std::move(trial.worsening);
    }
    return absl::OkStatus();
  }

  // Returns how far to move the lever for a change of about a third. The steps
  // of a small number are further apart than those of a large one.
  int NearDistance(int lever, int direction) const {
    const std::vector<double>& steps = levers_[lever].steps;
    const double now = steps[StepNow(lever)];
    int distance = direction;
    for (int step = StepNow(lever) + direction;
         std::abs(distance) < kNearSteps && step >= 0 &&
         step < std::ssize(steps) &&
         std::abs(steps[step] - now) < 0.3 * std::abs(now);
         step += direction)
      distance += direction;
    return distance;
  }

  absl::Status TryPatchLevers() {
    std::vector<LeverTrial> undone;
    for (const auto& [lever, step] : model_.patch) {
      StartCurve(lever);
      undone.push_back({lever, levers_[lever].today});
    }
    RETURN_IF_ERROR(AddToCurves(std::move(undone)));
    std::vector<LeverTrial> near;
    for (const auto& [lever, step] : model_.patch) {
      const ResponseCurve& curve = model_.curves[lever];
      const auto off = curve.find(levers_[lever].today);
      const int outward = step > levers_[lever].today ? 1 : -1;
      for (const int term : NeedingWork(model_.overshoots)) {
        const double help = off == curve.end() ? 1 : off->second[term];
        if (std::abs(help) <= kLeastEffect) continue;
        for (const int direction : {-1, 1})
          AddTrial(lever, NearDistance(lever, direction), near);
        if (help > 0 && model_.overshoots[term] > kFarOff)
          AddTrial(lever, outward * kFarSteps, near);
      }
    }
    return AddToCurves(std::move(near));
  }

  // Returns the direction in which a trial moved its lever.
  int DirectionOf(const LeverTrial& trial) const {
    return trial.step > StepNow(trial.lever) ? 1 : -1;
  }

  // Adds a trial in each direction.
  void AddBothWays(int lever, std::vector<LeverTrial>& trials) const {
    // A small count has so few steps that a long move would switch it off.
    const int distance = std::min(
        kScreeningSteps, 1 + static_cast<int>(levers_[lever].steps.size()) / 2);
    AddTrial(lever, distance, trials);
    AddTrial(lever, -distance, trials);
  }

  // Adds the entry's levers that do most for the term, which is about its par.
  absl::Status ScreenForEntry(int entry, int term, Moves& shortlist) {
    std::vector<LeverTrial> trials;
    for (int lever = 0; lever < std::ssize(levers_); ++lever) {
      if (std::ranges::count(levers_[lever].owners, entry) > 0)
        AddBothWays(lever, trials);
    }
    RETURN_IF_ERROR(player_.Play(nullptr, /*with_par=*/true, trials));
    const double gap = model_.overshoots[term] - model_.aims[term];
    const auto help = [&](const LeverTrial& trial) {
      return -trial.worsening[term];
    };
    const auto is_new = [&](const LeverTrial& trial) {
      return levers_[trial.lever].adds_modifier;
    };
    // A new modifier changes what an entry is, so it is the last resort.
    if (std::ranges::any_of(trials, [&](const LeverTrial& trial) {
          return !is_new(trial) && help(trial) > gap / 4;
        }))
      std::erase_if(trials, is_new);
    std::ranges::stable_sort(trials, std::greater(), help);
    for (size_t rank = 0; const LeverTrial& trial : trials) {
      // Splash does little at first, but goes further than any other lever.
      if ((rank++ < kLeversForAnEntry ||
           !levers_[trial.lever].switch_off.empty()) &&
          help(trial) > 0)
        shortlist.emplace(trial.lever, DirectionOf(trial));
    }
    return absl::OkStatus();
  }

  // Returns whether the move makes a strong entry stronger, or a weak one
  // weaker. It compares the two directions, since an entry that wins its
  // battles already shows no gain from a buff, but does show the loss from a
  // nerf.
  absl::StatusOr<bool> LeavesPar(int lever, int direction) {
    std::vector<int> nearer_limits;
    for (const int owner : levers_[lever].owners) {
      for (const int index : player_.ParTermsOf(owner)) {
        const Term& term = in_.terms[index];
        // An entry that the patch has brought to par counts as it was before.
        double distance = term.is_floor ? -term.value : term.value;
        for (const auto& [edited, step] : model_.patch) {
          const ResponseCurve& curve = model_.curves[edited];
          const auto off = curve.find(levers_[edited].today);
          if (off != curve.end()) distance += off->second[index] * term.margin;
        }
        if (distance > kMinEffect) nearer_limits.push_back(index);
      }
    }
    if (nearer_limits.empty()) return false;
    std::vector<LeverTrial> trials;
    AddBothWays(lever, trials);
    RETURN_IF_ERROR(player_.Play(nullptr, /*with_par=*/true, trials));
    return std::ranges::any_of(nearer_limits, [&](int term) {
      double harm = 0;
      for (const LeverTrial& trial : trials)
        harm += direction * DirectionOf(trial) * trial.worsening[term];
      return harm > 0;
    });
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

  // Plays one move of each lever of the scope, unless that has been done.
  absl::Status ScreenForGame(Scope scope) {
    std::vector<int> levers = GameLevers();
    std::erase_if(levers, [&](int lever) {
      return (scope == Scope::kMonsters && !levers_[lever].IsOfMonsters()) ||
             (scope == Scope::kShared && !levers_[lever].owners.empty()) ||
             !screened_levers_.insert(lever).second;
    });
    if (levers.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const auto probe,
                     player_.MakeGameProbe(/*parts=*/3, /*opponents=*/2));
    // A lever whose move the catalog does not allow tries the next. A wide one
    // is played both ways, since its effect is far from a straight line.
    for (const int distance : {-kScreeningSteps, kScreeningSteps, -2, 2}) {
      std::vector<LeverTrial> trials;
      for (const int lever : levers) AddTrial(lever, distance, trials);
      RETURN_IF_ERROR(player_.Play(probe.get(), /*with_par=*/false, trials));
      for (LeverTrial& trial : trials) {
        if (!levers_[trial.lever].is_wide || distance > 0)
          std::erase(levers, trial.lever);
        screened_.push_back(std::move(trial));
      }
    }
    return absl::OkStatus();
  }

  // Adds the screened levers that do most for the term, net of their harm to
  // all terms. The direction that was not played is taken to do the opposite.
  absl::Status Shortlist(int term, const std::vector<double>& left, Scope scope,
                         Moves& shortlist) {
    const bool only_monsters =
        scope != Scope::kAll && IsMonsterMetric(in_.terms[term].query.metric);
    const double gap = left[term] - model_.aims[term];
    std::vector<std::pair<double, std::pair<int, int>>> by_loss;
    for (const LeverTrial& trial : screened_) {
      const double effect = std::abs(trial.worsening[term]);
      const int sign = trial.worsening[term] < 0 ? 1 : -1;
      const std::pair move(trial.lever, sign * DirectionOf(trial));
      const int next = StepNow(trial.lever) + move.second;
      if (effect < std::max(kLeastEffect, gap / 10) ||
          (sign < 0 && levers_[trial.lever].is_wide) || next < 0 ||
          next >= std::ssize(levers_[trial.lever].steps) ||
          tried_.contains(move) ||
          (only_monsters && !levers_[trial.lever].IsOfMonsters()))
        continue;
      // The lever is taken to go on in a straight line, until it closes the gap
      // or has gone three times as far.
      std::vector<double> worsening = trial.worsening;
      for (size_t i = 0; i < worsening.size(); ++i) {
        worsening[i] = worsening[i] * sign * std::min(gap / effect, 3.0) +
                       left[i] - model_.overshoots[i];
      }
      by_loss.emplace_back(model_.Loss(worsening), move);
    }
    std::ranges::sort(by_loss);
    for (size_t added = 0; const auto& [loss, move] : by_loss) {
      ASSIGN_OR_RETURN(const bool leaves_par,
                       LeavesPar(move.first, move.second));
      if (leaves_par) {
        tried_.insert(move);
        continue;
      }
      shortlist.insert(move);
      if (++added == kLeversForATerm) break;
    }
    return absl::OkStatus();
  }

  const SurveyInputs& in_;
  const std::vector<Lever>& levers_;
  ResponseModel& model_;
  LeverTrialPlayer player_;
  std::unique_ptr<GameProbe> probe_;
  // This has the terms about par, each with the index of its entry.
  std::map<int, int> entry_of_term_;
  std::set<int> screened_levers_;
  std::vector<LeverTrial> screened_;
  // These moves have curves, or were turned down.
  Moves tried_;
};

}  // namespace

absl::Status SurveyLevers(const SurveyInputs& inputs, ResponseModel& model) {
  return Survey(inputs, model).Run();
}

}  // namespace lanesim::meta
