// Checks and plays back changes to statuses, stats, holds and wards.

#include <algorithm>
#include <cstdint>
#include <string>

#include "lanesim/v1/replay.pb.h"
#include "sim/replay/playback_rules.h"

namespace lanesim::replay {
namespace {

constexpr int kMaxCarriedStatuses = 256;
constexpr int32_t kWardCap = 99;

bool SameStats(const v1::Stats& a, const v1::Stats& b) {
  return a.max_hp() == b.max_hp() && a.attack() == b.attack() &&
         a.interval_ms() == b.interval_ms() && a.defense() == b.defense();
}

// The position of a status in a unit's list, or where it would be inserted.
struct StatusSlot {
  int index = 0;
  v1::CarriedStatus* carried = nullptr;
};

StatusSlot FindStatusSlot(v1::UnitState& unit, const std::string& status) {
  auto& statuses = *unit.mutable_statuses();
  const auto at = std::ranges::partition_point(
      statuses,
      [&](const v1::CarriedStatus& other) { return other.status() < status; });
  const bool found = at != statuses.end() && at->status() == status;
  return {static_cast<int>(at - statuses.begin()), found ? &*at : nullptr};
}

}  // namespace

void PlaybackRules::GainStatus(const v1::CarriedStatus& gained,
                               v1::UnitState& unit) {
  Require(!gained.status().empty(), "the status has no id");
  Require(gained.until_ms() == 0 || gained.until_ms() > state_.time_ms(),
          "the status expires too early");
  const auto [index, carried] = FindStatusSlot(unit, gained.status());
  if (carried != nullptr) {
    Require(gained.stacks() == carried->stacks() ||
                gained.stacks() == carried->stacks() + 1,
            "the stacks must stay, or go up by one");
    *carried = gained;
    return;
  }
  RequireEqual("stacks", gained.stacks(), 1);
  Require(unit.statuses_size() < kMaxCarriedStatuses,
          "the target has too many statuses");
  auto& statuses = *unit.mutable_statuses();
  *statuses.Add() = gained;
  for (int at = statuses.size() - 1; at > index; --at)
    statuses.SwapElements(at, at - 1);
}

void PlaybackRules::TickStatus(const v1::CarriedStatus& ticked,
                               v1::UnitState& unit) {
  const v1::CarriedStatus* carried =
      FindStatusSlot(unit, ticked.status()).carried;
  if (carried == nullptr) {
    Require(false, "the target lacks the status");
    return;
  }
  RequireEqual("stacks", ticked.stacks(), carried->stacks());
  RequireEqual("until_ms", ticked.until_ms(), carried->until_ms());
}

void PlaybackRules::EndStatus(const v1::StatusEnded& ended,
                              v1::UnitState& unit) {
  const auto [index, carried] = FindStatusSlot(unit, ended.status());
  if (carried == nullptr || (carried->until_ms() == 0 && !ended.dispelled())) {
    Require(false, "the target has no such status to expire");
    return;
  }
  if (!ended.dispelled())
    RequireEqual("time_ms", state_.time_ms(), carried->until_ms());
  unit.mutable_statuses()->DeleteSubrange(index, 1);
}

void PlaybackRules::ChangeStats(const v1::StatChange& change,
                                v1::UnitState& unit) {
  Require(!unit.dead(), "the target is dead");
  Require(SameStats(change.before(), unit.stats()),
          "`before` is not the target's stats");
  Require(!SameStats(change.after(), unit.stats()), "no stat changes");
  CheckStats(change.after());
  const int64_t max_hp = change.after().max_hp();
  const int64_t rise = std::max<int64_t>(max_hp - unit.stats().max_hp(), 0);
  RequireEqual("hp", change.hp(),
               unit.hp() == 0 ? 0 : std::min(unit.hp() + rise, max_hp));
  *unit.mutable_stats() = change.after();
  unit.set_hp(change.hp());
}

void PlaybackRules::Freeze(const v1::Freeze& freeze, v1::UnitState& unit) {
  const int64_t duration_ms = freeze.duration_ms();
  Require(duration_ms >= 0, "the duration is negative");
  const int64_t until_ms =
      duration_ms == 0 ? 0 : state_.time_ms() + duration_ms;
  RequireEqual("attacks_held_until_ms", freeze.attacks_held_until_ms(),
               std::max<int64_t>(unit.attacks_held_until_ms(),
                                 freeze.skills_only() ? 0 : until_ms));
  RequireEqual("skills_held_until_ms", freeze.skills_held_until_ms(),
               std::max<int64_t>(
                   unit.skills_held_until_ms(),
                   freeze.stops_time() || freeze.skills_only() ? until_ms : 0));
  unit.set_attacks_held_until_ms(freeze.attacks_held_until_ms());
  unit.set_skills_held_until_ms(freeze.skills_held_until_ms());
}

void PlaybackRules::Ward(const v1::Event& event, v1::UnitState& unit) {
  const v1::Ward& ward = event.ward();
  if (ward.blocked()) {
    Require(unit.wards() > 0 && SideOf(event.source()) != unit.side(),
            "no ward blocks this");
    RequireEqual("wards", ward.wards(), unit.wards() - 1);
  } else {
    Require(ward.wards() > std::min(unit.wards(), kWardCap - 1) &&
                ward.wards() <= kWardCap,
            "the wards must grow, up to 99");
  }
  unit.set_wards(ward.wards());
}

}  // namespace lanesim::replay
