// Calls liblanesim.so as a program in C does. The tests of the Python package
// compare its results with the program's and the server's.

#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <sched.h>
#include <string.h>

#include "lanesim.h"
#include "tests/service/bindings/c/check.h"

// The first deck kills the second with its third blow, at 3 s. The last two
// involve chance, and the very last fights itself until the time limit.
static const char* const kDecks[] = {
    "strong(hp=1000 attack=100 interval=1000)",
    "{\"name\": \"weak\", \"day\": 3, \"front\": [{\"custom\": "
    "{\"hp\": 300, \"attack\": 10, \"interval_ms\": 700}}]}",
    "one_sin, scarecrow / big_bird @+keen_eye*5",
    "wall(hp=10000000 attack=1 interval=200) @+keen_eye"};

static lanesim_catalog* catalog;
static lanesim_decks* decks;

// Each of these two frees `error`.
static int IsOk(lanesim_error* error) {
  if (error == NULL) return 1;
  printf("%s at \"%s\": %s\n", error->reason, error->path, error->message);
  lanesim_error_free(error);
  return 0;
}

static int Fails(lanesim_error* error, const char* reason, const char* path) {
  if (error == NULL) return 0;
  if (strcmp(error->reason, reason) != 0 || strcmp(error->path, path) != 0)
    return IsOk(error);
  lanesim_error_free(error);
  return 1;
}

static int IsMissing(lanesim_error* error, const char* path) {
  return Fails(error, "REASON_MISSING_FIELD", path);
}

// This frees `text`.
static int Holds(char* text, const char* part) {
  const int found = strstr(text, part) != NULL;
  if (!found) puts(text);
  lanesim_text_free(text);
  return found;
}

static lanesim_batch BatchOf(const int32_t* pairs, int32_t matchups,
                             uint32_t count) {
  const lanesim_batch batch = {.struct_size = sizeof batch,
                               .pairs = pairs,
                               .matchup_count = matchups,
                               .count = count};
  return batch;
}

static void HasVersions(void) {
  int major, minor, patch;
  CHECK(lanesim_interface_version() == LANESIM_INTERFACE_VERSION);
  CHECK(sscanf(lanesim_version(), "%d.%d.%d", &major, &minor, &patch) == 3);
  CHECK(lanesim_rules_version() >= 1);
  CHECK(strlen(lanesim_catalog_version(catalog)) == 16);
}

static void FillsEveryColumnAndNoMore(void) {
  const int32_t pairs[] = {0, 1, 1, 0};
  const uint32_t counts[] = {2, 1};
  const uint64_t seeds[] = {UINT64_MAX, 7};
  lanesim_batch batch = BatchOf(pairs, 2, 0);
  batch.counts = counts;
  batch.seeds = seeds;
  int64_t matchup[4] = {0, 0, 0, -1}, hp_a[3], hp_b[3];
  int32_t deck_a[3], deck_b[3], duration_ms[3];
  uint64_t seed[3];
  int8_t outcome[3], end_reason[3];
  const lanesim_battles battles = {sizeof battles, 4,    matchup, deck_a,
                                   deck_b,         seed, outcome, end_reason,
                                   duration_ms,    hp_a, hp_b};
  int64_t wins_a[2], wins_b[2], total_ms[2];
  const lanesim_totals totals = {.struct_size = sizeof totals,
                                 .capacity = 2,
                                 .wins_a = wins_a,
                                 .wins_b = wins_b,
                                 .total_duration_ms = total_ms};

  CHECK(IsOk(lanesim_simulate(decks, &batch, &battles, &totals)));
  CHECK(matchup[1] == 0 && matchup[2] == 1 && matchup[3] == -1);
  CHECK(deck_a[1] == 0 && deck_b[1] == 1 && deck_a[2] == 1 && deck_b[2] == 0);
  CHECK(seed[0] == UINT64_MAX && seed[1] == 0 && seed[2] == 7);
  CHECK(outcome[1] == LANESIM_A_WINS && outcome[2] == LANESIM_B_WINS);
  CHECK(end_reason[0] == LANESIM_ELIMINATION && duration_ms[0] == 3000);
  CHECK(hp_a[0] == 960 && hp_b[0] == 0 && hp_a[2] == 0 && hp_b[2] == 960);
  CHECK(wins_a[0] == 2 && wins_b[0] == 0 && wins_a[1] == 0 && wins_b[1] == 1);
  CHECK(total_ms[0] == 6000 && total_ms[1] == 3000);
}

enum { kRows = 4 * 4 * 200 };

