// The table of actions. It holds what the catalog's check, the compiler, the
// descriptions and the audit need to know about each, so that a new action is
// one new row in actions.cc. The engine implements the action itself.

#ifndef LANESIM_SIM_CATALOG_ACTIONS_H_
#define LANESIM_SIM_CATALOG_ACTIONS_H_

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "lanesim/v1/catalog.pb.h"
#include "sim/engine/content.h"

namespace lanesim::catalog {

// No `amount` in a catalog may be larger, whether of an effect or of a tick.
inline constexpr int32_t kMaxAmount = 10'000'000;

struct ActionInfo {
  // These say whether an effect must, or may, set this field of v1::Effect.
  bool Requires(std::string_view field) const;
  bool Takes(std::string_view field) const;

  v1::Action action;
  engine::Action compiled;

  // An effect with this action must set the required fields, and may set the
  // optional ones. Any effect may also set `share_pct` and, unless it mimics,
  // `times` or `once_per_energy`.
  std::initializer_list<std::string_view> required;
  std::initializer_list<std::string_view> optional;
  int32_t min_amount = 0;
  int32_t max_amount = kMaxAmount;

  // The template of an effect's description, without a subject: "heals {to} by
  // {hp}". sim/describe/ability.cc fills in the placeholders.
  const char* words;
  // These words stand for {status} when the effect names no status.
  const char* any_status = "";
  // The same two in Korean. The template is a sentence without its full stop,
  // and sim/describe/korean_ability.cc fills in its placeholders.
  const char* korean = "";
  const char* korean_any_status = "";

  // The action does nothing unless one of these mechanics is in the battle too,
  // so the audit brings them in. sim/audit/mechanics.h explains their names.
  std::initializer_list<const char*> partners;
};

// `action` must be valid and not unspecified. Any thread may call this.
const ActionInfo& InfoOf(v1::Action action);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_ACTIONS_H_
