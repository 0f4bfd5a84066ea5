#include "sim/audit/run_content.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "sim/audit/audit.h"
#include "sim/catalog/terms.h"
#include "sim/decks/lane_limit.h"
#include "sim/engine/limits.h"
#include "sim/run/account.h"
#include "sim/run/battle_runner.h"
#include "sim/run/bots/bot_run.h"
#include "sim/run/bots/make_bot.h"

namespace lanesim::audit {
namespace {

constexpr int kQuestRuns = 300;

void SetVerdict(bool works, const std::string& words, v1::EntryAudit& verdict) {
  verdict.set_status(works ? kWorks : kNeverFires);
  if (works) {
    verdict.mutable_battle()->set_change(words);
  } else {
    verdict.set_reason(words);
  }
}

// Returns whether a run can be offered the monster.
bool IsOffered(const v1::Economy& economy, const v1::Monster& monster) {
  if (!absl::c_linear_search(economy.hours(), v1::HOUR_PVE)) return false;
  const v1::MonsterRules& rules = economy.monster();
  if (monster.boss())
    return rules.boss_every_days() > 0 &&
           rules.boss_every_days() <= economy.days();
  return monster.tier() < v1::MONSTER_TIER_GOLD ||
         rules.top_tier_pcts(monster.tier() - v1::MONSTER_TIER_GOLD) > 0;
}

void AuditMonster(const run::Rulebook& rules, const v1::Monster& monster,
                  v1::EntryAudit& verdict) {
  v1::AuditBattle& battle = *verdict.mutable_battle();
  *battle.mutable_deck() = rules.MonsterDeck(monster, 1);
  v1::CustomUnit& dummy =
      *battle.mutable_opponent()->add_front()->mutable_custom();
  dummy.set_hp(engine::kMaxListedHp);
  dummy.set_interval_ms(engine::kMaxTimeMs);
  const int64_t dealt =
      dummy.hp() - run::BattleRunner(rules, "")
                       .Fight(battle.deck(), battle.opponent(), 0)
                       .battle.hp[1];
  if (!IsOffered(rules.economy(), monster) &&
      std::ranges::count(rules.content().stages(), monster.id(),
                         &v1::Stage::monster) == 0) {
    SetVerdict(false, "no run is offered it, and no stage holds it", verdict);
    return;
  }
  SetVerdict(dealt > 0,
             dealt > 0 ? absl::StrCat("it deals ", dealt, " damage")
                       : "it deals no damage",
             verdict);
}

void AuditStage(const run::Rulebook& rules, const v1::Stage& stage,
                v1::EntryAudit& verdict) {
  v1::AuditBattle& battle = *verdict.mutable_battle();
  *battle.mutable_opponent() =
      rules.MonsterDeck(*rules.monster(stage.monster()), stage.day());
  // The deck is as strong as one can be made, from the quickest unit that a
  // player can have.
  const v1::Unit& quickest = *std::ranges::min_element(
      rules.content().units(), {}, [](const v1::Unit& unit) {
        return std::pair(!unit.playable(), unit.interval_ms());
      });
  for (int i = 0; i < engine::kMaxPlacements; ++i) {
    v1::Placement& placement = *battle.mutable_deck()->add_front();
    placement.set_unit(quickest.id());
    placement.set_bonus_hp(engine::kMaxListedHp);
    placement.set_bonus_attack(engine::kMaxListedAttack);
  }
  decks::LaneLimit(rules.content()).Fit(*battle.mutable_deck());
  const int stars = run::Rating(rules, stage, battle.deck(), 0);
  SetVerdict(stars == 3,
             stars == 3
                 ? "it can be won with three stars"
                 : absl::StrCat(
                       "even a full deck with the greatest bonuses earns only ",
                       stars, " stars"),
             verdict);
}

// Plays greedy runs, and returns for each quest's id the first battle after the
// quest was done.
std::map<std::string, v1::AuditBattle> QuestsDone(const run::Rulebook& rules,
                                                  size_t wanted) {
  const std::unique_ptr<const run::Bot> bot =
      run::MakeBot("greedy", rules).value();
  std::map<std::string, v1::AuditBattle> done;
  for (uint64_t seed = 0; seed < kQuestRuns && done.size() < wanted; ++seed) {
    run::BotRun bot_run(rules, *bot, {.seed = seed});
    for (batch::Answered battles; !bot_run.over();) {
      bot_run.PlayToNextGhost({}, battles);
      for (const v1::QuestProgress& held : bot_run.view().quests()) {
        if (!held.done() || done.contains(held.quest())) continue;
        v1::AuditBattle& battle = done[held.quest()];
        *battle.mutable_deck() = *battle.mutable_opponent() =
            bot_run.view().deck();
        battle.set_seed(seed);
        battle.set_change(absl::StrCat("a greedy bot's run of seed ", seed,
                                       " has done it by day ",
                                       bot_run.view().day()));
      }
    }
  }
  return done;
}

}  // namespace

std::vector<v1::EntryAudit> AuditRunEntries(
    const catalog::Catalog& catalog,
    const std::vector<catalog::CatalogEntry>& entries) {
  // The rulebook does not outlive this call, so it need not share in owning the
  // catalog.
  const auto rules = run::Rulebook::Create({std::shared_ptr<void>(), &catalog});
  std::map<std::string, v1::AuditBattle> quests;
  if (rules.ok() && std::ranges::count(entries, v1::ENTRY_KIND_QUEST,
                                       &catalog::CatalogEntry::kind) > 0)
    quests = QuestsDone(**rules, (*rules)->quests().size());
  std::vector<v1::EntryAudit> verdicts;
  for (const catalog::CatalogEntry& entry : entries) {
    v1::EntryAudit& verdict = verdicts.emplace_back();
    verdict.set_kind(catalog::ValueName(entry.kind));
    verdict.set_id(entry.id);
    if (!rules.ok()) {
      SetVerdict(false, "the catalog has no economy", verdict);
    } else if (entry.kind == v1::ENTRY_KIND_MONSTER) {
      AuditMonster(**rules, entry.As<v1::Monster>(), verdict);
    } else if (entry.kind == v1::ENTRY_KIND_STAGE) {
      AuditStage(**rules, entry.As<v1::Stage>(), verdict);
    } else if (const auto done = quests.find(entry.id); done != quests.end()) {
      *verdict.mutable_battle() = done->second;
      verdict.set_status(kWorks);
    } else {
      SetVerdict(
          false,
          absl::StrCat("none of ", kQuestRuns, " greedy runs completed it"),
          verdict);
    }
    // An empty message stands for the default rules.
    verdict.mutable_battle()->mutable_rules();
  }
  return verdicts;
}

}  // namespace lanesim::audit
