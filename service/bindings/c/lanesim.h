// The C interface of liblanesim.so, in C99. docs/c.md is its guide.
//
//   lanesim_catalog* catalog;
//   lanesim_error* error = lanesim_catalog_load(NULL, NULL, 0, &catalog);
//   if (error != NULL) {
//     puts(error->message);
//     lanesim_error_free(error);
//   }
//
// Errors: a function that can fail returns NULL or an error. After an error it
// has set its last argument's handle or text to NULL. Nothing throws. A pointer
// may be NULL only where its comment says so, and is otherwise refused.
//
// Ownership: the caller frees each error, handle and `char*` that it receives,
// with the matching function, which also takes NULL. Handles may be freed in
// any order, but not while a call uses them. The library keeps no pointer of
// the caller's after a call has returned.
//
// Threads: catalogs and decks never change, so any number of threads may use
// one at once. A call that plays on several threads starts them itself, and has
// ended them when it returns. Handles therefore stay usable after fork(), if no
// other thread was inside the library.
//
// Text is UTF-8, and ends in a NUL. JSON is proto3 JSON of the messages in
// proto/lanesim/v1.

#ifndef LANESIM_SERVICE_BINDINGS_C_LANESIM_H_
#define LANESIM_SERVICE_BINDINGS_C_LANESIM_H_

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Versions ----

// The version of this interface. A later one only adds functions, and fields at
// the ends of structs, so a program runs with any library whose version is at
// least that of its header.
#define LANESIM_INTERFACE_VERSION 1

uint32_t lanesim_interface_version(void);
// Returns the release as MAJOR.MINOR.PATCH. The text is never freed.
const char* lanesim_version(void);
// Results are the same wherever this and the catalog's version are the same.
uint32_t lanesim_rules_version(void);

// ---- Errors and text ----

// The codes of errors, which are gRPC's.
enum {
  LANESIM_CANCELLED = 1,
  LANESIM_INVALID_ARGUMENT = 3,
  LANESIM_NOT_FOUND = 5,
  LANESIM_RESOURCE_EXHAUSTED = 8,
  LANESIM_FAILED_PRECONDITION = 9,
  LANESIM_OUT_OF_RANGE = 11,
  LANESIM_INTERNAL = 13
};

// Only the library makes one. None of its pointers is NULL.
typedef struct lanesim_error {
  int32_t code;
  // A name from error.proto to branch on, such as "REASON_UNKNOWN_ID".
  const char* reason;
  // The faulty field, such as "decks[7].back[0].unit", and what it holds.
  // Either may be empty.
  const char* path;
  const char* value;
  // The place and the cause, for a person.
  const char* message;
} lanesim_error;

void lanesim_error_free(lanesim_error* error);
void lanesim_text_free(char* text);

// ---- Catalogs ----

// The game's content.
typedef struct lanesim_catalog lanesim_catalog;

// Loads the catalog at `path` as `--catalog` does, or the built-in one if
// `path` is NULL. Then it applies up to 1,000 changes as `--set` does, such as
// "units.boss.hp+=10%". `set` may be NULL if there are none.
lanesim_error* lanesim_catalog_load(const char* path, const char* const* set,
                                    int64_t set_count,
                                    lanesim_catalog** catalog);
void lanesim_catalog_free(lanesim_catalog* catalog);

// Returns the digest of all that affects battles, or "" for NULL. The text
// lives as long as the handle.
const char* lanesim_catalog_version(const lanesim_catalog* catalog);
// Gives the whole content, as a Catalog.
lanesim_error* lanesim_catalog_json(const lanesim_catalog* catalog,
                                    char** json);

// ---- Decks ----

// Up to a million legal decks, numbered from 0, that are set up for one catalog
// and one set of rules. Wherever `rules` is taken, it is a Rules in JSON, or
// NULL for the defaults.
typedef struct lanesim_decks lanesim_decks;

// Each of the `texts` is a line of notation, or a Deck in JSON. `texts` may be
// NULL if `count` is 0. The first illegal deck or unknown field fails the call.
lanesim_error* lanesim_decks_compile(const lanesim_catalog* catalog,
                                     const char* const* texts, int64_t count,
                                     const char* rules, lanesim_decks** decks);

// A flag of lanesim_decks_read: an illegal deck is left out, with a warning.
enum { LANESIM_SKIP_BAD_DECKS = 1 };

// Reads any file of decks that the command line reads, such as a ghost dump.
lanesim_error* lanesim_decks_read(const lanesim_catalog* catalog,
                                  const char* path, uint32_t flags,
                                  const char* rules, lanesim_decks** decks);

// Sets the decks of `source` up again, for another catalog or other rules.
// Here a NULL `rules` keeps those of `source`.
lanesim_error* lanesim_decks_recompile(const lanesim_catalog* catalog,
                                       const lanesim_decks* source,
                                       const char* rules,
                                       lanesim_decks** decks);
void lanesim_decks_free(lanesim_decks* decks);

// Returns 0 for NULL.
int32_t lanesim_decks_count(const lanesim_decks* decks);
// Returns a line for each thing that lanesim_decks_read passed over, or else
// "". The text lives as long as the handle.
const char* lanesim_decks_warnings(const lanesim_decks* decks);
// These give one deck, as a Deck and as a line of notation.
lanesim_error* lanesim_decks_json(const lanesim_decks* decks, int32_t index,
                                  char** json);
