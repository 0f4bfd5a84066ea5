#include "service/cli/print/timeline.h"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/format.h"
#include "sim/catalog/entries.h"
#include "sim/describe/event_facts.h"
#include "sim/describe/event_sentences.h"
#include "sim/describe/sources.h"
#include "sim/describe/summary.h"

namespace lanesim::cli {
namespace {

// Returns whether `event` changed nothing, and is of a kind that would follow
// every swing of a unit with lifesteal, or of one that strips shields. The
// energy that a unit gains by itself is clutter too, since each cast shows the
// pool.
bool IsClutter(const v1::Event& event) {
  if (event.cause().via() == v1::VIA_ENERGY) return true;
  if (event.has_shields_stripped())
    return event.shields_stripped().amount() == 0;
  return event.cause().via() == v1::VIA_LIFESTEAL && event.heal().gained() == 0;
}

// Names an ability by its entry's kind, its entry's id and its own id.
using AbilityKey = std::tuple<v1::EntryKind, std::string, std::string>;

AbilityKey AbilityKeyOf(const v1::Cause& cause) {
  return {cause.kind(), cause.entry(), cause.ability()};
}

// An execute seldom finds a target that is hurt enough, and most targets of an
// energy action have no pool.
bool OftenDoesNothing(const v1::Effect& effect) {
  const v1::Action action = effect.action();
  return action == v1::ACTION_EXECUTE || action == v1::ACTION_GIVE_ENERGY ||
         action == v1::ACTION_DRAIN_ENERGY ||
         action == v1::ACTION_STEAL_ENERGY || action == v1::ACTION_FREE_CAST;
}

std::set<AbilityKey> OftenIdleAbilities(const v1::Catalog& catalog) {
  std::set<AbilityKey> keys;
  for (const catalog::CatalogEntry& entry : catalog::Entries(catalog)) {
    for (const v1::Ability* ability : entry.abilities) {
      if (std::ranges::all_of(ability->effects(), OftenDoesNothing))
        keys.emplace(entry.kind, entry.id, ability->id());
    }
  }
  return keys;
}

// Returns whether `event` is a use of one of `often_idle` that neither paid nor
// did anything. If it had, `next` would have the same cause.
bool IsIdleUse(const v1::Event& event, const v1::Event& next,
               const std::set<AbilityKey>& often_idle) {
  if (!event.has_skill()) return false;
  const AbilityKey key = AbilityKeyOf(event.cause());
  return often_idle.contains(key) &&
         (next.has_skill() || AbilityKeyOf(next.cause()) != key);
}

// Returns whether `event` is what the swing, tick or aura in `previous` did to
// its target, or pays for the skill in it. The two then share a line.
bool CompletesLine(const v1::Event& previous, const v1::Event& event) {
  if (describe::IsPayment(event)) return true;
  if (previous.target() != event.target()) return false;
  if (previous.has_attack()) return event.has_damage() || event.has_dodge();
  if (previous.has_aura()) {
    return event.has_stat_change() && event.source() == previous.source() &&
           event.cause().entry() == previous.cause().entry() &&
           event.cause().ability() == previous.cause().ability();
  }
  return previous.has_status_ticked() &&
         (event.has_damage() || event.has_heal());
}

// Returns whether `event` happens by itself, as an attack or an expiry does,
// and not as the result of the event before it.
bool StartsGroup(const v1::Event& event) {
  if (event.has_skill()) {
    return event.skill().on() == v1::TRIGGER_START ||
           event.skill().on() == v1::TRIGGER_TIMER ||
           event.skill().on() == v1::TRIGGER_ENERGY;
  }
  if (event.has_status_ended()) return !event.status_ended().dispelled();
  return event.has_attack() || event.has_status_ticked() ||
         event.has_shield_ended() || event.has_order() || event.has_end();
}

// Lists the events in groups. The first line of a group has the time, and the
// results are indented below it.
std::string EventLines(const v1::Replay& replay, const OwnerSummaries& owners) {
  describe::EventSentences sentences(replay.initial_state(),
                                     describe::SentenceStyle::kTimeline);
  std::string lines;
  const v1::Event* previous = nullptr;
  // The auras that open a battle are the result of no other event.
  bool opening = true;
  const std::set<AbilityKey> often_idle =
      OftenIdleAbilities(replay.inputs().catalog());
  for (int index = 0; index < replay.events_size(); ++index) {
    const v1::Event& event = replay.events(index);
    const v1::Event& next =
        replay.events(std::min(index + 1, replay.events_size() - 1));
    std::string sentence = sentences.Next(event);
    opening &= event.cause().via() == v1::VIA_AURA;
    if (IsClutter(event) || IsIdleUse(event, next, often_idle)) continue;
    if (previous != nullptr && CompletesLine(*previous, event)) {
      lines += ": ";
      sentence = sentences.ResultText(event);
    } else if (previous == nullptr || previous->time_ms() != event.time_ms() ||
               opening || StartsGroup(event)) {
      absl::StrAppendFormat(&lines, "\n%10s  ",
                            text::FormatDuration(event.time_ms(), 3));
    } else {
      absl::StrAppendFormat(&lines, "\n%14s", "");
    }
    lines += describe::FillNames(sentence, event, owners);
    previous = &event;
  }
  return lines + "\n";
}

}  // namespace

std::string TimelineText(const v1::Replay& replay) {
  const OwnerSummaries owners = describe::Summarize(replay);
  return absl::StrCat(StartTable(replay.initial_state(), owners),
                      EventLines(replay, owners), "\n", UnitTotalsTable(owners),
                      SourcesTable(describe::SummarizeSources(replay)),
                      CountersTables(owners), OrdersTable(replay));
}

}  // namespace lanesim::cli
