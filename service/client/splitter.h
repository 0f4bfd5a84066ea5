// Cuts a batch into calls, and joins their results again.
//
//   Splitter splitter(request, sink);
//   while (!splitter.done()) {
//     splitter.NextCall(bytes, *call.mutable_matchups());
//     ... make the call, and feed its results to `splitter` ...
//   }

#ifndef LANESIM_SERVICE_CLIENT_SPLITTER_H_
#define LANESIM_SERVICE_CLIENT_SPLITTER_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/sink.h"

namespace lanesim::client {

// A guess at the size of the response, if no matchup fails. It is generous,
// except that a replay may be far larger than the usual one.
int64_t EstimateResponseBytes(const v1::BatchSimulateRequest& request);

// Its place in the request moves only with the results that it is fed, so a
// call that fails can be cut again, smaller. Not thread-safe.
class Splitter final : public batch::Sink {
 public:
  using Matchups = google::protobuf::RepeatedPtrField<v1::Matchup>;

  // Both must outlive it. `sink` is fed as if by one call of `request`.
  Splitter(const v1::BatchSimulateRequest& request, batch::Sink& sink)
      : request_(request), sink_(sink) {}

  bool done() const { return next_ == request_.matchups_size(); }

  // Replaces `matchups` with the next ones, as many as `bytes` of response
  // should hold, and at least one battle. The first and the last may be part of
  // a matchup. They index the request's own decks.
  void NextCall(int64_t bytes, Matchups& matchups);

  // An error of the last call, with the matchup that its path opens with, if
  // any, numbered as in the request.
  absl::Status Renumber(const absl::Status& error) const;

  void OnReplay(std::string_view serialized) override {
    sink_.OnReplay(serialized);
  }
  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    sink_.OnBattle(result, units);
  }
  void OnMatchup(const batch::Totals& totals) override;
  void OnError(const absl::Status& error) override;
  absl::Status Flush() override { return sink_.Flush(); }

 private:
  const v1::BatchSimulateRequest& request_;
  batch::Sink& sink_;
  int first_ = 0;         // The matchup that the last call began with.
  int next_ = 0;          // The first matchup that is not finished,
  batch::Totals played_;  // and its battles so far.
};

// The number of battles that `matchup` asks for.
inline int64_t BattleCount(const v1::Matchup& matchup) {
  return matchup.count() == 0 ? 1 : matchup.count();
}

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_SPLITTER_H_
