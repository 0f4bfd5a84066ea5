// Keeps the rules of the matchups that have their own.
//
// A deck must be set up anew for each set of rules, and a request can ask for
// two million such lineups. So only the first ones are prepared in advance, up
// to kMaxPreparedBytes. The thread that plays any other matchup sets up its
// decks on the spot. Either way the results are the same.

#ifndef LANESIM_SIM_BATCH_OWN_RULES_H_
#define LANESIM_SIM_BATCH_OWN_RULES_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/lineup_set.h"
#include "sim/batch/pairing.h"
#include "sim/batch/plan.h"
#include "sim/catalog/catalog.h"

namespace lanesim::batch {

// Once it has been filled, any number of threads may share one.
class OwnRules {
 public:
  static constexpr int64_t kMaxPreparedBytes = 32 << 20;

  // `catalog` must outlive this object. `replay_catalog` is null unless battles
  // are recorded.
  OwnRules(const catalog::Catalog& catalog,
           std::shared_ptr<const replay::ReplayCatalog> replay_catalog);
  ~OwnRules();

  // Keeps `rules`, legal or not, and returns their number. Different rules get
  // different numbers. Equal rules get the same number if they come in a row,
  // or have been prepared.
  int32_t Add(const v1::Rules& rules);
  // Must be called for each matchup that will be played. The matchup's decks in
  // `request` and its rules must be legal.
  void Prepare(const Matchup& matchup, const v1::BatchSimulateRequest& request);
  // Returns roughly how much memory this object takes.
  int64_t bytes() const;

  bool IsLegal(int32_t rules) const { return entries_[rules].is_legal; }
  // Returns OK, or an error whose path is relative to the v1::Rules.
  absl::Status Check(int32_t rules) const;

  // Returns the pairing of a matchup that was passed to Prepare. If its lineups
  // were not made in advance, this makes them in `spare`, and adds the cost to
  // `work`, in the engine's units. The pairing is valid until `spare` is used
  // for another matchup.
  Pairing PairingOf(const Matchup& matchup, std::unique_ptr<LineupSet>& spare,
                    int64_t& work) const;

 private:
  struct Entry {
    // The rules end here in `encoded_`, and start where the previous ones end.
    size_t end = 0;
    bool is_legal = false;
    // This is null unless the rules have been prepared.
    std::unique_ptr<LineupSet> prepared;
  };

  std::string_view Encoded(int32_t rules) const;
  v1::Rules Parsed(int32_t rules) const;
  void KeepDeck(int32_t index, const v1::BatchSimulateRequest& request);
  // Returns a set without lineups for legal rules.
  std::unique_ptr<LineupSet> NewSet(int32_t rules) const;

  const catalog::Catalog& catalog_;
  const std::shared_ptr<const replay::ReplayCatalog> replay_catalog_;
  // Rules are kept serialized, and their errors are worded only when needed.
  // Either would otherwise take tens of times the bytes of the request.
  std::string encoded_;
  std::deque<Entry> entries_;
  // Rules with a very long list are slow to parse, so only their errors are
  // kept.
  absl::flat_hash_map<int32_t, absl::Status> oversize_;
  absl::flat_hash_map<std::string, int32_t> prepared_numbers_;
  // The decks are listed by their indexes, and those not in use are null.
  std::vector<std::unique_ptr<const KeptDeck>> decks_;
  int64_t prepared_bytes_ = 0;
  int64_t other_bytes_ = 0;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_OWN_RULES_H_
