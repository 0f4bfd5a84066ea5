// Puts a replay's events into words, for both the terminal and the replay page.
//
// A sentence leaves every name as a placeholder, because the terminal and the
// page show names differently, and the page lets its reader switch languages.
// So a sentence never holds text from a catalog or a deck.
//
//   EventSentences sentences(replay.initial_state(), SentenceStyle::kTimeline);
//   sentences.Next(event);  // "{target} takes 30 damage, HP 70/100"
//
// The placeholders stand for these names:
//
//   {source}, {target}  the event's unit or banner
//   {side}              the source's side
//   {entry}             the catalog entry in the event's cause
//   {cause}             that entry, with its kind and ability
//   {ability}           like {cause}, but a unit's own ability is named alone
//   {status}, {unit}    the field of that name in the event's own message
//
// FillNames replaces them for the terminal, and
// service/pages/replay/sentences.js does so on the page.

#ifndef LANESIM_SIM_DESCRIBE_EVENT_SENTENCES_H_
#define LANESIM_SIM_DESCRIBE_EVENT_SENTENCES_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lanesim/v1/replay.pb.h"
#include "sim/describe/event_facts.h"
#include "sim/describe/summary.h"

namespace lanesim::describe {

enum class SentenceStyle {
  // The sentence is printed below the line that names the event's cause.
  kTimeline,
  // The sentence is read by itself, so it also says who or what caused it.
  kStandalone,
  // Like kStandalone, but in Korean. Only the page can fill in its names; see
  // korean_sentences.h.
  kKorean,
};

// Words the events of one battle. It is not thread-safe.
class EventSentences {
 public:
  EventSentences(const v1::BattleState& start, SentenceStyle style);

  // Returns the sentence for `event`. Pass the events in order, because the
  // sentences quote each unit's max HP, which earlier events may have changed.
  std::string Next(const v1::Event& event);

  // Describes the result of an event without naming its target, as in
  // "30 damage, HP 70/100". The event must be a damage, a dodge, a heal, an
  // energy or a stat change.
  std::string ResultText(const v1::Event& event) const;

 private:
  std::string Sentence(const v1::Event& event) const;
  std::string IfStandalone(const char* words) const;
  std::string CauseNote(const v1::Event& event) const;
  UnitCaps CapsOfTarget(const v1::Event& event) const;
  std::string HpText(const v1::Event& event, int32_t hp) const;
  std::string DamageText(const v1::Event& event) const;
  std::string HealText(const v1::Event& event) const;
  std::string EnergyText(const v1::Event& event) const;
  std::string StatChangeText(const v1::Event& event) const;

  SentenceStyle style_;
  std::map<int32_t, UnitCaps> caps_by_id_;
};

// Replaces the placeholders in the sentence for `event` with the names that the
// terminal prints. `owners` must come from the same replay as `event`.
std::string FillNames(const std::string& sentence, const v1::Event& event,
                      const std::vector<OwnerSummary>& owners);

// Says how a battle ended, as in "A wins by elimination, with 670 HP left". The
// result has no placeholders.
std::string EndText(const v1::End& end);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_EVENT_SENTENCES_H_
