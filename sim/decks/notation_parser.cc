#include "sim/decks/notation_parser.h"

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/lane_limit.h"
#include "sim/decks/notation_scanner.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"

namespace lanesim::decks {
namespace {

// Artifacts and synergies take no stars or items, so "*" and "+" end no name.
constexpr std::string_view kArtifactTerminators = "/,@;";

constexpr char kOrderForm[] =
    "an order reads NAME(front at=500) or NAME(front hp<=50%)";

// Parses the terms in an order's brackets. Each method returns whether it
// succeeded.
class OrderTermsParser {
 public:
  OrderTermsParser(NotationScanner& in, v1::DeckOrder& order)
      : in_(in), order_(order) {}

  bool Terms() {
    in_.Consume('(');
    while (!in_.Consume(')')) {
      if (!Term()) return false;
      in_.Consume(',');
    }
    if (order_.lane() == v1::LANE_UNSPECIFIED)
      return in_.Fail("the order needs a lane: front, mid or back");
    order_.set_at_ms(time_.value.value_or(0));
    return time_.value.has_value() || order_.when() != v1::WHEN_UNSPECIFIED ||
           in_.Fail(
               "the order needs a time in milliseconds, as at=500, or a "
               "condition: hp<=50%, allies<=1 or enemies>=2");
  }

 private:
  bool Term() {
    const std::string word = in_.Word();
    if (word.empty()) return in_.Fail(kOrderForm);
    if (word == time_.key) return Signs("=", "at=500") && in_.Number(time_);
    v1::Lane lane = v1::LANE_UNSPECIFIED;
    v1::Lane_Parse("LANE_" + absl::AsciiStrToUpper(word), &lane);
    if (lane != v1::LANE_UNSPECIFIED) return Lane(lane);
    std::vector<std::string_view> known = {"front", "mid", "back", time_.key};
    for (const ConditionSyntax& form : kConditionSyntaxes) {
      if (word == form.key) return Condition(form);
      known.emplace_back(form.key);
    }
    const std::string advice = text::DidYouMean(word, known);
    return in_.Fail(
        absl::StrCat("unknown word ", text::Quote(word),
                     advice.empty() ? absl::StrCat("; ", kOrderForm) : advice));
  }

  bool Lane(v1::Lane lane) {
    if (order_.lane() != v1::LANE_UNSPECIFIED)
      return in_.Fail("an order is for one lane");
    order_.set_lane(lane);
    return true;
  }

  bool Condition(const ConditionSyntax& form) {
    if (order_.when() != v1::WHEN_UNSPECIFIED)
      return in_.Fail("an order has at most one condition");
    const bool is_percent = form.when == v1::WHEN_ALLY_HURT;
    NumberField threshold = {form.key, is_percent ? 1 : 0,
                             is_percent ? 100 : engine::kMaxFielded};
    const std::string example =
        absl::StrCat(form.key, form.signs, is_percent ? "50%" : "2");
    if (!Signs(form.signs, example) || !in_.Number(threshold)) return false;
    if (is_percent) in_.Consume('%');
    order_.set_when(form.when);
    order_.set_threshold(threshold.value.value_or(0));
    return true;
  }

  bool Signs(std::string_view signs, const std::string& example) {
    for (const char sign : signs) {
      if (in_.Consume(sign)) continue;
      return in_.Fail("expected " + text::Quote(signs) + ", as in " + example);
    }
    return true;
  }

  NotationScanner& in_;
  v1::DeckOrder& order_;
  NumberField time_ = {"at", engine::kOrderLookMs, engine::kMaxTimeMs};
};

// Parses the orders from just after the ";" to the end of the line.
bool ParseOrders(NotationScanner& in, const v1::Catalog& catalog,
                 v1::Deck& deck) {
  while (!in.AtEnd()) {
    if (in.NextIs('@') || in.NextIs('/'))
      return in.Fail("orders come last, after the lanes and the artifacts");
    if (catalog.orders().empty()) return in.Fail("the catalog has no orders");
    if (deck.orders_size() == engine::kMaxOrders)
      return in.FailOverLimit(engine::kMaxOrders, "orders");
    v1::DeckOrder& order = *deck.add_orders();
    std::string_view name;
    if (!in.Name(kNameTerminators, name)) return false;
    if (!name.empty() && !in.NextIs('(')) return in.Fail(kOrderForm);
    if (!in.Id(v1::ENTRY_KIND_ORDER, name, *order.mutable_order()) ||
        !OrderTermsParser(in, order).Terms()) {
      return false;
    }
    if (!in.Consume(',')) in.Consume(';');
  }
  return true;
}

// Parses a line from left to right. Each method returns whether it succeeded.
class NotationParser {
 public:
  NotationParser(NotationScanner& in, const catalog::Catalog& catalog)
      : in_(in), catalog_(catalog), limit_(catalog.proto()) {}