// Plays all pairs on `threads`, and returns a new array of hp_a.
static void* PlayAllPairs(void* threads) {
  lanesim_batch batch = BatchOf(NULL, 0, kRows / 16);
  batch.all_pairs = 1;
  batch.threads = *(int32_t*)threads;
  const lanesim_battles battles = {.struct_size = sizeof battles,
                                   .capacity = kRows,
                                   .hp_a = calloc(kRows, sizeof(int64_t))};
  CHECK(IsOk(lanesim_simulate(decks, &batch, &battles, NULL)));
  return battles.hp_a;
}

static void CallersShareDecksAndAgreeOnAnyThreads(void) {
  int32_t threads[] = {1, 0, 2, 7};
  pthread_t callers[4];
  int64_t* expected = PlayAllPairs(&threads[0]);
  CHECK(expected[kRows - 1] > 0);
  for (int i = 0; i < 4; ++i)
    CHECK(pthread_create(&callers[i], NULL, PlayAllPairs, &threads[i]) == 0);
  for (int i = 0; i < 4; ++i) {
    void* played;
    CHECK(pthread_join(callers[i], &played) == 0);
    CHECK(memcmp(played, expected, kRows * sizeof(int64_t)) == 0);
    free(played);
  }
  free(expected);
}

static int64_t endless_battles[2];

static void* CancelOnceUnderWay(void* cancel) {
  while (__atomic_load_n(&endless_battles[0], __ATOMIC_RELAXED) == 0)
    sched_yield();
  lanesim_cancel_request(cancel);
  return NULL;
}

static void ACancelStopsHoursOfWork(void) {
  const int32_t pairs[] = {0, 1, 3, 3};
  const uint32_t counts[] = {1, UINT32_MAX};
  lanesim_cancel* cancel;
  CHECK(IsOk(lanesim_cancel_new(&cancel)));
  lanesim_batch batch = BatchOf(pairs, 2, 0);
  batch.counts = counts;
  batch.cancel = cancel;
  const lanesim_totals totals = {
      .struct_size = sizeof totals, .capacity = 2, .battles = endless_battles};
  pthread_t canceller;
  CHECK(pthread_create(&canceller, NULL, CancelOnceUnderWay, cancel) == 0);

  lanesim_error* error = lanesim_simulate(decks, &batch, NULL, &totals);
  CHECK(error != NULL && error->code == LANESIM_CANCELLED);
  CHECK(Fails(error, "REASON_CANCELLED", ""));
  CHECK(pthread_join(canceller, NULL) == 0);
  char* json;
  CHECK(Fails(lanesim_odds(decks, 3, 3, 0, 0, 0, cancel, &json),
              "REASON_CANCELLED", ""));
  lanesim_cancel_free(cancel);
}

static void DecksOutliveTheirCatalogAndTakeNewRules(void) {
  const char* const change = "units.boss.hp+=10%";
  lanesim_catalog* changed;
  lanesim_decks* hurried;
  CHECK(IsOk(lanesim_catalog_load(NULL, &change, 1, &changed)));
  CHECK(strcmp(lanesim_catalog_version(changed),
               lanesim_catalog_version(catalog)) != 0);
  CHECK(IsOk(lanesim_decks_recompile(changed, decks,
                                     "{\"time_limit_ms\": 1500}", &hurried)));
  lanesim_catalog_free(changed);
  char* json;
  CHECK(IsOk(lanesim_replay(hurried, 0, 1, 0, &json)));
  CHECK(Holds(json, "END_REASON_TIME_LIMIT"));
  lanesim_decks_free(hurried);
}

static void GivesText(void) {
  char* text;
  CHECK(IsOk(lanesim_catalog_json(catalog, &text)));
  CHECK(Holds(text, "\"id\":\"der_freischutz\""));
  CHECK(IsOk(lanesim_decks_json(decks, 2, &text)));
  CHECK(Holds(text, "\"mid\":[{\"unit\":\"big_bird\"}]"));
  CHECK(IsOk(lanesim_decks_line(decks, 1, &text)));
  CHECK(Holds(text, "custom(hp=300 attack=10 interval=700)"));
  CHECK(IsOk(lanesim_decks_labels(decks, &text)));
  CHECK(Holds(text,
              "{\"decks\":[{\"weight\":1},"
              "{\"name\":\"weak\",\"day\":3,\"weight\":1},"
              "{\"weight\":1},{\"weight\":1}]}"));
  CHECK(IsOk(lanesim_odds(decks, 0, 1, 0, 0, 0, NULL, &text)));
  CHECK(Holds(text, "\"exact\":true,\"a_wins\":1,"));
}

