// Answers the C interface's requests about runs. Each function takes a request
// in JSON, and is thread-safe.

#ifndef LANESIM_SERVICE_BINDINGS_C_RUN_CALLS_H_
#define LANESIM_SERVICE_BINDINGS_C_RUN_CALLS_H_

#include "absl/status/statusor.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/bindings/c/compiled_decks.h"
#include "service/bindings/c/game.h"

namespace lanesim::bindings {

absl::StatusOr<v1::StartRunResponse> StartRun(const Game& game,
                                              const char* json);
absl::StatusOr<v1::ListChoicesResponse> ListChoices(const Game& game,
                                                    const char* json);
// If `ghosts` is null, the request's own are the candidates.
absl::StatusOr<v1::ApplyChoiceResponse> ApplyChoice(const Game& game,
                                                    const char* json,
                                                    const DeckList* ghosts);

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_RUN_CALLS_H_
