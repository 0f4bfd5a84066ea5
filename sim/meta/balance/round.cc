#include "sim/meta/balance/round.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/meta/balance/response_model.h"
#include "sim/meta/balance/survey.h"
#include "sim/meta/balance/terms.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// A round looks at new ghosts up to this often, while its terms are in doubt.
constexpr int kMostLooks = 4;

// If the terms are certain to have this much loss, the next patch will change
// the game so much that the doubtful terms are not worth another look.
constexpr double kLossThatIsFarOff = 1;

// Only an entry's own numbers can bring it to par, whereas many levers can make
// up for what that does to the rest of the game. So par counts for more.
constexpr double kWeightOfPar = 4;
constexpr double kWeightOfFocus = 30;

// New ghosts correct a round's luck in the next. A given ladder has the same
// luck in every round, so there the margins may be wider.
constexpr double kWidestMarginOnRuns = 1.5;
constexpr double kWidestMarginOnLadder = 4;

// Once there is a patch, a term must be this many margins inside its limit, or
// the verdict's fresh sample would often find it outside. That is not asked of
// an entry that the patch leaves alone, since it would cost an edit.
constexpr double kCushion = 0.4;
constexpr double kCushionOfPar = 0.6;

// An entry that is mended is aimed this share of the way from its limit to par.
constexpr double kShareOfWayToPar = 0.6;

// An edit lists up to this many purposes. Each after the first must be at least
// that many margins.
constexpr size_t kMostPurposes = 4;
constexpr double kLeastPurpose = 0.5;

bool IsOfPar(const Term& term) { return term.query.metric == "value_over_par"; }

bool AreFarOff(std::span<const Term> terms) {
  double sure_loss = 0;
  // No more than the near end of an interval is certain.
  for (Term at_best : terms) {
    at_best.value += at_best.is_floor ? at_best.reach : -at_best.reach;
    sure_loss += TermLoss(at_best.Overshoot());
  }
  return sure_loss > kLossThatIsFarOff;
}

// Returns the queries that have a term too near its limit to tell its side.
std::vector<FigureQuery> QueriesInDoubt(std::span<const Term> terms) {
  std::vector<FigureQuery> queries;
  for (const Term& term : terms) {
    if (term.Room() < term.reach * 2 / 3 && term.Room() > -2 * term.reach)
      queries.push_back(term.query);
  }
  return queries;
}

// Says which terms would be missed, or nearly so, if the edit were undone,
// which worsens them by `undone`.
void AddPurposes(std::span<const Term> terms, const std::vector<double>& undone,
                 v1::PatchValue& edit) {
  const auto without = [&](size_t i) {
    return terms[i].Overshoot() + undone[i];
  };
  std::vector<size_t> harmed;
  for (size_t i = 0; i < terms.size(); ++i) {
    if (undone[i] > 0) harmed.push_back(i);
  }
  std::ranges::stable_sort(harmed, std::greater(), [&](size_t i) {
    return std::pair(std::min(without(i) + 1, undone[i]), undone[i]);
  });
  harmed.resize(std::min(harmed.size(), kMostPurposes));
  for (const size_t i : harmed) {
    if (!edit.purposes().empty() &&
        std::min(without(i) + 1, undone[i]) < kLeastPurpose)
      break;
    const Term& term = terms[i];
    const std::string& metric = term.query.metric;
    v1::EditPurpose& purpose = *edit.add_purposes();
    purpose.set_goal(term.goal);
    *purpose.mutable_figure() = term.Name();
    purpose.set_with_edit(Rounded(term.value));
    purpose.set_without_edit(
        Rounded(FromEffectScale(metric, ToEffectScale(metric, term.value) +
                                            undone[i] / term.Worsening(1))));
  }
}

class Round {
 public:
  Round(const SearchContext& context, int number, const LeverSteps& patch,
        std::optional<int> focus)
      : context_(context),
        goals_(context.job.goals.criteria),
        patcher_(context.patcher),
        observer_(context.observer),
        number_(number),
        patch_(patch),
        focus_(focus),
        most_edits_(focus ? std::numeric_limits<int>::max()
                          : context.job.goals.most_edits) {}

