#include "sim/engine/battle.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "sim/base/fiber/pause.h"
#include "sim/engine/arrival.h"
#include "sim/engine/auras.h"
#include "sim/engine/bits.h"
#include "sim/engine/chance.h"
#include "sim/engine/events.h"
#include "sim/engine/field.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/recorder.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"
#include "sim/engine/side.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {
namespace {

void ClearField(FifoField& field, const Setting& setting, uint64_t seed,
                DrawLog* draws) {
  field.rank = 0;
  field.running = Timer::At(0);
  field.end = field.time_limit;
  field.work = 0;
  field.down = field.low = 0;
  ++field.battle_number;
  if (draws != nullptr) draws->Begin();
  for (const OwnerId role : {kLeader, kFollower})
    field.sides[role].dice = Dice(setting.rules().chance, seed, role, draws);
}

// Calls `play` with the simplest view of the field that serves this battle.
auto WithView(RecordedField& field, auto play) {
  if (field.recorder != nullptr) return play(field);
  if (field.tactical) return play(static_cast<GeneralField&>(field));
  if (field.fifo) return play(static_cast<FifoField&>(field));
  return play(static_cast<Field&>(field));
}

int64_t TotalHp(const Side& side) {
  int64_t hp = 0;
  for (const size_t index : Bits(side.standing)) hp += side.line[index]->hp;
  return hp;
}

void DescribeTactics(const GeneralField& field, const Unit& unit,
                     OwnerState& state) {
  state.tactical_totals = unit.tactics.totals;
  state.energy = unit.tactics.energy;
  state.max_energy = unit.tactics.max_energy();
  state.free_casts = unit.tactics.free_casts;
  for (const HeldAura& aura : field.auras) {
    if ((aura.reached & UnitBit(unit.id)) != 0)
      state.auras.push_back(aura.passive);
  }
}

Outcome HigherWins(int64_t a, int64_t b) {
  // This uses arithmetic, because a branch here would be guessed wrongly half
  // the time.
  static_assert(Outcome::kAWins == Outcome{0} &&
                Outcome::kBWins == Outcome{1} && Outcome::kDraw == Outcome{2});
  return static_cast<Outcome>(int{a <= b} + int{a == b});
}

}  // namespace

Battle::Battle() : field_(std::make_unique<RecordedField>()) {}
Battle::~Battle() = default;
Battle::Battle(Battle&&) noexcept = default;
Battle& Battle::operator=(Battle&&) noexcept = default;

void Battle::Reserve(const Setting& setting) {
  RecordedField& field = *field_;
  const std::vector<Status>& statuses = setting.content().statuses;
  field.setting = &setting;
  // The lineups of the last setting may be gone.
  field.prefetcher = {};
  field.time_limit = Timer::At(setting.time_limit_ms() + 1);
  field.min_interval_ms = setting.rules().min_attack_interval_ms;
  field.elaborate_timers =
      setting.content().elaborate_skills || !setting.content().orders.empty();
  field.fifo = setting.rules().tie_break == TieBreak::kFifo;
  if (field.fifo) field.scratch.reserve(MaxTimers(statuses.size()));
  if (setting.content().has_auras) field.auras.reserve(kMaxAuras);
  if (field.statuses.size() < statuses.size())
    field.statuses.resize(statuses.size());
  const auto or_never = [](int32_t ms) {
    return ms != 0 ? ms : kPastAnyLimitMs;
  };
  for (uint32_t index = 0; const Status& status : statuses) {
    StatusRow& row = field.statuses[index];
    const uint32_t slot = kFirstStatusSlot + index++;
    row.status = status;
    row.tick = Wait(or_never(status.tick_every_ms), Phase::kSupport, slot);
    row.expiry = Wait(or_never(status.duration_ms), Phase::kExpiry, slot);
  }
  reserved_for_ = setting.serial();
}

void Battle::Start(const Setting& setting, const Lineup& a, const Lineup& b,
                   uint64_t seed, Recorder* recorder, DrawLog* draws) {
  if (reserved_for_ != setting.serial()) Reserve(setting);
  ClearField(*field_, setting, seed, draws);
  field_->recorder = recorder;
  leading_side_ = seed & 1;
  placement_counts_ = {a.placement_count(), b.placement_count()};
  const std::array images = {&a.image(), &b.image()};
  Deploy(*field_, *images[kSideA], *images[kSideB],
         /*role_of_a=*/leading_side_);
  const LineupImage& leader = *images[leading_side_];
  const LineupImage& follower = *images[leading_side_ ^ 1];
  field_->tactical = leader.tactics != nullptr || follower.tactics != nullptr;
  if (field_->tactical) [[unlikely]]
    DeployTactics(*field_, leader, follower);
  WithView(*field_, [&](auto& field) { StartBattle(field, leader, follower); });
}

