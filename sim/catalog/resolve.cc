#include "sim/catalog/resolve.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/deck_faults.h"
#include "sim/catalog/deck_view.h"
#include "sim/catalog/enums.h"
#include "sim/catalog/ids.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

constexpr int kLowestIntervalFloorMs = 50;
constexpr int kHighestIntervalFloorMs = 10'000;
constexpr std::array<const char*, engine::kLaneCount> kLaneFields = {
    ".front", ".mid", ".back"};

static_assert(kMaxCheckedEntries >= engine::kMaxSynergies,
              "a list of a legal length must be checked to its end");

// Checks and converts in one pass. Each method returns whether to go on, which
// after a fault is true only if `kListsAll`. What it has converted is then
// meaningless. Errors are built only after a fault, so that good input
// allocates nothing.
template <bool kListsAll>
class Resolver {
 public:
  explicit Resolver(const Catalog& catalog, bool suggests = true)
      : ids_(catalog.ids()), content_(catalog.content()), suggests_(suggests) {}

  // `from` is a v1::Deck or a DeckView.
  bool Deck(const auto& from, engine::Deck& deck) {
    const int count =
        from.front().size() + from.mid().size() + from.back().size();
    deck.artifact_count = from.artifacts().size();
    return ((count >= 1 && count <= engine::kMaxPlacements) ||
            FailPlacementCount(count)) &&
           Lane(from.front(), engine::Lane::kFront, deck) &&
           Lane(from.mid(), engine::Lane::kMid, deck) &&
           Lane(from.back(), engine::Lane::kBack, deck) &&
           IdList(".artifacts", from.artifacts(), ids_.artifacts,
                  deck.artifacts) &&
           Orders(from.orders(), deck) &&
           (from.without_synergies().empty() || SynergiesOff(from, deck)) &&
           (from.perks().empty() || Perks(from.perks(), deck));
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

  std::vector<text::FieldFault>& faults() { return faults_; }

 private:
  template <typename Element>
  using List = google::protobuf::RepeatedPtrField<Element>;

  static int CheckedCount(int size) {
    return kListsAll ? std::min(size, kMaxCheckedEntries) : size;
  }

  // Calls `check` with each index of the list `field`.
  [[gnu::always_inline]] bool Each(const char* field, int size, auto check) {
    for (int i = 0; i < CheckedCount(size); ++i) {
      if (!Entry(field, i, [&] { return check(i); })) return false;
    }
    return true;
  }

  // Calls `check`, and puts "FIELD[INDEX]" before the paths of its faults.
  [[gnu::always_inline]] bool Entry(const char* field, int index, auto check) {
    const size_t earlier_faults = kListsAll ? faults_.size() : 0;
    const bool go_on = check();
    if (kListsAll ? faults_.size() > earlier_faults : !go_on)
      Within(field, index, earlier_faults);
    return go_on;
  }

  // Returns where to put an entry. The entries that do not fit, which are
  // checked only if `kListsAll`, share the last place.
  static auto& PlaceFor(auto& array, size_t index) {
    return array[kListsAll ? std::min(index, array.size() - 1) : index];
  }

  bool Lane(const auto& from, engine::Lane lane, engine::Deck& deck) {
    // A listing writes every placement to the same place, so that all fit.
    engine::Placement* next =
        deck.placements.data() + (kListsAll ? 0 : deck.placement_count);
    deck.placement_count += from.size();
    const char* const field = kLaneFields[static_cast<int>(lane)];
    if (from.size() > content_.max_units_per_lane &&
        !FailLaneCount(field, from.size()))
      return false;
    return Each(field, from.size(), [&](int i) {
      engine::Placement& placement = kListsAll ? *next : *next++;
      placement.lane = lane;
      return Placement(from[i], placement);
    });
  }

  bool SynergiesOff(const auto& from, engine::Deck& deck) {
    std::array<int32_t, engine::kMaxSynergies> indexes = {};
    const bool go_on = IdList(".without_synergies", from.without_synergies(),
                              ids_.synergies, indexes);
    if (!faults_.empty()) return go_on;
    for (int i = 0; i < from.without_synergies().size(); ++i)
      deck.without_synergies |= uint64_t{1} << indexes[i];
    return true;
  }

  bool Perks(const auto& from, engine::Deck& deck) {
    // A listing goes on past the perks that fit into the deck.
    std::array<engine::DeckPerk, kListsAll ? kMaxCheckedEntries : 0> more_room;
    engine::DeckPerk* const held =
        kListsAll ? more_room.data() : deck.perks.data();
    int count = 0;
    std::array<int, 2> of_kind = {};
    for (int i = 0, end = CheckedCount(from.size()); i < end; ++i) {
      engine::DeckPerk perk;
      const std::span earlier(held, count);
      if (!Entry(".perks", i, [&] { return Perk(from[i], earlier, perk); }))
        return false;
      if (kListsAll && perk.perk == engine::kNone) continue;
      const bool timed = content_.perks[perk.perk].has_timer();
      if (++of_kind[timed ? 1 : 0] == engine::kMaxPerksPerKind + 1 &&
          !FailPerkCount(timed, from.size())) {
        return false;
      }
      held[count++] = perk;
    }
    deck.perk_count = count;
    return true;
  }

  // Gives `perk` the index engine::kNone if it is unknown, or among `earlier`.
  bool Perk(const auto& from, std::span<const engine::DeckPerk> earlier,
            engine::DeckPerk& perk) {
    if (!Id(".perk", from.perk(), ids_.perks, perk.perk) ||
        !NumberOrDefault(".level", from.level(), 1, engine::kMaxPerkLevel,
                         perk.level)) {
      return false;
    }
    if (std::ranges::count(earlier, perk.perk, &engine::DeckPerk::perk) == 0)
      return true;
    perk.perk = engine::kNone;
    return Fail(v1::REASON_DUPLICATE, ".perk", std::string(from.perk()),
                "is held already; raise its level instead");
  }

  bool Orders(const List<v1::DeckOrder>& from, engine::Deck& deck) {
    deck.order_count = from.size();
    return Length(".orders", from.size(), engine::kMaxOrders) &&
           Each(".orders", from.size(), [&](int i) {
             return Order(from[i], PlaceFor(deck.orders, i));
           });
  }

  bool Order(const v1::DeckOrder& from, engine::DeckOrder& order) {
    if (!Id(".order", from.order(), ids_.orders, order.order) ||
        !Known(".lane", from.lane(), v1::Lane_IsValid) ||
        !Known(".when", from.when(), v1::When_IsValid) ||
        (from.lane() == v1::LANE_UNSPECIFIED &&
         !Fail(v1::REASON_MISSING_FIELD, ".lane", "",
               "must be LANE_FRONT, LANE_MID or LANE_BACK"))) {
      return false;
    }
    if (faults_.empty()) order.lane = FromProto(from.lane());
    return OrderTiming(from, order);
  }

  bool OrderTiming(const v1::DeckOrder& from, engine::DeckOrder& order) {
    const auto optional_time = [&] {
      return NumberOrDefault(".at_ms", from.at_ms(), engine::kOrderLookMs,
                             engine::kMaxTimeMs, order.at_ms);
    };
    // The threshold's range depends on `when`.
    if (kListsAll && !v1::When_IsValid(from.when())) return optional_time();
    order.when = FromProto(from.when());
    if (order.when == engine::When::kAlways) {
      return Number(".at_ms", from.at_ms(), engine::kOrderLookMs,
                    engine::kMaxTimeMs, order.at_ms) &&
             (from.threshold() == 0 ||
              Fail(v1::REASON_CONFLICTING_FIELD, ".threshold", from.threshold(),
                   "needs a `when`"));
    }
    const bool is_percent = order.when == engine::When::kAllyHurt;
    return optional_time() &&
           Number(".threshold", from.threshold(), is_percent ? 1 : 0,
                  is_percent ? 100 : engine::kMaxFielded, order.threshold);
  }

  bool Placement(const auto& from, engine::Placement& placement) {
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

  bool Unit(const auto& from, engine::Placement& placement) {
    if (from.has_custom() != from.unit().empty()) return FailUnitChoice(from);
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

  bool Item(std::string_view id, int slot, engine::Placement& placement) {
    if (id.empty()) return true;
    placement.equipment[slot] = ids_.equipment[slot].Find(id);
    return placement.equipment[slot] != engine::kNone ||
           FailItem(id, ids_.equipment[slot]);
  }

  template <size_t kMax>
  bool IdList(const char* field, const auto& from, const IdTable& table,
              std::array<int32_t, kMax>& indexes) {
    return Length(field, from.size(), kMax) &&
           Each(field, from.size(), [&](int i) {
             return Id("", from[i], table, PlaceFor(indexes, i));
           });
  }

  bool Length(const char* field, int size, int max) {
    return size <= max || FailLength(field, size, max);
  }

  bool Id(const char* field, std::string_view id, const IdTable& table,
          int32_t& index) {
    index = table.Find(id);
    return index != engine::kNone || FailId(field, id, table);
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
    return is_valid(value) || FailEnum(field, value);
  }

  [[gnu::cold]] bool FailPlacementCount(int count) {
    return Fail(count == 0 ? v1::REASON_EMPTY_DECK : v1::REASON_TOO_MANY, "",
                count,
                absl::StrCat("a deck needs 1 to ", engine::kMaxPlacements,
                             " placements, not ", count));
  }

  [[gnu::cold]] bool FailLaneCount(const char* field, int count) {
    return Fail(
        v1::REASON_TOO_MANY, field, count,
        absl::StrCat("has ", count,
                     " units, and the catalog lets a lane hold at most ",
                     content_.max_units_per_lane));
  }

  [[gnu::cold]] bool FailPerkCount(bool timed, int size) {
    return Fail(v1::REASON_TOO_MANY, ".perks", size,
                absl::StrCat("may hold at most ", engine::kMaxPerksPerKind,
                             timed ? " timer perks" : " passive perks"));
  }

  [[gnu::cold]] bool FailUnitChoice(const auto& from) {
    return from.has_custom()
               ? Fail(v1::REASON_CONFLICTING_FIELD, "",
                      std::string(from.unit()),
                      "a placement takes unit or custom, not both")
               : Fail(v1::REASON_MISSING_FIELD, "", "",
                      "a placement needs unit or custom");
  }

  [[gnu::cold]] bool FailItem(std::string_view id, const IdTable& slot) {
    const std::string field = absl::StrCat(".", slot.noun());
    for (const IdTable& other : ids_.equipment) {
      if (other.Find(id) == engine::kNone) continue;
      return Fail(v1::REASON_WRONG_SLOT, field, std::string(id),
                  absl::StrCat(text::Quote(id), " goes in the ", other.noun(),
                               " slot, not the ", slot.noun(), " slot"));
    }
    return FailId(field.c_str(), id, slot);
  }

  [[gnu::cold]] bool FailId(const char* field, std::string_view id,
                            const IdTable& table) {
    return Fail(v1::REASON_UNKNOWN_ID, field, std::string(id),
                suggests_ ? table.Unknown(id)
                          : absl::StrCat("unknown ", table.noun(), " ",
                                         text::Quote(id)));
  }

  [[gnu::cold]] bool FailLength(const char* field, int size, int max) {
    return Fail(v1::REASON_TOO_MANY, field, size,
                absl::StrCat("may hold at most ", max, ", not ", size));
  }

  [[gnu::cold]] bool FailRange(const char* field, int32_t value, int32_t min,
                               int32_t max) {
    return Fail(v1::REASON_NUMBER_OUT_OF_RANGE, field, value,
                absl::StrCat("must be ", min, " to ", max, ", not ", value));
  }

  [[gnu::cold]] bool FailEnum(const char* field, int value) {
    return Fail(v1::REASON_UNKNOWN_ENUM_VALUE, field, value,
                absl::StrCat("unknown enum value ", value));
  }

  [[gnu::cold]] bool Fail(v1::Reason reason, absl::string_view field,
                          const absl::AlphaNum& value,
                          absl::string_view cause) {
    faults_.push_back({.path = std::string(field),
                       .cause = std::string(cause),
                       .reason = reason,
                       .value = std::string(value.Piece())});
    return kListsAll && faults_.size() < kMaxDeckFaults;
  }

  [[gnu::cold]] void Within(const char* field, int index, size_t first) {
    for (text::FieldFault& fault : std::span(faults_).subspan(first))
      fault.path = absl::StrCat(field, "[", index, "]", fault.path);
  }

  const Ids& ids_;
  const engine::Content& content_;
  // Whether the fault for an unknown id suggests a similar one.
  const bool suggests_;
  std::vector<text::FieldFault> faults_;
};

absl::Status ErrorOf(const text::FieldFault& fault) {
  return text::FieldError(fault.reason, fault.path, fault.value, fault.cause);
}

std::optional<text::FieldFault> FirstFaultOf(const Catalog& catalog,
                                             const auto& deck) {
  Resolver<false> resolver(catalog, /*suggests=*/false);
  engine::Deck unused;
  if (resolver.Deck(deck, unused)) return std::nullopt;
  return std::move(resolver.faults().front());
}

}  // namespace

absl::StatusOr<engine::Deck> ResolveDeck(const Catalog& catalog,
                                         const v1::Deck& deck) {
  Resolver<false> resolver(catalog);
  engine::Deck resolved;
  if (!resolver.Deck(deck, resolved)) return ErrorOf(resolver.faults().front());
  return resolved;
}

std::vector<absl::Status> ListDeckFaults(const Catalog& catalog,
                                         const v1::Deck& deck) {
  Resolver<true> resolver(catalog);
  engine::Deck unused;
  resolver.Deck(deck, unused);
  std::vector<absl::Status> errors(resolver.faults().size());
  std::ranges::transform(resolver.faults(), errors.begin(), ErrorOf);
  return errors;
}

std::optional<text::FieldFault> FirstDeckFault(const Catalog& catalog,
                                               const v1::Deck& deck) {
  return FirstFaultOf(catalog, deck);
}

std::optional<text::FieldFault> FirstDeckFault(const Catalog& catalog,
                                               const DeckView& deck) {
  return FirstFaultOf(catalog, deck);
}

absl::StatusOr<engine::Rules> ResolveRules(const Catalog& catalog,
                                           const v1::Rules& rules) {
  Resolver<false> resolver(catalog);
  engine::Rules resolved;
  if (!resolver.Rules(rules, resolved))
    return ErrorOf(resolver.faults().front());
  return resolved;
}

}  // namespace lanesim::catalog
