#include "sim/catalog/resolve.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/enums.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/placements.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

constexpr int kLowestIntervalFloorMs = 50;
constexpr int kHighestIntervalFloorMs = 10'000;
constexpr std::array<const char*, engine::kLaneCount> kLaneFields = {
    ".front", ".mid", ".back"};

// Each method returns whether it succeeded. The path and the cause are built
// only after a failure, so that good input allocates no strings.
class Resolver {
 public:
  explicit Resolver(const Ids& ids) : ids_(ids) {}

  bool Deck(const v1::Deck& from, engine::Deck& deck) {
    const int count = PlacementCount(from);
    if (count < 1 || count > engine::kMaxPlacements) {
      return Fail("", absl::StrCat("a deck needs 1 to ", engine::kMaxPlacements,
                                   " placements, not ", count));
    }
    if (!Lane(from.front(), engine::Lane::kFront, deck) ||
        !Lane(from.mid(), engine::Lane::kMid, deck) ||
        !Lane(from.back(), engine::Lane::kBack, deck)) {
      return false;
    }
    deck.artifact_count = from.artifacts_size();
    return IdList(".artifacts", from.artifacts(), ids_.artifacts,
                  deck.artifacts) &&
           Orders(from.orders(), deck) &&
           (from.without_synergies().empty() || SynergiesOff(from, deck));
  }

  bool Perks(const v1::Deck& from, const engine::Content& content,
             engine::Deck& deck) {
    std::array<int, 2> of_kind = {};
    for (const v1::DeckPerk& held : from.perks()) {
      engine::DeckPerk perk;
      if (!Id(".perk", held.perk(), ids_.perks, perk.perk) ||
          !NumberOrDefault(".level", held.level(), 1, engine::kMaxPerkLevel,
                           perk.level) ||
          (std::ranges::count(std::span(deck.perks).first(deck.perk_count),
                              perk.perk, &engine::DeckPerk::perk) > 0 &&
           !Fail(".perk", "is held already; raise its level instead"))) {
        return Within(".perks", deck.perk_count);
      }
      const bool timed = content.perks[perk.perk].has_timer();
      if (++of_kind[timed ? 1 : 0] > engine::kMaxPerksPerKind) {
        return Fail(".perks",
                    absl::StrCat("may hold at most ", engine::kMaxPerksPerKind,
                                 timed ? " timer perks" : " passive perks"));
      }
      deck.perks[deck.perk_count++] = perk;
    }
    return true;
  }

  bool Rules(const v1::Rules& from, engine::Rules& rules) {
    std::array<int32_t, engine::kMaxTerrains> terrain = {};
    if (!NumberOrDefault(".time_limit_ms", from.time_limit_ms(), 1,
                         engine::kMaxTimeMs, rules.time_limit_ms) ||
        !NumberOrDefault(".min_attack_interval_ms",
                         from.min_attack_interval_ms(), kLowestIntervalFloorMs,
                         kHighestIntervalFloorMs,
                         rules.min_attack_interval_ms) ||
        !Known(".tie_break", from.tie_break(), v1::TieBreak_IsValid) ||
        !Known(".chance", from.chance(), v1::Chance_IsValid) ||
        !Known(".on_time_limit", from.on_time_limit(),
               v1::OnTimeLimit_IsValid) ||
        !IdList(".terrain", from.terrain(), ids_.terrain, terrain)) {
      return false;
    }
    if (from.tie_break() == v1::TIE_BREAK_FIFO)
      rules.tie_break = engine::TieBreak::kFifo;
    if (from.chance() == v1::CHANCE_COUNTER)
      rules.chance = engine::Chance::kCounter;
    if (from.on_time_limit() == v1::ON_TIME_LIMIT_HP_TOTAL)
      rules.on_time_limit = engine::OnTimeLimit::kHpTotal;
    rules.terrain.assign(terrain.begin(),
                         terrain.begin() + from.terrain_size());
    rules.disable_synergies = from.disable_synergies();
    return true;
  }

