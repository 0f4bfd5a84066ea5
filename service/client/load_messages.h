// Writes the requests of a load run and reads its responses. Both work on
// encoded bytes, so that the generator costs far less than the server.

#ifndef LANESIM_SERVICE_CLIENT_LOAD_MESSAGES_H_
#define LANESIM_SERVICE_CLIENT_LOAD_MESSAGES_H_

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::client {

// An endless series of requests. Each matchup is a random pair of decks with
// seeds that no other has used, and a request lists only the decks that it
// uses, once each. Not thread-safe.
class RequestMaker {
 public:
  // `pattern` has the decks to draw from, at least one, and the matchups to
  // fill in, of which only `count` is kept. Its other fields are sent as they
  // are. The same `seed` gives the same series.
  RequestMaker(v1::BatchSimulateRequest pattern, uint64_t seed);

  // An encoded v1::BatchSimulateRequest, valid until the next call.
  const std::string& Next();

 private:
  struct EncodedDeck {
    // A request that holds this deck alone. Protobuf merges messages that are
    // joined end to end.
    std::string bytes;
    // The last request that listed it, and at which index.
    int64_t request = -1;
    int index = 0;
  };

  // Lists a random deck unless the request has it, and returns its index there.
  int DrawDeck();

  std::vector<EncodedDeck> decks_;
  // All of a request but its decks.
  v1::BatchSimulateRequest rest_;
  std::mt19937_64 random_;
  uint64_t next_seed_;

  int64_t request_ = 0;
  int listed_ = 0;
  std::string bytes_;
};

// The battles played, by the totals of an encoded v1::BatchSimulateResponse.
// InvalidArgument if a matchup has an error; Internal for malformed bytes.
absl::StatusOr<int64_t> CountBattles(std::string_view response);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_LOAD_MESSAGES_H_
