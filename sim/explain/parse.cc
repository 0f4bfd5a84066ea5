#include "sim/explain/parse.h"

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/explain/line_scanner.h"
#include "sim/explain/notation.h"
#include "sim/explain/parse_orders.h"
#include "sim/text/quote.h"
#include "sim/text/utf8.h"

namespace lanesim::explain {
namespace {

// An artifact takes no stars or items, so its name may hold their signs.
constexpr std::string_view kAfterArtifact = "/,@;";

// Each step returns whether it succeeded.
class LineParser {
 public:
  LineParser(LineScanner& in, const catalog::Catalog& catalog)
      : in_(in), catalog_(catalog) {}

  bool Deck(v1::Deck& deck) {
    if (!Lane(*deck.mutable_front()) ||
        (in_.Take('/') && !Lane(*deck.mutable_mid())) ||
        (in_.Take('/') && !Lane(*deck.mutable_back()))) {
      return false;
    }
    if (in_.Take('/'))
      return in_.Fail("a deck has three lanes: front / mid / back");
    if (in_.Take('@') && !Artifacts(deck)) return false;
    if (in_.Take(';') && !ParseOrders(in_, catalog_.proto(), deck))
      return false;
    if (!in_.AtEnd()) return in_.Fail("unexpected " + text::Quote(in_.rest()));
    in_.GoBackTo(0);
    return placements_ > 0 || in_.Fail("a deck needs at least one unit");
  }

 private:
  bool Lane(google::protobuf::RepeatedPtrField<v1::Placement>& lane) {
    const size_t start = in_.at();
    if (in_.TakeDash() && AtLaneEnd()) return true;
    in_.GoBackTo(start);
    while (!AtLaneEnd()) {
      if (++placements_ > engine::kMaxPlacements) {
        return in_.FailPast(engine::kMaxPlacements, "units");
      }
      if (!Placement(*lane.Add())) return false;
      if (!in_.Take(',') && !AtLaneEnd()) {
        return in_.Fail(R"(expected ",", "/" or "@" before )" +
                        text::Quote(in_.rest()));
      }
    }
    return true;
  }

  bool Placement(v1::Placement& placement) {
    if (!Unit(placement)) return false;
    NumberSlot stars = {"stars", 1, engine::kMaxStars};
    std::array<NumberSlot, 2> bonuses = {
        {{"hp", 0, engine::kMaxListedHp},
         {"attack", 0, engine::kMaxListedAttack}}};
    for (bool more = true; more;) {
      if (in_.Take('*')) {
        if (!in_.Number(stars)) return false;
      } else if (in_.Take('+')) {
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
    if (!in_.Name(kAfterName, name)) return false;
    if (!in_.Precedes('(')) {
      return in_.Id(v1::ENTRY_KIND_UNIT, name, *placement.mutable_unit());
    }
    if (!text::IsUtf8(name)) return in_.Fail("the name is not UTF-8");
    v1::CustomUnit& custom = *placement.mutable_custom();
    if (name != kNameless) custom.set_name(std::string(name));
    return in_.Take('(') && CustomStats(custom);
  }

  bool CustomStats(v1::CustomUnit& custom) {
    constexpr char kForm[] =
        "a custom unit reads NAME(hp=500 attack=50 interval=1000)";
    std::array<NumberSlot, 3> stats = {{{"hp", 1, engine::kMaxListedHp},
                                        {"attack", 0, engine::kMaxListedAttack},
                                        {"interval", 1, engine::kMaxTimeMs}}};
    while (!in_.Take(')')) {
      std::string_view key;
      if (!in_.Name(kAfterName, key)) return false;
      if (!in_.Precedes('=')) return in_.Fail(kForm);
      if (!in_.KeyedNumber(key, stats)) return false;
      in_.Take(',');
    }
    for (const NumberSlot& stat : stats) {
      if (stat.value.has_value()) continue;
      return in_.Fail(
          absl::StrCat(std::string(stat.key), " is missing: ", kForm));
    }
    custom.set_hp(stats[0].value.value_or(0));
    custom.set_attack(stats[1].value.value_or(0));
    custom.set_interval_ms(stats[2].value.value_or(0));
    return true;
  }

  // What follows a "+": an item or a bonus.
  bool Addition(std::span<NumberSlot> bonuses, v1::Placement& placement) {
    std::string_view name;
    if (!in_.Name(kAfterName, name)) return false;
    if (in_.Precedes('=')) return in_.KeyedNumber(name, bonuses);
    std::string id;
    if (!in_.Id(v1::ENTRY_KIND_EQUIPMENT, name, id)) return false;
    const std::array worn = {placement.mutable_weapon(),
                             placement.mutable_armor(),
                             placement.mutable_accessory()};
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
      const bool comma = in_.Take(',');
      more = in_.Take('@') || (comma && !in_.AtEnd() && !in_.Precedes(';'));
    }
    return !in_.Take('/') || in_.Fail("artifacts come after the last lane");
  }

  // What follows an "@".
  bool BannerEntry(v1::Deck& deck) {
    if (in_.Take('+')) return Perk(deck);
    if (in_.TakeDash()) {
      return ListedId(v1::ENTRY_KIND_SYNERGY, engine::kMaxSynergies,
                      "synergies", *deck.mutable_without_synergies());
    }
    return ListedId(v1::ENTRY_KIND_ARTIFACT, engine::kMaxArtifacts, "artifacts",
                    *deck.mutable_artifacts());
  }

  bool Perk(v1::Deck& deck) {
    std::string_view name;
    v1::DeckPerk& perk = *deck.add_perks();
    if (!in_.Name(kAfterName, name) ||
        !in_.Id(v1::ENTRY_KIND_PERK, name, *perk.mutable_perk()))
      return false;
    // The perks so far, in a deck that has no other fault.
    v1::Deck trial;
    trial.add_front()->mutable_custom()->set_hp(1);
    trial.mutable_front(0)->mutable_custom()->set_interval_ms(1);
    *trial.mutable_perks() = deck.perks();
    if (const absl::Status fault =
            catalog::ResolveDeck(catalog_, trial).status();
        !fault.ok())
      return in_.Fail(std::string(fault.message().substr(1)));
    NumberSlot level = {"level", 1, engine::kMaxPerkLevel};
    if (in_.Take('*') && !in_.Number(level)) return false;
    perk.set_level(level.value.value_or(0));
    return true;
  }

  bool ListedId(v1::EntryKind kind, int limit, const char* things,
                google::protobuf::RepeatedPtrField<std::string>& list) {
    std::string_view name;
    if (!in_.Name(kAfterArtifact, name)) return false;
    if (list.size() == limit) return in_.FailPast(limit, things);
    return in_.Id(kind, name, *list.Add());
  }

  bool AtLaneEnd() {
    return in_.AtEnd() || in_.Precedes('/') || in_.Precedes('@') ||
           in_.Precedes(';');
  }

  LineScanner& in_;
  const catalog::Catalog& catalog_;
  int placements_ = 0;
};

}  // namespace

absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       size_t* fault_at) {
  return ParseDeckLine(line, catalog, Names(catalog.proto()), fault_at);
}

absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       const Names& names, size_t* fault_at) {
  LineScanner in(line, names);
  v1::Deck deck;
  if (LineParser(in, catalog).Deck(deck)) return deck;
  if (fault_at != nullptr) *fault_at = in.fault_at();
  return absl::InvalidArgumentError(in.fault());
}

}  // namespace lanesim::explain
