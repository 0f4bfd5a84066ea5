#include "sim/run/check_state.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/limits.h"
#include "sim/run/growth.h"
#include "sim/run/holdings.h"
#include "sim/run/run.h"
#include "sim/run/turn.h"

namespace lanesim::run {
namespace {

// No real run comes near these limits.
constexpr int kMaxCount = 1'000'000;
constexpr int kMaxListed = 2'000;

// Checks the fields of one message, and keeps the first error.
class FieldChecker {
 public:
  explicit FieldChecker(std::string path) : path_(std::move(path)) {}

  const absl::Status& status() const { return status_; }

  void Expect(bool holds, const char* field, const auto&... cause) {
    if (!holds && status_.ok())
      status_ =
          absl::InvalidArgumentError(absl::StrCat(path_, ".", field, cause...));
  }
  void Range(const char* field, int64_t value, int64_t min, int64_t max) {
    Expect(value >= min && value <= max, field, ": must be ", min, " to ", max,
           ", not ", value);
  }
  void Known(const char* field, const std::string& id, const void* entry) {
    if (entry == nullptr)
      Expect(false, field, ": the catalog has no ", text::Quote(id));
  }
  void Legal(const char* field, const Rulebook& rules, const v1::Deck& deck) {
    if (!status_.ok()) return;
    fiber::MayPause();
    status_ =
        text::WithinField(absl::StrCat(path_, ".", field),
                          catalog::ResolveDeck(rules.catalog(), deck).status());
  }

