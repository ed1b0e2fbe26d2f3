/* pairlane: BLS signature verification and pairings, in batches across SIMD lanes.
 *
 * The code is unaudited and runs in variable time: give it public inputs only.
 *
 * Statuses and results. A status says whether a call did its work; a result says what became of
 * one input. PAIRLANE_OK never means that signatures are valid. Bytes from strangers, however
 * wrong, get a result and never an error status. After an error, no result reads as valid and no
 * handle has been made.
 *
 * Arguments come in the order: handle, outputs, inputs. An array may be null if its count is 0, and
 * null options are the defaults. Inputs must not change during a call. No pointer is kept beyond
 * it, except a callback and its context. Strings that the library returns are never null, and are
 * not to be freed. Freeing null does nothing, and handles may be freed in any order.
 *
 * Growth. A struct that starts with `struct_size` may gain fields at its end, and zero is the
 * default of every field. Zero the struct and set `struct_size` to its sizeof, in each element of
 * an array. A name or a default changes only where users gain, and CHANGELOG.md then has the step
 * to upgrade. Later releases add statuses and reasons, so expect numbers that are not listed here.
 *
 * Threads. Any thread may call any function, and threads may share handles. Only freeing a handle
 * must not overlap its other uses. Only pairlane_scheduler_new starts workers. In an optimised
 * build, every call fits in 96 KiB of stack, and so does a worker. A thread keeps its largest
 * temporaries on the heap, and frees them when it ends.
 *
 * After fork(), the child may go on using verifiers and key tables, and may make schedulers. The
 * parent's schedulers and requests give PAIRLANE_ERROR_FORKED there, and may be freed. */
#ifndef PAIRLANE_PAIRLANE_H
#define PAIRLANE_PAIRLANE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define PAIRLANE_API __attribute__((visibility("default")))
#define PAIRLANE_NODISCARD __attribute__((warn_unused_result))
#else
#define PAIRLANE_API
#define PAIRLANE_NODISCARD
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's release, as "MAJOR.MINOR.PATCH". */
PAIRLANE_API const char* pairlane_version(void);

/* `data` may be null if `size` is 0. */
typedef struct pairlane_bytes {
  const uint8_t* data;
  size_t size;
} pairlane_bytes;

/* ---- Statuses ------------------------------------------------------------------------------- */

typedef uint32_t pairlane_status;
enum {
  PAIRLANE_OK = 0,
  PAIRLANE_PENDING = 1,           /* The request has not finished. */
  PAIRLANE_ERROR_ARGUMENT = 2,    /* A null pointer, a wrong size, or a value out of range. */
  PAIRLANE_ERROR_UNSUPPORTED = 3, /* A name, number or field that this release or CPU lacks. */
  PAIRLANE_ERROR_MEMORY = 4,
  PAIRLANE_ERROR_SYSTEM = 5,    /* The operating system refused a file or a thread. */
  PAIRLANE_ERROR_KEY_TABLE = 6, /* It is damaged, replaced, newer, or of the other group. */
  PAIRLANE_ERROR_REFUSED = 7,   /* An input is bad, so nothing was made. See `fault`. */
  PAIRLANE_ERROR_IN_CALLBACK = 8,
  PAIRLANE_ERROR_FORKED = 9,
  PAIRLANE_ERROR_INTERNAL = 10
};

/* Explains this thread's latest error to people. The next error on this thread replaces it. */
PAIRLANE_API const char* pairlane_last_error(void);

/* ---- Results -------------------------------------------------------------------------------- */

typedef uint32_t pairlane_verdict;
enum {
  PAIRLANE_UNPROCESSED = 0, /* Not judged. This says nothing against the sender. */
  PAIRLANE_VALID = 1,
  PAIRLANE_INVALID = 2,  /* Well formed, and the equation fails. */
  PAIRLANE_MALFORMED = 3 /* A length, encoding, range, curve, subgroup or rule is wrong. */
};