  absl::Status error() const {
    return text::FieldError(fault_.path, fault_.cause);
  }

 private:
  bool Lane(const google::protobuf::RepeatedPtrField<v1::Placement>& from,
            engine::Lane lane, engine::Deck& deck) {
    for (int i = 0; i < from.size(); ++i) {
      engine::Placement& placement = deck.placements[deck.placement_count++];
      placement.lane = lane;
      if (!Placement(from[i], placement))
        return Within(kLaneFields[static_cast<int>(lane)], i);
    }
    return true;
  }

  bool SynergiesOff(const v1::Deck& from, engine::Deck& deck) {
    std::array<int32_t, engine::kMaxSynergies> indexes = {};
    if (!IdList(".without_synergies", from.without_synergies(), ids_.synergies,
                indexes)) {
      return false;
    }
    for (int i = 0; i < from.without_synergies_size(); ++i)
      deck.without_synergies |= uint64_t{1} << indexes[i];
    return true;
  }

  bool Orders(const google::protobuf::RepeatedPtrField<v1::DeckOrder>& from,
              engine::Deck& deck) {
    if (from.size() > engine::kMaxOrders) {
      return Fail(".orders",
                  absl::StrCat("may hold at most ", engine::kMaxOrders,
                               ", not ", from.size()));
    }
    deck.order_count = from.size();
    for (int i = 0; i < from.size(); ++i) {
      if (!Order(from[i], deck.orders[i])) return Within(".orders", i);
    }
    return true;
  }

  bool Order(const v1::DeckOrder& from, engine::DeckOrder& order) {
    if (!Id(".order", from.order(), ids_.orders, order.order) ||
        !Known(".lane", from.lane(), v1::Lane_IsValid) ||
        !Known(".when", from.when(), v1::When_IsValid)) {
      return false;
    }
    if (from.lane() == v1::LANE_UNSPECIFIED)
      return Fail(".lane", "must be LANE_FRONT, LANE_MID or LANE_BACK");
    order.lane = FromProto(from.lane());
    order.when = FromProto(from.when());
    if (order.when == engine::When::kAlways) {
      return Number(".at_ms", from.at_ms(), engine::kOrderLookMs,
                    engine::kMaxTimeMs, order.at_ms) &&
             (from.threshold() == 0 || Fail(".threshold", "needs a `when`"));
    }
    const bool is_percent = order.when == engine::When::kAllyHurt;
    return NumberOrDefault(".at_ms", from.at_ms(), engine::kOrderLookMs,
                           engine::kMaxTimeMs, order.at_ms) &&
           Number(".threshold", from.threshold(), is_percent ? 1 : 0,
                  is_percent ? 100 : engine::kMaxFielded, order.threshold);
  }

  bool Placement(const v1::Placement& from, engine::Placement& placement) {
    return Unit(from, placement) &&
           NumberOrDefault(".stars", from.stars(), 1, engine::kMaxStars,
                           placement.stars) &&
           Item(from.weapon(), 0, placement) &&
           Item(from.armor(), 1, placement) &&
           Item(from.accessory(), 2, placement) &&
           Number(".bonus_hp", from.bonus_hp(), 0, engine::kMaxListedHp,
                  placement.bonus_hp) &&
           Number(".bonus_attack", from.bonus_attack(), 0,
                  engine::kMaxListedAttack, placement.bonus_attack);
  }

  bool Unit(const v1::Placement& from, engine::Placement& placement) {
    if (from.has_custom() != from.unit().empty()) {
      return Fail("", from.has_custom()
                          ? "a placement takes unit or custom, not both"
                          : "a placement needs unit or custom");
    }
    if (!from.has_custom())
      return Id(".unit", from.unit(), ids_.units, placement.unit);
    const v1::CustomUnit& custom = from.custom();
    return Number(".custom.hp", custom.hp(), 1, engine::kMaxListedHp,
                  placement.custom.hp) &&
           Number(".custom.attack", custom.attack(), 0,
                  engine::kMaxListedAttack, placement.custom.attack) &&
           Number(".custom.interval_ms", custom.interval_ms(), 1,
                  engine::kMaxTimeMs, placement.custom.interval_ms);
  }

