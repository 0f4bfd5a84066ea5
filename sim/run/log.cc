#include "sim/run/log.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/run/check_state.h"
#include "sim/run/run.h"

namespace lanesim::run {
namespace {

// Release 0.1.0 logged an event's strings, but not its enums.
bool MatchesLogged(const v1::RunEvent& logged, v1::RunEvent played) {
  if (logged.event_kind() == v1::RUN_EVENT_KIND_UNSPECIFIED &&
      logged.event_source() == v1::RUN_EVENT_SOURCE_UNSPECIFIED) {
    played.clear_event_kind();
    played.clear_event_source();
  }
  return logged.SerializeAsString() == played.SerializeAsString();
}

std::string FirstDifferentStep(const Rulebook& rules, const v1::RunLog& log) {
  v1::RunState state;
  for (int number = 0; number < log.steps_size(); ++number) {
    const v1::RunStep& step = log.steps(number);
    google::protobuf::RepeatedPtrField<v1::Deck> met;
    for (const v1::RunEvent& event : step.events()) {
      if (event.source() == NameOf(v1::RUN_EVENT_SOURCE_PVP) &&
          event.has_battle() && !event.battle().stand_in())
        *met.Add() = event.battle().deck_b();
    }
    v1::RunStep again;
    EventCollector collector(*again.mutable_events());
    if (number == 0) {
      state = Start(rules, log.seed(), log.terms(), {&collector});
    } else if (const absl::Status status =
                   Apply(rules, step.choice(), LegalGhosts(rules, met), state,
                         {&collector});
               !status.ok()) {
      return absl::StrCat("steps[", number, "].", status.message());
    }
    if (!std::ranges::equal(step.events(), again.events(), MatchesLogged))
      return absl::StrCat("steps[", number,
                          "]: its events are not those of its choice");
  }
  return "";
}

}  // namespace

v1::RunLog NewLog(const Rulebook& rules, uint64_t seed,
                  const v1::RunTerms& terms) {
  v1::RunLog log;
  log.set_format_version(kRunFormat);
  log.set_catalog_version(rules.catalog().version());
  log.set_economy_version(rules.catalog().economy_version());
  log.set_seed(seed);
  *log.mutable_terms() = terms;
  if (rules.battle_rules().ByteSizeLong() > 0)
    *log.mutable_rules() = rules.battle_rules();
  log.add_steps();
  return log;
}

absl::StatusOr<std::string> FirstDifference(const Rulebook& rules,
                                            const v1::RunLog& log) {
  RETURN_IF_ERROR(CheckFormat(log.format_version(), "log"));
  RETURN_IF_ERROR(CheckTerms(log.terms(), "log.terms"));
  if (log.catalog_version() != rules.catalog().version() ||
      log.economy_version() != rules.catalog().economy_version()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the log is of catalog ", text::Quote(log.catalog_version()),
        " and economy ", text::Quote(log.economy_version()), ", not ",
        rules.catalog().version(), " and ", rules.catalog().economy_version()));
  }
  if (log.steps().empty())
    return absl::InvalidArgumentError("log.steps: is empty");
  const auto as_logged = rules.WithBattleRules(log.rules());
  RETURN_IF_ERROR(text::WithinField("log.rules", as_logged.status()));
  return FirstDifferentStep(**as_logged, log);
}

}  // namespace lanesim::run