typedef uint32_t pairlane_reason;
enum {
  /* Unprocessed. */
  PAIRLANE_REASON_NOT_JUDGED = 0,
  PAIRLANE_REASON_OVERLOADED = 1,
  PAIRLANE_REASON_DEADLINE = 2,
  PAIRLANE_REASON_CANCELLED = 3,
  PAIRLANE_REASON_SHUTTING_DOWN = 4,
  PAIRLANE_REASON_UNKNOWN_KEY = 5,
  PAIRLANE_REASON_WRONG_KEY_TABLE = 6,
  PAIRLANE_REASON_INTERNAL_ERROR = 7,
  PAIRLANE_REASON_UNSUPPORTED = 8,
  /* Valid, and invalid. */
  PAIRLANE_REASON_VALID = 100,
  PAIRLANE_REASON_EQUATION_FAILS = 200,
  /* A deposit that is valid on another network: the position is that network's index. */
  PAIRLANE_REASON_OTHER_NETWORK = 201,
  PAIRLANE_REASON_CELL_FAILS = 202,
  PAIRLANE_REASON_OUTPUT_MISMATCH = 203,
  /* Malformed: a scheme's rules. */
  PAIRLANE_REASON_VERSIONED_HASH_MISMATCH = 314,
  PAIRLANE_REASON_NO_KEYS = 400,
  PAIRLANE_REASON_COUNT_MISMATCH = 401,
  PAIRLANE_REASON_REPEATED_MESSAGE = 402,
  PAIRLANE_REASON_FAST_AGGREGATE_NOT_ALLOWED = 403,
  PAIRLANE_REASON_KEYS_SUM_TO_INFINITY = 404,
  PAIRLANE_REASON_KEY_IS_INFINITY = 405,
  PAIRLANE_REASON_EMPTY_DST = 406,
  PAIRLANE_REASON_BAD_BITS = 407,
  PAIRLANE_REASON_DEPOSIT_MESSAGE_ROOT_MISMATCH = 420,
  PAIRLANE_REASON_DEPOSIT_DATA_ROOT_MISMATCH = 421,
  PAIRLANE_REASON_RANDOMNESS_MISMATCH = 422,
  PAIRLANE_REASON_NOT_CHAINED = 423,
  PAIRLANE_REASON_INPUT_BAD_LENGTH = 424,
  PAIRLANE_REASON_PUBLIC_COUNT_MISMATCH = 425,
  PAIRLANE_REASON_PUBLIC_OUT_OF_RANGE = 426,
  PAIRLANE_REASON_Z_OUT_OF_RANGE = 427,
  PAIRLANE_REASON_Y_OUT_OF_RANGE = 428,
  PAIRLANE_REASON_BLOB_BAD_LENGTH = 440,
  PAIRLANE_REASON_BLOB_OUT_OF_RANGE = 441,
  PAIRLANE_REASON_CELL_COUNT_MISMATCH = 442,
  PAIRLANE_REASON_CELL_INDEX_OUT_OF_RANGE = 443,
  PAIRLANE_REASON_CELL_BAD_LENGTH = 444,
  PAIRLANE_REASON_CELL_OUT_OF_RANGE = 445,
  /* Malformed: a point. */
  PAIRLANE_REASON_KEY_BAD_LENGTH = 500,
  PAIRLANE_REASON_KEY_BAD_ENCODING = 501,
  PAIRLANE_REASON_KEY_OUT_OF_RANGE = 502,
  PAIRLANE_REASON_KEY_NOT_ON_CURVE = 503,
  PAIRLANE_REASON_KEY_NOT_IN_SUBGROUP = 504,
  PAIRLANE_REASON_SIGNATURE_BAD_LENGTH = 510,
  PAIRLANE_REASON_SIGNATURE_BAD_ENCODING = 511,
  PAIRLANE_REASON_SIGNATURE_OUT_OF_RANGE = 512,
  PAIRLANE_REASON_SIGNATURE_NOT_ON_CURVE = 513,
  PAIRLANE_REASON_SIGNATURE_NOT_IN_SUBGROUP = 514,
  PAIRLANE_REASON_G1_BAD_LENGTH = 520,
  PAIRLANE_REASON_G1_BAD_ENCODING = 521,
  PAIRLANE_REASON_G1_OUT_OF_RANGE = 522,
  PAIRLANE_REASON_G1_NOT_ON_CURVE = 523,
  PAIRLANE_REASON_G1_NOT_IN_SUBGROUP = 524,
  PAIRLANE_REASON_G2_BAD_LENGTH = 530,
  PAIRLANE_REASON_G2_BAD_ENCODING = 531,
  PAIRLANE_REASON_G2_OUT_OF_RANGE = 532,
  PAIRLANE_REASON_G2_NOT_ON_CURVE = 533,
  PAIRLANE_REASON_G2_NOT_IN_SUBGROUP = 534,
  PAIRLANE_REASON_COMMITMENT_BAD_LENGTH = 540,
  PAIRLANE_REASON_COMMITMENT_BAD_ENCODING = 541,
  PAIRLANE_REASON_COMMITMENT_OUT_OF_RANGE = 542,
  PAIRLANE_REASON_COMMITMENT_NOT_ON_CURVE = 543,
  PAIRLANE_REASON_COMMITMENT_NOT_IN_SUBGROUP = 544,
  /* In a Groth16 proof, the positions are those of a, b and c. */
  PAIRLANE_REASON_PROOF_BAD_LENGTH = 550,
  PAIRLANE_REASON_PROOF_BAD_ENCODING = 551,
  PAIRLANE_REASON_PROOF_OUT_OF_RANGE = 552,
  PAIRLANE_REASON_PROOF_NOT_ON_CURVE = 553,
  PAIRLANE_REASON_PROOF_NOT_IN_SUBGROUP = 554,
  PAIRLANE_REASON_PROOF_IS_INFINITY = 555,
  /* In its key, they are those of alpha, beta, gamma, delta, and then ic. */
  PAIRLANE_REASON_VK_BAD_LENGTH = 560,
  PAIRLANE_REASON_VK_BAD_ENCODING = 561,
  PAIRLANE_REASON_VK_OUT_OF_RANGE = 562,
  PAIRLANE_REASON_VK_NOT_ON_CURVE = 563,
  PAIRLANE_REASON_VK_NOT_IN_SUBGROUP = 564,
  PAIRLANE_REASON_VK_IS_INFINITY = 565,
  /* Anyone can forge proofs for the key: see pairlane_groth16_key_is_forgeable. */
  PAIRLANE_REASON_VK_FORGEABLE = 566,
  PAIRLANE_REASON_CELL_PROOF_BAD_LENGTH = 570,
  PAIRLANE_REASON_CELL_PROOF_BAD_ENCODING = 571,
  PAIRLANE_REASON_CELL_PROOF_OUT_OF_RANGE = 572,
  PAIRLANE_REASON_CELL_PROOF_NOT_ON_CURVE = 573,
  PAIRLANE_REASON_CELL_PROOF_NOT_IN_SUBGROUP = 574,
  /* Malformed: the other inputs of group operations. */
  PAIRLANE_REASON_GT_BAD_LENGTH = 590,
  PAIRLANE_REASON_GT_OUT_OF_RANGE = 592,
  PAIRLANE_REASON_GT_NOT_IN_SUBGROUP = 594,
  PAIRLANE_REASON_SCALAR_TOO_LONG = 595,
  PAIRLANE_REASON_RESIDUE_BAD_LENGTH = 596,
  PAIRLANE_REASON_RESIDUE_OUT_OF_RANGE = 597
};

#define PAIRLANE_NO_POSITION UINT64_MAX

/* Compare `verdict` with PAIRLANE_VALID: the other verdicts are not all zero. */
typedef struct pairlane_result {
  pairlane_verdict verdict;
  pairlane_reason reason;
  uint64_t position; /* Which key, message, pair, input or cell is at fault, counted from 0. */
} pairlane_result;

/* Names are those of the command line's JSON, and never change; descriptions are for people.
 * A number that this release lacks gives "unknown". */
PAIRLANE_API const char* pairlane_verdict_name(pairlane_verdict verdict);
PAIRLANE_API const char* pairlane_reason_name(pairlane_reason reason);
PAIRLANE_API const char* pairlane_reason_description(pairlane_reason reason);

/* ---- Schemes -------------------------------------------------------------------------------- */

/* Up to ETH_SYNC, the BLS12-381 ciphersuites of draft-irtf-cfrg-bls-signature. Their points are
 * compressed, except where a call says otherwise. */
