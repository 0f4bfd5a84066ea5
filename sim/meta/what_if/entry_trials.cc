#include "sim/meta/what_if/entry_trials.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "sim/base/random/random.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/scales.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// The distance to an entry whose place another must not take.
constexpr int kNotComparable = std::numeric_limits<int>::max();
// If fewer decks than this hold a peer, entries of other ranks give way too.
constexpr size_t kEnoughDecks = size_t{2} * kMinPlayers;

// An entry to try. All its numbers are indexes of measured entries.
struct Newcomer {
  int entry_index = 0;
  // The entries that the user named for it to replace.
  std::set<int> named = {};
  // It takes the place of an entry up to this distance. If that is
  // kNotComparable, no deck holds any, and it takes an empty place.
  int reach = 0;
  std::vector<int> members = {};
  // This counts how often it has replaced each entry.
  std::map<int, int> replaced = {};
};

absl::Status AddNewcomer(const MeasuredEntries& entries,
                         const std::string& wanted,
                         std::vector<Newcomer>& newcomers) {
  const std::vector<std::string> names =
      absl::StrSplit(wanted, absl::MaxSplits('=', 1));
  ASSIGN_OR_RETURN(const int index, entries.Find(names[0]));
  if (!CanBeSwapped(entries[index])) {
    return absl::InvalidArgumentError(
        entries[index].Key() +
        " is not a unit, an item, an artifact or a perk");
  }
  auto newcomer = std::ranges::find(newcomers, index, &Newcomer::entry_index);
  if (newcomer == newcomers.end())
    newcomer = newcomers.insert(newcomer, Newcomer{index});
  if (newcomers.size() > kMaxTriedEntries) {
    return absl::InvalidArgumentError(absl::StrCat(
        "at most ", kMaxTriedEntries, " entries can be tried at once"));
  }
  if (names.size() == 1) return absl::OkStatus();
  ASSIGN_OR_RETURN(const int old, entries.Find(names[1]));
  if (old == index || &entries.ScaleOf(old) != &entries.ScaleOf(index)) {
    return absl::InvalidArgumentError(absl::StrCat(
        entries[index].Key(), " can take the place only of another ",
        entries.ScaleOf(index).name, ", not of ", entries[old].Key()));
  }
  newcomer->named.insert(old);
  return absl::OkStatus();
}

// Deals the decks out among the newcomers.
class TrialDealer {
 public:
  TrialDealer(const MeasuredEntries& entries, const catalog::Catalog& catalog,
              v1::MetaJob& job, std::vector<int> members)
      : entries_(entries),
        catalog_(catalog),
        decks_(*job.mutable_ladder()->mutable_decks()),
        members_(std::move(members)),
        random_(job.seed(), {static_cast<int>(RandomStream::kStandIns)}),
        holdings_(decks_.size()) {
    random_.Shuffle(members_);
    for (const int member : members_) {
      holdings_[member] = entries_.ListedIn(decks_[member]);
      random_.Shuffle(holdings_[member]);
    }
  }

  // One entry gets up to a quarter of the decks, and all of them up to a half,
  // so that unchanged opponents remain.
  void Deal(std::vector<Newcomer>& newcomers) {
    const size_t most = std::max<size_t>(members_.size() / 2, 1);
    const size_t quota =
        std::max<size_t>(most / std::max<size_t>(newcomers.size(), 2), 1);
    std::vector<Newcomer*> in_turn;
    in_turn.reserve(newcomers.size());
    for (Newcomer& newcomer : newcomers) {
      if (newcomer.named.empty()) newcomer.reach = ReachOf(newcomer);
      in_turn.push_back(&newcomer);
    }
    size_t dealt = 0;
    for (size_t i = 0; i < members_.size() && dealt < most; ++i) {
      std::ranges::stable_sort(in_turn, {}, [](const Newcomer* newcomer) {
        return newcomer->members.size();
      });
      for (Newcomer* newcomer : in_turn) {
        if (newcomer->members.size() >= quota || !Put(*newcomer, members_[i]))
          continue;
        ++dealt;
        break;
      }
    }
  }

 private:
  // Returns 0 for a peer, and more for each rank that lies between the two.
  int Distance(const Newcomer& newcomer, int held) const {
    if (!newcomer.named.empty())
      return newcomer.named.contains(held) ? 0 : kNotComparable;
    const int index = newcomer.entry_index;
    if (entries_.PeersOf(index).Has(held)) return 0;
    if (&entries_.ScaleOf(held) != &entries_.ScaleOf(index))
      return kNotComparable;
    return 1 + std::abs(RankOf(entries_[held]) - RankOf(entries_[index]));
  }

  bool Holds(int member, const Newcomer& newcomer) const {
    return std::ranges::count(holdings_[member], newcomer.entry_index,
                              &Holding::entry_index) > 0;
  }

