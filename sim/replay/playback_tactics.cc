// Checks and plays back changes to pools and auras.

#include <cstdint>
#include <set>
#include <utility>

#include "lanesim/v1/replay.pb.h"
#include "sim/replay/playback_rules.h"

namespace lanesim::replay {
namespace {

constexpr int32_t kFreeCastCap = 99;

}  // namespace

void PlaybackRules::Energy(const v1::Event& event, v1::UnitState& unit) {
  if (!Require(unit.has_pool(), "the target has no pool")) return;
  const v1::Energy& energy = event.energy();
  v1::PoolState& pool = *unit.mutable_pool();
  switch (energy.reason()) {
    case v1::ENERGY_REASON_TIME:
    case v1::ENERGY_REASON_ATTACK:
    case v1::ENERGY_REASON_HIT:
      RequireEqual("source", event.source(), unit.id());
      [[fallthrough]];
    case v1::ENERGY_REASON_EFFECT:
      Require(energy.change() != 0, "the energy does not change");
      RequireEqual("free_casts", energy.free_casts(), pool.free_casts());
      RequireEqual("spent", energy.spent(), 0);
      break;
    case v1::ENERGY_REASON_PAID:
    case v1::ENERGY_REASON_FREE_CAST_USED:
      Require(event.source() == unit.id() && skill_user_ == unit.id(),
              "the target has not just used a skill");
      CheckPayment(energy, pool);
      break;
    case v1::ENERGY_REASON_FREE_CASTS_GAINED:
      Require(energy.free_casts() > pool.free_casts() &&
                  energy.free_casts() <= kFreeCastCap,
              "the free casts must grow, up to 99");
      RequireEqual("change", energy.change(), 0);
      RequireEqual("spent", energy.spent(), 0);
      break;
    default:
      Require(false, "there is no such reason");
  }
  RequireEqual("energy", energy.energy(),
               int64_t{pool.energy()} + energy.change());
  Require(energy.energy() >= 0 && energy.energy() <= pool.max_energy(),
          "the energy is out of range");
  pool.set_energy(energy.energy());
  pool.set_free_casts(energy.free_casts());
}

void PlaybackRules::CheckPayment(const v1::Energy& payment,
                                 const v1::PoolState& pool) {
  const bool free = payment.reason() == v1::ENERGY_REASON_FREE_CAST_USED;
  Require(free == (pool.free_casts() > 0),
          "a cast is free exactly when the target has a free cast");
  Require(payment.spent() >= 0 && payment.spent() <= kEnergyCap,
          "spent is out of range");
  RequireEqual("change", payment.change(),
               free ? 0 : -int64_t{payment.spent()});
  RequireEqual("free_casts", payment.free_casts(),
               pool.free_casts() - (free ? 1 : 0));
}

void PlaybackRules::Aura(const v1::Event& event, const v1::UnitState& unit) {
  const v1::Cause& cause = event.cause();
  Require(cause.via() == v1::VIA_AURA, "the cause is no aura");
  AuraCopy aura = {event.source(), cause.kind(), cause.entry(),
                   cause.ability()};
  std::multiset<AuraCopy>& auras = HistoryOf(unit).auras;
  if (!event.aura().ended()) {
    const v1::UnitState* giver = Find(event.source());
    Require(giver == nullptr || giver->hp() > 0, "the giver does not stand");
    auras.insert(std::move(aura));
    ++auras_given_[event.source()];
  } else if (const auto held = auras.find(aura);
             Require(held != auras.end(), "the aura is not on the target")) {
    auras.erase(held);
    --auras_given_[event.source()];
  }
}

}  // namespace lanesim::replay