typedef uint32_t pairlane_scheme;
enum {
  PAIRLANE_SCHEME_MIN_PK_POP = 0, /* Keys of 48 bytes, and signatures of 96. */
  PAIRLANE_SCHEME_MIN_PK_BASIC = 1,
  PAIRLANE_SCHEME_MIN_PK_AUG = 2,
  PAIRLANE_SCHEME_MIN_SIG_POP = 3, /* Keys of 96 bytes, and signatures of 48. */
  PAIRLANE_SCHEME_MIN_SIG_BASIC = 4,
  PAIRLANE_SCHEME_MIN_SIG_AUG = 5,
  /* For Ethereum's sync aggregates: MIN_PK_POP, except that no keys and the infinity signature are
   * a valid fast aggregate. Attestations and all its other signatures are MIN_PK_POP. */
  PAIRLANE_SCHEME_ETH_SYNC = 6,
  /* These are for items alone: see "Deposits, beacons and proofs". */
  PAIRLANE_SCHEME_ETH_DEPOSIT = 7,
  PAIRLANE_SCHEME_DRAND = 8,
  PAIRLANE_SCHEME_EIP197 = 9,
  PAIRLANE_SCHEME_EIP2537 = 10,
  PAIRLANE_SCHEME_GROTH16 = 11,
  PAIRLANE_SCHEME_KZG = 12,
  PAIRLANE_SCHEME_ETH_BLS_CHANGE = 13,
  PAIRLANE_SCHEME_KZG_BLOB = 14,
  PAIRLANE_SCHEME_KZG_CELLS = 15
};

/* Between numbers and names such as "min-pk-pop". */
PAIRLANE_API const char* pairlane_scheme_name(pairlane_scheme scheme);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_scheme_find(pairlane_scheme* scheme,
                                                                     const char* name);

/* In bytes; 0 for a scheme that is no BLS ciphersuite, or that this release lacks. */
PAIRLANE_API size_t pairlane_key_size(pairlane_scheme scheme);
PAIRLANE_API size_t pairlane_signature_size(pairlane_scheme scheme);

/* ---- Verifiers ------------------------------------------------------------------------------ */

/* Works on the calling thread, and is cheap to make. Its settings never change. Keep it between
 * calls: it learns whether bad signatures are common, and then spends less on them. */
typedef struct pairlane_verifier pairlane_verifier;
typedef struct pairlane_key_table pairlane_key_table;

enum {
  /* Give each item its own pairing check, with no random combination. Slower; same verdicts. */
  PAIRLANE_VERIFIER_EACH = 1,
  /* Skip the subgroup checks of pairings and products. Keys and signatures always get them.
   * A point outside its subgroup gets a meaningless value, which can vary with the batch. */
  PAIRLANE_VERIFIER_TRUSTED_PAIRS = 2,
  /* Raise pairings to exactly (p^12 - 1)/r, not to the multiple of it that is faster to reach. */
  PAIRLANE_VERIFIER_EXACT_PAIRINGS = 4,
  /* Judge a Groth16 proof by its equation alone, even on a key for which anyone can forge. */
  PAIRLANE_VERIFIER_ALLOW_UNSAFE = 8
};

/* Those of the Miller loop, in pairings and products. The results are the same. */
typedef uint32_t pairlane_coordinates;
enum {
  PAIRLANE_COORDINATES_AUTO = 0, /* The fastest for the curve and the kernel. */
  PAIRLANE_COORDINATES_PROJECTIVE = 1,
  PAIRLANE_COORDINATES_JACOBIAN = 2,
  PAIRLANE_COORDINATES_AFFINE = 3
};

/* How work is laid across a register. Verdicts and values are the same in every mode. */
typedef uint32_t pairlane_mode;
enum {
  PAIRLANE_MODE_AUTO = 0,       /* For each batch, whichever finishes first. */
  PAIRLANE_MODE_VERTICAL = 1,   /* One job a lane. */
  PAIRLANE_MODE_HORIZONTAL = 2, /* One job across the lanes. */
  PAIRLANE_MODE_RNS = 3         /* One job, with the residues of each number across the lanes. */
};

/* How the eta curves multiply polynomials. Other curves have only AUTO. */
typedef uint32_t pairlane_multiplier;
enum {
  PAIRLANE_MULTIPLIER_AUTO = 0, /* The fastest that the CPU has. */
  PAIRLANE_MULTIPLIER_COMB = 1,
  PAIRLANE_MULTIPLIER_CLMUL = 2 /* Carry-less multiplication, in characteristic 2. */
};

typedef struct pairlane_verifier_options {
  size_t struct_size;
  const char* kernel; /* "avx512", "avx2", "scalar"...; null or "auto" is the fastest here. */
  const pairlane_key_table* key_table; /* For items that name keys by index. */
  uint64_t flags;                      /* PAIRLANE_VERIFIER_... */
  pairlane_coordinates coordinates;
  uint32_t reserved; /* Zero. */
  pairlane_mode mode;
  pairlane_multiplier multiplier;
} pairlane_verifier_options;

/* A kernel that cannot run on this CPU, or lacks the mode, is PAIRLANE_ERROR_UNSUPPORTED. Work on a
 * curve that lacks the mode or the multiplier is unprocessed. Neither is ever replaced. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_verifier_new(pairlane_verifier** verifier, const pairlane_verifier_options* options);
PAIRLANE_API void pairlane_verifier_free(pairlane_verifier* verifier);
PAIRLANE_API const char* pairlane_verifier_kernel(const pairlane_verifier* verifier);

/* ---- Deposits, beacons and proofs ----------------------------------------------------------- */

/* Items point to these. Where a pointer's comment gives a length, the caller vouches for it. */

/* An Ethereum deposit, judged by the consensus rule, since a client must follow the chain: valid
 * says that the key's owner signed these fields, whatever they are. To check a deposit before
 * paying it, use `pairlane verify`, which also refuses those that would lose their money. */
typedef struct pairlane_deposit {
  size_t struct_size;
  pairlane_bytes key;
  pairlane_bytes signature;
  uint8_t withdrawal_credentials[32];
  uint64_t amount_gwei;
  uint8_t fork_version[4];     /* That of the network's genesis. */
  uint32_t reserved;           /* Zero. */
  const uint8_t* message_root; /* 32 bytes that must match, or null. */
  const uint8_t* data_root;    /* Likewise. */
} pairlane_deposit;

/* A validator's change from a BLS withdrawal key to an address. Valid says that the key's owner
 * signed it: that the key is the validator's withdrawal key is for the caller to check. */
typedef struct pairlane_bls_change {
  size_t struct_size;
  pairlane_bytes key;
  pairlane_bytes signature;
  uint64_t validator_index;
  uint8_t address[20];
  uint8_t fork_version[4]; /* That of the network's genesis. */
  /* 32 bytes. Null stands for the network's own, and is an error where none is built in. */
  const uint8_t* genesis_validators_root;
} pairlane_bls_change;

