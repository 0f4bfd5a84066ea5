#include "sim/describe/summary.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/event_facts.h"
#include "sim/replay/format.h"

namespace lanesim::describe {
namespace {

// Shortens a name that starts with its unit's id, so that "One Sin and Hundreds
// of Good Deeds" becomes "One Sin".
std::string ShortName(const v1::UnitState& unit) {
  constexpr int kMaxCharacters = 32;
  if (unit.name().empty()) return decks::kUnnamedCustomUnit;
  std::string name = text::Escape(unit.name(), kMaxCharacters);
  if (unit.unit().empty()) return name;
  for (size_t end = name.find(' '); end != std::string::npos;
       end = name.find(' ', end + 1)) {
    if (text::FoldName(name.substr(0, end)) == text::FoldName(unit.unit()))
      name.resize(end);
  }
  return name;
}

void NumberNamesakes(std::vector<OwnerSummary>& owners) {
  std::map<std::pair<v1::Side, std::string>, std::vector<OwnerSummary*>> groups;
  for (OwnerSummary& owner : owners)
    groups[{owner.side, owner.name}].push_back(&owner);
  for (const auto& [key, namesakes] : groups) {
    if (namesakes.size() == 1) continue;
    for (int number = 0; OwnerSummary * owner : namesakes)
      absl::StrAppend(&owner->name, " #", ++number);
  }
}

constexpr auto kCounters = std::to_array<Counter>({
    {.name = "damage_capped",
     .heading = "Capped",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.damage().capped();
     },
     .counts_for_target = true},
    {.name = "debuffs_blocked",
     .heading = "Blocked",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.ward().blocked() ? 1 : 0;
     },
     .counts_for_target = true},
    {.name = "shields_stripped",
     .heading = "Stripped",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.shields_stripped().amount();
     }},
    {.name = "statuses_dispelled",
     .heading = "Dispelled",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.status_ended().dispelled() ? 1 : 0;
     }},
    {.name = "skills_delayed",
     .heading = "Delayed",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.freeze().skills_only() ? 1 : 0;
     }},
    {.name = "casts",
     .heading = "Casts",
     .amount = [](const v1::Event& event) -> int64_t {
       return IsPayment(event) ? 1 : 0;
     },
     .group = CounterGroup::kTactics},
    {.name = "energy_paid",
     .heading = "Paid",
     .amount = [](const v1::Event& event) -> int64_t {
       return IsPayment(event) ? -event.energy().change() : 0;
     },
     .group = CounterGroup::kTactics},
    {.name = "energy_drained",
     .heading = "Drained",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.energy().reason() == v1::ENERGY_REASON_EFFECT
                  ? std::max(-event.energy().change(), 0)
                  : 0;
     },
     .group = CounterGroup::kTactics},
    {.name = "dodges",
     .heading = "Dodges",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.has_dodge() ? 1 : 0;
     },
     .counts_for_target = true,
     .group = CounterGroup::kTactics},
    {.name = "swings_drawn",
     .heading = "Taunts",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.attack().taunted() ? 1 : 0;
     },
     .counts_for_target = true,
     .group = CounterGroup::kTactics},
    {.name = "executions",
     .heading = "Executions",
     .amount = [](const v1::Event& event) -> int64_t {
       return event.damage().executed() ? 1 : 0;
     },
     .group = CounterGroup::kTactics},
});

}  // namespace

std::span<const Counter> Counters() { return kCounters; }

std::vector<OwnerSummary> Summarize(const v1::Replay& replay) {
  const int32_t end_ms = replay.final_state().time_ms();
  std::vector<OwnerSummary> owners(replay::kFirstUnit);
  owners[replay::kBannerA] = {.side = v1::SIDE_A, .name = "Banner"};
  owners[replay::kBannerB] = {.side = v1::SIDE_B, .name = "Banner"};
  for (const v1::UnitState& unit : replay.final_state().units()) {
    owners.push_back({.side = unit.side(),
                      .name = ShortName(unit),
                      .alive_ms = end_ms,
                      .hp = unit.hp()});
  }
  NumberNamesakes(owners);

  for (const v1::Event& event : replay.events()) {
    OwnerSummary& source = owners[event.source()];
    OwnerSummary& target = owners[event.target()];
    if (event.has_attack()) ++source.attacks;
    if (source.side != target.side)
      source.damage_dealt += event.damage().lost();
    target.damage_taken += event.damage().lost();
    source.healing_given += event.heal().gained();
    target.healing_received += event.heal().gained();
    for (size_t i = 0; const Counter& counter : kCounters) {
      (counter.counts_for_target ? target : source).counters[i++] +=
          counter.amount(event);
    }
    if (event.has_summon()) target.alive_ms -= event.time_ms();
    if (event.has_death()) target.alive_ms -= end_ms - event.time_ms();
  }
  return owners;
}

}  // namespace lanesim::describe
