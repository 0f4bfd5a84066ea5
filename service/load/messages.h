// Writes the requests of a load run and reads its responses. Both work on
// encoded bytes, so that the generator costs far less than the server.

#ifndef LANESIM_SERVICE_LOAD_MESSAGES_H_
#define LANESIM_SERVICE_LOAD_MESSAGES_H_

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::load {

enum class LoadMethod : uint8_t { kBatchSimulate, kSimulate };

// An endless series of requests. Each matchup is a random pair of decks with
// seeds that no other has used, and a request lists only the decks that it
// uses, once each. Not thread-safe.
class RequestMaker {
 public:
  // `pattern` has the decks to draw from, at least one, and the matchups to
  // fill in, of which only `count` is kept. Its other fields are sent as they
  // are. Simulate takes only its decks, detail and max_response_bytes. The same
  // `seed` gives the same series.
  RequestMaker(LoadMethod method, v1::BatchSimulateRequest pattern,
               uint64_t seed);

  // An encoded request for the method, valid until the next call.
  const std::string& Next();

 private:
  struct EncodedDeck {
    // With its length before it, so that it is a field once it has a tag.
    std::string bytes;
    // The last request that listed it, and at which index.
    int64_t request = -1;
    int index = 0;
  };

  void AppendBattle();
  void AppendMatchups();
  EncodedDeck& DrawDeck();
  // Lists `deck` unless the request has it, and returns its index there.
  int List(EncodedDeck& deck);

  LoadMethod method_;
  std::vector<EncodedDeck> decks_;
  std::vector<uint32_t> counts_;
  // The fields that every request has, encoded.
  std::string constant_;
  std::mt19937_64 random_;
  uint64_t next_seed_;

  int64_t request_ = 0;
  int listed_ = 0;
  std::string bytes_;
};

// The battles played, by the totals of an encoded v1::BatchSimulateResponse.
// InvalidArgument if a matchup has an error; Internal for malformed bytes.
absl::StatusOr<int64_t> CountBattles(std::string_view response);

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_MESSAGES_H_
