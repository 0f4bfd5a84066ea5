#include "service/bindings/c/game.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/tables/load.h"

namespace lanesim::bindings {
namespace {

absl::Status CheckPin(const char* field, std::string_view pin,
                      const std::string& version) {
  if (pin.empty() || pin == version) return absl::OkStatus();
  return text::FieldError(
      v1::REASON_CATALOG_NOT_HELD, field, std::string(pin),
      absl::StrCat("is ", text::Quote(pin), ", and the catalog's is ", version),
      absl::StatusCode::kFailedPrecondition);
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Game>> Game::Load(
    const std::string& path, const catalog::Changes& changes) {
  ASSIGN_OR_RETURN(auto base, tables::LoadCatalog(path, {}));
  if (changes.empty()) return std::make_shared<const Game>(std::move(base));
  auto changed = catalog::ApplyChanges(*base, changes);
  if (!changed.ok())
    return text::RenameField(changed.status(), "catalog_changes", "set");
  return std::make_shared<const Game>(*std::move(changed));
}

Game::Game(std::shared_ptr<const catalog::Catalog> catalog)
    : catalog_(std::move(catalog)),
      names_(catalog_->proto()),
      recorder_(catalog_),
      rulebook_(run::RulebookForRequests(catalog_)) {}

absl::StatusOr<run::SharedRules> Game::FindRulebook(
    std::string_view catalog_version, std::string_view economy_version) const {
  RETURN_IF_ERROR(
      CheckPin("catalog_version", catalog_version, catalog_->version()));
  RETURN_IF_ERROR(CheckPin("economy_version", economy_version,
                           catalog_->economy_version()));
  return rulebook_;
}

}  // namespace lanesim::bindings