  std::optional<Holding> NearestIn(int member, const Newcomer& newcomer) const {
    const auto distance = [&](const Holding& holding) {
      return Distance(newcomer, holding.entry_index);
    };
    const auto nearest =
        std::ranges::min_element(holdings_[member], {}, distance);
    if (nearest == holdings_[member].end() ||
        distance(*nearest) == kNotComparable)
      return std::nullopt;
    return *nearest;
  }

  int ReachOf(const Newcomer& newcomer) const {
    std::vector<int> distances;
    for (const int member : members_) {
      const std::optional<Holding> nearest = NearestIn(member, newcomer);
      if (nearest && !Holds(member, newcomer))
        distances.push_back(Distance(newcomer, nearest->entry_index));
    }
    if (distances.empty()) return kNotComparable;
    std::ranges::sort(distances);
    return distances[std::min(distances.size(), kEnoughDecks) - 1];
  }

  // Returns the position for an entry that has nothing comparable to replace.
  int MakeRoom(v1::EntryKind kind, v1::Deck& deck) {
    if (kind == v1::ENTRY_KIND_ARTIFACT) return deck.artifacts_size();
    if (kind != v1::ENTRY_KIND_PERK)
      return random_.Below(catalog::PlacementCount(deck));
    deck.add_perks()->set_level(1);
    return deck.perks_size() - 1;
  }

  // Returns whether the member's deck had a place for the newcomer.
  bool Put(Newcomer& newcomer, int member) {
    const std::optional<Holding> old = NearestIn(member, newcomer);
    const int distance =
        old ? Distance(newcomer, old->entry_index) : kNotComparable;
    if (distance > newcomer.reach || Holds(member, newcomer)) return false;
    v1::Deck deck = decks_[member];
    const int position =
        old ? old->position
            : MakeRoom(entries_[newcomer.entry_index].kind, deck);
    deck = entries_.With(std::move(deck), {newcomer.entry_index, position});
    if (!catalog::ResolveDeck(catalog_, deck).ok()) return false;
    decks_[member] = std::move(deck);
    newcomer.members.push_back(member);
    if (old) ++newcomer.replaced[old->entry_index];
    return true;
  }

  const MeasuredEntries& entries_;
  const catalog::Catalog& catalog_;
  google::protobuf::RepeatedPtrField<v1::Deck>& decks_;
  std::vector<int> members_;
  random::Random random_;
  // Each member's holdings are shuffled, so that ties fall at random.
  std::vector<std::vector<Holding>> holdings_;
};

EntryTrial TrialOf(const MeasuredEntries& entries, const Newcomer& newcomer) {
  EntryTrial trial = {{}, newcomer.members};
  *trial.tried.mutable_entry() = entries.NameOf(newcomer.entry_index);
  trial.tried.set_decks(static_cast<int>(newcomer.members.size()));
  std::vector<std::pair<int, int>> replaced(newcomer.replaced.begin(),
                                            newcomer.replaced.end());
  std::ranges::stable_sort(replaced, std::greater(),
                           &std::pair<int, int>::second);
  for (const auto& [index, count] : replaced)
    *trial.tried.add_replaced() = entries.NameOf(index);
  return trial;
}

}  // namespace

std::vector<std::string> NewEntries(const v1::Catalog& today,
                                    const v1::Catalog& changed) {
  std::set<std::string> known;
  for (const catalog::CatalogEntry& entry : catalog::Entries(today))
    known.insert(entry.Key());
  const MeasuredEntries entries(changed);
  std::vector<std::string> keys;
  for (int index = 0; index < entries.size(); ++index) {
    const catalog::CatalogEntry& entry = entries[index];
    if (CanBeSwapped(entry) && !known.contains(entry.Key()) &&
        (entry.kind != v1::ENTRY_KIND_UNIT || entry.As<v1::Unit>().playable()))
      keys.push_back(entry.Key());
  }
  return keys;
}

absl::StatusOr<std::vector<EntryTrial>> TryEntries(
    const std::vector<std::string>& wanted, const Population& today,
    const catalog::Catalog& changed, v1::MetaJob& job) {
  std::vector<EntryTrial> trials;
  if (wanted.empty()) return trials;
  const MeasuredEntries entries(changed.proto());
  std::vector<Newcomer> newcomers;
  for (const std::string& each : wanted)
    RETURN_IF_ERROR(AddNewcomer(entries, each, newcomers));
  TrialDealer(entries, changed, job, today.active_members()).Deal(newcomers);
  trials.reserve(newcomers.size());
  for (const Newcomer& newcomer : newcomers)
    trials.push_back(TrialOf(entries, newcomer));
  return trials;
}

}  // namespace lanesim::meta
