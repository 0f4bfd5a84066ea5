#include "sim/run/choices.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/placements.h"
#include "sim/run/arrange.h"
#include "sim/run/holdings.h"
#include "sim/run/shop.h"

namespace lanesim::run {
namespace {

enum ChoiceField : uint8_t {
  kNothing = 0,
  kIndex = 1,
  kId = 2,
  kPoints = 4,
  kDeck = 8
};

struct MoveRule {
  // PHASE_UNSPECIFIED means that the move is open in any phase.
  v1::Phase phase;
  int takes;
};

constexpr std::array<MoveRule, v1::Move_ARRAYSIZE> kMoves = {{
    {v1::PHASE_OVER, kNothing},                 // MOVE_UNSPECIFIED
    {v1::PHASE_SHOP, kIndex},                   // MOVE_BUY
    {v1::PHASE_SHOP, kIndex},                   // MOVE_SELL_UNIT
    {v1::PHASE_SHOP, kId},                      // MOVE_SELL_EQUIPMENT
    {v1::PHASE_SHOP, kId},                      // MOVE_SELL_ARTIFACT
    {v1::PHASE_SHOP, kNothing},                 // MOVE_REFRESH
    {v1::PHASE_SHOP, kNothing},                 // MOVE_LEAVE
    {v1::PHASE_FREE_OPTION, kNothing},          // MOVE_TAKE_HP
    {v1::PHASE_FREE_OPTION, kNothing},          // MOVE_TAKE_REGENERATION
    {v1::PHASE_FREE_OPTION, kNothing},          // MOVE_TAKE_EXPERIENCE
    {v1::PHASE_OTHER, kId},                     // MOVE_UPGRADE
    {v1::PHASE_OTHER, kNothing},                // MOVE_REST_FOR_LIFE
    {v1::PHASE_OTHER, kNothing},                // MOVE_REST_FOR_BATTLE
    {v1::PHASE_PVE, kIndex},                    // MOVE_FIGHT_MONSTER
    {v1::PHASE_PVP, kNothing},                  // MOVE_FIGHT_GHOST
    {v1::PHASE_UNSPECIFIED, kId},               // MOVE_PICK_PERK
    {v1::PHASE_UNSPECIFIED, kDeck},             // MOVE_ARRANGE
    {v1::PHASE_UNSPECIFIED, kIndex | kPoints},  // MOVE_RAISE_HP
    {v1::PHASE_UNSPECIFIED, kIndex | kPoints},  // MOVE_RAISE_ATTACK
    {v1::PHASE_UNSPECIFIED, kNothing},          // MOVE_FUSE
}};

absl::Status Require(bool holds, const auto&... cause) {
  return holds ? absl::OkStatus()
               : absl::InvalidArgumentError(absl::StrCat("choice", cause...));
}

absl::Status CheckIndex(const v1::RunChoice& choice, int size,
                        const char* things) {
  return Require(choice.index() >= 0 && choice.index() < size,
                 ".index: there are ", size, " ", things,
                 ", so none is number ", choice.index());
}

absl::Status CheckListed(
    const v1::RunChoice& choice,
    const google::protobuf::RepeatedPtrField<std::string>& list,
    const char* where) {
  if (absl::c_linear_search(list, choice.id())) return absl::OkStatus();
  return Require(false, ".id: ", text::Quote(choice.id()), " is not ", where);
}

bool IsOpen(const v1::RunView& view, v1::Move move) {
  if (!view.draft().empty() || move == v1::MOVE_PICK_PERK)
    return !view.draft().empty() && move == v1::MOVE_PICK_PERK;
  return kMoves[move].phase == v1::PHASE_UNSPECIFIED ||
         kMoves[move].phase == view.phase();
}

absl::Status CheckPreconditions(const Rulebook& rules, const v1::RunView& view,
                                const v1::RunChoice& choice) {
  switch (choice.move()) {
    case v1::MOVE_BUY:
      RETURN_IF_ERROR(CheckIndex(choice, view.offers_size(), "offers"));
      return Require(view.offers(choice.index()).price() <= view.gold(),
                     ": it costs ", view.offers(choice.index()).price(),
                     " gold, and the run has ", view.gold());
    case v1::MOVE_SELL_UNIT:
      return CheckIndex(choice, view.bench_size(), "units on the bench");
    case v1::MOVE_SELL_EQUIPMENT:
      return CheckListed(choice, view.spare_equipment(),
                         "among the spare equipment");
    case v1::MOVE_SELL_ARTIFACT:
      return CheckListed(choice, view.spare_artifacts(),
                         "among the spare artifacts");
    case v1::MOVE_REFRESH:
      return Require(RefreshCost(rules, view) <= view.terms().gems(),
                     ": a refresh costs ", RefreshCost(rules, view),
                     " gems, and the run has ", view.terms().gems());
    case v1::MOVE_UPGRADE:
      if (!OwnsEquipment(view, choice.id()))
        return Require(false, ".id: the run does not own ",
                       text::Quote(choice.id()));
      return Require(!rules.Upgrades(*rules.equipment(choice.id())).empty(),
                     ".id: ", choice.id(), " has no upgrade");
    case v1::MOVE_REST_FOR_LIFE:
      return Require(view.lives() < rules.economy().lives(),
                     ": the run has all its lives");
    case v1::MOVE_FIGHT_MONSTER:
      return CheckIndex(choice, view.monsters_size(), "monsters");
    case v1::MOVE_PICK_PERK:
      return CheckListed(choice, view.draft(), "in the draft");
    case v1::MOVE_ARRANGE:
      return CheckArrangement(rules, view, choice.deck());
    case v1::MOVE_RAISE_HP:
    case v1::MOVE_RAISE_ATTACK:
      RETURN_IF_ERROR(CheckIndex(choice, catalog::PlacementCount(view.deck()),
                                 "units in the deck"));
      return Require(choice.points() >= 0 &&
                         std::max(choice.points(), 1) <= view.stat_points(),
                     ".points: the run has ", view.stat_points(), " to spend");
    case v1::MOVE_FUSE:
      return Require(CanFuse(rules, view),
                     ": the run lacks a part of the fusion");
    default:
      return absl::OkStatus();
  }
}

// Returns how many things the move's index may name.
int IndexCount(const v1::RunView& view, v1::Move move) {
  if (move == v1::MOVE_BUY) return view.offers_size();
  if (move == v1::MOVE_SELL_UNIT) return view.bench_size();
  if (move == v1::MOVE_FIGHT_MONSTER) return view.monsters_size();
  return view.stat_points() > 0 ? catalog::PlacementCount(view.deck()) : 0;
}

// Returns the ids that the move might take, sorted and without repeats.
std::vector<std::string_view> CandidateIds(const v1::RunView& view,
                                           v1::Move move) {
  const auto& spare = move == v1::MOVE_SELL_ARTIFACT ? view.spare_artifacts()
                                                     : view.spare_equipment();
  const auto& listed = move == v1::MOVE_PICK_PERK ? view.draft() : spare;
  std::vector<std::string_view> ids(listed.begin(), listed.end());
  if (move == v1::MOVE_UPGRADE)
    ForEachWornItem(view.deck(),
                    [&](const std::string& id) { ids.emplace_back(id); });
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

// Calls `visit` with each legal choice that makes `move`, until it returns
// false. The choice to arrange comes without a deck.
void ForEachChoice(const Rulebook& rules, const v1::RunView& view,
                   v1::Move move, const auto& visit) {
  if (view.phase() == v1::PHASE_OVER || !IsOpen(view, move)) return;
  v1::RunChoice choice = Choice(move);
  fiber::PauseCounter pause(16);
  const auto offer = [&] {
    pause.Step();
    // The run may always field its current deck.
    const bool legal = move == v1::MOVE_ARRANGE ||
                       CheckPreconditions(rules, view, choice).ok();
    return !legal || visit(choice);
  };
  if ((kMoves[move].takes & kIndex) != 0) {
    for (int index = 0; index < IndexCount(view, move); ++index) {
      choice.set_index(index);
      if (!offer()) return;
    }
  } else if (kMoves[move].takes == kId) {
    for (const std::string_view id : CandidateIds(view, move)) {
      choice.mutable_id()->assign(id);
      if (!offer()) return;
    }
  } else {
    offer();
  }
}

// Appends the legal choices that make `move`.
void AppendChoices(const Rulebook& rules, const v1::RunView& view,
                   v1::Move move, std::vector<v1::RunChoice>& choices) {
  ForEachChoice(rules, view, move, [&](const v1::RunChoice& choice) {
    choices.push_back(choice);
    if (move == v1::MOVE_ARRANGE) *choices.back().mutable_deck() = view.deck();
    return true;
  });
}

}  // namespace

v1::RunChoice Choice(v1::Move move, int index, const std::string& id) {
  v1::RunChoice choice;
  choice.set_move(move);
  choice.set_index(index);
  if (!id.empty()) choice.set_id(id);
  return choice;
}

absl::Status CheckChoice(const Rulebook& rules, const v1::RunView& view,
                         const v1::RunChoice& choice) {
  if (view.phase() == v1::PHASE_OVER)
    return Require(false, ": the run is over");
  const v1::Move move = choice.move();
  if (move == v1::MOVE_UNSPECIFIED || !v1::Move_IsValid(move))
    return Require(false, ".move: is missing or unknown");
  if (!IsOpen(view, move)) {
    return Require(false, ".move: ", v1::Move_Name(move), " is not open ",
                   view.draft().empty() ? "in " + v1::Phase_Name(view.phase())
                                        : "until a perk is picked");
  }
  const int given =
      (choice.index() != 0 ? kIndex : 0) | (!choice.id().empty() ? kId : 0) |
      (choice.points() != 0 ? kPoints : 0) | (choice.has_deck() ? kDeck : 0);
  if ((given & ~kMoves[move].takes) != 0)
    return Require(false, ": sets a field that ", v1::Move_Name(move),
                   " does not take");
  return CheckPreconditions(rules, view, choice);
}

std::vector<v1::RunChoice> ListChoices(const Rulebook& rules,
                                       const v1::RunView& view) {
  std::vector<v1::RunChoice> choices;
  for (int move = 1; move <= v1::Move_MAX; ++move)
    AppendChoices(rules, view, static_cast<v1::Move>(move), choices);
  return choices;
}

std::vector<v1::RunChoice> ListChoices(const Rulebook& rules,
                                       const v1::RunView& view, v1::Move move) {
  std::vector<v1::RunChoice> choices;
  AppendChoices(rules, view, move, choices);
  return choices;
}

bool CanMake(const Rulebook& rules, const v1::RunView& view, v1::Move move) {
  bool found = false;
  ForEachChoice(rules, view, move, [&](const v1::RunChoice& /*choice*/) {
    found = true;
    return false;
  });
  return found;
}

v1::RunChoice DrawChoice(const Rulebook& rules, const v1::RunView& view,
                         random::Random& random) {
  struct Listed {
    v1::Move move;
    int index;
    std::string id;
  };
  constexpr int kUsualCount = 32;
  std::vector<Listed> all;
  all.reserve(kUsualCount);
  for (int move = 1; move <= v1::Move_MAX; ++move) {
    ForEachChoice(rules, view, static_cast<v1::Move>(move),
                  [&](const v1::RunChoice& choice) {
                    all.push_back({choice.move(), choice.index(), choice.id()});
                    return true;
                  });
  }
  const auto& [move, index, id] = random.Pick(all);
  v1::RunChoice drawn = Choice(move, index, id);
  if (move == v1::MOVE_ARRANGE) *drawn.mutable_deck() = view.deck();
  return drawn;
}

}  // namespace lanesim::run
