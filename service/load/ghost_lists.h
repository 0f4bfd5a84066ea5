// Holds the candidate ghosts that PvP steps send. Each day's list is encoded
// once, and every request of that day refers to the same bytes.

#ifndef LANESIM_SERVICE_LOAD_GHOST_LISTS_H_
#define LANESIM_SERVICE_LOAD_GHOST_LISTS_H_

#include <map>
#include <memory>
#include <string>

#include "google/protobuf/repeated_ptr_field.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/random/random.h"

namespace lanesim::load {

using Decks = google::protobuf::RepeatedPtrField<v1::Deck>;

// Not thread-safe.
class GhostLists {
 public:
  explicit GhostLists(int per_day) : per_day_(per_day) {}

  int per_day() const { return per_day_; }

  // Makes a list for each day from 1 to `last_day` that has some of `decks` and
  // no list yet. A list is a random sample of the day's decks. It repeats them
  // only if there are fewer than `per_day`.
  void Fill(const Decks& decks, int last_day, random::Random& random);

  // Returns an encoded v1::ApplyChoiceRequest that holds only the day's
  // `ghosts`, or null if the day has no list.
  std::shared_ptr<const std::string> Of(int day) const;

 private:
  int per_day_;
  std::map<int, std::shared_ptr<const std::string>> lists_;
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_GHOST_LISTS_H_
