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
#include "sim/base/text/field_error.h"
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

bool IsOpen(const v1::RunView& view, v1::Move move) {
  if (!view.draft().empty() || move == v1::MOVE_PICK_PERK)
    return !view.draft().empty() && move == v1::MOVE_PICK_PERK;
  return kMoves[move].phase == v1::PHASE_UNSPECIFIED ||
         kMoves[move].phase == view.phase();
}

// Checks what an open move needs beside its phase, such as enough gold.
class Preconditions {
 public:
  // If `error` is not null, it receives the reason for a refusal. Listing the
  // choices tries many illegal ones, and passes null so that no text is built.
  Preconditions(const Rulebook& rules, const v1::RunView& view,
                const v1::RunChoice& choice, absl::Status* error)
      : rules_(rules), view_(view), choice_(choice), error_(error) {}

  bool Hold() const {
    switch (choice_.move()) {
      case v1::MOVE_BUY:
        return CanBuy();
      case v1::MOVE_SELL_UNIT:
        return HasIndex(view_.bench_size(), v1::REASON_NOT_OWNED,
                        "units on the bench");
      case v1::MOVE_SELL_EQUIPMENT:
        return IsListed(view_.spare_equipment(), v1::REASON_NOT_OWNED,
                        "is not among the spare equipment");
      case v1::MOVE_SELL_ARTIFACT:
        return IsListed(view_.spare_artifacts(), v1::REASON_NOT_OWNED,
                        "is not among the spare artifacts");
      case v1::MOVE_REFRESH:
        return RefreshCost(rules_, view_) <= view_.terms().gems() ||
               RefuseMove(v1::REASON_NOT_ENOUGH_GEMS, "a refresh costs ",
                          RefreshCost(rules_, view_), " gems, and the run has ",
                          view_.terms().gems());
      case v1::MOVE_UPGRADE:
        return CanUpgrade();
      case v1::MOVE_REST_FOR_LIFE:
        return view_.lives() < rules_.economy().lives() ||
               RefuseMove(v1::REASON_AT_MAXIMUM, "the run has all its lives");
      case v1::MOVE_FIGHT_MONSTER:
        return HasIndex(view_.monsters_size(), v1::REASON_NOT_OFFERED,
                        "monsters");
      case v1::MOVE_PICK_PERK:
        return IsListed(view_.draft(), v1::REASON_NOT_OFFERED,
                        "is not in the draft");
      case v1::MOVE_RAISE_HP:
      case v1::MOVE_RAISE_ATTACK:
        return CanRaiseStat();
      case v1::MOVE_FUSE:
        return CanFuse(rules_, view_) ||
               RefuseMove(v1::REASON_NOT_OWNED,
                          "the run lacks a part of the fusion");
      default:
        return true;
    }
  }

 private:
  bool CanBuy() const {
    if (!HasIndex(view_.offers_size(), v1::REASON_NOT_OFFERED, "offers"))
      return false;
    const int32_t price = view_.offers(choice_.index()).price();
    return price <= view_.gold() ||
           Refuse(v1::REASON_NOT_ENOUGH_GOLD, "choice.index", choice_.index(),
                  "it costs ", price, " gold, and the run has ", view_.gold());
  }

  bool CanUpgrade() const {
    if (!OwnsEquipment(view_, choice_.id()))
      return RefuseId(v1::REASON_NOT_OWNED, "is not among the run's equipment");
    return !rules_.Upgrades(*rules_.equipment(choice_.id())).empty() ||
           RefuseId(v1::REASON_AT_MAXIMUM, "has no upgrade");
  }

  bool CanRaiseStat() const {
    if (!HasIndex(catalog::PlacementCount(view_.deck()), v1::REASON_NOT_OWNED,
                  "units in the deck"))
      return false;
    const int32_t points = choice_.points();
    if (points < 0) {
      return Refuse(v1::REASON_NUMBER_OUT_OF_RANGE, "choice.points", points,
                    "must not be negative");
    }
    return std::max(points, 1) <= view_.stat_points() ||
           Refuse(v1::REASON_NOT_ENOUGH_STAT_POINTS, "choice.points", points,
                  "the run has ", view_.stat_points(), " to spend");
  }