static void StepsThroughARunWithGhostsFromAFile(void) {
  lanesim_decks* ghosts;
  CHECK(IsOk(lanesim_decks_read(catalog, "examples/decks/ghosts.json",
                                LANESIM_SKIP_BAD_DECKS, NULL, &ghosts)));
  CHECK(lanesim_decks_count(ghosts) == 256);
  CHECK(strcmp(lanesim_decks_warnings(ghosts), "") == 0);

  char* json;
  CHECK(IsOk(lanesim_run_start(catalog, "{\"seed\": 7}", &json)));
  // The response opens with its state, which each request needs too.
  *strstr(json, ",\"events\":") = '\0';
  static char listing[1 << 14], leaving[1 << 14];
  snprintf(listing, sizeof listing, "%s}", json);
  snprintf(leaving, sizeof leaving, "%s,\"choice\":{\"move\":\"MOVE_LEAVE\"}}",
           json);
  CHECK(Holds(json, "\"hour\":1,\"phase\":\"PHASE_SHOP\""));
  CHECK(IsOk(lanesim_run_list_choices(catalog, listing, &json)));
  CHECK(Holds(json, "MOVE_LEAVE"));
  CHECK(IsOk(lanesim_run_apply_choice(catalog, leaving, ghosts, &json)));
  CHECK(Holds(json, "\"hour\":2"));
  CHECK(Fails(lanesim_run_apply_choice(catalog, leaving + 1, NULL, &json),
              "REASON_MALFORMED_REQUEST", "request"));
  lanesim_decks_free(ghosts);
}

static void AnErrorHasAllItsParts(void) {
  const char* const texts[] = {"boss", "{\"back\": [{\"unit\": \"bos\"}]}"};
  lanesim_decks* made = decks;
  lanesim_error* error = lanesim_decks_compile(catalog, texts, 2, NULL, &made);
  CHECK(error != NULL && made == NULL);
  CHECK(error->code == LANESIM_INVALID_ARGUMENT);
  CHECK(strcmp(error->value, "bos") == 0);
  CHECK(strstr(error->message, "did you mean \"boss\"?") != NULL);
  CHECK(Fails(error, "REASON_UNKNOWN_ID", "decks[1].back[0].unit"));
}

static void RefusesNulls(void) {
  const char* const none = NULL;
  const lanesim_batch batch = BatchOf(NULL, 1, 1);
  const lanesim_totals totals = {.struct_size = sizeof totals, .capacity = 1};
  lanesim_catalog* loaded;
  lanesim_decks* made;
  char* text;
  CHECK(IsMissing(lanesim_catalog_load(NULL, NULL, 0, NULL), "catalog"));
  CHECK(IsMissing(lanesim_catalog_load("", NULL, 0, &loaded), "path"));
  CHECK(IsMissing(lanesim_catalog_load(NULL, NULL, 1, &loaded), "set"));
  CHECK(IsMissing(lanesim_catalog_load(NULL, &none, 1, &loaded), "set[0]"));
  CHECK(IsMissing(lanesim_catalog_json(NULL, &text), "catalog"));
  CHECK(IsMissing(lanesim_decks_compile(NULL, kDecks, 1, NULL, &made),
                  "catalog"));
  CHECK(
      IsMissing(lanesim_decks_compile(catalog, NULL, 1, NULL, &made), "decks"));
  CHECK(IsMissing(lanesim_decks_compile(catalog, &none, 1, NULL, &made),
                  "decks[0]"));
  CHECK(IsMissing(lanesim_decks_read(catalog, NULL, 0, NULL, &made), "path"));
  CHECK(
      IsMissing(lanesim_decks_recompile(catalog, NULL, NULL, &made), "source"));
  CHECK(IsMissing(lanesim_decks_json(NULL, 0, &text), "decks"));
  CHECK(IsMissing(lanesim_decks_line(decks, 0, NULL), "line"));
  CHECK(IsMissing(lanesim_decks_labels(NULL, &text), "decks"));
  CHECK(IsMissing(lanesim_cancel_new(NULL), "cancel"));
  CHECK(IsMissing(lanesim_simulate(NULL, &batch, NULL, &totals), "decks"));
  CHECK(IsMissing(lanesim_simulate(decks, NULL, NULL, &totals), "batch"));
  CHECK(IsMissing(lanesim_simulate(decks, &batch, NULL, NULL), "battles"));
  CHECK(IsMissing(lanesim_simulate(decks, &batch, NULL, &totals), "pairs"));
  CHECK(IsMissing(lanesim_odds(NULL, 0, 0, 0, 0, 0, NULL, &text), "decks"));
  CHECK(IsMissing(lanesim_replay(decks, 0, 0, 0, NULL), "json"));
  CHECK(IsMissing(lanesim_run_start(catalog, NULL, &text), "request"));
  CHECK(IsMissing(lanesim_run_list_choices(NULL, "{}", &text), "catalog"));
  CHECK(
      IsMissing(lanesim_run_apply_choice(catalog, "{}", NULL, &text), "state"));

  CHECK(lanesim_decks_count(NULL) == 0);
  CHECK(!*lanesim_decks_warnings(NULL) && !*lanesim_catalog_version(NULL));
  lanesim_cancel_request(NULL);
  lanesim_cancel_free(NULL);
  lanesim_decks_free(NULL);
  lanesim_catalog_free(NULL);
  lanesim_text_free(NULL);
  lanesim_error_free(NULL);
}

