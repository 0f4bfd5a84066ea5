#include "sim/catalog/builtin.h"

#include <string>
#include <utility>

#include "sim/catalog/builtin_text.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/text_format.h"

namespace lanesim::catalog {

std::shared_ptr<const Catalog> BuiltIn() {
  // Never destroyed, so that threads may use it while the program exits. A
  // fault in the file is a bug of the build: value() ends the program with it.
  static const auto* const kCatalog = [] {
    v1::Catalog proto;
    const PlaceFinder place_of =
        ReadTextFormat(std::string(BuiltInText()), "builtin.txtpb", proto)
            .value();
    return new std::shared_ptr<const Catalog>(
        Catalog::Create(std::move(proto), place_of).value());
  }();
  return *kCatalog;
}

}  // namespace lanesim::catalog
