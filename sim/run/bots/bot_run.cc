#include "sim/run/bots/bot_run.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "sim/base/fiber/pause.h"
#include "sim/run/battle_runner.h"
#include "sim/run/choices.h"
#include "sim/run/log.h"

namespace lanesim::run {
namespace {

struct Option {
  v1::Move move;
  const char* id;
};

constexpr auto kOptions = std::to_array<Option>({
    {v1::MOVE_TAKE_HP, "take_hp"},
    {v1::MOVE_TAKE_REGENERATION, "take_regeneration"},
    {v1::MOVE_TAKE_EXPERIENCE, "take_experience"},
    {v1::MOVE_UPGRADE, "upgrade"},
    {v1::MOVE_REST_FOR_LIFE, "rest_for_life"},
    {v1::MOVE_REST_FOR_BATTLE, "rest_for_battle"},
});

RunRecord::Pick PickOf(const Rulebook& rules, const v1::Offer& offer, int day) {
  if (offer.ware() == v1::WARE_UNIT)
    return {"unit", rules.unit(offer.id())->id(), day};
  if (offer.ware() == v1::WARE_ARTIFACT)
    return {"artifact", rules.artifact(offer.id())->id(), day};
  return {"equipment", rules.equipment(offer.id())->id(), day};
}

}  // namespace

BotRun::BotRun(const Rulebook& rules, const Bot& bot, const BotRunSetup& setup)
    : rules_(rules),
      bot_(bot),
      setup_(setup),
      context_{random::Random(setup.bot_seed)} {
  if (setup.logged) log_ = NewLog(rules, setup.seed, {});
  state_ = Start(rules, setup.seed, {}, {this});
}

void BotRun::PlayToNextGhost(std::span<const Ghost> ghosts,
                             batch::Answered& battles) {
  context_.battles = &battles;
  if (waiting_) ApplyDecision(*std::move(waiting_), ghosts, battles);
  waiting_.reset();
  while (!over() && !waiting_) {
    fiber::MayPause();
    Decision decision = bot_.Choose(view(), context_);
    if (decision.choice.move() == v1::MOVE_FIGHT_GHOST) {
      waiting_ = std::move(decision);
    } else {
      ApplyDecision(std::move(decision), {}, battles);
    }
  }
}

void BotRun::ApplyDecision(Decision decision, std::span<const Ghost> ghosts,
                           batch::Answered& battles) {
  if (decision.choice.move() == v1::MOVE_FIGHT_MONSTER) TryMonsters(battles);
  NoteOffers(decision.choice);
  if (setup_.logged) {
    v1::RunStep& step = *log_.add_steps();
    *step.mutable_choice() = decision.choice;
    step.set_reason(decision.reason);
  }
  const absl::Status status =
      Apply(rules_, decision.choice, ghosts, state_, {this, &battles});
  // Abort, since the bot would otherwise repeat its illegal choice for ever.
  if (!status.ok()) {
    std::fprintf(stderr, "lanesim: a bot broke the rules: %s\n",
                 status.ToString().c_str());
    std::abort();
  }
  if (decision.choice.has_deck())
    context_.spare.Swap(decision.choice.mutable_deck());
}

void BotRun::NoteOffers(const v1::RunChoice& choice) {
  const int day = view().day();
  std::vector<RunRecord::Pick>& picks = record_.picks;
  if (view().phase() == v1::PHASE_SHOP && !std::exchange(shop_noted_, true)) {
    for (const v1::Offer& offer : view().offers())
      picks.push_back(PickOf(rules_, offer, day));
  }
  switch (choice.move()) {
    case v1::MOVE_REFRESH:
    case v1::MOVE_LEAVE:
      shop_noted_ = false;
      return;
    case v1::MOVE_BUY: {
      // Entries of two kinds may have the same id, so compare the ids'
      // addresses in the catalog.
      const char* const id =
          PickOf(rules_, view().offers(choice.index()), day).id.data();
      size_t latest = picks.size() - 1;
      while (picks[latest].id.data() != id) --latest;
      picks[latest].taken = true;
      return;
    }
    case v1::MOVE_PICK_PERK:
      for (const std::string& id : view().draft())
        picks.push_back(
            {"perk", rules_.perk(id)->id(), day, id == choice.id()});
      return;
    case v1::MOVE_FIGHT_MONSTER:
      for (int index = 0; const v1::MonsterOffer& offer : view().monsters())
        picks.push_back({"monster", rules_.monster(offer.monster())->id(), day,
                         index++ == choice.index()});
      return;
    default:
      if (std::ranges::count(kOptions, choice.move(), &Option::move) == 0)
        return;
      for (const Option& option : kOptions) {
        if (option.move == choice.move() ||
            CanMake(rules_, view(), option.move))
          picks.push_back(
              {"option", option.id, day, option.move == choice.move()});
      }
  }
}

void BotRun::TryMonsters(batch::Answered& battles) {
  for (const v1::MonsterOffer& offer : view().monsters()) {
    // Bosses are so rare that their win rates need the trials of every run.
    if (!setup_.tries_monsters && !offer.boss()) continue;
    const BattleRunner runner(rules_, view().terrain(), &battles);
    const FieldedLineup own(rules_, view());
    const bool won = runner
                         .Fight(*own, runner.SetUp(offer.deck()),
                                setup_.bot_seed + view().day())
                         .won();
    record_.monster_fights.push_back(
        {view().day(), offer.tier(), offer.boss(), /*trial=*/true, won});
  }
}

void BotRun::Hear(const v1::RunView& view, const News& news) {
  if (setup_.logged)
    EventCollector(*log_.mutable_steps()->rbegin()->mutable_events())
        .Hear(view, news);
  if (std::ssize(record_.days) < view.day()) record_.days.resize(view.day());
  RunRecord::Day& day = record_.days.back();
  const auto arrives = [&](int what) {
    if (record_.arrivals[what] == 0) record_.arrivals[what] = view.day();
  };
  if (news.kind == v1::RUN_EVENT_KIND_GOLD) {
    (news.amount > 0 ? day.gold_in : day.gold_out) += std::abs(news.amount);
    record_.gold[NameOf(news.source)][news.amount > 0 ? 0 : 1] +=
        std::abs(news.amount);
  } else if (news.kind == v1::RUN_EVENT_KIND_PERK) {
    arrives(rules_.perk(std::string(news.id))->tier());
  } else if (news.kind == v1::RUN_EVENT_KIND_EQUIPMENT ||
             news.kind == v1::RUN_EVENT_KIND_ARTIFACT) {
    const v1::Ware ware = news.kind == v1::RUN_EVENT_KIND_EQUIPMENT
                              ? v1::WARE_EQUIPMENT
                              : v1::WARE_ARTIFACT;
    if (record_.arrivals[0] == 0 &&
        rules_.RarityOf(ware, std::string(news.id)) == v1::RARITY_LEGENDARY)
      arrives(0);
  } else if (news.kind == v1::RUN_EVENT_KIND_BATTLE) {
    const engine::Outcome outcome = news.battle->result.outcome;
    if (view.phase() == v1::PHASE_PVE) {
      const v1::Monster& monster = *rules_.monster(std::string(news.id));
      record_.monster_fights.push_back(
          {view.day(), monster.tier(), monster.boss(),
           /*trial=*/false, outcome == engine::Outcome::kAWins});
      return;
    }
    day.gold_held = view.gold();
    day.level = view.level();
    day.pvp_score = std::array{2, 0, 1}[static_cast<size_t>(outcome)];
    day.stand_in = news.battle->stand_in;
  }
}

}  // namespace lanesim::run
