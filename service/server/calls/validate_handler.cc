// The handler of BattleService's method ValidateDecks.

#include <cstdint>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/battle_service.pb.h"
#include "service/server/calls/handler.h"
#include "service/server/calls/prepared_call.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/fault_message.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/deck_faults.h"
#include "sim/engine/inputs.h"

namespace lanesim::server {
namespace {

int64_t BytesInResponse(const v1::DeckFault& fault) {
  constexpr int64_t kTagAndLength = 4;
  return kTagAndLength + static_cast<int64_t>(fault.ByteSizeLong());
}

// Adds a fault of the deck at `index`, and returns the bytes that it takes.
int64_t AddDeckFault(int index, const absl::Status& error,
                     v1::ValidateDecksResponse& response) {
  v1::DeckFault& fault = *response.add_faults();
  fault.set_deck(index);
  text::WriteFault(text::WithinField(absl::StrCat("decks[", index, "]"), error),
                   fault);
  return BytesInResponse(fault);
}

// Leaves each deck only its first fault, and returns the bytes that this frees.
int64_t KeepFirstFaults(v1::ValidateDecksResponse& response) {
  response.set_only_first_faults(true);
  auto& faults = *response.mutable_faults();
  int64_t freed = 0;
  int kept = 0;
  fiber::PauseCounter pause(256);
  for (int i = 0; i < faults.size(); ++i, pause.Step()) {
    if (kept > 0 && faults[i].deck() == faults[kept - 1].deck()) {
      freed += BytesInResponse(faults[i]);
    } else {
      faults.SwapElements(kept++, i);
    }
  }
  faults.DeleteSubrange(kept, faults.size() - kept);
  return freed;
}

}  // namespace

absl::StatusOr<PreparedCall> Serve(const v1::ValidateDecksRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const auto catalog,
                   context.catalogs.Find(request.catalog_version()));
  v1::ValidateDecksResponse response;
  response.set_catalog_version(catalog->version());
  response.set_rules_version(engine::kRulesVersion);
  const int64_t limit = ResponseLimit(0, context.options);
  auto bytes = static_cast<int64_t>(response.ByteSizeLong());
  for (int i = 0; i < request.decks_size(); ++i) {
    fiber::MayPause();
    if (context.stop.stop_requested()) return absl::CancelledError("stopped");
    for (const absl::Status& error :
         catalog::ListDeckFaults(*catalog, request.decks(i))) {
      bytes += AddDeckFault(i, error, response);
      if (response.only_first_faults()) break;
    }
    if (bytes > limit && !response.only_first_faults())
      bytes -= KeepFirstFaults(response);
    if (bytes <= limit) continue;
    return WithResponseLimit(limit, absl::ResourceExhaustedError(absl::StrCat(
                                        "the faults take more than ", limit,
                                        " bytes; send fewer decks at a time")));
  }
  return WithResponse(*catalog, response);
}

}  // namespace lanesim::server
