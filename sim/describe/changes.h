// How one entry differs between two catalogs, in plain words. All functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_CHANGES_H_
#define LANESIM_SIM_DESCRIBE_CHANGES_H_

#include <optional>
#include <string>
#include <vector>

#include "google/protobuf/message.h"
#include "sim/describe/entries.h"

namespace lanesim::describe {

struct Change {
  // As `--set` spells it: "units.boss.hp".
  std::string key;
  // For people: "HP", or "ability sap, period".
  std::string label;
  // Empty for an ability that is not there.
  std::string before;
  std::string after;
  // For an amount that was above 0, and is not itself a percentage.
  std::optional<double> percent{};
  // Whether `before` and `after` are whole sentences.
  bool is_prose = false;
  bool affects_battles = true;
  // Whether nothing but people reads it. What is neither affects runs.
  bool display_only = false;
};

// Of an entry that is in both catalogs: its fields, and then its abilities.
std::vector<Change> ChangesOf(const Entry& before, const Entry& after);

// Of two messages of one type at `key`, but for their lists of messages.
std::vector<Change> FieldChanges(const google::protobuf::Message& before,
                                 const google::protobuf::Message& after,
                                 const std::string& key);

// Each value of `message`, which is at `key`, as "KEY: VALUE".
std::vector<std::string> FieldValues(const google::protobuf::Message& message,
                                     const std::string& key);

// Nothing if the ids that both lists have are in the same order.
std::optional<Change> OrderChange(const std::vector<std::string>& before,
                                  const std::vector<std::string>& after,
                                  const std::string& key);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_CHANGES_H_
