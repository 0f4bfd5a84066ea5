// Describes a whole catalog entry in plain words. All functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_
#define LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/entries.h"

namespace lanesim::describe {

struct EntryDescription {
  struct Part {
    std::string id;
    std::string text;
  };

  // These sentences say what the entry is, and give its numbers.
  std::vector<std::string> facts;
  std::vector<Part> abilities;
  // Each status that the entry's abilities name is described once.
  std::vector<Part> statuses;
};

// `entry` must be one of `catalog`'s entries.
EntryDescription DescribeEntry(const catalog::CatalogEntry& entry,
                               const v1::Catalog& catalog);

// Returns a title such as "Boss (boss)", or the id if the entry has no name.
std::string Title(const catalog::CatalogEntry& entry);

// Describes a status in whole sentences.
std::string Status(const v1::Status& status);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_
