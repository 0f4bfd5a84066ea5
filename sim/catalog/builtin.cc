#include "sim/catalog/builtin.h"

#include <string>
#include <utility>

#include "sim/catalog/builtin_text.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/parse.h"

namespace lanesim::catalog {

std::shared_ptr<const Catalog> BuiltIn() {
  // The catalog is never destroyed, so that threads may use it while the
  // program exits. A fault in builtin.txtpb is a bug, and value() aborts on it.
  static const auto* const kCatalog = [] {
    Draft draft =
        ReadTextFormat(std::string(BuiltInText()), "builtin.txtpb").value();
    return new std::shared_ptr<const Catalog>(
        Catalog::Create(std::move(draft.catalog), draft.place_of).value());
  }();
  return *kCatalog;
}

}  // namespace lanesim::catalog