/* The known networks, such as "mainnet". An index beyond them gives "". Indices never change. */
PAIRLANE_API const char* pairlane_network_name(uint64_t index);
/* Writes the four bytes of the network's fork version. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_network_find(uint8_t* fork_version,
                                                                      const char* name);

/* A drand beacon, with the key and scheme of its chain. The chain's hash is not checked. */
typedef struct pairlane_beacon {
  size_t struct_size;
  const char* scheme_id; /* Such as "bls-unchained-g1-rfc9380". */
  pairlane_bytes key;
  uint64_t round;
  pairlane_bytes signature;
  pairlane_bytes previous_signature; /* Empty unless the scheme is chained. */
  const uint8_t* randomness;         /* 32 bytes that must match, or null. */
} pairlane_beacon;

typedef struct pairlane_curve pairlane_curve;

/* The points of Groth16 are affine, as in pairlane_pair: in G2 the REAL part comes first. Each
 * verifier and worker validates a key once, and knows it again by its content. Neighbouring proofs
 * that point to one struct share one copy of it. */
typedef struct pairlane_groth16_key {
  size_t struct_size;
  const pairlane_curve* curve; /* bn254 or bls12-381. */
  pairlane_bytes alpha;
  pairlane_bytes beta;
  pairlane_bytes gamma;
  pairlane_bytes delta;
  const pairlane_bytes* ic; /* One more than there are public inputs. */
  size_t ic_count;
} pairlane_groth16_key;

/* Sets `forgeable` to 1 if two of beta, gamma and delta are equal or opposite, or all of the IC
 * is infinity, so that anyone can prove anything; and else to 0, which does not show that the setup
 * was honest. Every proof on such a key is malformed, unless the verifier has
 * PAIRLANE_VERIFIER_ALLOW_UNSAFE. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_groth16_key_is_forgeable(int* forgeable, const pairlane_groth16_key* key);

typedef struct pairlane_groth16_proof {
  size_t struct_size;
  const pairlane_groth16_key* key;
  pairlane_bytes a;
  pairlane_bytes b;
  pairlane_bytes c;
  const uint8_t* inputs; /* 32 big-endian bytes for each public input. */
  size_t input_count;
} pairlane_groth16_proof;

/* The arguments of EIP-4844's verify_kzg_proof, on the mainnet setup. */
typedef struct pairlane_kzg_opening {
  size_t struct_size;
  pairlane_bytes commitment;
  pairlane_bytes proof;
  uint8_t z[32];
  uint8_t y[32];
} pairlane_kzg_opening;

/* The arguments of EIP-4844's verify_blob_kzg_proof, on the mainnet setup. That the commitment is
 * the block's, or has a transaction's versioned hash, is for the caller to check. */
typedef struct pairlane_kzg_blob {
  size_t struct_size;
  pairlane_bytes blob; /* 131072 bytes. */
  pairlane_bytes commitment;
  pairlane_bytes proof;
} pairlane_kzg_blob;

/* The arguments of EIP-7594's verify_cell_kzg_proof_batch, on the mainnet setup. They get one
 * result, whose position is the first cell at fault: so give each sender an item. Lists that differ
 * in length are malformed. Four empty lists are valid, but a `column` with no cells is malformed.
 * A sidecar's inclusion proof and header, and the epoch's limit on its blobs, are for the caller to
 * check. */
typedef struct pairlane_kzg_cells {
  size_t struct_size;
  const pairlane_bytes* commitments; /* For each cell, that of its blob. */
  size_t commitment_count;
  const uint64_t* indices; /* For each cell, its column, from 0 to 127. */
  size_t index_count;
  const pairlane_bytes* cells; /* 2048 bytes each. */
  size_t cell_count;
  const pairlane_bytes* proofs;
  size_t proof_count;
  const uint64_t* column; /* Unless null, one index for all the cells; `index_count` must be 0. */
} pairlane_kzg_cells;

/* ---- Signatures ----------------------------------------------------------------------------- */

typedef uint32_t pairlane_shape;
enum {
  PAIRLANE_SHAPE_SINGLE = 0, /* One key and one message. */
  /* Several keys and one message, under the POP schemes and ETH_SYNC. This is sound only for keys
   * whose proofs of possession have been checked. */
  PAIRLANE_SHAPE_FAST_AGGREGATE = 1,
  PAIRLANE_SHAPE_AGGREGATE = 2 /* Several keys, and a message for each. */
};

typedef uint32_t pairlane_key_source;
enum {
  PAIRLANE_KEYS_COMPRESSED = 0, /* `key`, or `keys`. */
  PAIRLANE_KEYS_INDEXED = 1,    /* `key_index`, or `key_indices`, into the key table. */
  /* Those of `key_indices` that `bits` chooses, least significant bit first. It has exactly enough
   * bytes, and its padding is zero. Not for PAIRLANE_SHAPE_SINGLE. */
  PAIRLANE_KEYS_BITS = 2,
  PAIRLANE_KEYS_BITLIST = 3, /* The same, with SSZ's closing 1 bit. */
  PAIRLANE_KEYS_DECODED = 4, /* `decoded_key`, or `decoded_keys`. */
  /* Those of `decoded_keys` that `bits` chooses, as above. */
  PAIRLANE_KEYS_DECODED_BITS = 5,
  PAIRLANE_KEYS_DECODED_BITLIST = 6
};

/* Something to judge. Only the fields that `scheme`, `shape` and `key_source` call for are read. */
typedef struct pairlane_item {
  size_t struct_size;
  pairlane_scheme scheme;
  pairlane_shape shape;
  pairlane_key_source key_source;
  uint32_t reserved; /* Zero. */

  pairlane_bytes key; /* One key. */
  uint64_t key_index;

  const pairlane_bytes* keys; /* Several keys. */
  const uint64_t* key_indices;
  size_t key_count;
  pairlane_bytes bits;

  pairlane_bytes message; /* One message. */

  const pairlane_bytes* messages; /* A message for each chosen key. */
  size_t message_count;

  pairlane_bytes signature;
  pairlane_bytes dst; /* The domain separation tag; the scheme's own if `data` is null. */

  /* Each of the other schemes reads one of these six, or `blob` or `cells`, and no other field
   * from `shape` on. A precompile call that sets a key, message, signature or another scheme's
   * field is PAIRLANE_ERROR_ARGUMENT. */
  const pairlane_deposit* deposit;
  const pairlane_beacon* beacon;
  pairlane_bytes input; /* Of the pairing precompile of EIP-197 or EIP-2537. */
  const pairlane_groth16_proof* groth16;
  const pairlane_kzg_opening* kzg;
  const pairlane_bls_change* bls_change;

  /* See "Decoded keys and signatures". */
  const void* decoded_key;
  const void* const* decoded_keys; /* `key_count` pointers. */
  const void* decoded_signature;   /* In place of `signature`, with any keys. Never set both. */

  const pairlane_kzg_blob* blob;
  const pairlane_kzg_cells* cells;
} pairlane_item;

