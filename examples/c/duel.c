// Plays two decks against each other a thousand times, through the C interface.

#include <inttypes.h>
#include <stdio.h>

#include "lanesim.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: duel DECK_A DECK_B\n", stderr);
    return 2;
  }
  const char* lines[] = {argv[1], argv[2]};
  const int32_t pair[] = {0, 1};
  const lanesim_batch batch = {.struct_size = sizeof batch,
                               .pairs = pair,
                               .matchup_count = 1,
                               .count = 1000};
  int64_t wins_a = 0;
  int64_t wins_b = 0;
  const lanesim_totals totals = {.struct_size = sizeof totals,
                                 .capacity = 1,
                                 .wins_a = &wins_a,
                                 .wins_b = &wins_b};

  lanesim_catalog* catalog = NULL;
  lanesim_decks* decks = NULL;
  lanesim_error* error = lanesim_catalog_load(NULL, NULL, 0, &catalog);
  if (!error) error = lanesim_decks_compile(catalog, lines, 2, NULL, &decks);
  if (!error) error = lanesim_simulate(decks, &batch, NULL, &totals);
  lanesim_decks_free(decks);
  lanesim_catalog_free(catalog);

  if (error) {
    fprintf(stderr, "%s (%s)\n", error->message, error->reason);
    lanesim_error_free(error);
    return 1;
  }
  printf("A won %" PRId64 ", and B won %" PRId64 ".\n", wins_a, wins_b);
  return 0;
}