  bool Deck(v1::Deck& deck) {
    if (!Lane(*deck.mutable_front()) ||
        (in_.Consume('/') && !Lane(*deck.mutable_mid())) ||
        (in_.Consume('/') && !Lane(*deck.mutable_back()))) {
      return false;
    }
    if (in_.Consume('/'))
      return in_.Fail("a deck has three lanes: front / mid / back");
    if (in_.Consume('@') && !Artifacts(deck)) return false;
    if (in_.Consume(';') && !ParseOrders(in_, catalog_.proto(), deck))
      return false;
    if (!in_.AtEnd()) return in_.Fail("unexpected " + text::Quote(in_.rest()));
    in_.GoBackTo(0);
    return placements_ > 0 ||
           in_.Fail("a deck needs at least one unit", v1::REASON_EMPTY_DECK);
  }

 private:
  bool Lane(google::protobuf::RepeatedPtrField<v1::Placement>& lane) {
    const size_t start = in_.at();
    if (in_.ConsumeDash() && AtLaneEnd()) return true;
    in_.GoBackTo(start);
    while (!AtLaneEnd()) {
      if (++placements_ > engine::kMaxPlacements)
        return in_.FailOverLimit(engine::kMaxPlacements, "units");
      if (lane.size() == limit_.per_lane()) return FailFullLane();
      if (!Placement(*lane.Add())) return false;
      if (!in_.Consume(',') && !AtLaneEnd()) {
        return in_.Fail(R"(expected ",", "/" or "@" before )" +
                        text::Quote(in_.rest()));
      }
    }
    return true;
  }

  bool FailFullLane() {
    if (placements_ > limit_.per_deck()) {
      return in_.Fail(
          absl::StrCat("the catalog's lanes hold at most ", limit_.per_deck(),
                       " units in all, ", limit_.per_lane(), " in each"),
          v1::REASON_TOO_MANY);
    }
    return in_.Fail(absl::StrCat("the catalog lets a lane hold at most ",
                                 text::FormatCount(limit_.per_lane(), "unit"),
                                 R"(; start the next lane with "/", as in )",
                                 R"("front units / mid units / back units")"),
                    v1::REASON_TOO_MANY);
  }

  bool Placement(v1::Placement& placement) {
    if (!Unit(placement)) return false;
    NumberField stars = {"stars", 1, engine::kMaxStars};
    std::array<NumberField, 2> bonuses = {
        {{"hp", 0, engine::kMaxListedHp},
         {"attack", 0, engine::kMaxListedAttack}}};
    for (bool more = true; more;) {
      if (in_.Consume('*')) {
        if (!in_.Number(stars)) return false;
      } else if (in_.Consume('+')) {
        if (!Addition(bonuses, placement)) return false;
      } else {
        more = false;
      }
    }
    placement.set_stars(stars.value.value_or(0));
    placement.set_bonus_hp(bonuses[0].value.value_or(0));
    placement.set_bonus_attack(bonuses[1].value.value_or(0));
    return true;
  }

  bool Unit(v1::Placement& placement) {
    std::string_view name;
    if (!in_.Name(kNameTerminators, name)) return false;
    if (!in_.NextIs('('))
      return in_.Id(v1::ENTRY_KIND_UNIT, name, *placement.mutable_unit());
    if (!text::IsUtf8(name)) return in_.Fail("the name is not UTF-8");
    v1::CustomUnit& custom = *placement.mutable_custom();
    if (name != kUnnamedCustomUnit) custom.set_name(std::string(name));
    return in_.Consume('(') && CustomStats(custom);
  }

  bool CustomStats(v1::CustomUnit& custom) {
    constexpr char kForm[] =
        "a custom unit reads NAME(hp=500 attack=50 interval=1000)";
    std::array<NumberField, 3> stats = {
        {{"hp", 1, engine::kMaxListedHp},
         {"attack", 0, engine::kMaxListedAttack},
         {"interval", 1, engine::kMaxTimeMs}}};
    while (!in_.Consume(')')) {
      std::string_view key;
      if (!in_.Name(kNameTerminators, key)) return false;
      if (!in_.NextIs('=')) return in_.Fail(kForm);
      if (!in_.KeyedNumber(key, stats)) return false;
      in_.Consume(',');
    }
    for (const NumberField& stat : stats) {
      if (stat.value.has_value()) continue;
      return in_.Fail(
          absl::StrCat(std::string(stat.key), " is missing: ", kForm));
    }
    custom.set_hp(stats[0].value.value_or(0));
    custom.set_attack(stats[1].value.value_or(0));
    custom.set_interval_ms(stats[2].value.value_or(0));
    return true;
  }