/* Judges each item as if it were alone, and writes `count` results. Bytes get every check here:
 * encoding, curve and subgroup. Schemes and shapes may be mixed, and the more items a call has, up
 * to about a thousand, the less each costs. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_verify(const pairlane_verifier* verifier,
                                                                pairlane_result* results,
                                                                const pairlane_item* items,
                                                                size_t count);

/* Check length, encoding, curve and subgroup. A signature may be infinity, and a key may not. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_validate_keys(const pairlane_verifier* verifier, pairlane_result* results,
                       pairlane_scheme scheme, const pairlane_bytes* keys, size_t count);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_validate_signatures(
    const pairlane_verifier* verifier, pairlane_result* results, pairlane_scheme scheme,
    const pairlane_bytes* signatures, size_t count);

/* Validate the points and write their sum, whose size must be that of a key or a signature. A bad
 * point, no keys, or keys that sum to infinity give PAIRLANE_ERROR_REFUSED; `fault`, which may be
 * null, then tells why. No signatures sum to infinity. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_aggregate_keys(
    const pairlane_verifier* verifier, uint8_t* sum, size_t sum_size, pairlane_result* fault,
    pairlane_scheme scheme, const pairlane_bytes* keys, size_t count);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_aggregate_signatures(
    const pairlane_verifier* verifier, uint8_t* sum, size_t sum_size, pairlane_result* fault,
    pairlane_scheme scheme, const pairlane_bytes* signatures, size_t count);

/* ---- Decoded keys and signatures ------------------------------------------------------------ */

/* A key or signature that has passed its checks, and is not checked again. It is a plain value that
 * holds no pointer: copy it, share it among threads, and compare it with memcmp. Its layout may
 * change with the release, so store its encoding, and never take one from outside the process.
 *
 * A value knows its group, and whether it is a key or a signature. One of another kind than the
 * scheme needs, or one that the library did not make (zeroed, say), is PAIRLANE_ERROR_ARGUMENT.
 * Each `void*` below points to one of these two types, and its size is in bytes. */
typedef struct pairlane_decoded_g1 { /* A key of MIN_PK or ETH_SYNC, or a signature of MIN_SIG. */
  uint64_t opaque[13];
} pairlane_decoded_g1;
typedef struct pairlane_decoded_g2 { /* A signature of MIN_PK or ETH_SYNC, or a key of MIN_SIG. */
  uint64_t opaque[25];
} pairlane_decoded_g2;

/* Make the checks of pairlane_validate_keys and pairlane_validate_signatures, and fill the array
 * `decoded` with `count` values. Each point is compressed or, at twice the size, uncompressed, in
 * ZCash's format. The value of a malformed point is zeroed. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_decode_keys(
    const pairlane_verifier* verifier, pairlane_result* results, void* decoded, size_t decoded_size,
    pairlane_scheme scheme, const pairlane_bytes* keys, size_t count);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_decode_signatures(
    const pairlane_verifier* verifier, pairlane_result* results, void* decoded, size_t decoded_size,
    pairlane_scheme scheme, const pairlane_bytes* signatures, size_t count);

/* The same WITHOUT the subgroup check, for points that the caller has decoded before and kept in a
 * store of its own. Whoever can write that store can forge. Uncompressed points are the quick ones.
 */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_restore_trusted_keys(
    const pairlane_verifier* verifier, pairlane_result* results, void* decoded, size_t decoded_size,
    pairlane_scheme scheme, const pairlane_bytes* keys, size_t count);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_restore_trusted_signatures(
    const pairlane_verifier* verifier, pairlane_result* results, void* decoded, size_t decoded_size,
    pairlane_scheme scheme, const pairlane_bytes* signatures, size_t count);

/* Writes a key or a signature: compressed if `size` is 48 in G1 or 96 in G2, and uncompressed if it
 * is twice that. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_decoded_encode(uint8_t* bytes, size_t size,
                                                                        const void* decoded);

/* As pairlane_aggregate_keys and pairlane_aggregate_signatures, from pointers to decoded values to
 * one decoded value, which may be among them. After an error, `sum` is as it was. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_aggregate_decoded_keys(
    const pairlane_verifier* verifier, void* sum, size_t sum_size, pairlane_result* fault,
    pairlane_scheme scheme, const void* const* keys, size_t count);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_aggregate_decoded_signatures(
    const pairlane_verifier* verifier, void* sum, size_t sum_size, pairlane_result* fault,
    pairlane_scheme scheme, const void* const* signatures, size_t count);

/* For keys or signatures that arrive one at a time. It is a plain value too, but equal sums may
 * differ in their bytes. All zeros is the empty sum, which takes the kind of its first addend. */
typedef struct pairlane_running_sum {
  uint64_t opaque[49];
} pairlane_running_sum;

/* Add a decoded value, or another sum, of the same kind. After an error, `sum` is as it was. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_running_sum_add(pairlane_running_sum* sum,
                                                                         const void* decoded);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_running_sum_merge(pairlane_running_sum* sum, const pairlane_running_sum* other);

/* Write the sum so far as a decoded value, which costs a few additions. The refusals are those of
 * pairlane_aggregate_keys. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_running_sum_to_key(const pairlane_running_sum* sum, void* decoded, size_t decoded_size,
                            pairlane_result* fault, pairlane_scheme scheme);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_running_sum_to_signature(
    const pairlane_running_sum* sum, void* decoded, size_t decoded_size, pairlane_scheme scheme);

/* ---- Key tables ----------------------------------------------------------------------------- */

