#include "sim/run/check_state.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/check_parts.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/limits.h"
#include "sim/run/arrange.h"
#include "sim/run/field_checker.h"
#include "sim/run/growth.h"
#include "sim/run/run.h"
#include "sim/run/turn.h"

namespace lanesim::run {
namespace {

// No real run comes near these limits.
constexpr int kMaxCount = 1'000'000;
constexpr int kMaxListed = 2'000;

void ExpectInCatalog(FieldChecker::Field field, const std::string& id,
                     bool found, FieldChecker& check) {
  if (!found)
    check.Expect(false, field, id, "the catalog has no ", text::Quote(id));
}

void ExpectLegal(FieldChecker::Field field, const Rulebook& rules,
                 const v1::Deck& deck, FieldChecker& check) {
  if (!check.status().ok()) return;
  fiber::MayPause();
  check.Add(field, catalog::ResolveDeck(rules.catalog(), deck).status());
}

void CheckCounts(const v1::RunView& view, FieldChecker& check) {
  const int unfinished = view.phase() == v1::PHASE_OVER ? 0 : 1;
  check.Range({"phase"}, view.phase(), v1::PHASE_SHOP, v1::Phase_MAX);
  check.Range({"day"}, view.day(), 1, catalog::kMaxRunDays);
  check.Expect(view.hour() >= 0, {"hour"}, view.hour(), "must be at least 0");
  check.Expect(view.level() >= 1, {"level"}, view.level(),
               "must be at least 1");
  check.Expect(view.lives() >= unfinished, {"lives"}, view.lives(),
               "must be at least ", unfinished);
  check.Range({"wins"}, view.wins(), 0, int64_t{view.day()} - unfinished);
  check.Range({"streak"}, view.streak(), 0, view.wins());
  check.Range({"gold"}, view.gold(), 0, kMaxBalance);
  check.Range({"experience"}, view.experience(), 0, kMaxBalance);
  check.Range({"bosses_beaten"}, view.bosses_beaten(), 0, kMaxCount);
  check.Range({"stat_points"}, view.stat_points(), 0, kMaxCount);
  check.Range({"skill_points"}, view.skill_points(),
              view.draft().empty() ? 0 : 1, int64_t{view.level()} - 1);
  check.Range({"refreshes_today"}, view.refreshes_today(), 0, kMaxBalance);
  check.Length("bench", view.bench_size(), kMaxListed);
  check.Length("spare_equipment", view.spare_equipment_size(), kMaxListed);
  check.Length("spare_artifacts", view.spare_artifacts_size(), kMaxListed);
  check.Length("quests", view.quests_size(), kMaxListed);
  check.Length("offers", view.offers_size(), kMaxListed);
  check.Length("monsters", view.monsters_size(), kMaxListed);
  check.Length("draft", view.draft_size(), kMaxListed);
}

void CheckElements(const v1::RunView& view, FieldChecker& check) {
  for (int i = 0; i < view.bench_size(); ++i) {
    const v1::Placement& unit = view.bench(i);
    check.Range({"bench", i, ".stars"}, unit.stars(), 0, engine::kMaxStars);
    check.Range({"bench", i, ".bonus_hp"}, unit.bonus_hp(), 0,
                engine::kMaxListedHp);
    check.Range({"bench", i, ".bonus_attack"}, unit.bonus_attack(), 0,
                engine::kMaxListedAttack);
    check.Expect(
        !unit.has_custom() &&
            std::ranges::all_of(catalog::SlotsOf(unit), &std::string::empty),
        {"bench", i}, unit.unit(),
        "its units are the catalog's, and wear nothing");
  }
  for (int i = 0; i < view.quests_size(); ++i)
    check.Range({"quests", i, ".progress"}, view.quests(i).progress(), 0,
                kMaxCount);
  for (int i = 0; i < view.offers_size(); ++i) {
    check.Range({"offers", i, ".ware"}, view.offers(i).ware(),
                v1::WARE_EQUIPMENT, v1::Ware_MAX);
    check.Range({"offers", i, ".price"}, view.offers(i).price(), 0,
                kMaxBalance);
  }
  check.Expect(view.monsters().empty() != (view.phase() == v1::PHASE_PVE),
               {"monsters"}, view.monsters_size(),
               "PHASE_PVE has them, and no other");
  for (int i = 0; i < view.monsters_size(); ++i)
    check.Range({"monsters", i, ".tier"}, view.monsters(i).tier(),
                v1::MONSTER_TIER_BRONZE, v1::MonsterTier_MAX);
}

void CheckNumbers(const v1::Economy& economy, const v1::RunView& view,
                  FieldChecker& check) {
  check.Range({"day"}, view.day(), 1, economy.days());
  check.Range({"hour"}, view.hour(), 0, economy.hours_size() - 1);
  check.Range({"lives"}, view.lives(), view.phase() == v1::PHASE_OVER ? 0 : 1,
              economy.lives());
  check.Range({"level"}, view.level(), 1, economy.growth().max_level());
}

void CheckRunDeck(const Rulebook& rules, const v1::RunView& view,
                  FieldChecker& check) {
  const v1::Deck& deck = view.deck();
  ExpectLegal({"deck"}, rules, deck, check);
  if (!check.status().ok()) return;
  check.Add({"deck"}, CheckDeckLimits(rules, view, deck));
  for (int number = 0; number < catalog::PlacementCount(deck); ++number)
    check.Expect(!catalog::PlacementAt(deck, number).has_custom(), {"deck"}, "",
                 "a run has no custom units");
  v1::Deck drafted;
  for (const v1::DeckPerk& held : deck.perks()) {
    check.Expect(HasRoomFor(rules, drafted, *rules.perk(held.perk())) &&
                     held.level() <= rules.economy().growth().max_perk_level(),
                 {"deck.perks", drafted.perks_size()}, held.perk(),
                 "the economy has no room for ", held.perk(), " at level ",
                 held.level());
    *drafted.add_perks() = held;
  }
}

void CheckHoldings(const Rulebook& rules, const v1::RunView& view,
                   FieldChecker& check) {
  for (int i = 0; const v1::Placement& unit : view.bench())
    ExpectInCatalog({"bench", i++, ".unit"}, unit.unit(),
                    rules.unit(unit.unit()) != nullptr, check);
  for (int i = 0; const std::string& id : view.spare_equipment())
    ExpectInCatalog({"spare_equipment", i++}, id,
                    rules.equipment(id) != nullptr, check);
  for (int i = 0; const std::string& id : view.spare_artifacts())
    ExpectInCatalog({"spare_artifacts", i++}, id, rules.artifact(id) != nullptr,
                    check);
  for (int i = 0; const v1::QuestProgress& held : view.quests())
    ExpectInCatalog({"quests", i++, ".quest"}, held.quest(),
                    rules.quest(held.quest()) != nullptr, check);
}

bool HasWare(const Rulebook& rules, const v1::Offer& offer) {
  if (offer.ware() == v1::WARE_UNIT) return rules.unit(offer.id()) != nullptr;
  if (offer.ware() == v1::WARE_ARTIFACT)
    return rules.artifact(offer.id()) != nullptr;
  return rules.equipment(offer.id()) != nullptr;
}

void CheckHour(const Rulebook& rules, const v1::RunView& view,
               FieldChecker& check) {
  const v1::Hour hour = rules.economy().hours(view.hour());
  const v1::Phase phase = view.phase();
  check.Expect(phase == v1::PHASE_OVER ||
                   ((phase == v1::PHASE_PVE) == (hour == v1::HOUR_PVE) &&
                    (phase == v1::PHASE_PVP) == (hour == v1::HOUR_PVP)),
               {"phase"}, v1::Phase_Name(phase), "does not belong to hour ",
               view.hour());
  ExpectInCatalog(
      {"terrain"}, view.terrain(),
      view.terrain().empty() ||
          rules.catalog().ids().terrain.Find(view.terrain()) != engine::kNone,
      check);
  for (int i = 0; const v1::Offer& offer : view.offers())
    ExpectInCatalog({"offers", i++, ".id"}, offer.id(), HasWare(rules, offer),
                    check);
  for (int i = 0; const v1::MonsterOffer& offer : view.monsters())
    ExpectLegal({"monsters", i++, ".deck"}, rules, offer.deck(), check);
  for (int i = 0; i < view.draft_size(); ++i) {
    const std::string& id = view.draft(i);
    const v1::Perk* const perk = rules.perk(id);
    ExpectInCatalog({"draft", i}, id, perk != nullptr, check);
    if (perk == nullptr) return;
    check.Expect(HasRoomFor(rules, view.deck(), *perk), {"draft", i}, id,
                 "the deck has no room for ", id);
  }
}

}  // namespace

absl::Status CheckFormat(uint32_t format_version, const std::string& path) {
  return CheckFormatUpTo(kRunFormat, format_version, path);
}

absl::Status CheckTerms(const v1::RunTerms& terms, const std::string& path) {
  FieldChecker check(path, v1::REASON_NUMBER_OUT_OF_RANGE);
  check.Range({"gems"}, terms.gems(), 0, kMaxBalance);
  check.Range({"shop_discount_pct"}, terms.shop_discount_pct(), 0, 100);
  check.Range({"free_refreshes"}, terms.free_refreshes(), 0, 100);
  return check.status();
}

absl::Status CheckUnderAnyCatalog(const v1::RunState& state) {
  RETURN_IF_ERROR(CheckFormat(state.format_version(), "state"));
  FieldChecker whole("state", v1::REASON_CORRUPT_STATE);
  whole.Add({"view.terms"}, CheckTerms(state.view().terms(), ""));
  whole.Range({"draws"}, state.draws(), 0, kMaxBalance);
  RETURN_IF_ERROR(whole.status());
  FieldChecker check("state.view", v1::REASON_CORRUPT_STATE);
  CheckCounts(state.view(), check);
  RETURN_IF_ERROR(check.status());
  CheckElements(state.view(), check);
  return check.status();
}

absl::Status CheckState(const Rulebook& rules, const v1::RunState& state) {
  // Each check relies on the earlier ones having passed.
  RETURN_IF_ERROR(CheckUnderAnyCatalog(state));
  FieldChecker check("state.view", v1::REASON_CORRUPT_STATE);
  CheckNumbers(rules.economy(), state.view(), check);
  CheckRunDeck(rules, state.view(), check);
  CheckHoldings(rules, state.view(), check);
  RETURN_IF_ERROR(check.status());
  CheckHour(rules, state.view(), check);
  return check.status();
}

}  // namespace lanesim::run
