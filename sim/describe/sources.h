// Credits a recorded battle's damage, healing and shields to the entries and
// abilities that caused them (docs/cli.md, "Sources"). All functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_SOURCES_H_
#define LANESIM_SIM_DESCRIBE_SOURCES_H_

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// The amounts that a source is credited with. They index kFigureNames.
enum Figure : uint8_t {
  // This is the HP that enemies lost.
  kDamage,
  // This is the HP that units gained.
  kHealing,
  kShieldsGiven,
  // This is the damage that those shields absorbed.
  kShieldsUsed,
  // This is the HP that units were revived with.
  kRevivedHp,
  // This is the HP that the source's own side lost.
  kFriendlyDamage,
};

// A figure's field name in the JSON, and its column heading in the table.
struct FigureName {
  const char* field;
  const char* heading;
};
inline constexpr auto kFigureNames = std::to_array<FigureName>({
    {"damage", "Damage"},
    {"healing", "Healing"},
    {"shields_given", "Shields"},
    {"shields_used", "Absorbed"},
    {"revived_hp", "Revived"},
    {"friendly_damage", "To allies"},
});

// The values of Source::via that are not the name of a modifier's effect.
inline constexpr std::string_view kViaAttack = "attack";
inline constexpr std::string_view kViaAbility = "ability";
inline constexpr std::string_view kViaTick = "tick";
inline constexpr std::string_view kViaExecution = "execution";
inline constexpr std::string_view kViaSummon = "summon";

// An ability, and one way in which it acted for one side.
struct Source {
  friend auto operator<=>(const Source&, const Source&) = default;

  v1::Side side = v1::SIDE_UNSPECIFIED;
  // These three are unset for the plain attacks of the side's placements.
  v1::EntryKind kind = v1::ENTRY_KIND_UNSPECIFIED;
  std::string entry;
  std::string ability;
  // BattleOutput.Source in cli_output.proto lists the values.
  std::string_view via;
  // This is the id of the status through which the ability acted, if any.
  std::string status;
};

struct SourceTotals {
  Source source;
  std::array<int64_t, kFigureNames.size()> figures = {};
};

// Returns side A's sources and then side B's, each from the largest down. A
// side's damage and healing add up to those that Summarize gives its units and
// its banner. The replay must be one that was just recorded, or that has been
// verified. Its events do not say who shares in a blow or a tick, so the battle
// is played again.
std::vector<SourceTotals> SummarizeSources(const v1::Replay& replay);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_SOURCES_H_