lanesim_error* lanesim_decks_line(const lanesim_decks* decks, int32_t index,
                                  char** line);
// Gives {"decks": [...]}, in which each Deck has only its `name`, `player`,
// `day`, `wins` and `weight`, and only those that are not empty or 0. The
// weight is 1 if the deck was given none, or if every deck was given 0.
lanesim_error* lanesim_decks_labels(const lanesim_decks* decks, char** json);

// ---- Cancelling ----

// A flag that stops the calls that were given it. It cannot be lowered again.
typedef struct lanesim_cancel lanesim_cancel;

lanesim_error* lanesim_cancel_new(lanesim_cancel** cancel);
// Raises the flag. Any thread may call this, and so may a signal handler. The
// calls return LANESIM_CANCELLED once each of their threads has finished its
// slice of about a millisecond. It does nothing for NULL.
void lanesim_cancel_request(lanesim_cancel* cancel);
void lanesim_cancel_free(lanesim_cancel* cancel);

// ---- Batches ----

// Zero each of the next three structs, and set its `struct_size` to its sizeof.

// The battles to play, up to 10^12.
typedef struct lanesim_batch {
  uint32_t struct_size;
  // Up to 1,024. 0 means one for each core of the CPU quota. The results do not
  // depend on it.
  int32_t threads;
  // Matchup m is between the decks pairs[2 * m], on side A, and
  // pairs[2 * m + 1]. `pairs` may be NULL if there are no matchups.
  const int32_t* pairs;
  int32_t matchup_count;
  // If this is not 0, the matchups are all ordered pairs (i, j) of the n decks,
  // with m = i * n + j. `pairs`, `matchup_count`, `counts` and `seeds` must
  // then be NULL or 0.
  int32_t all_pairs;
  // Matchup m has counts[m] battles, or `count` if `counts` is NULL. That must
  // be at least 1.
  const uint32_t* counts;
  uint32_t count;
  // A matchup's seeds count up from seeds[m], modulo 2^64. If `seeds` is NULL,
  // they count up from `seed` through the whole batch. Side A leads when the
  // seed is even.
  const uint64_t* seeds;
  uint64_t seed;
  // It may be NULL.
  const lanesim_cancel* cancel;
} lanesim_batch;

// The values of `outcome` and `end_reason`, which are those of battle.proto.
enum { LANESIM_A_WINS = 1, LANESIM_B_WINS = 2, LANESIM_DRAW = 3 };
enum { LANESIM_ELIMINATION = 1, LANESIM_TIME_LIMIT = 2 };

// The caller's arrays for a row for each battle, in the order of the matchups
// and then of the seeds. Each is NULL, or has room for `capacity` rows.
typedef struct lanesim_battles {
  uint32_t struct_size;
  int64_t capacity;
  int64_t* matchup;
  int32_t* deck_a;
  int32_t* deck_b;
  uint64_t* seed;
  int8_t* outcome;
  int8_t* end_reason;
  int32_t* duration_ms;
  // The total HP that each side has left.
  int64_t* hp_a;
  int64_t* hp_b;
} lanesim_battles;

// The same, for a row for each matchup.
typedef struct lanesim_totals {
  uint32_t struct_size;
  int64_t capacity;
  int64_t* matchup;
  int32_t* deck_a;
  int32_t* deck_b;
  // The seed of the matchup's first battle.
  uint64_t* seed;
  int64_t* battles;
  int64_t* wins_a;
  int64_t* wins_b;
  int64_t* draws;
  int64_t* total_duration_ms;
} lanesim_totals;

// Plays a batch, and returns when it has filled the arrays. Either `battles` or
// `totals` may be NULL. A bad argument is refused before any row is written. If
// the call is cancelled or runs out of memory, only some rows are written. The
// batch's own arrays must not change until the call has returned.
lanesim_error* lanesim_simulate(const lanesim_decks* decks,
                                const lanesim_batch* batch,
                                const lanesim_battles* battles,
                                const lanesim_totals* totals);

// ---- One pairing ----

// Gives an OddsResponse. `precision` and `seed` are those of an OddsRequest,
// and `threads` and `cancel` are those of a batch.
lanesim_error* lanesim_odds(const lanesim_decks* decks, int32_t deck_a,
                            int32_t deck_b, double precision, uint64_t seed,
                            int32_t threads, const lanesim_cancel* cancel,
                            char** json);

// Plays one battle, and gives its Replay.
lanesim_error* lanesim_replay(const lanesim_decks* decks, int32_t deck_a,
                              int32_t deck_b, uint64_t seed, char** json);

// ---- Runs ----

// These take and give the messages of RunService's StartRun, ListChoices and
// ApplyChoice, and answer as a server with that one catalog does.
lanesim_error* lanesim_run_start(const lanesim_catalog* catalog,
                                 const char* request, char** response);
lanesim_error* lanesim_run_list_choices(const lanesim_catalog* catalog,
                                        const char* request, char** response);
// If `ghosts` is not NULL, its decks are the candidates for a PvP battle, and
// the request must have none. Either may hold more than a server takes.
lanesim_error* lanesim_run_apply_choice(const lanesim_catalog* catalog,
                                        const char* request,
                                        const lanesim_decks* ghosts,
                                        char** response);

#ifdef __cplusplus
}  // extern "C"
#endif

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif  // LANESIM_SERVICE_BINDINGS_C_LANESIM_H_
