// Checks and plays back changes to HP and shields, revivals and deaths.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/numeric/int128.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/playback_rules.h"

namespace lanesim::replay {
namespace {

constexpr int64_t kShieldCap = 1'000'000'000;

}  // namespace

void PlaybackRules::Damage(const v1::Damage& damage, v1::UnitState& unit) {
  const absl::int128 through =
      absl::int128(damage.absorbed()) + damage.lost() + damage.excess();
  Require(damage.raw() >= 0 && damage.absorbed() >= 0 && damage.lost() >= 0 &&
              damage.excess() >= 0 && damage.capped() >= 0,
          "a part of the damage is negative");
  if (!Require(through + damage.stopped() + damage.capped() == damage.raw(),
               "the parts of the damage do not add up to raw")) {
    return;
  }
  const int64_t shields = int64_t{unit.timed_shield()} + unit.lasting_shield();
  const auto absorbed =
      static_cast<int64_t>(std::min<absl::int128>(through, shields));
  const int64_t timed = std::max<int64_t>(unit.timed_shield() - absorbed, 0);
  RequireEqual("absorbed", damage.absorbed(), absorbed);
  RequireEqual("timed_shield", damage.timed_shield(), timed);
  RequireEqual("lasting_shield", damage.lasting_shield(),
               shields - absorbed - timed);
  Require(damage.lost() <= unit.hp(), "the target loses more HP than it has");
  RequireEqual("hp", damage.hp(), unit.hp() - damage.lost());
  // An undying unit keeps 1 HP.
  Require(damage.excess() == 0 || damage.hp() <= 1,
          "there is excess damage while the target has HP to lose");
  unit.set_hp(damage.hp());
  unit.set_timed_shield(damage.timed_shield());
  unit.set_lasting_shield(damage.lasting_shield());
}

void PlaybackRules::Execute(const v1::Damage& damage, v1::UnitState& unit) {
  Require(damage.stopped() == 0 && damage.capped() == 0 &&
              damage.absorbed() == 0 && damage.excess() == 0,
          "an execution takes HP and nothing else");
  RequireEqual("raw", damage.raw(), unit.hp());
  RequireEqual("lost", damage.lost(), unit.hp());
  RequireEqual("hp", damage.hp(), 0);
  RequireEqual("timed_shield", damage.timed_shield(), unit.timed_shield());
  RequireEqual("lasting_shield", damage.lasting_shield(),
               unit.lasting_shield());
  unit.set_hp(0);
}

void PlaybackRules::Heal(const v1::Heal& heal, v1::UnitState& unit) {
  Require(heal.amount() >= 0, "the amount is negative");
  RequireEqual(
      "gained", heal.gained(),
      std::min<int64_t>(heal.amount(), unit.stats().max_hp() - unit.hp()));
  RequireEqual("hp", heal.hp(), int64_t{unit.hp()} + heal.gained());
  unit.set_hp(heal.hp());
}

void PlaybackRules::Shield(const v1::Shield& shield, v1::UnitState& unit) {
  const bool timed = shield.until_ms() != 0;
  const auto after = [&](int64_t before, bool adds) {
    return adds ? std::min(before + shield.amount(), kShieldCap) : before;
  };
  Require(shield.amount() >= 0, "the amount is negative");
  RequireEqual("timed_shield", shield.timed_shield(),
               after(unit.timed_shield(), timed));
  RequireEqual("lasting_shield", shield.lasting_shield(),
               after(unit.lasting_shield(), !timed));
  if (timed) {
    int32_t& until_ms = HistoryOf(unit).timed_shield_until_ms;
    Require(
        shield.until_ms() > state_.time_ms() && shield.until_ms() >= until_ms,
        "the shield expires too early");
    until_ms = shield.until_ms();
  }
  unit.set_timed_shield(shield.timed_shield());
  unit.set_lasting_shield(shield.lasting_shield());
}

void PlaybackRules::EndShield(const v1::ShieldEnded& ended,
                              v1::UnitState& unit) {
  const int32_t until_ms =
      std::exchange(HistoryOf(unit).timed_shield_until_ms, 0);
  Require(until_ms != 0, "the target has no timed shield");
  RequireEqual("time_ms", state_.time_ms(), until_ms);
  RequireEqual("amount", ended.amount(), unit.timed_shield());
  unit.set_timed_shield(0);
}

void PlaybackRules::StripShields(const v1::ShieldsStripped& stripped,
                                 v1::UnitState& unit) {
  RequireEqual("amount", stripped.amount(),
               int64_t{unit.timed_shield()} + unit.lasting_shield());
  unit.clear_timed_shield();
  unit.clear_lasting_shield();
}

void PlaybackRules::Revive(const v1::Revive& revive, v1::UnitState& unit) {
  Require(IsDown(unit), "the target is not down");
  Require(!std::exchange(HistoryOf(unit).revived, true),
          "the target has revived before");
  Require(revive.hp() > 0 && revive.hp() <= unit.stats().max_hp(),
          "hp is out of range");
  unit.set_hp(revive.hp());
}

void PlaybackRules::Die(int32_t killer, v1::UnitState& unit) {
  Require(IsDown(unit), "the target is not down");
  RequireEqual("source", killer, HistoryOf(unit).last_hurt_by);
  for (const AuraCopy& aura : HistoryOf(unit).auras) --auras_given_[aura.giver];
  HistoryOf(unit) = {};
  unit.set_dead(true);
  unit.clear_stats();
  unit.clear_lasting_shield();
  unit.clear_timed_shield();
  unit.clear_statuses();
  unit.clear_wards();
  unit.clear_pool();
  unit.clear_attacks_held_until_ms();
  unit.clear_skills_held_until_ms();
}

}  // namespace lanesim::replay
