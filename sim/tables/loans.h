// What the rows of an overlay belong to, but leave to its base. Without a check
// of these, a misspelled id would add an entry in silence.
//
// Not thread-safe.

#ifndef LANESIM_SIM_TABLES_LOANS_H_
#define LANESIM_SIM_TABLES_LOANS_H_

#include <map>
#include <set>
#include <string>
#include <utility>

#include "lanesim/v1/catalog.pb.h"
#include "sim/tables/layout.h"
#include "sim/tables/report.h"

namespace lanesim::tables {

struct Loan {
  // The first cell that names it.
  Spot spot;
  const Table* kind = nullptr;
  std::string entry;
  // Empty for the entry itself.
  std::string ability;
};

// The ids in a chain of bases.
class Lender {
 public:
  void Add(const v1::Catalog& base);

  // Returns whether the bases have it, and reports it if not. An ability of an
  // entry that has been reported is not reported again.
  bool Covers(const Loan& loan, Report& report);

 private:
  // A kind and an entry's id. With no id, the kind itself.
  using Owner = std::pair<const Table*, std::string>;

  std::map<Owner, std::set<std::string>> ids_;
  std::set<Owner> reported_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_TABLES_LOANS_H_
