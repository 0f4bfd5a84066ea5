#include "service/cli/rows/run_rows.h"

#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/battle.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/rows/cells.h"
#include "service/cli/rows/row.h"
#include "service/cli/rows/row_format.h"
#include "sim/run/bots/bot_run.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::cli {
namespace {

struct MonsterTally {
  int64_t fights = 0;
  int64_t wins = 0;
};

// Returns a tally for each day of the run, without the trials.
std::vector<MonsterTally> TallyMonsters(const run::RunRecord& record) {
  std::vector<MonsterTally> days(record.days.size());
  for (const run::RunRecord::MonsterFight& fight : record.monster_fights) {
    if (fight.trial) continue;
    ++days[fight.day - 1].fights;
    days[fight.day - 1].wins += fight.won ? 1 : 0;
  }
  return days;
}

}  // namespace

RunRows::RunRows(RowFormat format, const run::Simulation& simulation,
                 WriteFunction writer)
    : row_(format, {"seed", "run", "bot", "days", "day", "outcome", "wins",
                    "stand_in", "level", "gold_in", "gold_out", "gold_held",
                    "monster_fights", "monster_wins"}),
      out_(std::move(writer)),
      seed_(simulation.seed()),
      spelling_(ChooseSeedSpelling(format, {.any_wide = seed_ >= kFirstWideSeed,
                                            .wide_in_sample = true})),
      outcomes_{WordCell(format, v1::Outcome_Name(v1::OUTCOME_B_WINS)),
                WordCell(format, v1::Outcome_Name(v1::OUTCOME_DRAW)),
                WordCell(format, v1::Outcome_Name(v1::OUTCOME_A_WINS))} {
  bots_.reserve(simulation.bot_names().size());
  for (const std::string& name : simulation.bot_names())
    bots_.push_back(WordCell(format, name));
  out_ << row_.Header();
}

absl::Status RunRows::Add(const run::RunRecord& record) {
  const Row::Mark before_day = row_.Rewind()
                                   .Seed(seed_, spelling_)
                                   .Number(++runs_)
                                   .Cell(bots_[record.bot])
                                   .Number(std::ssize(record.days))
                                   .mark();
  const std::vector<MonsterTally> monsters = TallyMonsters(record);
  int64_t wins = 0;
  for (int64_t index = 0; index < std::ssize(record.days); ++index) {
    const run::RunRecord::Day& day = record.days[index];
    // The score is in half points, so only a win adds 1.
    wins += day.pvp_score / 2;
    out_ << row_.Rewind(before_day)
                .Number(index + 1)
                .Cell(outcomes_[day.pvp_score])
                .Number(wins)
                .Cell(day.stand_in ? "true" : "false")
                .Number(day.level)
                .Number(day.gold_in)
                .Number(day.gold_out)
                .Number(day.gold_held)
                .Number(monsters[index].fights)
                .Number(monsters[index].wins)
                .Line();
  }
  return out_.Flush();
}

}  // namespace lanesim::cli
