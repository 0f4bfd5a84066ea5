// Lets a caller follow what happens in a run. News is the in-memory form of a
// v1::RunEvent, whose comments explain the fields.

#ifndef LANESIM_SIM_RUN_NEWS_H_
#define LANESIM_SIM_RUN_NEWS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "lanesim/v1/run.pb.h"
#include "sim/engine/result.h"

namespace lanesim::run {

struct BattleNews {
  const v1::Deck& deck;
  const v1::Deck& opponent;
  const v1::Rules& rules;
  uint64_t seed = 0;
  engine::BattleResult result;
  bool stand_in = false;
};

v1::RunBattle ToProto(const BattleNews& news);

struct News {
  v1::RunEventKind kind = v1::RUN_EVENT_KIND_UNSPECIFIED;
  v1::RunEventSource source = v1::RUN_EVENT_SOURCE_UNSPECIFIED;
  int32_t amount = 0;
  std::string_view id = {};
  const BattleNews* battle = nullptr;
};

// These return the string that a v1::RunEvent has beside the enum, such as
// "quest_done". The string lasts as long as the program. Thread-safe.
const std::string& NameOf(v1::RunEventKind kind);
const std::string& NameOf(v1::RunEventSource source);

class Listener {
 public:
  virtual ~Listener() = default;
  // Receives each event as it happens. Both arguments are valid only during the
  // call, and `view` may be halfway through a change.
  virtual void Hear(const v1::RunView& view, const News& news) = 0;
};

// Appends each event to a list, which must outlive the collector.
class EventCollector final : public Listener {
 public:
  explicit EventCollector(
      google::protobuf::RepeatedPtrField<v1::RunEvent>& events)
      : events_(events) {}
  void Hear(const v1::RunView& view, const News& news) override;

 private:
  google::protobuf::RepeatedPtrField<v1::RunEvent>& events_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_NEWS_H_
