// Lists in plain words how one entry differs between two catalogs. English and
// Korean give the same changes, with the same keys. All functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_CHANGES_H_
#define LANESIM_SIM_DESCRIBE_CHANGES_H_

#include <optional>
#include <string>
#include <vector>

#include "google/protobuf/message.h"
#include "sim/catalog/entries.h"
#include "sim/describe/entry_description.h"

namespace lanesim::describe {

struct Change {
  // The key is as `--set` spells it, such as "units.boss.hp".
  std::string key;
  // The label is for people, such as "HP" or "ability sap, period".
  std::string label;
  // One of these is empty if an ability was added or removed.
  std::string before;
  std::string after;
  // The change in percent, if the old number was above 0 and no percentage.
  std::optional<double> percent{};
  // This is true if `before` and `after` are whole sentences.
  bool is_prose = false;
  bool affects_battles = true;
  // This is true if the value is only shown to people, as a name is. If both
  // this and `affects_battles` are false, the change affects runs.
  bool display_only = false;
};

// An entry as one catalog has it, with that catalog's describer.
struct EntryVersion {
  const catalog::CatalogEntry& entry;
  const Describer& describer;
};

// Compares an entry that is in both catalogs: first its fields, and then its
// abilities. The two describers must have one language.
std::vector<Change> ChangesOf(const EntryVersion& was, const EntryVersion& now);

// Compares two messages of one type, whose key is `key`. It skips their lists
// of messages.
std::vector<Change> FieldChanges(const google::protobuf::Message& before,
                                 const google::protobuf::Message& after,
                                 const std::string& key, bool korean);

// Lists each value of `message`, whose key is `key`, as "KEY: VALUE".
std::vector<std::string> FieldValues(const google::protobuf::Message& message,
                                     const std::string& key, bool korean);

// Compares the order of the ids that both lists have, and returns nothing if it
// is the same.
std::optional<Change> OrderChange(const std::vector<std::string>& before,
                                  const std::vector<std::string>& after,
                                  const std::string& key, bool korean);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_CHANGES_H_