/* An empty table in memory, with no file, for the keys of this scheme's group. It may grow while
 * verifiers and schedulers use it: an item that is given to them after an addition has returned
 * finds its keys. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_key_table_new(pairlane_key_table** table,
                                                                       pairlane_scheme scheme);

/* Add all of the keys or none, at consecutive indices, to a table from pairlane_key_table_new. One
 * from a file gives PAIRLANE_ERROR_KEY_TABLE. Bytes and proofs are checked as by
 * pairlane_key_table_append; for decoded keys, the caller vouches for possession. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_key_table_add(
    pairlane_key_table* table, const pairlane_verifier* verifier, uint64_t* first_index,
    pairlane_result* fault, const pairlane_bytes* keys, const pairlane_bytes* proofs, size_t count);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_key_table_add_decoded(
    pairlane_key_table* table, uint64_t* first_index, const void* const* keys, size_t count);

/* Fills the array `decoded` with the keys at these indices, of any table. An index beyond the table
 * is PAIRLANE_ERROR_ARGUMENT. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_key_table_get(const pairlane_key_table* table, void* decoded, size_t decoded_size,
                       const uint64_t* indices, size_t count);

/* Validates the keys and appends all of them or none to the file, which is made if there is none.
 * `first_index` receives the index of keys[0]. A bad key or proof gives PAIRLANE_ERROR_REFUSED, and
 * `fault` gives the first one's reason and position. Both outputs may be null.
 *
 * `proofs` is null, or holds a proof of possession for each key, and all are checked. Without them,
 * the caller vouches for possession before keys are aggregated on one message.
 *
 * While this process uses a table from `path`, the file must still hold that table's keys at their
 * indices. If it is gone or replaced, the status is PAIRLANE_ERROR_KEY_TABLE. To replace a table on
 * purpose, open the new one first. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_key_table_append(const pairlane_verifier* verifier, uint64_t* first_index,
                          pairlane_result* fault, const char* path, pairlane_scheme scheme,
                          const pairlane_bytes* keys, const pairlane_bytes* proofs, size_t count);

/* Copies the file into memory, so nothing that happens to the file changes the table, and later
 * appends need another open. The file is trusted input: its checksums are verified, but its keys
 * are not validated again. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_key_table_open(pairlane_key_table** table,
                                                                        const char* path);
PAIRLANE_API void pairlane_key_table_free(pairlane_key_table* table);
PAIRLANE_API uint64_t pairlane_key_table_count(const pairlane_key_table* table);
/* Of the first `count` keys, or of all if there are fewer. It tells whether two processes give
 * those indices the same keys, and does not resist forgery. */
PAIRLANE_API uint64_t pairlane_key_table_checksum(const pairlane_key_table* table, uint64_t count);
/* The pairlane_key_size of the schemes that can use this table. */
PAIRLANE_API size_t pairlane_key_table_key_size(const pairlane_key_table* table);

/* ---- Pairings ------------------------------------------------------------------------------- */

/* The built-in prime curves, in an order that may change. An index beyond them gives "". */
PAIRLANE_API size_t pairlane_built_in_curve_count(void);
PAIRLANE_API const char* pairlane_built_in_curve_name(size_t index);

/* The same for the eta curves, of characteristic 2 and 3. They are BROKEN for security, and listed
 * apart because their shapes differ: G2 is G1, a value has 4 or 6 coefficients, and a coordinate
 * takes up to 381 bytes. Exact pairings, and projective or Jacobian coordinates, are unprocessed.
 */
PAIRLANE_API size_t pairlane_eta_curve_count(void);
PAIRLANE_API const char* pairlane_eta_curve_name(size_t index);

/* Finds a curve of either list, such as "bls12-381" or "bn254". It lasts for ever. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_curve_find(const pairlane_curve** curve,
                                                                    const char* name);

/* In bytes: an affine point of G1, one of G2, and a pairing's value. */
PAIRLANE_API size_t pairlane_curve_g1_size(const pairlane_curve* curve);
PAIRLANE_API size_t pairlane_curve_g2_size(const pairlane_curve* curve);
PAIRLANE_API size_t pairlane_curve_gt_size(const pairlane_curve* curve);

/* A point of the affine size is x and then y, or all zero for infinity. Residues are big-endian, in
 * as few bytes as p needs, and in G2 the REAL part comes first. A point of any other size is read
 * as compressed, which only bls12-381 allows. On an eta curve of characteristic p, the
 * coordinate sum(a_i x^i) is the big-endian integer sum(a_i p^i). */
typedef struct pairlane_pair {
  pairlane_bytes g1;
  pairlane_bytes g2;
} pairlane_pair;

/* Writes the generators of G1 and G2. The sizes must be the affine ones. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_curve_generators(
    const pairlane_curve* curve, uint8_t* g1, size_t g1_size, uint8_t* g2, size_t g2_size);

/* Writes the prime p of the field and the order r of the groups, big-endian, with zeros in front.
 * Half of pairlane_curve_g1_size is room enough. An eta curve is PAIRLANE_ERROR_UNSUPPORTED. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_curve_primes(const pairlane_curve* curve,
                                                                      uint8_t* p, size_t p_size,
                                                                      uint8_t* r, size_t r_size);

typedef uint32_t pairlane_twist;
enum { PAIRLANE_TWIST_D = 0, PAIRLANE_TWIST_M = 1 };

/* A BN curve, by the fields of its curve file. docs/reference/curves.md defines them. */
typedef struct pairlane_curve_parameters {
  size_t struct_size;
  const char* name;
  const char* u; /* In decimal, in hex with 0x, or such as "-(2^62+2^55+1)". */
  int32_t b;
  int32_t beta;
  int32_t xi[2];
  pairlane_twist twist;
  uint32_t reserved; /* Zero. */
  pairlane_bytes g1; /* The generators, affine. */
  pairlane_bytes g2;
} pairlane_curve_parameters;

/* Verifies the parameters, which takes milliseconds. A failed condition gives
 * PAIRLANE_ERROR_REFUSED, and pairlane_last_error names it. The curve lasts for ever, and equal
 * parameters give the same one; so do not let strangers define curves without limit. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_curve_define(const pairlane_curve** curve, const pairlane_curve_parameters* parameters);

/* Computes a pairing for each pair. `gt_size` must be count * pairlane_curve_gt_size(curve). A
 * value whose result is not valid is all zero. docs/reference/library.md defines the values. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_compute_pairings(
    const pairlane_verifier* verifier, pairlane_result* results, uint8_t* gt, size_t gt_size,
    const pairlane_curve* curve, const pairlane_pair* pairs, size_t count);

typedef struct pairlane_product {
  const pairlane_pair* pairs;
  size_t count;
} pairlane_product;

/* A product is valid if its pairings multiply to 1, as those of an empty one do. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_check_products(
    const pairlane_verifier* verifier, pairlane_result* results, const pairlane_curve* curve,
    const pairlane_product* products, size_t count);

/* ---- Group operations ----------------------------------------------------------------------- */

