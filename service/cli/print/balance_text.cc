#include "service/cli/print/balance_text.h"

#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "service/cli/print/balance_words.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/describe/phrases.h"

namespace lanesim::cli {
namespace {

constexpr int kMissedGoalsInLine = 3;

std::string EditLine(const v1::BalanceEdit& edit) {
  // A scaling's further settings only hold numbers to their bounds.
  std::string line =
      IsScaling(edit)
          ? absl::StrCat(edit.settings(0), " (",
                         text::FormatCount(edit.numbers_size(), "number"), ")")
          : absl::StrCat(
                absl::StrJoin(edit.settings(), " "), " (was ",
                absl::StrJoin(edit.numbers(), " and ",
                              [](std::string* out, const auto& number) {
                                absl::StrAppend(out, number.before());
                              }),
                ")");
  if (!edit.purposes().empty()) {
    absl::StrAppend(&line, ", for ",
                    FigureWords(edit.purposes(0).figure(), /*korean=*/false));
  }
  return text::Escape(line) + "\n";
}

std::string GoalFigure(const v1::GoalResult& goal, bool after) {
  if (!(after ? goal.has_after() : goal.has_before())) return "no data";
  const v1::EntryName& of =
      (after ? goal.figure_after() : goal.figure_before()).of();
  return FigureValue(goal.metric(),
                     (after ? goal.after() : goal.before()).value(), false) +
         (of.id().empty() ? "" : " (" + text::Escape(of.id()) + ")");
}

std::string GoalsTable(const v1::BalanceReport& report) {
  std::vector<TextTable::Row> rows;
  rows.reserve(report.goals_size());
  for (const v1::GoalResult& goal : report.goals()) {
    const bool narrowly = goal.status() == "met" && !goal.sure();
    rows.push_back(
        {absl::StrCat(rows.size() + 1), text::Escape(goal.text()),
         absl::StrCat(absl::StrReplaceAll(goal.status(), {{"_", " "}}),
                      narrowly ? ", narrowly" : ""),
         GoalFigure(goal, /*after=*/false), GoalFigure(goal, /*after=*/true)});
  }
  return TextTable({{"#"},
                    {"Goal", TextTable::kLeft},
                    {"Is", TextTable::kLeft},
                    {"Before", TextTable::kLeft},
                    {"After", TextTable::kLeft}})
      .Format(rows);
}

std::string ObstacleWords(const v1::GoalObstacle& obstacle) {
  std::vector<std::string> numbers;
  numbers.reserve(obstacle.against_size());
  for (const int goal : obstacle.against())
    numbers.push_back(absl::StrCat(goal + 1));
  const std::string others =
      (numbers.size() == 1 ? "goal " : "goals ") + describe::Listed(numbers);
  const std::string& kind = obstacle.kind();
  if (kind == "range") return "no game can have such a figure";
  if (kind == "contradiction") return "it contradicts " + others;
  if (kind == "conflict") return "the changes that meet it break " + others;
  if (kind == "reach")
    return "no change within the locks and bounds was found to meet it";
  return kind == "edits" ? "it needs more edits than are allowed"
                         : "the search ended before it got there";
}

}  // namespace

std::string RoundLine(const v1::BalanceProgress& progress,
                      std::span<const meta::Criterion> goals, double seconds) {
  const v1::BalanceRound& round = *progress.rounds().rbegin();
  std::vector<std::string> missed;
  for (const int goal : round.missed_goals()) {
    if (missed.size() == kMissedGoalsInLine) {
      missed.emplace_back("...");
      break;
    }
    missed.emplace_back(absl::StripPrefix(goals[goal].text, "pass if "));
  }
  return absl::StrFormat(
      "round %d at %.0f s: %s, %d of %s missed%s%s%s", progress.rounds_size(),
      seconds, text::FormatCount(round.edit_count(), "edit"),
      round.missed_goals_size(), text::FormatCount(std::ssize(goals), "goal"),
      missed.empty() ? "" : ": ", absl::StrJoin(missed, "; "),
      round.has_focus()
          ? absl::StrCat(" (goal ", round.focus() + 1, " came first)")
          : "");
}

std::string BalanceText(const v1::BalanceReport& report) {
  std::string edits = report.edits().empty() ? "The patch has no edit.\n" : "";
  for (const v1::BalanceEdit& edit : report.edits()) edits += EditLine(edit);
  std::string obstacles;
  for (int number = 0; const v1::GoalResult& goal : report.goals()) {
    ++number;
    if (goal.has_obstacle())
      absl::StrAppend(&obstacles, "Goal ", number, ": ",
                      ObstacleWords(goal.obstacle()), ".\n");
    if (!goal.has_after()) {
      absl::StrAppend(&obstacles, "Goal ", number,
                      ": too few players give a figure for it; it needs more "
                      "runs or decks.\n");
    } else if (goal.passed_over() > 0) {
      absl::StrAppend(&obstacles, "Goal ", number, ": passed over ",
                      text::FormatCount(goal.passed_over(), "figure"),
                      " from too few players.\n");
    }
  }
  return absl::StrCat(
      edits, "\n", GoalsTable(report), "\n", obstacles,
      "Verdict: ", absl::StrReplaceAll(report.verdict(), {{"_", " "}}),
      ", with ", text::FormatCount(report.edit_count(), "edit"), " after ",
      text::FormatCount(report.rounds_size(), "round"),
      report.verdict() == "met" || report.edits().empty()
          ? "\n"
          : "; this patch came nearest\n");
}

}  // namespace lanesim::cli
