/* Times the C API on a file of votes. See the script beside it. */
#include <pairlane/pairlane.h>
#include <stdio.h>
#include <time.h>

enum { kVotes = 1024, kRounds = 5 };

static struct {
  uint8_t key[48], message[32], signature[96];
} votes[kVotes];
static pairlane_item items[kVotes];
static pairlane_result results[kVotes];

static double now_us(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static int all_valid(const pairlane_verifier* verifier) {
  for (size_t i = 0; i < kVotes; ++i) {
    items[i] = (pairlane_item){.struct_size = sizeof(pairlane_item),
                               .key = {votes[i].key, sizeof votes[i].key},
                               .message = {votes[i].message, sizeof votes[i].message},
                               .signature = {votes[i].signature, sizeof votes[i].signature}};
  }
  int valid = pairlane_verify(verifier, results, items, kVotes) == PAIRLANE_OK;
  for (size_t i = 0; i < kVotes; ++i) valid = valid && results[i].verdict == PAIRLANE_VALID;
  return valid;
}

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return 2;
  const size_t count = fread(votes, sizeof *votes, kVotes, file);
  fclose(file);
  pairlane_verifier* verifier = NULL;
  if (count != kVotes || pairlane_verifier_new(&verifier, NULL) != PAIRLANE_OK) return 2;
  for (int round = 0; round < kRounds; ++round) {
    const double start = now_us();
    if (!all_valid(verifier)) return 1;
    printf("C API\t%f\n", (now_us() - start) / kVotes);
  }
  pairlane_verifier_free(verifier);
  return 0;
}