  absl::StatusOr<RoundResult> Play() {
    ASSIGN_OR_RETURN(const auto catalog, patcher_.Apply(patch_));
    Announce("measuring the goals");
    RETURN_IF_ERROR(Measure(catalog));
    if (!patch_.empty()) AddCushions();
    ResponseModel model = Aims();
    const bool left_alone = patch_.empty() && !focus_ &&
                            std::ranges::all_of(terms_, [](const Term& term) {
                              return term.Room() >= -term.reach / 2 &&
                                     (term.reach > 0 || term.Kept());
                            });
    if (left_alone) return RoundResult{Record(model), patch_, true};
    Announce("trying edits");
    RETURN_IF_ERROR(
        SurveyLevers({patcher_, *look_.population, observer_.RunnerFor(catalog),
                      readings_, terms_, context_.job.study.budget(),
                      most_edits_, observer_.plays_runs()},
                     model));
    const LeverSteps next = Applicable(FitPatch(model, patcher_, most_edits_));
    return RoundResult{Record(model), next};
  }

 private:
  void Announce(const char* stage) const {
    if (context_.hooks.on_stage)
      context_.hooks.on_stage(absl::StrCat("round ", number_ + 1, ": ", stage));
  }

  bool IsHopeless(int goal) const {
    return std::ranges::count(context_.hopeless, goal,
                              &v1::GoalObstacle::goal) > 0;
  }

  void ListTerms() {
    terms_.clear();
    for (int index = 0; index < std::ssize(goals_); ++index) {
      if (IsHopeless(index)) continue;
      const Criterion& goal = goals_[index];
      const int query = observer_.QueryOf(goal);
      const Figures& today = context_.baseline[query];
      // Today's game does not differ from itself, whatever two samples say.
      const bool is_exact = goal.of_change && patch_.empty();
      for (Term& term :
           TermsOf(goal, is_exact ? today : readings_[query], today,
                   observer_.plays_runs() ? kWidestMarginOnRuns
                                          : kWidestMarginOnLadder)) {
        if (is_exact) term.reach = 0;
        term.goal = index;
        term.query_index = query;
        terms_.push_back(std::move(term));
      }
    }
  }

  absl::Status CheckEveryGoalHasData() const {
    for (const Criterion& goal : goals_) {
      if (!look_.readings[observer_.QueryOf(goal)].empty()) continue;
      return absl::InvalidArgumentError(
          absl::StrCat(goal.place, ": no battle",
                       goal.days == DayRange() ? "" : " of those days",
                       " gives a figure for ", goal.metric));
    }
    return absl::OkStatus();
  }

  absl::Status Measure(const std::shared_ptr<const catalog::Catalog>& catalog) {
    std::vector<Readings> looks;
    const int most = observer_.plays_runs() ? kMostLooks : 1;
    std::vector<FigureQuery> wanted = observer_.queries();
    for (int look = 0; look < most && !wanted.empty() && !far_off_; ++look) {
      ASSIGN_OR_RETURN(
          look_, observer_.LookForSearch(catalog, number_ * kMostLooks + look,
                                         wanted));
      if (number_ == 0 && look == 0) RETURN_IF_ERROR(CheckEveryGoalHasData());
      looks.push_back(look_.readings);
      readings_ = Pooled(looks);
      ListTerms();
      far_off_ = look + 1 < most && AreFarOff(terms_);
      wanted = QueriesInDoubt(terms_);
    }
    return absl::OkStatus();
  }

  // Returns the subjects of the entries that the patch changes one by one.
  std::set<std::string> EditedEntries() const {
    std::set<std::string> edited;
    for (const auto& [lever, step] : patch_) {
      for (const int owner : patcher_.levers()[lever].owners)
        edited.insert(SubjectOf(look_.population->entries().NameOf(owner)));
    }
    return edited;
  }

  void AddCushions() {
    const std::set<std::string> edited = EditedEntries();
    for (Term& term : terms_) {
      // A figure that is exactly at its limit, as 0 draws are, may have no
      // room.
      if (term.Room() != 0 &&
          (!IsOfPar(term) || edited.contains(term.figure.Subject())))
        term.cushion = IsOfPar(term) ? kCushionOfPar : kCushion;
    }
  }

