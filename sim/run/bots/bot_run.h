// One bot playing one run, and what the statistics keep of it.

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

// The ids point into the catalog, and the other texts are literals.
struct RunRecord {
  struct Day {
    int64_t gold_in = 0;
    int64_t gold_out = 0;
    int32_t gold_held = 0;
    int32_t level = 0;
    // In half points.
    int32_t pvp_score = 0;
    bool stand_in = false;
  };
  struct Hunt {
    int32_t day = 0;
    v1::MonsterTier tier = v1::MONSTER_TIER_UNSPECIFIED;
    bool boss = false;
    // Whether it was only tried.
    bool trial = false;
    bool won = false;
  };
  struct Pick {
    const char* kind = "";
    std::string_view id;
    int32_t day = 0;
    bool taken = false;
  };

  int bot = 0;
  std::vector<Day> days;
  std::vector<Hunt> hunts;
  std::vector<Pick> picks;
  // In and out, by source.
  std::map<std::string_view, std::array<int64_t, 2>> gold;
  // The first day of a legendary, and then of a perk of each tier. 0 for never.
  std::array<int32_t, 5> arrivals = {};
  int32_t wins = 0;
};

struct BotRunSetup {
  uint64_t seed = 0;
  uint64_t bot_seed = 0;
  // Whether it also tries every monster, for the statistics.
  bool tries_monsters = false;
  bool logged = false;
};

// `rules` and `bot` must outlive it. Not thread-safe.
class BotRun final : private Listener {
 public:
  BotRun(const Rulebook& rules, const Bot& bot, const BotRunSetup& setup);

  // Fights the ghost that it was waiting for, if it was, and plays on until it
  // has chosen to fight the next or the run is over.
  void PlayToNextGhost(std::span<const Ghost> ghosts, batch::Totals& battles);

  bool over() const { return view().phase() == v1::PHASE_OVER; }
  const v1::RunView& view() const { return state_.view(); }
  RunRecord& record() { return record_; }
  // Empty unless the plan asked for it.
  v1::RunLog& log() { return log_; }

 private:
  void Hear(const v1::RunView& view, const News& news) override;
  void Do(Decision decision, std::span<const Ghost> ghosts,
          batch::Totals& battles);
  // The list of offers, as the view shows it now.
  void NoteOffers(const v1::RunChoice& choice);
  void NoteShop();
  void TryMonsters(batch::Totals& battles);

  const Rulebook& rules_;
  const Bot& bot_;
  const BotRunSetup setup_;
  BotContext context_;
  RunRecord record_;
  v1::RunLog log_;
  v1::RunState state_;
  std::optional<Decision> waiting_;
  // Whether the offers of the shop that the run is in have been noted.
  bool shop_noted_ = false;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_BOT_RUN_H_
