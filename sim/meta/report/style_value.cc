// Tells whether the best archetype wins by its style or by its owners' wealth.
// Decks play copies of themselves that are exactly as rich, in which every
// entry was redrawn from its own scale and rank.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/resolve.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {
namespace {

constexpr int64_t kMaxRestyledDecks = 500;
// A deck gets this many draws, and plays those that are of another archetype.
constexpr int kDrawsPerDeck = 4;

class Restyler {
 public:
  explicit Restyler(const Population& population)
      : population_(population),
        profiler_(population.catalog(), population.rules()) {}

  // Returns redrawn copies of the member's deck that are not of that archetype.
  std::vector<v1::Deck> CopiesOf(int member, const std::string& archetype) {
    random::Random random =
        population_.RandomFor(RandomStream::kStyles, member);
    std::vector<v1::Deck> copies;
    for (int draw = 0; draw < kDrawsPerDeck; ++draw) {
      v1::Deck deck = Redrawn(*population_[member].deck, random);
      const auto resolved = catalog::ResolveDeck(population_.catalog(), deck);
      if (resolved.ok() &&
          archetype != kArchetypes[profiler_.Of(*resolved).archetype].id)
        copies.push_back(std::move(deck));
    }
    return copies;
  }

 private:
  v1::Deck Redrawn(v1::Deck deck, random::Random& random) const {
    const MeasuredEntries& entries = population_.entries();
    for (const Holding& holding : entries.ListedIn(deck)) {
      const int rank = RankOf(entries[holding.entry_index]);
      std::vector<int> choices = entries.ScaleOf(holding.entry_index).stand_ins;
      // A deck cannot list a perk twice.
      std::erase_if(choices, [&](int choice) {
        return RankOf(entries[choice]) != rank ||
               (entries[choice].kind == v1::ENTRY_KIND_PERK &&
                std::ranges::count(deck.perks(), entries[choice].id,
                                   &v1::DeckPerk::perk) > 0);
      });
      if (!choices.empty())
        deck = entries.With(std::move(deck),
                            {random.Pick(choices), holding.position});
    }
    return deck;
  }

  const Population& population_;
  DeckProfiler profiler_;
};

// Returns the score, against their own copies, of the decks that are of the
// archetype or, if `of_archetype` is false, of those that are not.
absl::StatusOr<std::optional<Replicates>> ScoreAgainstCopies(
    const FollowUpContext& context, const std::string& archetype,
    bool of_archetype, int64_t battles) {
  const Population& population = context.population;
  std::vector<int> members = population.active_members();
  std::erase_if(members, [&](int member) {
    return of_archetype !=
           (archetype == kArchetypes[population[member].archetype].id);
  });
  members.resize(std::min(
      {std::ssize(members), kMaxRestyledDecks, battles / 2 / kDrawsPerDeck}));

  Restyler restyler(population);
  MatchupList matchups;
  // A member's opponents are its copies, which are its own player's.
  std::vector<std::vector<int>> opponents;
  for (const int member : members) {
    const int original = matchups.AddSharedDeck(*population[member].deck);
    opponents.emplace_back();
    for (v1::Deck& copy : restyler.CopiesOf(member, archetype)) {
      matchups.AddMatchup(
          original, matchups.AddDeck(std::move(copy)),
          population.Seed(member, member, RandomStream::kStyles));
      opponents.back().push_back(member);
    }
  }
  ASSIGN_OR_RETURN(const auto results, context.runner.Play(matchups));
  JackknifeTally tally;
  for (size_t row = 0, first = 0; row < members.size(); ++row) {
    tally += JackknifeTally(
        population, members[row], opponents[row],
        [&](size_t i) { return Observation{results[first + i].score()}; });
    first += opponents[row].size();
  }
  return tally.Resample();
}

// `lead` is the archetype's score against the others, minus a half.
const char* CauseOf(const v1::Estimate& style, double lead) {
  if (style.thin() || !style.has_low()) return "unclear";
  if (style.low() > 0) return "style";
  return style.high() < lead ? "wealth" : "unclear";
}

}  // namespace

absl::Status AddStyleValue(const FollowUpContext& context, int64_t battles,
                           v1::MetaReport& report) {
  v1::Ruling& ruling = *report.mutable_ruling();
  if (ruling.archetype().empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(
      const auto own,
      ScoreAgainstCopies(context, ruling.archetype(), true, battles / 2));
  // Any deck that a player built tends to beat a random one, so the other decks
  // give the baseline.
  ASSIGN_OR_RETURN(
      const auto others,
      ScoreAgainstCopies(context, ruling.archetype(), false, battles / 2));
  if (own) *ruling.mutable_paired_score() = own->ToShare();
  if (own && others) {
    *ruling.mutable_style_value() =
        own->Combine(1, *others, -1).ToEstimate(kDifference);
  }
  if (!ruling.rules()) return absl::OkStatus();
  ruling.set_cause(
      CauseOf(ruling.style_value(), BestArchetypeScore(report).value() - 0.5));
  ruling.set_rules(ruling.cause() != "wealth");
  return absl::OkStatus();
}

}  // namespace lanesim::meta