  bool HasIndex(int size, v1::Reason reason, const char* things) const {
    const int32_t index = choice_.index();
    return (index >= 0 && index < size) ||
           Refuse(reason, "choice.index", index, "there are ", size, " ",
                  things, ", so none is number ", index);
  }

  bool IsListed(const google::protobuf::RepeatedPtrField<std::string>& list,
                v1::Reason reason, const char* cause) const {
    return absl::c_linear_search(list, choice_.id()) || RefuseId(reason, cause);
  }

  // These three return false.
  bool RefuseId(v1::Reason reason, const char* cause) const {
    return error_ != nullptr && Refuse(reason, "choice.id", choice_.id(),
                                       text::Quote(choice_.id()), " ", cause);
  }
  bool RefuseMove(v1::Reason reason, const auto&... cause) const {
    return error_ != nullptr && Refuse(reason, "choice.move",
                                       v1::Move_Name(choice_.move()), cause...);
  }
  bool Refuse(v1::Reason reason, const char* path, const auto& value,
              const auto&... cause) const {
    if (error_ != nullptr)
      *error_ = text::FieldError(reason, path, value, absl::StrCat(cause...));
    return false;
  }

  const Rulebook& rules_;
  const v1::RunView& view_;
  const v1::RunChoice& choice_;
  absl::Status* const error_;
};

absl::Status CheckMove(const v1::RunView& view, v1::Move move) {
  const auto refuse = [move](v1::Reason reason, const auto&... cause) {
    return text::FieldError(
        reason, "choice.move",
        v1::Move_IsValid(move) ? v1::Move_Name(move) : absl::StrCat(move),
        absl::StrCat(cause...));
  };
  if (view.phase() == v1::PHASE_OVER)
    return refuse(v1::REASON_RUN_OVER, "the run is over");
  if (move == v1::MOVE_UNSPECIFIED)
    return refuse(v1::REASON_MISSING_FIELD, "is missing");
  if (!v1::Move_IsValid(move))
    return refuse(v1::REASON_UNKNOWN_ENUM_VALUE, "unknown enum value ", move);
  if (IsOpen(view, move)) return absl::OkStatus();
  return refuse(v1::REASON_WRONG_PHASE, v1::Move_Name(move), " is not open ",
                view.draft().empty() ? "in " + v1::Phase_Name(view.phase())
                                     : "until a perk is picked");
}

// Refuses a field that the choice's move does not take.
absl::Status CheckFieldsTaken(const v1::RunChoice& choice) {
  const auto lacks = [&](ChoiceField field) {
    return (kMoves[choice.move()].takes & field) == 0;
  };
  const auto refuse = [&](const char* path, const absl::AlphaNum& value) {
    return text::FieldError(
        v1::REASON_CONFLICTING_FIELD, path, value,
        v1::Move_Name(choice.move()) + " does not take this field");
  };
  if (choice.index() != 0 && lacks(kIndex))
    return refuse("choice.index", choice.index());
  if (!choice.id().empty() && lacks(kId))
    return refuse("choice.id", choice.id());
  if (choice.points() != 0 && lacks(kPoints))
    return refuse("choice.points", choice.points());
  if (choice.has_deck() && lacks(kDeck)) return refuse("choice.deck", "");
  return absl::OkStatus();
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
    return !Preconditions(rules, view, choice, nullptr).Hold() || visit(choice);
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
  RETURN_IF_ERROR(CheckMove(view, choice.move()));
  RETURN_IF_ERROR(CheckFieldsTaken(choice));
  if (choice.move() == v1::MOVE_ARRANGE)
    return CheckArrangement(rules, view, choice.deck());
  absl::Status error;
  Preconditions(rules, view, choice, &error).Hold();
  return error;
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