  // Parses the item or the bonus that follows a "+".
  bool Addition(std::span<NumberField> bonuses, v1::Placement& placement) {
    std::string_view name;
    if (!in_.Name(kNameTerminators, name)) return false;
    if (in_.NextIs('=')) return in_.KeyedNumber(name, bonuses);
    std::string id;
    if (!in_.Id(v1::ENTRY_KIND_EQUIPMENT, name, id)) return false;
    const auto worn = catalog::SlotsOf(placement);
    for (int slot = 0; slot < engine::kSlotCount; ++slot) {
      const catalog::IdTable& items = catalog_.ids().equipment[slot];
      if (items.Find(id) == engine::kNone) continue;
      if (!worn[slot]->empty()) {
        return in_.Fail(absl::StrCat("the unit already has the ", items.noun(),
                                     " ", *worn[slot]));
      }
      *worn[slot] = id;
    }
    return true;
  }

  bool Artifacts(v1::Deck& deck) {
    for (bool more = true; more;) {
      if (!BannerEntry(deck)) return false;
      const bool comma = in_.Consume(',');
      more = in_.Consume('@') || (comma && !in_.AtEnd() && !in_.NextIs(';'));
    }
    return !in_.Consume('/') || in_.Fail("artifacts come after the last lane");
  }

  // Parses the artifact, perk or disabled synergy that follows an "@".
  bool BannerEntry(v1::Deck& deck) {
    if (in_.Consume('+')) return Perk(deck);
    if (in_.ConsumeDash()) {
      return ListedId(v1::ENTRY_KIND_SYNERGY, engine::kMaxSynergies,
                      "synergies", *deck.mutable_without_synergies());
    }
    return ListedId(v1::ENTRY_KIND_ARTIFACT, engine::kMaxArtifacts, "artifacts",
                    *deck.mutable_artifacts());
  }

  bool Perk(v1::Deck& deck) {
    std::string_view name;
    v1::DeckPerk& perk = *deck.add_perks();
    if (!in_.Name(kNameTerminators, name) ||
        !in_.Id(v1::ENTRY_KIND_PERK, name, *perk.mutable_perk()))
      return false;
    // ResolveDeck checks the perks so far, in a dummy deck that is legal.
    v1::Deck trial;
    trial.add_front()->mutable_custom()->set_hp(1);
    trial.mutable_front(0)->mutable_custom()->set_interval_ms(1);
    *trial.mutable_perks() = deck.perks();
    if (const auto fault =
            text::FaultOf(catalog::ResolveDeck(catalog_, trial).status()))
      return in_.Fail(
          absl::StrCat(absl::StripPrefix(fault->path, "."), ": ", fault->cause),
          fault->reason);
    NumberField level = {"level", 1, engine::kMaxPerkLevel};
    if (in_.Consume('*') && !in_.Number(level)) return false;
    perk.set_level(level.value.value_or(0));
    return true;
  }

  bool ListedId(v1::EntryKind kind, int limit, const char* things,
                google::protobuf::RepeatedPtrField<std::string>& list) {
    std::string_view name;
    if (!in_.Name(kArtifactTerminators, name)) return false;
    if (list.size() == limit) return in_.FailOverLimit(limit, things);
    return in_.Id(kind, name, *list.Add());
  }

  bool AtLaneEnd() {
    return in_.AtEnd() || in_.NextIs('/') || in_.NextIs('@') || in_.NextIs(';');
  }

  NotationScanner& in_;
  const catalog::Catalog& catalog_;
  const LaneLimit limit_;
  int placements_ = 0;
};

}  // namespace

absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       size_t* fault_at) {
  return ParseDeckLine(line, catalog, catalog::NameIndex(catalog.proto()),
                       fault_at);
}

absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       const catalog::NameIndex& names,
                                       size_t* fault_at) {
  NotationScanner in(line, names);
  v1::Deck deck;
  if (NotationParser(in, catalog).Deck(deck)) return deck;
  if (fault_at != nullptr) *fault_at = in.fault_at();
  return text::WithReason(in.fault_reason(),
                          absl::InvalidArgumentError(in.fault()));
}

}  // namespace lanesim::decks
