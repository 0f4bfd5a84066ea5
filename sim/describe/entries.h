// A catalog's entries of every kind, seen alike, and found by what a person
// calls them. The catalog must outlive them. All functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_ENTRIES_H_
#define LANESIM_SIM_DESCRIBE_ENTRIES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

struct Entry {
  // As `--set` spells it: "units.boss".
  std::string Key() const { return list + "." + id; }

  v1::EntryKind kind = v1::ENTRY_KIND_UNSPECIFIED;
  // The catalog's field that holds it, such as "units".
  std::string list;
  std::string id;
  // Either may be empty. They are users' text, and not yet printable.
  std::string name{};
  std::string name_ko{};
  std::vector<const v1::Ability*> abilities{};
  // A v1::Unit, a v1::Status and so on, by `kind`.
  const google::protobuf::Message* message = nullptr;
};

// The catalog's field that holds the entries of `kind`.
std::string ListName(v1::EntryKind kind);

// Kind by kind, and within one in the catalog's order.
std::vector<Entry> Entries(const v1::Catalog& catalog);

// Those that are called `name`: an id or a name in either language, alone or
// after a kind and a dot, or a kind alone. Ids win over names. If there is
// none, InvalidArgument gives the nearest.
absl::StatusOr<std::vector<Entry>> Find(const std::vector<Entry>& entries,
                                        const std::string& name);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ENTRIES_H_
