#include "tests/sim/engine/scenario.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace lanesim::engine_test {
namespace {

using absl::StrCat;

constexpr const char* kLaneFields[] = {"front", "mid", "back"};

// Debian's Abseil has a string_view of its own.
std::string Str(std::string_view text) { return std::string(text); }

void MergeText(const std::string& text, google::protobuf::Message& message) {
  EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(text, &message))
      << text;
}

// Returns the text of the deck, and adds its units to that of the catalog.
std::string DeckText(const char* side, const std::vector<TestUnit>& pieces,
                     std::string& catalog) {
  std::string deck;
  int number = 0;
  for (const TestUnit& test_unit : pieces) {
    const std::string id = StrCat(side, number++);
    catalog += Kind(id, test_unit);
    deck += StrCat(kLaneFields[test_unit.lane - kFront], " { unit: '", id, "' ",
                   test_unit.placed, " } ");
  }
  return deck;
}

template <typename Entries>
void NameAbilities(Entries& entries) {
  for (auto& entry : entries) {
    int number = 0;
    for (v1::Ability& ability : *entry.mutable_abilities()) {
      ability.set_id(StrCat("ability", number++));
    }
  }
}

SideEnding EndingOf(const v1::SideResult& side) {
  SideEnding ending = {.total_hp = side.hp()};
  for (const v1::UnitResult& unit : side.units()) {
    ending.hp.push_back(unit.hp());
    ending.swings.push_back(unit.attacks());
    ending.dealt.push_back(unit.damage_dealt());
  }
  return ending;
}

}  // namespace

Match MatchOf(const Scenario& scenario) {
  Match match = {.seed = scenario.seed};
  std::string text = scenario.catalog;
  MergeText(DeckText("a", scenario.a, text) + scenario.deck, match.a);
  MergeText(DeckText("b", scenario.b, text), match.b);
  if (!scenario.banner.empty()) {
    text += Entry("artifacts", "banner", scenario.banner);
    match.a.add_artifacts("banner");
  }
  match.rules.set_time_limit_ms(scenario.until);
  MergeText(scenario.rules, match.rules);

  v1::Catalog content;
  MergeText(text, content);
  NameAbilities(*content.mutable_units());
  NameAbilities(*content.mutable_equipment());
  NameAbilities(*content.mutable_artifacts());
  NameAbilities(*content.mutable_synergies());
  NameAbilities(*content.mutable_terrain());
  NameAbilities(*content.mutable_orders());
  NameAbilities(*content.mutable_perks());
  const auto created = catalog::Catalog::Create(content);
  EXPECT_EQ(created.status(), absl::OkStatus());
  match.catalog = created.value();
  return match;
}

Ending PlayMatch(const Match& match) {
  const v1::BattleResult result = PlayFast(match);
  for (const reference::Clock clock :
       {reference::Clock::kJumping, reference::Clock::kStepping}) {
    EXPECT_EQ(Text(result), Text(PlayReference(match, clock).result));
  }
  return {.outcome = result.outcome(),
          .reason = result.end_reason(),
          .duration = result.duration_ms(),
          .a = EndingOf(result.side_a()),
          .b = EndingOf(result.side_b())};
}

std::string Among(std::string_view who, std::string_view filter) {
  return StrCat(Str(who), " filter { ", Str(filter), " }");
}

std::string Do(std::string_view action, std::string_view to,
               std::string_view more) {
  return StrCat("effects { action: ACTION_", Str(action), " to { ", Str(to),
                " } ", Str(more), " } ");
}

std::string Damage(int amount, std::string_view to, std::string_view more) {
  return Do("DAMAGE", to, StrCat("amount: ", amount, " ", Str(more)));
}

std::string Heal(int amount, std::string_view to) {
  return Do("HEAL", to, StrCat("amount: ", amount));
}

std::string Shield(int amount, std::string_view to, int duration) {
  return Do("SHIELD", to,
            StrCat("amount: ", amount, " duration_ms: ", duration));
}

std::string Apply(std::string_view status, std::string_view to) {
  return Do("STATUS", to, StrCat("status: '", Str(status), "'"));
}

std::string Summon(std::string_view unit, v1::Lane lane) {
  return StrCat("effects { action: ACTION_SUMMON unit: '", Str(unit),
                "' lane: ", v1::Lane_Name(lane), " } ");
}

std::string Freeze(int duration, std::string_view to) {
  return Do("FREEZE", to, StrCat("duration_ms: ", duration));
}

std::string StopTime(int duration, std::string_view to) {
  return Do("STOP_TIME", to, StrCat("duration_ms: ", duration));
}

std::string Pull(std::string_view to) { return Do("PULL", to, ""); }

std::string Mimic() { return "effects { action: ACTION_MIMIC } "; }

std::string Passive(std::string_view modifiers, std::string_view to,
                    std::string_view more) {
  return StrCat("abilities { passive { ", Str(modifiers), " } to { ", Str(to),
                " } ", Str(more), " } ");
}

std::string Aura(std::string_view modifiers, std::string_view to,
                 std::string_view more) {
  return Passive(modifiers, to, StrCat("aura: true ", Str(more)));
}

std::string On(v1::Trigger trigger, std::string_view effects,
               std::string_view more) {
  return StrCat("abilities { on: ", v1::Trigger_Name(trigger), " ",
                Str(effects), Str(more), " } ");
}

std::string AtStart(std::string_view effects, std::string_view more) {
  return On(v1::TRIGGER_START, effects, more);
}

std::string Every(int ms, std::string_view effects, std::string_view more) {
  return On(v1::TRIGGER_TIMER, effects,
            StrCat("every_ms: ", ms, " ", Str(more)));
}

std::string OnceAt(int ms, std::string_view effects) {
  return Every(ms, effects, "max_uses: 1");
}

std::string AtLowHp(int hp_pct, std::string_view effects,
                    std::string_view more) {
  return On(v1::TRIGGER_LOW_HP, effects,
            StrCat("hp_pct: ", hp_pct, " ", Str(more)));
}

std::string Cast(int cost, std::string_view effects, std::string_view more) {
  return On(v1::TRIGGER_ENERGY, effects,
            StrCat("energy_cost: ", cost, " ", Str(more)));
}

std::string Pool(std::string_view fields) {
  return StrCat("energy { ", Str(fields), " } ");
}

std::string Times(int count, std::string_view text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

std::string Entry(std::string_view list, std::string_view id,
                  std::string_view more) {
  return StrCat(Str(list), " { id: '", Str(id), "' ", Str(more), " } ");
}

std::string Status(std::string_view id, std::string_view more) {
  return Entry("statuses", id, StrCat("max_stacks: 1 ", Str(more)));
}

std::string Weapon(std::string_view id, std::string_view abilities) {
  return Entry("equipment", id, StrCat("slot: SLOT_WEAPON ", Str(abilities)));
}

std::string Kind(std::string_view id, const TestUnit& test_unit) {
  return Entry(
      "units", id,
      StrCat("hp: ", test_unit.hp, " attack: ", test_unit.attack,
             " interval_ms: ", test_unit.interval, " ", test_unit.has));
}

}  // namespace lanesim::engine_test
