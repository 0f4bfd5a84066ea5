// Computes a catalog's version, which is a digest of all that affects battles.
// All functions are thread-safe.
//
// The digest covers field names and values, never serialized bytes, so it does
// not depend on the protobuf library. A field that is new to the schema counts
// once it is set, unless version.cc lists it as having no effect.

#ifndef LANESIM_SIM_CATALOG_VERSION_H_
#define LANESIM_SIM_CATALOG_VERSION_H_

#include <string>

#include "google/protobuf/message.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// Returns 16 hexadecimal digits. `catalog` must have passed Check.
std::string Version(const v1::Catalog& catalog);

// Returns a digest, like Version's, of what affects only runs and accounts.
std::string EconomyVersion(const v1::Catalog& catalog);

// Returns false for a field that Version ignores, such as a name or a rarity.
bool AffectsBattles(const google::protobuf::FieldDescriptor& field);

// Returns whether the list's order and its repeated elements affect no battle.
bool IsUnordered(const google::protobuf::FieldDescriptor& list);

// Returns whether two entries of one kind agree in all that Version covers.
// Their catalogs must have passed Check.
bool SameInBattle(const google::protobuf::Message& a,
                  const google::protobuf::Message& b);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_VERSION_H_
