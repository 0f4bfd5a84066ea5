// Writes requests for battles and reads their responses. Both work on encoded
// bytes, so that the generator costs far less than the server.

#ifndef LANESIM_SERVICE_LOAD_MESSAGES_H_
#define LANESIM_SERVICE_LOAD_MESSAGES_H_

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "service/load/traffic.h"

namespace lanesim::load {

// Produces an endless series of requests. Each matchup is a random pair of
// decks, with seeds that no other matchup has used. A request lists only the
// decks that it uses, once each. Not thread-safe.
class BattleTraffic final : public Traffic {
 public:
  // `pattern` supplies the decks to draw from (at least one), and the number of
  // matchups with the `count` of each. Its other fields are sent unchanged. For
  // Simulate, only its decks, `detail` and `max_response_bytes` are used. The
  // same `seed` gives the same series. `kind` is kBatchSimulate or kSimulate.
  BattleTraffic(CallKind kind, v1::BatchSimulateRequest pattern, uint64_t seed);

  Request Next() override;
  absl::StatusOr<int64_t> Finish(
      int sender, const absl::StatusOr<std::string>& response) override;

 private:
  struct EncodedDeck {
    // The deck with its length prefix, so that adding a tag makes it a field.
    std::string bytes;
    // The last request that listed this deck, and the deck's index in it.
    int64_t request = -1;
    int index = 0;
  };

  void AppendBattle();
  void AppendMatchups();
  EncodedDeck& DrawDeck();
  // Adds `deck` to the request unless it is there, and returns its index.
  int ListDeck(EncodedDeck& deck);

  CallKind kind_;
  std::vector<EncodedDeck> decks_;
  std::vector<uint32_t> counts_;
  // The encoded fields that are the same in every request.
  std::string constant_;
  std::mt19937_64 random_;
  uint64_t next_seed_;

  int64_t request_ = 0;
  int listed_ = 0;
  std::string bytes_;
};

// Adds up the wins and draws in an encoded v1::BatchSimulateResponse. Returns
// InvalidArgument, with the reason, if a matchup has an error, and Internal for
// malformed bytes.
absl::StatusOr<int64_t> CountBattles(std::string_view response);

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_MESSAGES_H_
