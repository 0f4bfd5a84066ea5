// Makes each allocation of a call fail in turn, on whichever thread makes it.

#include <stddef.h>
#include <string.h>

#include "lanesim.h"
#include "tests/service/bindings/c/check.h"

void* __libc_malloc(size_t size);

// malloc fails once this has been counted down to 0, and from then on.
static int64_t allocations_left = INT64_MAX;

void* malloc(size_t size) {
  if (__atomic_fetch_sub(&allocations_left, 1, __ATOMIC_RELAXED) <= 0)
    return NULL;
  return __libc_malloc(size);
}

static const char* const kDecks[] = {"one_sin, scarecrow @+keen_eye*5",
                                     "big_bird / red_shoes @+keen_eye*5"};
static lanesim_catalog* catalog;
static lanesim_decks* decks;

// Gives `call` more and more allocations, until it has enough.
static void Starve(lanesim_error* (*call)(void)) {
  for (int64_t allowed = 0;; ++allowed) {
    allocations_left = allowed;
    lanesim_error* error = call();
    allocations_left = INT64_MAX;
    if (error == NULL) {
      CHECK(allowed > 0);
      return;
    }
    CHECK(error->code == LANESIM_RESOURCE_EXHAUSTED);
    lanesim_error_free(error);
  }
}

enum { kRows = 4 * 3000 };
static int64_t hp_a[kRows];

static lanesim_error* Simulate(void) {
  const lanesim_batch batch = {.struct_size = sizeof batch,
                               .threads = 3,
                               .all_pairs = 1,
                               .count = kRows / 4};
  const lanesim_battles battles = {
      .struct_size = sizeof battles, .capacity = kRows, .hp_a = hp_a};
  memset(hp_a, -1, sizeof hp_a);
  return lanesim_simulate(decks, &batch, &battles, NULL);
}

static lanesim_error* Compile(void) {
  lanesim_decks* made;
  lanesim_error* error = lanesim_decks_compile(catalog, kDecks, 2, NULL, &made);
  lanesim_decks_free(made);
  return error;
}

static void ABatchFailsOrIsWhole(void) {
  static int64_t expected[kRows];
  CHECK(Simulate() == NULL);
  memcpy(expected, hp_a, sizeof hp_a);
  Starve(Simulate);
  CHECK(memcmp(expected, hp_a, sizeof hp_a) == 0);
}

static void CompilingFailsWithAnError(void) { Starve(Compile); }

int main(void) {
  CHECK(lanesim_catalog_load(NULL, NULL, 0, &catalog) == NULL);
  CHECK(lanesim_decks_compile(catalog, kDecks, 2, NULL, &decks) == NULL);
  RUN(ABatchFailsOrIsWhole);
  RUN(CompilingFailsWithAnError);
  return 0;
}
