// Lets a caller follow what happens in a run. News is the in-memory form of a
// v1::RunEvent, whose comments explain the fields.

#ifndef LANESIM_SIM_RUN_NEWS_H_
#define LANESIM_SIM_RUN_NEWS_H_

#include <cstdint>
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

struct News {
  enum class Kind : uint8_t {
    kHour,
    kGold,
    kExperience,
    kLevel,
    kUnit,
    kEquipment,
    kArtifact,
    kMerge,
    kPerk,
    kQuest,
    kQuestDone,
    kLife,
    kBattle,
    kEnd
  };

  Kind kind = Kind::kHour;
  // What caused the event, such as "shop". It must be a string literal.
  const char* source = "";
  int32_t amount = 0;
  std::string_view id = {};
  const BattleNews* battle = nullptr;
};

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
