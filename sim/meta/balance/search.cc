#include "sim/meta/balance/search.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/meta/balance/obstacles.h"
#include "sim/meta/balance/survey.h"
#include "sim/meta/balance/terms.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// A round looks at new ghosts up to this often, while its terms are in doubt.
constexpr int kMostLooks = 4;
constexpr double kLossThatIsFarOff = 1;

// The search ends if this many rounds in a row have come no nearer by a tenth.
constexpr int kMostIdleRounds = 4;

// Only an entry's own numbers can bring it to par, whereas many levers can make
// up for what that does to the rest of the game. So par counts for more.
constexpr double kWeightOfPar = 4;

// New ghosts correct a round's luck in the next. A given ladder has the same
// luck in every round, so the search must aim further inside its limits.
constexpr double kWidestMarginOnRuns = 1.5;
constexpr double kWidestMarginOnLadder = 4;

// Once there is a patch, a term must be this many margins inside its limit, or
// the verdict's fresh sample would often find it outside. That is not asked of
// an entry that the patch leaves alone, since it would cost an edit.
constexpr double kCushion = 0.4;

// An edit lists this many purposes, of which each is at least so many margins.
constexpr size_t kMostPurposes = 4;
constexpr double kLeastPurpose = 0.3;

// Holds what a round knows of its patch.
struct RoundFacts {
  Look look;
  Readings readings;
  std::vector<Term> terms;
  // Whether some terms are so far off that the next patch will make another
  // game, so that the rest were not worth a second look.
  bool far_off = false;
};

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
    const double inside =
        term.is_floor ? term.value - term.limit : term.limit - term.value;
    if (inside < term.reach * 2 / 3 && inside > -2 * term.reach)
      queries.push_back(term.query);
  }
  return queries;
}

// A term that is missed is to be brought a margin inside its limit. Any other
// may drift up to there, or stay where it is. While the game is still far from
// its goals, a miss counts only if it is certain.
ResponseModel AimsOf(const LeverSteps& patch, std::span<const Term> terms,
                     bool only_sure) {
  ResponseModel model = {.patch = patch};
  for (const Term& term : terms) {
    const bool missed =
        only_sure ? term.SurelyMissed() : !term.KeptWithCushion();
    model.overshoots.push_back(term.Overshoot());
    model.weights.push_back(term.query.metric == "value_over_par" ? kWeightOfPar
                                                                  : 1);
    model.aims.push_back(missed ? -1 : std::max(-1.0, term.Overshoot()));
  }
  return model;
}

