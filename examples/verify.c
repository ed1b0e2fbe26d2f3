/* Verifies an array of signatures on the calling thread. The last one is for another message. */
#include <pairlane/pairlane.h>
#include <stdio.h>

#include "votes.h"

int main(void) {
  pairlane_item items[VOTE_COUNT];
  for (size_t i = 0; i < VOTE_COUNT; ++i) {
    items[i] = (pairlane_item){
        .struct_size = sizeof(pairlane_item),
        .scheme = PAIRLANE_SCHEME_MIN_PK_POP,
        .key = {kVoteKeys[i], sizeof kVoteKeys[i]},
        .message = {kVoteMessage, sizeof kVoteMessage},
        .signature = {kVoteSignatures[i], sizeof kVoteSignatures[i]},
    };
  }
  items[VOTE_COUNT - 1].message = (pairlane_bytes){(const uint8_t*)"block 43", 8};

  pairlane_verifier* verifier = NULL;
  pairlane_result results[VOTE_COUNT];
  pairlane_status status = pairlane_verifier_new(&verifier, NULL);
  if (status == PAIRLANE_OK) status = pairlane_verify(verifier, results, items, VOTE_COUNT);
  pairlane_verifier_free(verifier);
  if (status != PAIRLANE_OK) {
    fprintf(stderr, "%s\n", pairlane_last_error());
    return 1;
  }

  for (size_t i = 0; i < VOTE_COUNT; ++i) {
    printf("vote %zu: %s\n", i, pairlane_verdict_name(results[i].verdict));
  }
  return 0;
}
