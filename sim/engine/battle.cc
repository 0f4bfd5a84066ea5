#include "sim/engine/battle.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>

#include "sim/engine/bits.h"
#include "sim/engine/chance.h"
#include "sim/engine/events.h"
#include "sim/engine/field.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"
#include "sim/engine/side.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {
namespace {

void ClearField(FifoField& field, const Setting& setting, uint64_t seed) {
  const Rules& rules = setting.rules();
  field.setting = &setting;
  field.statuses = setting.content().statuses.data();
  field.min_interval_ms = rules.min_attack_interval_ms;
  field.fifo = rules.tie_break == TieBreak::kFifo;
  field.rank = 0;
  field.now = Timer::At(0);
  field.end = Timer::At(setting.time_limit_ms() + 1);
  field.work = 0;
  field.down = field.low = 0;
  ++field.battle_number;
  // Side A's stream starts at the seed and B's at the seed xor 1, which gives
  // the even one to the leader.
  field.sides[kLeader].dice = Dice(rules.chance, seed & ~uint64_t{1});
  field.sides[kFollower].dice = Dice(rules.chance, seed | 1);
}

// Calls `play` with the simplest view of the field that serves this battle.
auto WithView(RecordedField& field, auto play) {
  if (field.recorder != nullptr) return play(field);
  if (field.fifo) return play(static_cast<FifoField&>(field));
  return play(static_cast<Field&>(field));
}

int64_t TotalHp(const Side& side) {
  int64_t hp = 0;
  for (const size_t index : Bits(side.standing)) hp += side.line[index]->hp;
  return hp;
}

Outcome HigherWins(int64_t a, int64_t b) {
  if (a == b) return Outcome::kDraw;
  return a > b ? Outcome::kAWins : Outcome::kBWins;
}

}  // namespace

Battle::Battle() : field_(std::make_unique<RecordedField>()) { field_->sides[kFollower].role = kFollower; }
Battle::~Battle() = default;
Battle::Battle(Battle&&) noexcept = default;
Battle& Battle::operator=(Battle&&) noexcept = default;

void Battle::Reserve(const Setting& setting) {
  const size_t status_count = setting.content().statuses.size();
  if (field_->carried.size() < status_count) field_->carried.resize(status_count);
  if (setting.rules().tie_break == TieBreak::kFifo) {
    field_->scratch.reserve(MaxTimers(status_count));
  }
}

void Battle::Start(const Setting& setting, const Lineup& a, const Lineup& b,
                   uint64_t seed, Recorder* recorder) {
  Reserve(setting);
  ClearField(*field_, setting, seed);
  field_->recorder = recorder;
  leading_side_ = seed & 1;
  placement_counts_ = {a.placement_count, b.placement_count};
  const Lineup& leader = leading_side_ == kSideA ? a : b;
  const Lineup& follower = leading_side_ == kSideA ? b : a;
  Deploy(*field_, leader, follower);
  WithView(*field_, [&](auto& field) { StartBattle(field, leader, follower); });
}

bool Battle::Run(int64_t& work) {
  // The field's own figure is 0, or what the start at time 0 still owes.
  field_->work += work;
  const bool ended = WithView(*field_, [](auto& field) { return RunEvents(field); });
  work = std::exchange(field_->work, 0);
  return ended;
}

void Battle::Finish() {
  int64_t work = std::numeric_limits<int64_t>::max();
  Run(work);
}

BattleResult Battle::result() const {
  const Field& field = *field_;
  const int64_t hp_a = TotalHp(field.sides[kSideA ^ leading_side_]);
  const int64_t hp_b = TotalHp(field.sides[kSideB ^ leading_side_]);
  if (hp_a == 0 || hp_b == 0) {
    return {HigherWins(hp_a, hp_b),
            EndReason::kElimination,
            field.now.ms(),
            {hp_a, hp_b}};
  }
  const Setting& setting = *field.setting;
  const bool by_hp = setting.rules().on_time_limit == OnTimeLimit::kHpTotal;
  return {by_hp ? HigherWins(hp_a, hp_b) : Outcome::kDraw,
          EndReason::kTimeLimit,
          setting.time_limit_ms(),
          {hp_a, hp_b}};
}

UnitResult Battle::unit_result(int side, int number) const {
  const OwnerId role = side ^ leading_side_;
  const Unit& unit = field_->owners[UnitId(role, number)];
  UnitResult result = {unit.hp, unit.swings, unit.damage_dealt};
  for (uint32_t n = placement_count(side); n < field_->sides[role].fielded;
       ++n) {
    const Unit& summon = field_->owners[UnitId(role, n)];
    if (summon.sheet->patron == unit.id) result.damage_dealt += summon.damage_dealt;
  }
  return result;
}

}  // namespace lanesim::engine