void Battle::Expect(const Lineup& lineup) {
  field_->prefetcher.Add(lineup.blocks());
}

bool Battle::Run(int64_t& work) {
  // A unit of work can take fifty times its usual time, as with hundreds of
  // statuses on each unit. So a pause is offered at each multiple of this.
  constexpr int64_t kWorkBetweenPauses = 2048;
  while (true) {
    const int64_t later =
        std::max<int64_t>(work - 1, 0) & ~(kWorkBetweenPauses - 1);
    // `field_->work` is 0 here, or negative if Start has spent some work.
    // RunEvents stops below 0 and not at 0, which is the cheaper test.
    field_->work += work - later - 1;
    const bool ended =
        WithView(*field_, [](auto& field) { return RunEvents(field); });
    work = later + std::exchange(field_->work, 0) + 1;
    if (ended || work <= 0) return ended;
    fiber::MayPause();
  }
}

void Battle::Finish() {
  int64_t work = std::numeric_limits<int64_t>::max();
  Run(work);
}

Outcome Battle::outcome() const {
  const Side& a = field_->sides[kSideA ^ leading_side_];
  const Side& b = field_->sides[kSideB ^ leading_side_];
  if (Eliminated(*field_)) return HigherWins(a.standing, b.standing);
  return field_->setting->rules().on_time_limit == OnTimeLimit::kHpTotal
             ? HigherWins(TotalHp(a), TotalHp(b))
             : Outcome::kDraw;
}

int32_t Battle::duration_ms() const {
  return Eliminated(*field_) ? field_->now().ms()
                             : field_->setting->time_limit_ms();
}

BattleResult Battle::result() const {
  return {outcome(),
          Eliminated(*field_) ? EndReason::kElimination : EndReason::kTimeLimit,
          duration_ms(),
          {TotalHp(field_->sides[kSideA ^ leading_side_]),
           TotalHp(field_->sides[kSideB ^ leading_side_])}};
}

UnitResult Battle::unit_result(int side, int number) const {
  const OwnerId role = side ^ leading_side_;
  const Unit& unit = field_->owners[UnitId(role, number)];
  UnitResult result = {unit.hp, unit.swings, unit.damage_dealt};
  for (uint32_t n = placement_count(side); n < field_->sides[role].fielded;
       ++n) {
    const Unit& summon = field_->owners[UnitId(role, n)];
    if (summon.details->credited_owner == unit.id)
      result.damage_dealt += summon.damage_dealt;
  }
  return result;
}

bool Battle::ChanceMattered(uint64_t seed) const {
  return field_->sides[kLeader].dice.Mattered(seed) ||
         field_->sides[kFollower].dice.Mattered(seed);
}

OwnerState Battle::owner_state(OwnerId id) const {
  const Unit& unit = field_->owners[id];
  const UnitDetails& details = *unit.details;
  const auto due_ms = [](Timer timer) {
    return timer.is_set() ? timer.ms() : 0;
  };
  OwnerState state = {
      .hp = unit.hp,
      .dead = unit.Has(kDead),
      .lane = unit.lane,
      .place = std::countr_zero(unit.place),
      .stats = {unit.max_hp, unit.attack, unit.interval_ms(),
                100 - static_cast<int32_t>(unit.damage_taken_pct)},
      .base = details.base,
      .trait_totals = details.trait_totals,
      .lasting_shield = unit.guards.lasting_shield(),
      .timed_shield = unit.guards.timed_shield(),
      .timed_shield_until_ms = due_ms(unit.guards.shield_timer),
      .attack_hold_ms = unit.guards.attack_hold_ms,
      .skill_hold_ms = unit.guards.skill_hold_ms,
      .wards = details.wards};
  for (int32_t status = unit.first_status; status != kNoStatus;) {
    const CarriedStatus& carried = field_->StatusOn(unit, status);
    state.statuses.push_back({status, carried.stacks,
                              field_->statuses[status].status.duration_ms != 0
                                  ? carried.expiry.ms()
                                  : 0});
    status = carried.next;
  }
  std::ranges::sort(state.statuses, {}, &StatusState::status);
  if (field_->tactical && !IsBanner(id)) DescribeTactics(*field_, unit, state);
  return state;
}

int Battle::fielded(OwnerId role) const {
  return static_cast<int>(field_->sides[role].fielded);
}

}  // namespace lanesim::engine
