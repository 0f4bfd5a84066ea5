// Plays one battle through the header and the library of an unpacked tarball.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "lanesim.h"

static void Check(const lanesim_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", error->message);
  exit(EXIT_FAILURE);
}

int main(void) {
  const char* const lines[] = {"one_sin / scarecrow / der_freischutz",
                               "soldier / soldier / boss"};
  lanesim_catalog* catalog;
  lanesim_decks* decks;
  Check(lanesim_catalog_load(NULL, NULL, 0, &catalog));
  Check(lanesim_decks_compile(catalog, lines, 2, NULL, &decks));

  const int32_t pair[] = {0, 1};
  const lanesim_batch batch = {.struct_size = sizeof batch,
                               .pairs = pair,
                               .matchup_count = 1,
                               .count = 1};
  int8_t outcome;
  int32_t duration_ms;
  int64_t hp_a;
  const lanesim_battles battles = {.struct_size = sizeof battles,
                                   .capacity = 1,
                                   .outcome = &outcome,
                                   .duration_ms = &duration_ms,
                                   .hp_a = &hp_a};
  Check(lanesim_simulate(decks, &batch, &battles, NULL));
  printf("A %s after %" PRId32 " ms, with %" PRId64 " HP left\n",
         outcome == LANESIM_A_WINS ? "wins" : "does not win", duration_ms,
         hp_a);

  lanesim_decks_free(decks);
  lanesim_catalog_free(catalog);
  return EXIT_SUCCESS;
}
