#include "sim/catalog/builtin.h"

#include <string>
#include <utility>

#include "sim/catalog/builtin_text.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/text_format.h"

namespace lanesim::catalog {

std::shared_ptr<const Catalog> BuiltIn() {
  // Never destroyed, so that threads may use it while the program exits. A
  // fault in the file is a bug of the build: value() ends the program with it.
  static const auto* const kCatalog = [] {
    Draft draft =
        ReadTextFormat(std::string(BuiltInText()), "builtin.txtpb").value();
    return new std::shared_ptr<const Catalog>(
        Catalog::Create(std::move(draft.catalog), draft.place_of).value());
  }();
  return *kCatalog;
}

}  // namespace lanesim::catalog