// Says which terms would be missed, or nearly so, without that edit.
void AddPurposes(std::span<const Term> terms, const std::vector<double>& undone,
                 v1::PatchValue& edit) {
  std::vector<size_t> harmed;
  for (size_t i = 0; i < terms.size(); ++i) {
    if (undone[i] > kLeastPurpose && terms[i].Overshoot() + undone[i] > -1)
      harmed.push_back(i);
  }
  std::ranges::stable_sort(harmed, std::greater(), [&](size_t i) {
    return terms[i].Overshoot() + undone[i];
  });
  harmed.resize(std::min(harmed.size(), kMostPurposes));
  for (const size_t i : harmed) {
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

class PatchSearch {
 public:
  PatchSearch(const BalanceJob& job, const BalanceHooks& hooks,
              const Patcher& patcher,
              std::span<const v1::GoalObstacle> hopeless, Observer& observer,
              v1::BalanceProgress& progress)
      : job_(job),
        hooks_(hooks),
        patcher_(patcher),
        hopeless_(hopeless),
        observer_(observer),
        progress_(progress) {}

  absl::Status Run() {
    if (!progress_.search_over()) {
      ASSIGN_OR_RETURN(baseline_, observer_.ReadBaseline());
    }
    if (progress_.rounds_size() > 0) {
      const v1::BalanceRound& last = *progress_.rounds().rbegin();
      observer_.SetCounts(last.battles(), last.runs());
    }
    while (!progress_.search_over()) {
      RETURN_IF_ERROR(PlayRound());
      if (hooks_.on_round) RETURN_IF_ERROR(hooks_.on_round(progress_));
    }
    return absl::OkStatus();
  }

 private:
  void Announce(const char* stage) const {
    if (hooks_.on_stage)
      hooks_.on_stage(
          absl::StrCat("round ", progress_.rounds_size() + 1, ": ", stage));
  }

  std::vector<Term> TermsOfGoals(const Readings& readings,
                                 bool unchanged) const {
    std::vector<Term> terms;
    for (int index = 0; index < std::ssize(job_.goals.criteria); ++index) {
      if (std::ranges::count(hopeless_, index, &v1::GoalObstacle::goal) > 0)
        continue;
      const Criterion& goal = job_.goals.criteria[index];
      const int query = observer_.QueryOf(goal);
      // Today's game does not differ from itself, whatever two samples say.
      const Figures& figures =
          goal.of_change && unchanged ? baseline_[query] : readings[query];
      for (Term& term :
           TermsOf(goal, figures, baseline_[query],
                   observer_.plays_runs() ? kWidestMarginOnRuns
                                          : kWidestMarginOnLadder)) {
        if (goal.of_change && unchanged) term.reach = 0;
        term.goal = index;
        term.query_index = query;
        terms.push_back(std::move(term));
      }
    }
    return terms;
  }

  absl::StatusOr<RoundFacts> Measure(
      const std::shared_ptr<const catalog::Catalog>& catalog) {
    RoundFacts facts;
    std::vector<Readings> looks;
    const int most = observer_.plays_runs() ? kMostLooks : 1;
    std::vector<FigureQuery> wanted = observer_.queries();
    while (!wanted.empty() && std::ssize(looks) < most) {
      ASSIGN_OR_RETURN(facts.look, observer_.LookForSearch(
                                       catalog,
                                       progress_.rounds_size() * kMostLooks +
                                           static_cast<int>(looks.size()),
                                       wanted));
      looks.push_back(facts.look.readings);
      facts.readings = Pooled(looks);
      facts.terms = TermsOfGoals(facts.readings, catalog == job_.catalog);
      facts.far_off = std::ssize(looks) < most && AreFarOff(facts.terms);
      if (facts.far_off) break;
      wanted = QueriesInDoubt(facts.terms);
    }
    return facts;
  }

  void AddCushions(const LeverSteps& patch, RoundFacts& facts) const {
    std::set<std::string> edited;
    for (const auto& [lever, step] : patch) {
      for (const int owner : patcher_.levers()[lever].owners)
        edited.insert(
            Figure{facts.look.population->entries().NameOf(owner)}.Subject());
    }
    for (Term& term : facts.terms) {
      if (term.query.metric != "value_over_par" ||
          edited.contains(term.figure.Subject()))
        term.cushion = kCushion;
    }
  }

  absl::Status PlayRound() {
    ASSIGN_OR_RETURN(const LeverSteps patch,
                     patcher_.Restore(progress_.next()));
    ASSIGN_OR_RETURN(const auto catalog, patcher_.Apply(patch));
    Announce("measuring the goals");
    ASSIGN_OR_RETURN(RoundFacts facts, Measure(catalog));
    if (!patch.empty()) AddCushions(patch, facts);
    Announce("trying edits");
    // A game that may well meet its goals already is left alone.
    const bool may_be_fine =
        patch.empty() && std::ranges::none_of(facts.terms, &Term::SurelyMissed);
    ResponseModel model =
        AimsOf(patch, facts.terms, /*only_sure=*/facts.far_off || may_be_fine);
    RETURN_IF_ERROR(SurveyLevers(
        {patcher_, *facts.look.population, observer_.RunnerFor(catalog),
         facts.readings, facts.terms, job_.study.budget(),
         job_.goals.most_edits, observer_.plays_runs()},
        model));
    const LeverSteps next =
        Applicable(patch, FitPatch(model, patcher_, job_.goals.most_edits));
    if (getenv("TRACE") != nullptr) {
      const auto predicted = model.Predict(patcher_, next);
      for (size_t i = 0; i < facts.terms.size(); ++i) {
        const Term& t = facts.terms[i];
        if (t.Overshoot() > -0.7 || predicted[i] > -0.7)
          fprintf(stderr, "   %s %s d%d %s%.3f: %.3f+-%.3f over %.1f -> %.1f\n",
                  t.query.metric.c_str(), t.figure.of.id().c_str(),
                  t.query.days.first, t.is_floor ? ">" : "<", t.limit, t.value,
                  t.reach, t.Overshoot(), predicted[i]);
      }
      if (patch.empty())
        for (const auto& [lever, curve] : model.curves)
          if (patcher_.levers()[lever].is_wide)
            for (const auto& [step, w] : curve) {
              fprintf(stderr, "   %s %g:", patcher_.levers()[lever].key.c_str(),
                      patcher_.levers()[lever].steps[step]);
              for (size_t i = 0; i < w.size(); ++i)
                if (facts.terms[i].figure.of.id().empty())
                  fprintf(stderr, " %.1f", w[i] + model.overshoots[i]);
              fprintf(stderr, "\n");
            }
      fprintf(stderr, "   curves:");
      for (const auto& [lever, curve] : model.curves)
        if (!next.contains(lever))
          fprintf(stderr, " %s", patcher_.levers()[lever].key.c_str());
      fprintf(stderr, "\n");
      for (const auto& [lever, step] : next)
        fprintf(stderr, "   => %s%s\n",
                patcher_.levers()[lever].Settings(step).back().c_str(),
                patch.contains(lever) ? "" : "  NEW");
    }
    *progress_.add_rounds() = RoundOf(facts.terms, model);
    *progress_.mutable_next() = patcher_.Save(next);
    progress_.set_search_over(next == patch || IsOver(next));
    return absl::OkStatus();
  }

  // Moves that the catalog allows one by one may break its limits together.
  // This returns `next` without those that do.
  LeverSteps Applicable(LeverSteps patch, const LeverSteps& next) const {
    if (patcher_.Apply(next).ok()) return next;
    for (int lever = 0; lever < std::ssize(patcher_.levers()); ++lever) {
      LeverSteps moved =
          patcher_.With(patch, lever, patcher_.StepOf(next, lever));
      if (moved != patch && patcher_.Apply(moved).ok() &&
          patcher_.CountEdits(moved) <= job_.goals.most_edits)
        patch = std::move(moved);
    }
    return patch;
  }

  v1::BalanceRound RoundOf(std::span<const Term> terms,
                           const ResponseModel& model) const {
    v1::BalanceRound round;
    *round.mutable_patch() = patcher_.Save(model.patch);
    for (int i = 0; const auto& [lever, step] : model.patch) {
      const ResponseCurve& curve = model.curves.at(lever);
      const auto undone = curve.find(patcher_.levers()[lever].today);
      if (undone != curve.end())
        AddPurposes(terms, undone->second, *round.mutable_patch(i));
      ++i;
    }
    round.set_edit_count(patcher_.CountEdits(model.patch));
    std::set<int> missed;
    double shortfall = 0;
    for (const Term& term : terms) {
      if (term.KeptWithCushion()) continue;
      missed.insert(term.goal);
      shortfall += TermLoss(term.Overshoot() + 1);
    }
    round.mutable_missed_goals()->Add(missed.begin(), missed.end());
    round.set_shortfall(Rounded(shortfall));
    for (const int goal : missed) {
      *round.add_obstacles() =
          FindObstacle(goal, terms, model, patcher_, job_.goals.most_edits);
    }
    round.set_battles(observer_.battles());
    round.set_runs(observer_.runs());
    return round;
  }

  bool IsOver(const LeverSteps& next) const {
    const auto& rounds = progress_.rounds();
    if (rounds.size() >= job_.most_rounds) return true;
    const v1::BalanceRound& best = BestRound(progress_);
    // Once a patch meets the goals, two more rounds may go to a smaller one.
    if (best.missed_goals().empty())
      return patcher_.CountEdits(next) >= best.edit_count() ||
             (rounds.size() > 2 && &best == &rounds[rounds.size() - 3]);
    return StoppedImproving(progress_);
  }

  const BalanceJob& job_;
  const BalanceHooks& hooks_;
  const Patcher& patcher_;
  const std::span<const v1::GoalObstacle> hopeless_;
  Observer& observer_;
  v1::BalanceProgress& progress_;
  // This has today's figures for the goals on a change.
  Readings baseline_;
};

}  // namespace

absl::Status SearchForPatch(const BalanceJob& job, const BalanceHooks& hooks,
                            const Patcher& patcher,
                            std::span<const v1::GoalObstacle> hopeless,
                            Observer& observer, v1::BalanceProgress& progress) {
  return PatchSearch(job, hooks, patcher, hopeless, observer, progress).Run();
}

const v1::BalanceRound& BestRound(const v1::BalanceProgress& progress) {
  return *std::ranges::min_element(
      progress.rounds(), {}, [](const v1::BalanceRound& round) {
        return std::tuple(round.shortfall(), round.edit_count());
      });
}

bool StoppedImproving(const v1::BalanceProgress& progress) {
  const auto& rounds = progress.rounds();
  if (rounds.size() <= kMostIdleRounds) return false;
  const auto least = [](auto first, auto last) {
    return std::ranges::min_element(first, last, {},
                                    &v1::BalanceRound::shortfall)
        ->shortfall();
  };
  const auto recent = rounds.end() - kMostIdleRounds;
  return least(recent, rounds.end()) > 0.9 * least(rounds.begin(), recent);
}

}  // namespace lanesim::meta
