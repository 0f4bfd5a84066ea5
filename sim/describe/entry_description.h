// Describes a whole catalog entry in plain words, in English or in Korean. All
// functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_
#define LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/entries.h"
#include "sim/describe/korean_ability.h"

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

// Describes the entries of one catalog in one language.
class Describer {
 public:
  // `catalog` must outlive the describer.
  Describer(const v1::Catalog& catalog, bool korean);

  bool korean() const { return korean_; }

  EntryDescription Describe(const catalog::CatalogEntry& entry) const;

  // Returns whole sentences. `holder` is the kind of entry that has the
  // ability.
  std::string Describe(const v1::Ability& ability, v1::EntryKind holder) const;

  // Returns a title such as "Boss (boss)", or the id if the entry has no name.
  std::string Title(const catalog::CatalogEntry& entry) const;

 private:
  const v1::Catalog& catalog_;
  const bool korean_;
  in_korean::UnitNames unit_names_;
};

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ENTRY_DESCRIPTION_H_
