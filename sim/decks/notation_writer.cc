#include "sim/decks/notation_writer.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/terms.h"

namespace lanesim::decks {
namespace {

std::string IdText(const std::string& id) {
  return catalog::IsWellFormedId(id) ? id : text::Quote(id);
}

// Returns whether a custom unit's name is short, and has no character that is
// special to the parser or to a shell.
bool IsPlainName(const std::string& name) {
  constexpr int kMaxCharacters = 32;
  return !name.empty() && name == absl::StripAsciiWhitespace(name) &&
         name == text::Escape(name, kMaxCharacters) &&
         std::ranges::none_of(name, [](char c) {
           return absl::ascii_ispunct(c) && c != '_' && c != '.';
         });
}

std::string CustomText(const v1::CustomUnit& unit) {
  return absl::StrCat(
      IsPlainName(unit.name()) ? unit.name() : kUnnamedCustomUnit,
      "(hp=", unit.hp(), " attack=", unit.attack(),
      " interval=", unit.interval_ms(), ")");
}

}  // namespace

std::string PlacementText(const v1::Placement& placement) {
  std::string text;
  if (!placement.unit().empty() || !placement.has_custom())
    text = IdText(placement.unit());
  if (placement.has_custom()) text += CustomText(placement.custom());
  if (placement.stars() != 0 && placement.stars() != 1)
    absl::StrAppend(&text, "*", placement.stars());
  for (const std::string* item : catalog::SlotsOf(placement)) {
    if (!item->empty()) absl::StrAppend(&text, "+", IdText(*item));
  }
  if (placement.bonus_hp() != 0)
    absl::StrAppend(&text, "+hp=", placement.bonus_hp());
  if (placement.bonus_attack() != 0)
    absl::StrAppend(&text, "+attack=", placement.bonus_attack());
  return text;
}

std::string OrderText(const v1::DeckOrder& order) {
  std::string text =
      IdText(order.order()) + "(" + catalog::ValueName(order.lane());
  if (order.at_ms() != 0) absl::StrAppend(&text, " at=", order.at_ms());
  for (const ConditionSyntax& form : kConditionSyntaxes) {
    if (form.when != order.when()) continue;
    absl::StrAppend(&text, " ", form.key, form.signs, order.threshold(),
                    form.when == v1::WHEN_ALLY_HURT ? "%" : "");
  }
  return text + ")";
}

std::string DeckLine(const v1::Deck& deck) {
  std::vector<std::string> lanes;
  for (const auto* lane : catalog::LanesOf(deck)) {
    const std::string units = absl::StrJoin(
        *lane, ", ", [](std::string* out, const v1::Placement& placement) {
          *out += PlacementText(placement);
        });
    lanes.push_back(units.empty() ? "-" : units);
  }
  std::string line = absl::StrJoin(lanes, " / ");
  for (const std::string& artifact : deck.artifacts())
    absl::StrAppend(&line, " @", IdText(artifact));
  for (const v1::DeckPerk& perk : deck.perks()) {
    absl::StrAppend(&line, " @+", IdText(perk.perk()));
    if (perk.level() != 0 && perk.level() != 1)
      absl::StrAppend(&line, "*", perk.level());
  }
  for (const std::string& synergy : deck.without_synergies())
    absl::StrAppend(&line, " @-", IdText(synergy));
  const char* separator = "; ";
  for (const v1::DeckOrder& order : deck.orders())
    absl::StrAppend(&line, std::exchange(separator, ", "), OrderText(order));
  return line;
}

}  // namespace lanesim::decks