 private:
  std::string path_;
  absl::Status status_;
};

void CheckNumbers(const v1::Economy& economy, const v1::RunView& view,
                  FieldChecker& check) {
  check.Range("day", view.day(), 1, economy.days());
  check.Range("hour", view.hour(), 0, economy.hours_size() - 1);
  check.Range("phase", view.phase(), v1::PHASE_SHOP, v1::Phase_MAX);
  check.Range("lives", view.lives(), view.phase() == v1::PHASE_OVER ? 0 : 1,
              economy.lives());
  check.Range("wins", view.wins(), 0,
              view.day() - (view.phase() == v1::PHASE_OVER ? 0 : 1));
  check.Range("streak", view.streak(), 0, view.wins());
  check.Range("gold", view.gold(), 0, kMaxBalance);
  check.Range("level", view.level(), 1, economy.growth().max_level());
  check.Range("experience", view.experience(), 0, kMaxBalance);
  check.Range("bosses_beaten", view.bosses_beaten(), 0, kMaxCount);
  check.Range("stat_points", view.stat_points(), 0, kMaxCount);
  check.Range("skill_points", view.skill_points(), view.draft().empty() ? 0 : 1,
              view.level() - 1);
  check.Range("refreshes_today", view.refreshes_today(), 0, kMaxBalance);
  for (const auto& [field, size] :
       {std::pair("bench", view.bench_size()),
        {"spare_equipment", view.spare_equipment_size()},
        {"spare_artifacts", view.spare_artifacts_size()},
        {"quests", view.quests_size()},
        {"offers", view.offers_size()},
        {"monsters", view.monsters_size()},
        {"draft", view.draft_size()}}) {
    check.Expect(size <= kMaxListed, field, ": may hold at most ", kMaxListed);
  }
}

void CheckHoldings(const Rulebook& rules, const v1::RunView& view,
                   FieldChecker& check) {
  const v1::Deck& deck = view.deck();
  const v1::GrowthRules& growth = rules.economy().growth();
  check.Legal("deck", rules, deck);
  check.Expect(catalog::PlacementCount(deck) <= BoardPlaces(rules, view) &&
                   deck.artifacts_size() <= ArtifactSlots(rules, view),
               "deck", ": holds more than level ", view.level(), " allows");
  check.Expect(deck.orders().empty() && deck.without_synergies().empty(),
               "deck", ": a run's deck has no orders, and keeps its synergies");
  for (int number = 0; number < catalog::PlacementCount(deck); ++number)
    check.Expect(!catalog::PlacementAt(deck, number).has_custom(), "deck",
                 ": a run has no custom units");
  if (!check.status().ok()) return;
  v1::Deck drafted;
  for (const v1::DeckPerk& held : deck.perks()) {
    check.Expect(HasRoomFor(rules, drafted, *rules.perk(held.perk())) &&
                     held.level() <= growth.max_perk_level(),
                 "deck.perks", ": the economy has no room for ", held.perk(),
                 " at level ", held.level());
    *drafted.add_perks() = held;
  }
  for (const v1::Placement& unit : view.bench()) {
    check.Known("bench.unit", unit.unit(), rules.unit(unit.unit()));
    check.Range("bench.stars", unit.stars(), 0, engine::kMaxStars);
    check.Range("bench.bonus_hp", unit.bonus_hp(), 0, engine::kMaxListedHp);
    check.Range("bench.bonus_attack", unit.bonus_attack(), 0,
                engine::kMaxListedAttack);
    check.Expect(
        !unit.has_custom() &&
            std::ranges::all_of(catalog::SlotsOf(unit), &std::string::empty),
        "bench", ": its units are the catalog's, and wear nothing");
  }
  for (const std::string& id : view.spare_equipment())
    check.Known("spare_equipment", id, rules.equipment(id));
  for (const std::string& id : view.spare_artifacts())
    check.Known("spare_artifacts", id, rules.artifact(id));
  for (const v1::QuestProgress& held : view.quests()) {
    check.Known("quests", held.quest(), rules.quest(held.quest()));
    check.Range("quests.progress", held.progress(), 0, kMaxCount);
  }
}

const void* WareNamed(const Rulebook& rules, const v1::Offer& offer) {
  if (offer.ware() == v1::WARE_UNIT) return rules.unit(offer.id());
  if (offer.ware() == v1::WARE_ARTIFACT) return rules.artifact(offer.id());
  return offer.ware() == v1::WARE_EQUIPMENT ? rules.equipment(offer.id())
                                            : nullptr;
}

void CheckHour(const Rulebook& rules, const v1::RunView& view,
               FieldChecker& check) {
  const v1::Hour hour = rules.economy().hours(view.hour());
  const v1::Phase phase = view.phase();
  check.Expect(phase == v1::PHASE_OVER ||
                   ((phase == v1::PHASE_PVE) == (hour == v1::HOUR_PVE) &&
                    (phase == v1::PHASE_PVP) == (hour == v1::HOUR_PVP)),
               "phase", ": does not belong to hour ", view.hour());
  check.Expect(view.terrain().empty() || rules.catalog().ids().terrain.Find(
                                             view.terrain()) != engine::kNone,
               "terrain", ": the catalog has no ", text::Quote(view.terrain()));
  for (const v1::Offer& offer : view.offers()) {
    check.Known("offers", offer.id(), WareNamed(rules, offer));
    check.Range("offers.price", offer.price(), 0, kMaxBalance);
  }
  check.Expect(view.monsters().empty() != (phase == v1::PHASE_PVE), "monsters",
               ": PHASE_PVE has them, and no other");
  for (const v1::MonsterOffer& offer : view.monsters()) {
    check.Range("monsters.tier", offer.tier(), v1::MONSTER_TIER_BRONZE,
                v1::MonsterTier_MAX);
    check.Legal("monsters.deck", rules, offer.deck());
  }
  for (const std::string& id : view.draft()) {
    check.Known("draft", id, rules.perk(id));
    if (check.status().ok())
      check.Expect(HasRoomFor(rules, view.deck(), *rules.perk(id)), "draft",
                   ": the deck has no room for ", id);
  }
}

}  // namespace

absl::Status CheckFormat(uint32_t format_version, const std::string& path) {
  if (format_version == kRunFormat) return absl::OkStatus();
  return absl::InvalidArgumentError(
      format_version == 0
          ? path + ".format_version: is missing"
          : absl::StrCat(path, ".format_version: format ", format_version,
                         " needs a newer lanesim"));
}

absl::Status CheckTerms(const v1::RunTerms& terms, const std::string& path) {
  FieldChecker check(path);
  check.Range("gems", terms.gems(), 0, kMaxBalance);
  check.Range("shop_discount_pct", terms.shop_discount_pct(), 0, 100);
  check.Range("free_refreshes", terms.free_refreshes(), 0, 100);
  return check.status();
}

absl::Status CheckState(const Rulebook& rules, const v1::RunState& state) {
  RETURN_IF_ERROR(CheckFormat(state.format_version(), "state"));
  RETURN_IF_ERROR(CheckTerms(state.view().terms(), "state.view.terms"));
  if (state.draws() < 0 || state.draws() > kMaxBalance)
    return absl::InvalidArgumentError("state.draws: is out of range");
  FieldChecker check("state.view");
  // Each check relies on the earlier ones having passed.
  CheckNumbers(rules.economy(), state.view(), check);
  RETURN_IF_ERROR(check.status());
  CheckHoldings(rules, state.view(), check);
  RETURN_IF_ERROR(check.status());
  CheckHour(rules, state.view(), check);
  return check.status();
}

}  // namespace lanesim::run
