#include "sim/audit/search.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/audit/mechanics.h"
#include "sim/audit/trial_battle.h"
#include "sim/base/random/random.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"

namespace lanesim::audit {
namespace {

struct Inputs {
  engine::Deck deck;
  engine::Deck opponent;
  engine::Rules rules;
  uint64_t seed = 0;
};

// Everything that a user is told of a battle, short of its replay.
struct BattleOutcome {
  engine::BattleResult result;
  std::array<std::vector<engine::UnitResult>, 2> units;
};

// The inputs go through the same checks as a request, so that no verdict can
// rest on a battle that a user could not play.
std::optional<Inputs> ResolveInputs(const catalog::Catalog& catalog,
                                    const v1::AuditBattle& battle) {
  const auto deck = catalog::ResolveDeck(catalog, battle.deck());
  const auto opponent = catalog::ResolveDeck(catalog, battle.opponent());
  const auto rules = catalog::ResolveRules(catalog, battle.rules());
  if (!deck.ok() || !opponent.ok() || !rules.ok()) return std::nullopt;
  return Inputs{*deck, *opponent, *rules, battle.seed()};
}

// Plays the battle, and takes what it cost from `work`. Returns nothing if the
// battle was too long.
std::optional<BattleOutcome> PlayOut(const engine::Content& content,
                                     const Inputs& inputs,
                                     PartObserver& observer,
                                     engine::Battle& battle, int64_t& work) {
  const engine::Setting setting(content, inputs.rules);
  const engine::Lineup a = engine::SetUp(setting, inputs.deck, &observer);
  const engine::Lineup b = engine::SetUp(setting, inputs.opponent, &observer);
  // Side A leads on an even seed.
  const bool a_leads = inputs.seed % 2 == 0;
  observer.Watch(battle, a_leads ? inputs.deck : inputs.opponent,
                 a_leads ? inputs.opponent : inputs.deck);
  battle.Start(setting, a, b, inputs.seed, &observer);
  int64_t left = kMaxWorkPerBattle;
  const bool ended = battle.Run(left);
  work -= kMaxWorkPerBattle - left;
  if (!ended) return std::nullopt;
  BattleOutcome outcome = {battle.result()};
  for (const int side : {engine::kSideA, engine::kSideB}) {
    for (int number = 0; number < battle.placement_count(side); ++number)
      outcome.units[side].push_back(battle.unit_result(side, number));
  }
  return outcome;
}

std::string Contrast(const std::string& subject, const auto& with,
                     const auto& without, const char* unit) {
  return absl::StrCat(subject, " ", with, unit, ", and ", without, unit,
                      " without it");
}

std::string UnitChange(const std::string& name, const engine::UnitResult& with,
                       const engine::UnitResult& without) {
  if (with.hp != without.hp)
    return Contrast(name + " ends with", with.hp, without.hp, " HP");
  if (with.damage_dealt != without.damage_dealt)
    return Contrast(name + " deals", with.damage_dealt, without.damage_dealt,
                    " damage");
  return Contrast(name + " makes", with.attacks, without.attacks, " swings");
}

// Describes the most important difference, or returns "" if there is none.
std::string ChangeBetween(const BattleOutcome& with,
                          const BattleOutcome& without) {
  constexpr std::array kOutcomes = {"A wins", "B wins", "nobody wins"};
  constexpr std::array kSides = {"A", "B"};
  const engine::BattleResult& a = with.result;
  const engine::BattleResult& b = without.result;
  if (a.outcome != b.outcome) {
    return absl::StrCat(kOutcomes[static_cast<int>(a.outcome)], ", and ",
                        kOutcomes[static_cast<int>(b.outcome)], " without it");
  }
  if (a.duration_ms != b.duration_ms)
    return Contrast("the battle takes", a.duration_ms, b.duration_ms, " ms");
  for (const int side : {engine::kSideA, engine::kSideB}) {
    if (a.hp[side] != b.hp[side])
      return Contrast(absl::StrCat(kSides[side], " ends with"), a.hp[side],
                      b.hp[side], " HP");
  }
  for (const int side : {engine::kSideA, engine::kSideB}) {
    const auto [ours, theirs] =
        std::ranges::mismatch(with.units[side], without.units[side]);
    if (ours == with.units[side].end()) continue;
    return UnitChange(absl::StrCat("unit ", ours - with.units[side].begin() + 1,
                                   " of ", kSides[side]),
                      *ours, *theirs);
  }
  return "";
}

// Tells in which battles a difference from the control would prove nothing.
class FalseProofs {
 public:
  FalseProofs(const v1::Catalog& catalog, const EntryPart& part)
      : least_cap_(LeastCapFor(part)) {
    for (const v1::Modifiers* modifiers : ModifiersOf(catalog, part)) {
      dodges_ |= modifiers->dodge_pct() != 0;
      adds_rolls_ |= dodges_ || modifiers->crit_pct() != 0 ||
                     modifiers->extra_attack_pct() != 0;
    }
  }

  bool Contain(const engine::Rules& rules, const PartObserver::LastBattle& with,
               const PartObserver::LastBattle& without) const {
    return with.cap < least_cap_ ||
           (adds_rolls_ && rules.chance == engine::Chance::kSeeded &&
            (OthersRolled(with) || OthersRolled(without)));
  }

 private:
  bool OthersRolled(const PartObserver::LastBattle& seen) const {
    return seen.other_ability_rolled || (seen.dodged && !dodges_);
  }

  const int32_t least_cap_;
  bool dodges_ = false;
  // Whether the part's modifiers add rolls that the control does not make. Such
  // rolls shift all later random numbers of a seeded battle.
  bool adds_rolls_ = false;
};

}  // namespace

int32_t LeastCapFor(const EntryPart& part) {
  if (part.ability == nullptr || part.ability->energy_cost() == 0) return 0;
  const std::set<std::string> own = MechanicsOf(*part.entry->message);
  return own.contains("action.free_cast") ||
                 own.contains("modifier.energy_cost") ||
                 own.contains("modifier.energy_cost_pct")
             ? 0
             : part.ability->energy_cost();
}

SearchResult PartSearch::Run(const EntryPart& part) {
  control_.Neutralise(part);
  const FalseProofs false_proofs(catalog_.proto(), part);
  PartObserver observer(catalog_.content(), part);
  PartObserver control_observer(control_.content(), part);
  random::Random random(/*seed=*/0);
  SearchResult result;
  const int max_battles =
      part.type == EntryPart::Type::kNothing ? 1 : kMaxBattles;
  for (int64_t work = kMaxWork;
       !result.works() && work > 0 && result.battles_tried < max_battles;) {
    v1::AuditBattle battle = MakeTrialBattle(catalog_.proto(), partners_, part,
                                             result.battles_tried++, random);
    const std::optional<Inputs> inputs = ResolveInputs(catalog_, battle);
    if (!inputs) continue;
    const Observations::Progress before = observer.observations().progress;
    const auto with =
        PlayOut(catalog_.content(), *inputs, observer, battle_, work);
    const auto without =
        PlayOut(control_.content(), *inputs, control_observer, battle_, work);
    if (with && without) {
      ++result.battles_finished;
      if (!false_proofs.Contain(inputs->rules, observer.last_battle(),
                                control_observer.last_battle()))
        battle.set_change(ChangeBetween(*with, *without));
    }
    if (!battle.change().empty() || observer.observations().progress > before ||
        !result.battle.has_deck())
      result.battle = std::move(battle);
  }
  result.observations = observer.observations();
  return result;
}

}  // namespace lanesim::audit
