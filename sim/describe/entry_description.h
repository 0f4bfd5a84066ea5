// All that there is to say of an entry, in plain words. All functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_
#define LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/describe/entries.h"

namespace lanesim::describe {

struct EntryDescription {
  struct Part {
    std::string id;
    std::string text;
  };

  // Sentences on what it is, and on its numbers.
  std::vector<std::string> facts;
  std::vector<Part> abilities;
  // Those that its abilities name, each once.
  std::vector<Part> statuses;
};

// `entry` is one of `catalog`'s.
EntryDescription DescribeEntry(const Entry& entry, const v1::Catalog& catalog);

// "Boss (boss)", or the id alone for an entry with no name.
std::string Title(const Entry& entry);

// Whole sentences.
std::string Status(const v1::Status& status);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_