  // Far from the goals, a miss counts only if it is certain.
  bool IsMissed(const Term& term) const {
    return far_off_ && term.goal != focus_ ? term.SurelyMissed()
                                           : !term.KeptWithCushion();
  }

  // A term that is missed is to be brought a margin inside its limit. Any other
  // may drift up to there, or stay where it is.
  ResponseModel Aims() const {
    std::set<std::string> mended = EditedEntries();
    for (const Term& term : terms_) {
      if (IsOfPar(term) && IsMissed(term)) mended.insert(term.figure.Subject());
    }
    ResponseModel model = {.patch = patch_};
    for (const Term& term : terms_) {
      double aim = -1;
      // An entry that is mended is brought near par, and is not taken past it
      // to serve other goals.
      const Criterion& goal = goals_[term.goal];
      if (goal.metric == "par_distance" && IsAboutEvery(goal) &&
          mended.contains(term.figure.Subject()) &&
          (IsMissed(term) || term.value * term.limit < 0))
        aim = std::min(aim,
                       term.Worsening(-term.limit *
                                      (IsMissed(term) ? kShareOfWayToPar : 1)));
      model.overshoots.push_back(term.Overshoot());
      model.aims.push_back(IsMissed(term) ? aim
                                          : std::max(aim, term.Overshoot()));
      model.weights.push_back((IsOfPar(term) ? kWeightOfPar : 1) *
                              (term.goal == focus_ ? kWeightOfFocus : 1));
    }
    return model;
  }

  // Moves that the catalog allows one by one may break its limits together.
  // This returns `next` without those that do.
  LeverSteps Applicable(const LeverSteps& next) const {
    if (patcher_.Apply(next).ok()) return next;
    LeverSteps patch = patch_;
    for (int lever = 0; lever < std::ssize(patcher_.levers()); ++lever) {
      LeverSteps moved =
          patcher_.With(patch, lever, patcher_.StepOf(next, lever));
      if (moved != patch && patcher_.Apply(moved).ok() &&
          patcher_.CountEdits(moved) <= most_edits_)
        patch = std::move(moved);
    }
    return patch;
  }

  v1::BalanceRound Record(const ResponseModel& model) const {
    v1::BalanceRound round;
    *round.mutable_patch() = patcher_.Save(patch_);
    for (int i = 0; const auto& [lever, step] : patch_) {
      const ResponseCurve& curve = model.curves.at(lever);
      const auto undone = curve.find(patcher_.levers()[lever].today);
      if (undone != curve.end())
        AddPurposes(terms_, undone->second, *round.mutable_patch(i));
      ++i;
    }
    round.set_edit_count(patcher_.CountEdits(patch_));
    if (focus_) round.set_focus(*focus_);
    for (int goal = 0; goal < std::ssize(goals_); ++goal)
      AddShortfall(goal, round);
    round.set_battles(observer_.battles());
    round.set_runs(observer_.runs());
    return round;
  }

  void AddShortfall(int goal, v1::BalanceRound& round) const {
    bool measured = IsHopeless(goal);
    bool missed = false;
    double shortfall = 0;
    for (const Term& term : terms_) {
      if (term.goal != goal) continue;
      measured = true;
      missed = missed || !term.Kept();
      if (!term.KeptWithCushion()) shortfall += TermLoss(term.Overshoot() + 1);
    }
    // A patch must not seem best because it leaves too few decks to judge it
    // by.
    if (!measured) shortfall = TermLoss(1);
    if (missed) round.add_missed_goals(goal);
    round.add_shortfalls(Rounded(shortfall));
    round.set_shortfall(Rounded(round.shortfall() + shortfall));
  }

  const SearchContext& context_;
  const std::vector<Criterion>& goals_;
  const Patcher& patcher_;
  Observer& observer_;
  const int number_;
  const LeverSteps& patch_;
  const std::optional<int> focus_;
  const int most_edits_;
  // The last look, and what all the round's looks have measured together.
  Look look_;
  Readings readings_;
  std::vector<Term> terms_;
  bool far_off_ = false;
};

}  // namespace

absl::StatusOr<RoundResult> PlayRound(const SearchContext& context, int number,
                                      const LeverSteps& patch,
                                      std::optional<int> focus) {
  return Round(context, number, patch, focus).Play();
}

}  // namespace lanesim::meta
