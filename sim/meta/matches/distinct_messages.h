// Numbers the distinct messages of one type, from 0. It keeps them serialized,
// which takes a fraction of the memory. The const methods are thread-safe.

#ifndef LANESIM_SIM_META_MATCHES_DISTINCT_MESSAGES_H_
#define LANESIM_SIM_META_MATCHES_DISTINCT_MESSAGES_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace lanesim::meta {

template <typename Message>
class DistinctMessages {
 public:
  // Returns the message's number, which is size() if it is new.
  int Add(const Message& message) {
    auto bytes = std::make_unique<std::string>(message.SerializeAsString());
    const auto [place, is_new] = numbers_.try_emplace(*bytes, size());
    if (is_new) serialized_.push_back(std::move(bytes));
    return place->second;
  }

  Message operator[](int number) const {
    Message message;
    message.ParseFromString(*serialized_[number]);
    return message;
  }

  int size() const { return static_cast<int>(serialized_.size()); }

 private:
  std::vector<std::unique_ptr<std::string>> serialized_;
  // The keys point into `serialized_`.
  absl::flat_hash_map<std::string_view, int> numbers_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MATCHES_DISTINCT_MESSAGES_H_
