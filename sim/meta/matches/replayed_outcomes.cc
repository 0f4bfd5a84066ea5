#include "sim/meta/matches/replayed_outcomes.h"

#include <cstddef>
#include <iterator>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/status_macros.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"

namespace lanesim::meta {
namespace {

// The indexes of some matches that have the same rules.
using MatchBatch = std::vector<int>;

// Stores the outcomes of one batch among those of the whole log.
class OutcomeCollector final : public batch::Sink {
 public:
  OutcomeCollector(const MatchBatch& batch, std::vector<v1::Outcome>& outcomes)
      : batch_(batch), outcomes_(outcomes) {}

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& /*units*/) override {
    if (battles_ < batch_.size())
      outcomes_[batch_[battles_]] = replay::ToProto(result.outcome);
    ++battles_;
  }
  void OnMatchup(const batch::Totals& /*totals*/) override {}
  void OnError(const absl::Status& error) override { error_.Update(error); }

  absl::Status Finish() const {
    if (!error_.ok() || battles_ == batch_.size()) return error_;
    return absl::InternalError("the results do not match the logged matches");
  }

 private:
  const MatchBatch& batch_;
  std::vector<v1::Outcome>& outcomes_;
  size_t battles_ = 0;
  absl::Status error_;
};

std::vector<MatchBatch> BatchesOf(const MatchLog& log) {
  // The decks of this many matches fit in a server's default request.
  constexpr size_t kMatchesPerBatch = 1000;
  std::vector<MatchBatch> batches;
  absl::flat_hash_map<int, size_t> last_batch_of_rules;
  for (int index = 0; index < std::ssize(log.matches()); ++index) {
    const RealMatch& match = log.matches()[index];
    if (match.other_catalog) continue;
    const auto [last, is_new] = last_batch_of_rules.try_emplace(match.rules);
    if (is_new || batches[last->second].size() == kMatchesPerBatch) {
      last->second = batches.size();
      batches.emplace_back();
    }
    batches[last->second].push_back(index);
  }
  return batches;
}

v1::BatchSimulateRequest RequestFor(const MatchBatch& batch,
                                    const MatchLog& log) {
  v1::BatchSimulateRequest request;
  request.set_detail(v1::DETAIL_BATTLES);
  request.set_catalog_version(log.catalog().version());
  *request.mutable_rules() = log.rules()[log.matches()[batch.front()].rules];
  absl::flat_hash_map<int, int> places;
  const auto place_of = [&](int deck) {
    const auto [place, is_new] = places.try_emplace(deck, request.decks_size());
    // The player cannot affect a battle, and a server need not learn it.
    if (is_new) (*request.add_decks() = log.decks()[deck]).clear_player();
    return place->second;
  };
  for (const int index : batch) {
    const RealMatch& match = log.matches()[index];
    v1::Matchup& matchup = *request.add_matchups();
    matchup.set_deck_a(place_of(match.decks[0]));
    matchup.set_deck_b(place_of(match.decks[1]));
    matchup.set_seed(match.seed);
  }
  return request;
}

}  // namespace

absl::StatusOr<std::vector<v1::Outcome>> ReplayedOutcomes(
    const MatchLog& log, const BatchRunner& runner) {
  const std::vector<MatchBatch> batches = BatchesOf(log);
  std::vector<v1::Outcome> outcomes(log.matches().size());
  const auto play = [&](int number) {
    OutcomeCollector collector(batches[number], outcomes);
    RETURN_IF_ERROR(runner.play_batch(
        runner.catalog, RequestFor(batches[number], log), collector));
    return collector.Finish();
  };
  RETURN_IF_ERROR(runner.ForEach(batches.size(), play));
  return outcomes;
}

}  // namespace lanesim::meta
