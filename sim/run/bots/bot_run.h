// Has one bot play one run, and records what the statistics need.

#ifndef LANESIM_SIM_RUN_BOTS_BOT_RUN_H_
#define LANESIM_SIM_RUN_BOTS_BOT_RUN_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lanesim/v1/run.pb.h"
#include "sim/run/bots/bot.h"
#include "sim/run/news.h"
#include "sim/run/run.h"

namespace lanesim::run {

// Records what happened in one run. Its ids point into the catalog, and its
// other strings last as long as the program.
struct RunRecord {
  struct Day {
    int64_t gold_in = 0;
    int64_t gold_out = 0;
    int32_t gold_held = 0;
    int32_t level = 0;
    // The score is in half points: 2 for a win and 1 for a draw.
    int32_t pvp_score = 0;
    bool stand_in = false;
  };
  struct MonsterFight {
    int32_t day = 0;
    v1::MonsterTier tier = v1::MONSTER_TIER_UNSPECIFIED;
    bool boss = false;
    // A trial is fought only for the statistics, and has no effect on the run.
    bool trial = false;
    bool won = false;
  };
  // One thing that the run was offered, and whether the bot took it.
  struct Pick {
    const char* kind = "";
    std::string_view id;
    int32_t day = 0;
    bool taken = false;
  };

  int bot = 0;
  std::vector<Day> days;
  std::vector<MonsterFight> monster_fights;
  std::vector<Pick> picks;
  // The gold gained and the gold spent, by source, such as "shop".
  std::map<std::string_view, std::array<int64_t, 2>> gold;
  // Element 0 is the day of the run's first legendary, and element n that of
  // its first perk of tier n. A day of 0 means never.
  std::array<int32_t, 5> arrivals = {};
};

struct BotRunSetup {
  uint64_t seed = 0;
  uint64_t bot_seed = 0;
  // Every run also fights each boss on offer as a trial. If this is set, it
  // does so with all monsters.
  bool tries_monsters = false;
  bool logged = false;
};

// `rules` and `bot` must outlive this object. Not thread-safe.
class BotRun final : private Listener {
 public:
  BotRun(const Rulebook& rules, const Bot& bot, const BotRunSetup& setup);

  // Fights one of `ghosts` if the run was waiting for that. Then plays on until
  // the bot chooses to fight the next ghost, or the run is over.
  void PlayToNextGhost(std::span<const Ghost> ghosts, batch::Answered& battles);

  bool over() const { return view().phase() == v1::PHASE_OVER; }
  const v1::RunView& view() const { return state_.view(); }
  RunRecord& record() { return record_; }
  // The log is empty unless the setup asked for one.
  v1::RunLog& log() { return log_; }

 private:
  void Hear(const v1::RunView& view, const News& news) override;
  void ApplyDecision(Decision decision, std::span<const Ghost> ghosts,
                     batch::Answered& battles);
  // Records what is on offer and what `choice` takes, before it is applied.
  void NoteOffers(const v1::RunChoice& choice);

  void TryMonsters(batch::Answered& battles);

  const Rulebook& rules_;
  const Bot& bot_;
  const BotRunSetup setup_;
  BotContext context_;
  RunRecord record_;
  v1::RunLog log_;
  v1::RunState state_;
  // The choice to fight a ghost, held until the next PlayToNextGhost.
  std::optional<Decision> waiting_;
  // This is true once the current shop's offers are in the record.
  bool shop_noted_ = false;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_BOT_RUN_H_
