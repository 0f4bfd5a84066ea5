#include "sim/catalog/builtin.h"

#include <string>
#include <utility>

#include "google/protobuf/text_format.h"
#include "sim/catalog/builtin_text.h"

namespace lanesim::catalog {

std::shared_ptr<const Catalog> BuiltIn() {
  static const auto* const catalog = [] {
    v1::Catalog proto;
    google::protobuf::TextFormat::ParseFromString(std::string(BuiltInText()),
                                                  &proto);
    return new std::shared_ptr<const Catalog>(
        Catalog::Create(std::move(proto)).value());
  }();
  return *catalog;
}

}  // namespace lanesim::catalog