/* These run in VARIABLE TIME, like all else: a scalar must not be a secret, so do not sign or
 * derive keys with them. They serve every prime curve; an eta curve is PAIRLANE_ERROR_UNSUPPORTED.
 *
 * An element is a point as in pairlane_pair, or a value as pairlane_compute_pairings writes it. Its
 * length, range, curve and subgroup are checked. A scalar is big-endian, of 0 to
 * PAIRLANE_MAX_SCALAR_SIZE bytes, and need not be below r.
 *
 * Each call writes `count` results, and as many elements to `output`, which may hold the inputs.
 * `output_size` is `count` times the affine or GT size or, for compressed points of bls12-381, half
 * of that. An element whose result is not valid is all zero, which is also how affine infinity
 * reads: so look at the result. In a list, the position is that of the first term at fault. */
#define PAIRLANE_MAX_SCALAR_SIZE 80

typedef uint32_t pairlane_group_id;
enum { PAIRLANE_G1 = 1, PAIRLANE_G2 = 2, PAIRLANE_GT = 3 };

/* Skip the subgroup checks, for elements that the library has written or validated before. One that
 * is outside its subgroup then gives a meaningless value, which can vary with the batch. */
enum { PAIRLANE_GROUP_TRUSTED_ELEMENTS = 1 };

typedef struct pairlane_group {
  size_t struct_size;
  const pairlane_curve* curve;
  pairlane_group_id id;
  uint32_t flags; /* PAIRLANE_GROUP_... */
} pairlane_group;

/* Writes each element again, so it also compresses and decompresses. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_group_validate(
    const pairlane_verifier* verifier, pairlane_result* results, uint8_t* output,
    size_t output_size, const pairlane_group* group, const pairlane_bytes* elements, size_t count);

/* The negative of each element. In GT, its inverse. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_group_negate(
    const pairlane_verifier* verifier, pairlane_result* results, uint8_t* output,
    size_t output_size, const pairlane_group* group, const pairlane_bytes* elements, size_t count);

/* Each element times its scalar. In GT, its power. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_group_multiply(
    const pairlane_verifier* verifier, pairlane_result* results, uint8_t* output,
    size_t output_size, const pairlane_group* group, const pairlane_bytes* elements,
    const pairlane_bytes* scalars, size_t count);

/* A list of any length. An empty one gives infinity, or 1 in GT. */
typedef struct pairlane_terms {
  const pairlane_bytes* elements;
  const pairlane_bytes* scalars; /* One for each element. pairlane_group_add does not read it. */
  size_t count;
} pairlane_terms;

/* The sum of each list's elements. In GT, their product. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_group_add(
    const pairlane_verifier* verifier, pairlane_result* results, uint8_t* output,
    size_t output_size, const pairlane_group* group, const pairlane_terms* lists, size_t count);

/* The sum of each list's elements times their scalars. In GT, the product of their powers. In G1
 * and G2 its memory grows by under 1 KiB a term, and a scheduler's threads share a long list. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_group_multi_scalar(
    const pairlane_verifier* verifier, pairlane_result* results, uint8_t* output,
    size_t output_size, const pairlane_group* group, const pairlane_terms* lists, size_t count);

/* RFC 9380's hash_to_curve. The suites are BLS12381G1_XMD:SHA-256_SSWU_RO_, its twin in G2, and
 * drand's BN254G1_XMD:KECCAK-256_SVDW_RO_. Any other group is PAIRLANE_ERROR_UNSUPPORTED, and an
 * empty tag is PAIRLANE_ERROR_ARGUMENT. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_group_hash(const pairlane_verifier* verifier, pairlane_result* results, uint8_t* output,
                    size_t output_size, const pairlane_group* group, const pairlane_bytes* dst,
                    const pairlane_bytes* messages, size_t count);

/* The same suites' map_to_curve and then clear_cofactor, of field elements that are written as a
 * point's x is. It is no hash: its points are not uniform. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_group_map(
    const pairlane_verifier* verifier, pairlane_result* results, uint8_t* output,
    size_t output_size, const pairlane_group* group, const pairlane_bytes* residues, size_t count);

/* ---- Ethereum's precompiles ----------------------------------------------------------------- */

/* These numbers are not the contracts' addresses. */
typedef uint32_t pairlane_precompile;
enum {
  PAIRLANE_PRECOMPILE_BN254_ADD = 0, /* EIP-196. */
  PAIRLANE_PRECOMPILE_BN254_MUL = 1,
  PAIRLANE_PRECOMPILE_BN254_PAIRING = 2,    /* EIP-197. */
  PAIRLANE_PRECOMPILE_POINT_EVALUATION = 3, /* EIP-4844. */
  PAIRLANE_PRECOMPILE_BLS12_G1_ADD = 4,     /* EIP-2537, from here on. */
  PAIRLANE_PRECOMPILE_BLS12_G1_MSM = 5,
  PAIRLANE_PRECOMPILE_BLS12_G2_ADD = 6,
  PAIRLANE_PRECOMPILE_BLS12_G2_MSM = 7,
  PAIRLANE_PRECOMPILE_BLS12_PAIRING = 8,
  PAIRLANE_PRECOMPILE_BLS12_MAP_FP_TO_G1 = 9,
  PAIRLANE_PRECOMPILE_BLS12_MAP_FP2_TO_G2 = 10
};

/* Between numbers and names such as "bls12-g1-msm". */
PAIRLANE_API const char* pairlane_precompile_name(pairlane_precompile precompile);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_precompile_find(pairlane_precompile* precompile, const char* name);

typedef struct pairlane_call {
  pairlane_precompile precompile;
  uint32_t reserved; /* Zero. */
  pairlane_bytes input;
} pairlane_call;

typedef struct pairlane_call_output {
  size_t size;
  uint8_t data[256];
} pairlane_call_output;

