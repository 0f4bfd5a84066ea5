#include "sim/run/news.h"

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "google/protobuf/descriptor.h"
#include "sim/replay/result_enums.h"

namespace lanesim::run {
namespace {

// Returns the name of an enum's value in lower case, without `prefix`. The
// values must be numbered from 0, with no gap.
template <typename Enum>
const std::string& ShortNameOf(Enum value, const char* prefix) {
  static const auto* const kNames = [prefix] {
    const auto& type = *google::protobuf::GetEnumDescriptor<Enum>();
    auto* const names = new std::vector<std::string>(type.value_count());
    for (int i = 0; i < type.value_count(); ++i) {
      names->at(type.value(i)->number()) = absl::AsciiStrToLower(
          absl::StripPrefix(type.value(i)->name(), prefix));
    }
    return names;
  }();
  return (*kNames)[value];
}

}  // namespace

const std::string& NameOf(v1::RunEventKind kind) {
  return ShortNameOf(kind, "RUN_EVENT_KIND_");
}

const std::string& NameOf(v1::RunEventSource source) {
  return ShortNameOf(source, "RUN_EVENT_SOURCE_");
}

v1::RunBattle ToProto(const BattleNews& news) {
  v1::RunBattle battle;
  *battle.mutable_deck_a() = news.deck;
  *battle.mutable_deck_b() = news.opponent;
  if (news.rules.ByteSizeLong() > 0) *battle.mutable_rules() = news.rules;
  battle.set_seed(news.seed);
  battle.set_outcome(replay::ToProto(news.result.outcome));
  battle.set_duration_ms(news.result.duration_ms);
  battle.set_stand_in(news.stand_in);
  return battle;
}

void EventCollector::Hear(const v1::RunView& view, const News& news) {
  v1::RunEvent& event = *events_.Add();
  event.set_day(view.day());
  event.set_hour(view.hour());
  event.set_event_kind(news.kind);
  event.set_event_source(news.source);
  event.set_kind(NameOf(news.kind));
  event.set_source(NameOf(news.source));
  event.set_id(std::string(news.id));
  event.set_amount(news.amount);
  if (news.battle != nullptr) *event.mutable_battle() = ToProto(*news.battle);
}

}  // namespace lanesim::run