  bool Item(const std::string& id, int slot, engine::Placement& placement) {
    if (id.empty()) return true;
    placement.equipment[slot] = ids_.equipment[slot].Find(id);
    return placement.equipment[slot] != engine::kNone ||
           FailItem(id, ids_.equipment[slot]);
  }

  template <size_t kMax>
  bool IdList(const char* field,
              const google::protobuf::RepeatedPtrField<std::string>& from,
              const IdTable& table, std::array<int32_t, kMax>& indexes) {
    if (std::cmp_greater(from.size(), kMax)) {
      return Fail(field, absl::StrCat("may hold at most ", kMax, ", not ",
                                      from.size()));
    }
    for (int i = 0; i < from.size(); ++i) {
      if (!Id("", from[i], table, indexes[i])) return Within(field, i);
    }
    return true;
  }

  bool Id(const char* field, const std::string& id, const IdTable& table,
          int32_t& index) {
    index = table.Find(id);
    return index != engine::kNone || Fail(field, table.Unknown(id));
  }

  bool Number(const char* field, int32_t value, int32_t min, int32_t max,
              int32_t& out) {
    out = value;
    return (value >= min && value <= max) || FailRange(field, value, min, max);
  }

  // A value of 0 leaves the default in `out`.
  bool NumberOrDefault(const char* field, int32_t value, int32_t min,
                       int32_t max, int32_t& out) {
    return value == 0 || Number(field, value, min, max, out);
  }

  bool Known(const char* field, int value, bool (*is_valid)(int)) {
    return is_valid(value) ||
           Fail(field, absl::StrCat("unknown enum value ", value));
  }

  [[gnu::cold]] bool FailItem(const std::string& id, const IdTable& slot) {
    const std::string field = absl::StrCat(".", slot.noun());
    for (const IdTable& other : ids_.equipment) {
      if (other.Find(id) == engine::kNone) continue;
      return Fail(field,
                  absl::StrCat(text::Quote(id), " goes in the ", other.noun(),
                               " slot, not the ", slot.noun(), " slot"));
    }
    return Fail(field, slot.Unknown(id));
  }

  [[gnu::cold]] bool FailRange(const char* field, int32_t value, int32_t min,
                               int32_t max) {
    return Fail(field,
                absl::StrCat("must be ", min, " to ", max, ", not ", value));
  }

  [[gnu::cold]] bool Fail(absl::string_view field, absl::string_view cause) {
    fault_ = {std::string(field), std::string(cause)};
    return false;
  }

  // Puts "FIELD[INDEX]" before the path of the last fault, and returns false.
  [[gnu::cold]] bool Within(const char* field, int index) {
    fault_.path = absl::StrCat(field, "[", index, "]", fault_.path);
    return false;
  }

  const Ids& ids_;
  text::FieldFault fault_;
};

}  // namespace

absl::StatusOr<engine::Deck> ResolveDeck(const Catalog& catalog,
                                         const v1::Deck& deck) {
  Resolver resolver(catalog.ids());
  engine::Deck resolved;
  if (!resolver.Deck(deck, resolved) ||
      !resolver.Perks(deck, catalog.content(), resolved))
    return resolver.error();
  return resolved;
}

absl::StatusOr<engine::Rules> ResolveRules(const Catalog& catalog,
                                           const v1::Rules& rules) {
  Resolver resolver(catalog.ids());
  engine::Rules resolved;
  if (!resolver.Rules(rules, resolved)) return resolver.error();
  return resolved;
}

}  // namespace lanesim::catalog
