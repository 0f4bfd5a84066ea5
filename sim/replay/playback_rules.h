// Has one function for each kind of event, which checks the event and applies
// it. Only Playback (playback.h) uses it.

#ifndef LANESIM_SIM_REPLAY_PLAYBACK_RULES_H_
#define LANESIM_SIM_REPLAY_PLAYBACK_RULES_H_

#include <cstdint>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/playback_state.h"

namespace lanesim::replay {

class PlaybackRules : public PlaybackState {
 public:
  using PlaybackState::PlaybackState;

  absl::Status Apply(const v1::Event& event);

 private:
  // playback_rules.cc finds the rule for an event, and checks the end.
  void Dispatch(const v1::Event& event);
  void DispatchToUnit(const v1::Event& event, v1::UnitState& target);
  void DispatchToStanding(const v1::Event& event, v1::UnitState& target);
  void End(const v1::End& end);

  // playback_actions.cc has what an owner does: attacks, skills, summons and
  // orders.
  void Attack(const v1::Event& event, const v1::UnitState& target);
  void Dodge(const v1::Event& event, const v1::UnitState& target);
  void Skill(const v1::Event& event);
  void Summon(const v1::Event& event);
  void Order(const v1::Event& event);

  // playback_health.cc has changes to HP and shields, revivals and deaths.
  void Damage(const v1::Damage& damage, v1::UnitState& unit);
  void Execute(const v1::Damage& damage, v1::UnitState& unit);
  void Heal(const v1::Heal& heal, v1::UnitState& unit);
  void Shield(const v1::Shield& shield, v1::UnitState& unit);
  void EndShield(const v1::ShieldEnded& ended, v1::UnitState& unit);
  void StripShields(const v1::ShieldsStripped& stripped, v1::UnitState& unit);
  void Revive(const v1::Revive& revive, v1::UnitState& unit);
  void Die(int32_t killer, v1::UnitState& unit);

  // playback_statuses.cc has changes to statuses, stats, holds and wards.
  void GainStatus(const v1::CarriedStatus& gained, v1::UnitState& unit);
  void TickStatus(const v1::CarriedStatus& ticked, v1::UnitState& unit);
  void EndStatus(const v1::StatusEnded& ended, v1::UnitState& unit);
  void ChangeStats(const v1::StatChange& change, v1::UnitState& unit);
  void Freeze(const v1::Freeze& freeze, v1::UnitState& unit);
  void Ward(const v1::Event& event, v1::UnitState& unit);

  // playback_tactics.cc has changes to pools and auras.
  void Energy(const v1::Event& event, v1::UnitState& unit);
  void CheckPayment(const v1::Energy& payment, const v1::PoolState& pool);
  void Aura(const v1::Event& event, const v1::UnitState& unit);

  // The owner whose skill was the last event, and the unit whose swing is
  // dealing its blows. Each is 0 if there is none.
  int32_t skill_user_ = 0;
  int32_t swinger_ = 0;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_PLAYBACK_RULES_H_