/* Runs each call as if it were alone, and writes `count` results and outputs. Valid says that the
 * call succeeds, as a pairing check does whether its output is 0 or 1. Invalid or malformed says
 * that it fails, and the output is then empty. Unprocessed is no failure of the call, and must not
 * reach the chain as one. Gas is for the caller to charge, beforehand. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_call_precompiles(const pairlane_verifier* verifier, pairlane_result* results,
                          pairlane_call_output* outputs, const pairlane_call* calls, size_t count);

/* ---- Schedulers ----------------------------------------------------------------------------- */

/* Worker threads that gather requests from any number of threads into batches. A job is one item,
 * pair, product or list of a request. docs/internals/scheduler.md gives the rules. */
typedef struct pairlane_scheduler pairlane_scheduler;

typedef struct pairlane_scheduler_options {
  size_t struct_size;
  size_t threads;   /* At most 1024. By default, the CPUs that this process may use. */
  size_t max_batch; /* The most jobs that a worker takes at a time. By default, 1024. */
  size_t capacity;  /* Of each priority's queue, in signatures. By default, at least 16384. */
} pairlane_scheduler_options;

/* The workers copy the verifier's settings. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_scheduler_new(pairlane_scheduler** scheduler, const pairlane_verifier* verifier,
                       const pairlane_scheduler_options* options);

typedef uint32_t pairlane_shutdown;
enum {
  PAIRLANE_SHUTDOWN_DRAIN = 0,  /* Run every queued job. */
  PAIRLANE_SHUTDOWN_DISCARD = 1 /* Report the jobs that have not started as unprocessed. */
};

/* Returns when the workers have stopped. Later requests are unprocessed. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_scheduler_shutdown(pairlane_scheduler* scheduler, pairlane_shutdown how);

/* Drains first; callbacks may use the scheduler meanwhile. Called in a callback, it returns at once
 * and drains in the background. */
PAIRLANE_API void pairlane_scheduler_free(pairlane_scheduler* scheduler);

/* Requests that are submitted after this returns use this table, or none if it is null. Those that
 * are already queued may use either table. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_scheduler_set_key_table(pairlane_scheduler* scheduler, const pairlane_key_table* table);

/* Counts of jobs, unless they say otherwise. */
typedef struct pairlane_counters {
  size_t struct_size; /* Set by the caller. Fields that the library lacks become zero. */
  uint64_t threads;
  uint64_t refused, accepted;                                      /* Turned away, and admitted. */
  uint64_t completed, failed, expired, cancelled, queued, running; /* They sum to `accepted`. */
  uint64_t peak_queued;
  uint64_t batches;
  uint64_t lanes_offered, lanes_filled;    /* In the batches' registers; and those with work. */
  uint64_t total_wait_us, longest_wait_us; /* From admission to the start of a job's batch. */
} pairlane_counters;

PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_scheduler_counters(const pairlane_scheduler* scheduler, pairlane_counters* counters);

/* ---- Requests ------------------------------------------------------------------------------- */

typedef struct pairlane_request pairlane_request;

/* What came of a request, in the order of its jobs. It belongs to the library. */
typedef struct pairlane_report {
  size_t struct_size;
  const pairlane_result* results;
  size_t count;
  const uint8_t* gt; /* For pairings, as pairlane_compute_pairings writes it. */
  size_t gt_size;
  const uint8_t* output; /* For multi-scalar products: an element for each list, not compressed. */
  size_t output_size;
} pairlane_report;

/* Runs on one of the scheduler's threads, or on the thread whose call to submit, cancel or shut
 * down settles the request: so perhaps before the submitting call returns, and beside other
 * callbacks even with one worker. The report lasts until the callback returns, which it should do
 * soon. It may call any function, but waiting for a request or for a shutdown gives
 * PAIRLANE_ERROR_IN_CALLBACK, and it submits as with PAIRLANE_SUBMIT_NO_WAIT. */
typedef void (*pairlane_callback)(void* context, const pairlane_report* report);

/* Higher goes first, and overtakes lower work that is running. None starves. */
typedef uint32_t pairlane_priority;
enum { PAIRLANE_PRIORITY_NORMAL = 0, PAIRLANE_PRIORITY_HIGH = 1, PAIRLANE_PRIORITY_LOW = 2 };

/* If the queue is full, report the jobs as overloaded instead of waiting for room. */
enum { PAIRLANE_SUBMIT_NO_WAIT = 1 };

typedef struct pairlane_submit_options {
  size_t struct_size;
  pairlane_priority priority;
  uint32_t flags;       /* PAIRLANE_SUBMIT_... */
  uint64_t deadline_us; /* Jobs that have not ended this long from now are dropped; 0 is never. */
  pairlane_callback callback;
  void* context;
} pairlane_submit_options;

/* Queue a copy of the work of pairlane_verify, pairlane_compute_pairings, pairlane_check_products
 * and pairlane_group_multi_scalar. Ask for a callback, or a `request` to wait on and cancel, or
 * both. After PAIRLANE_OK there is exactly one report, even if the queue was full; after an error
 * there is none. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_submit_items(
    pairlane_scheduler* scheduler, pairlane_request** request, const pairlane_item* items,
    size_t count, const pairlane_submit_options* options);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_submit_pairings(
    pairlane_scheduler* scheduler, pairlane_request** request, const pairlane_curve* curve,
    const pairlane_pair* pairs, size_t count, const pairlane_submit_options* options);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_submit_products(
    pairlane_scheduler* scheduler, pairlane_request** request, const pairlane_curve* curve,
    const pairlane_product* products, size_t count, const pairlane_submit_options* options);
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_submit_multi_scalar(
    pairlane_scheduler* scheduler, pairlane_request** request, const pairlane_group* group,
    const pairlane_terms* lists, size_t count, const pairlane_submit_options* options);

#define PAIRLANE_WAIT_FOREVER UINT64_MAX

/* Waits until the request has finished and its callback has returned, or gives PAIRLANE_PENDING
 * and a null report after the timeout. A timeout of 0 polls. The report lasts until the request is
 * freed. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status pairlane_request_wait(
    const pairlane_request* request, const pairlane_report** report, uint64_t timeout_us);

/* Drops the jobs that have not ended, running ones too, and reports them as unprocessed at once. */
PAIRLANE_API PAIRLANE_NODISCARD pairlane_status
pairlane_request_cancel(const pairlane_request* request);

/* Does not cancel: the jobs still run, and the callback is still called. */
PAIRLANE_API void pairlane_request_free(pairlane_request* request);

#ifdef __cplusplus
}
#endif

#endif /* PAIRLANE_PAIRLANE_H */