static void RefusesNumbersOutOfRange(void) {
  const char* const range = "REASON_NUMBER_OUT_OF_RANGE";
  const char* const index = "REASON_INDEX_OUT_OF_RANGE";
  lanesim_decks* made;
  char* text;
  CHECK(Fails(lanesim_decks_compile(catalog, kDecks, -1, NULL, &made), range,
              "decks"));
  CHECK(Fails(lanesim_decks_compile(catalog, kDecks, INT64_MAX, NULL, &made),
              "REASON_REQUEST_TOO_LARGE", "decks"));
  CHECK(
      Fails(lanesim_decks_read(catalog, "x", 2, NULL, &made), range, "flags"));
  CHECK(Fails(lanesim_decks_json(decks, 4, &text), index, "index"));
  CHECK(Fails(lanesim_replay(decks, 0, -1, 0, &text), index, "deck_b"));
  CHECK(Fails(lanesim_odds(decks, 0, 0, 0.6, 0, 0, NULL, &text), range,
              "precision"));
  CHECK(Fails(lanesim_odds(decks, 0, 0, 0, 0, -1, NULL, &text), range,
              "threads"));
}

// Checks that `batch` is refused, and that no row is written.
static int Refuses(lanesim_batch batch, const char* reason, const char* path) {
  int8_t outcome[4] = {0};
  const lanesim_battles battles = {
      .struct_size = sizeof battles, .capacity = 4, .outcome = outcome};
  return Fails(lanesim_simulate(decks, &batch, &battles, NULL), reason, path) &&
         outcome[0] == 0;
}

static void RefusesBadBatches(void) {
  const char* const range = "REASON_NUMBER_OUT_OF_RANGE";
  const int32_t pairs[] = {0, 1, 0, 4};
  const uint32_t counts[] = {0, 1};
  CHECK(Refuses(BatchOf(pairs, 2, 1), "REASON_INDEX_OUT_OF_RANGE",
                "matchups[1].deck_b"));
  CHECK(Refuses(BatchOf(pairs, 1, 5), "REASON_RESPONSE_TOO_LARGE",
                "battles.capacity"));
  CHECK(Refuses(BatchOf(pairs, 1, 0), range, "count"));
  CHECK(Refuses(BatchOf(pairs, -1, 1), range, "matchup_count"));
  lanesim_batch batch = BatchOf(pairs, 2, 1);
  batch.counts = counts;
  CHECK(Refuses(batch, range, "counts[0]"));
  batch.all_pairs = 1;
  CHECK(Refuses(batch, "REASON_CONFLICTING_FIELD", "all_pairs"));
  batch.struct_size += 8;
  CHECK(Refuses(batch, "REASON_UNKNOWN_FIELD", "batch.struct_size"));
  batch.struct_size = 0;
  CHECK(Refuses(batch, "REASON_MISSING_FIELD", "batch.struct_size"));
}

int main(void) {
  CHECK(IsOk(lanesim_catalog_load(NULL, NULL, 0, &catalog)));
  CHECK(IsOk(lanesim_decks_compile(catalog, kDecks, 4, NULL, &decks)));
  RUN(HasVersions);
  RUN(FillsEveryColumnAndNoMore);
  RUN(CallersShareDecksAndAgreeOnAnyThreads);
  RUN(ACancelStopsHoursOfWork);
  RUN(DecksOutliveTheirCatalogAndTakeNewRules);
  RUN(GivesText);
  RUN(StepsThroughARunWithGhostsFromAFile);
  RUN(AnErrorHasAllItsParts);
  RUN(RefusesNulls);
  RUN(RefusesNumbersOutOfRange);
  RUN(RefusesBadBatches);
  lanesim_decks_free(decks);
  lanesim_catalog_free(catalog);
  return 0;
}
