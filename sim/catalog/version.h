// A catalog's version: a digest of what affects battles.
//
// It is taken over field names and values, never over serialized bytes, so it
// does not depend on the protobuf library. A field that is new to the schema
// counts once it is set, unless version.cc lists it as having no effect.

#ifndef LANESIM_SIM_CATALOG_VERSION_H_
#define LANESIM_SIM_CATALOG_VERSION_H_

#include <string>

#include "google/protobuf/message.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// 16 hexadecimal digits. `catalog` must have passed Check. Thread-safe.
std::string Version(const v1::Catalog& catalog);

// The same for what affects runs and accounts alone.
std::string EconomyVersion(const v1::Catalog& catalog);

// False for a field that only people read, such as a name. Thread-safe.
bool AffectsBattles(const google::protobuf::FieldDescriptor& field);

// Whether neither order nor repeats in the list affect a battle. Thread-safe.
bool IsUnordered(const google::protobuf::FieldDescriptor& list);

// Whether two entries of one kind, from catalogs that have passed Check, agree
// in all that the version covers. Thread-safe.
bool SameInBattle(const google::protobuf::Message& a,
                  const google::protobuf::Message& b);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_VERSION_H_
