// Items of the schemes that are no BLS ciphersuites.
#include <algorithm>
#include <cstring>
#include <utility>

#include "tests/capi/scheme_items.h"

namespace pairlane {
namespace {

pairlane_status status_of(const pairlane_item& item, pairlane_result& result) {
  return pairlane_verify(new_verifier().get(), &result, &item, 1);
}

TEST(SchemeItems, AChangeNeedsARootUnlessItsNetworkHasOne) {
  Items all;
  all.add(kEthBlsChange);
  all.add(kEthBlsChange, {.fork_version = {1, 2, 3, 4}});
  all.changes[0].genesis_validators_root = all.changes[1].genesis_validators_root = nullptr;
  EXPECT_EQ(verify(new_verifier().get(), all.items), all.expected);
  all.changes[2].genesis_validators_root = nullptr;
  pairlane_result result;
  EXPECT_EQ(status_of(all.items[2], result), PAIRLANE_ERROR_ARGUMENT);
}

TEST(SchemeItems, ThoseOfTheFirstReleaseEndAfterKzg) {
  Items all;
  all.add(kKzg);
  constexpr size_t kOldSize = offsetof(pairlane_item, bls_change);
  alignas(pairlane_item) std::array<std::byte, 2 * kOldSize> old_items{};
  for (size_t i = 0; i < 2; ++i) {
    all.items[i].struct_size = kOldSize;
    std::memcpy(&old_items.at(i * kOldSize), &all.items[i], kOldSize);
  }
  std::array<pairlane_result, 2> results{};
  check(pairlane_verify(new_verifier().get(), results.data(),
                        reinterpret_cast<const pairlane_item*>(old_items.data()), 2));
  EXPECT_EQ(reasons(results), all.expected);
}

TEST(SchemeItems, AllSchemesMixInOneCallOrRequest) {
  Items all;
  for (const Scheme scheme : all_schemes()) all.add(scheme);
  for (const DrandScheme scheme : kDrandSchemes) all.add(kDrand, {.drand_scheme = scheme});
  all.add(kGroth16, {.groth16_curve = &bls12_381(), .public_inputs = 0});
  all.proofs[1].key = all.proofs[0].key;
  EXPECT_EQ(verify(new_verifier().get(), all.items), all.expected);

  const auto scheduler = new_scheduler(2);
  pairlane_request* request = nullptr;
  check(pairlane_submit_items(scheduler.get(), &request, all.items.data(), all.items.size(),
                              nullptr));
  EXPECT_EQ(reasons(await(request)), all.expected);
  pairlane_request_free(request);
}

TEST(SchemeItems, ADepositsOtherNetworkAndItsRootsAreReported) {
  Items made;
  made.add(kEthDeposit);
  const size_t good = made.expected[0] == "valid" ? 0 : 1;
  pairlane_deposit& deposit = made.deposits[good];
  pairlane_result result{};
  check(pairlane_network_find(deposit.fork_version, "hoodi"));
  check(status_of(made.items[good], result));
  EXPECT_EQ(result.verdict, PAIRLANE_INVALID);
  EXPECT_EQ(result.reason, PAIRLANE_REASON_OTHER_NETWORK);
  EXPECT_STREQ(pairlane_network_name(result.position), "mainnet");

  deposit.message_root = deposit.data_root;
  check(status_of(made.items[good], result));
  EXPECT_EQ(result.reason, PAIRLANE_REASON_DEPOSIT_MESSAGE_ROOT_MISMATCH);
  EXPECT_STREQ(pairlane_network_name(PAIRLANE_NO_POSITION), "");
  EXPECT_EQ(pairlane_network_find(deposit.fork_version, "main"), PAIRLANE_ERROR_UNSUPPORTED);
}

TEST(SchemeItems, EachStatedDigestAndEachKeyReachesTheVerifier) {
  Items made;
  for (const Scheme scheme : {kEthDeposit, kDrand, kGroth16}) made.add(scheme);
  made.add(kGroth16, {.seed = 2});
  const Digest wrong{};
  made.deposits[0].data_root = made.beacons[0].randomness = wrong.data();
  made.expected[0] = name(kDataRootMismatch);
  made.expected[2] = name(kRandomnessMismatch);
  EXPECT_EQ(verify(new_verifier().get(), made.items), made.expected);
}

TEST(SchemeItems, AForgeableKeyCanBeToldApart) {
  Items made;
  made.add(kGroth16);
  int forgeable = -1;
  check(pairlane_groth16_key_is_forgeable(&forgeable, &made.keys[0]));
  EXPECT_EQ(forgeable, 0);
  made.keys[0].delta = made.keys[0].gamma;
  check(pairlane_groth16_key_is_forgeable(&forgeable, &made.keys[0]));
  EXPECT_EQ(forgeable, 1);
}

TEST(SchemeItems, AForgeableKeyIsMalformedUnlessTheVerifierAllowsIt) {
  Items made;
  made.add(kGroth16);
  made.keys[0].delta = made.keys[0].beta;
  for (const bool allowed : {false, true}) {
    const auto verifier = new_verifier(allowed ? PAIRLANE_VERIFIER_ALLOW_UNSAFE : 0);
    made.expected[0] = allowed ? "equation_fails" : "vk_forgeable";
    EXPECT_EQ(verify(verifier.get(), made.items), made.expected);

    pairlane_scheduler* scheduler = nullptr;
    pairlane_request* request = nullptr;
    check(pairlane_scheduler_new(&scheduler, verifier.get(), nullptr));
    check(
        pairlane_submit_items(scheduler, &request, made.items.data(), made.items.size(), nullptr));
    EXPECT_EQ(reasons(await(request)), made.expected);
    pairlane_request_free(request);
    pairlane_scheduler_free(scheduler);
  }
}

TEST(SchemeItems, AColumnHasOneIndexForAllItsCells) {
  Items made;
  made.add(kKzgCells);
  for (pairlane_kzg_cells& cells : made.columns) {
    cells.column = std::exchange(cells.indices, nullptr);
    cells.index_count = 0;
  }
  EXPECT_EQ(verify(new_verifier().get(), made.items), made.expected);

  const uint64_t other = 127;
  const uint64_t too_large = uint64_t{1} << 32;
  made.columns[0].column = &other;
  made.columns[1].column = &too_large;
  EXPECT_EQ(verify(new_verifier().get(), made.items),
            (Names{"cell_fails", "cell_index_out_of_range"}));

  made.columns[0] = sized<pairlane_kzg_cells>();
  made.columns[0].column = &other;
  pairlane_result result{};
  check(status_of(made.items[0], result));
  EXPECT_EQ(result.reason, PAIRLANE_REASON_CELL_COUNT_MISMATCH);

  made.columns[0].indices = &other;
  made.columns[0].index_count = 1;
  EXPECT_EQ(status_of(made.items[0], result), PAIRLANE_ERROR_ARGUMENT);
}

TEST(SchemeItems, CellsGetOneResultThatNamesTheFirstAtFault) {
  Items made;
  made.add(kKzgCells);
  const size_t good = made.expected[0] == "valid" ? 0 : 1;
  const pairlane_kzg_cells whole = made.columns[good];
  const auto judge = [&](const pairlane_kzg_cells& cells) {
    made.columns[good] = cells;
    pairlane_result result{};
    check(status_of(made.items[good], result));
    return result;
  };
  for (const auto count : {&pairlane_kzg_cells::commitment_count, &pairlane_kzg_cells::index_count,
                           &pairlane_kzg_cells::cell_count, &pairlane_kzg_cells::proof_count}) {
    for (const size_t fewer : {size_t{0}, whole.cell_count - 1}) {
      pairlane_kzg_cells cut = whole;
      cut.*count = fewer;
      EXPECT_EQ(judge(cut).reason, PAIRLANE_REASON_CELL_COUNT_MISMATCH);
    }
  }
  EXPECT_EQ(judge(sized<pairlane_kzg_cells>()).verdict, PAIRLANE_VALID);

  std::vector<pairlane_bytes> proofs(whole.proofs, whole.proofs + whole.proof_count);
  std::swap(proofs[2], proofs[4]);
  pairlane_kzg_cells swapped = whole;
  swapped.proofs = proofs.data();
  const pairlane_result result = judge(swapped);
  EXPECT_EQ(result.verdict, PAIRLANE_INVALID);
  EXPECT_EQ(result.position, 2U);
}

TEST(SchemeItems, TheNameEthIsRefusedWithAdvice) {
  pairlane_scheme scheme = 0;
  EXPECT_EQ(pairlane_scheme_find(&scheme, "eth"), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_NE(std::string(pairlane_last_error()).find("min-pk-pop for attestations"),
            std::string::npos);
}

TEST(SchemeItems, ACallersMistakesAreErrors) {
  pairlane_result result{};
  auto empty = sized<pairlane_item>();
  for (const pairlane_scheme scheme :
       {PAIRLANE_SCHEME_ETH_DEPOSIT, PAIRLANE_SCHEME_DRAND, PAIRLANE_SCHEME_GROTH16,
        PAIRLANE_SCHEME_KZG, PAIRLANE_SCHEME_KZG_BLOB, PAIRLANE_SCHEME_KZG_CELLS}) {
    empty.scheme = scheme;
    EXPECT_EQ(status_of(empty, result), PAIRLANE_ERROR_ARGUMENT);
    EXPECT_EQ(pairlane_validate_keys(new_verifier().get(), &result, scheme, &empty.key, 1),
              PAIRLANE_ERROR_UNSUPPORTED);
  }

  Items made;
  for (const Scheme scheme : {kDrand, kGroth16, kEip197}) made.add(scheme);
  made.beacons[0].scheme_id = "bls";
  EXPECT_EQ(status_of(made.items[0], result), PAIRLANE_ERROR_UNSUPPORTED);
  check(pairlane_curve_find(&made.keys[0].curve, "bn254n"));
  EXPECT_EQ(status_of(made.items[2], result), PAIRLANE_ERROR_UNSUPPORTED);
  made.proofs[1].input_count = SIZE_MAX;
  EXPECT_EQ(status_of(made.items[3], result), PAIRLANE_ERROR_MEMORY);
  made.items[4].struct_size = offsetof(pairlane_item, deposit);
  EXPECT_EQ(status_of(made.items[4], result), PAIRLANE_ERROR_ARGUMENT);
  made.add(kEthDeposit);
  made.deposits.back().reserved = 1;
  EXPECT_EQ(status_of(made.items.back(), result), PAIRLANE_ERROR_UNSUPPORTED);
}

TEST(SchemeItems, NoOtherItemIsTakenForTheEmptyCall) {
  const uint8_t byte = 0;
  const pairlane_bytes bytes = {&byte, 1};
  const uint64_t index = 0;
  pairlane_item empty_call{};
  empty_call.struct_size = sizeof(empty_call);
  empty_call.scheme = PAIRLANE_SCHEME_EIP197;
  std::vector<pairlane_item> items(19, empty_call);
  items[0].key = items[1].message = items[2].signature = items[3].bits = bytes;
  items[4].keys = items[5].messages = &bytes;
  items[6].key_indices = &index;
  items[7].key_source = PAIRLANE_KEYS_INDEXED;
  items[8].shape = PAIRLANE_SHAPE_AGGREGATE;
  const void* value = &index;
  items[9].decoded_key = items[10].decoded_signature = value;
  items[11].decoded_keys = &value;
  const pairlane_deposit deposit{};
  const pairlane_beacon beacon{};
  const pairlane_groth16_proof proof{};
  const pairlane_kzg_opening opening{};
  const pairlane_bls_change change{};
  const pairlane_kzg_blob blob{};
  const pairlane_kzg_cells cells{};
  items[12].deposit = &deposit;
  items[13].beacon = &beacon;
  items[14].groth16 = &proof;
  items[15].kzg = &opening;
  items[16].bls_change = &change;
  items[17].blob = &blob;
  items[18].cells = &cells;

  const auto verifier = new_verifier();
  pairlane_result result;
  ASSERT_EQ(pairlane_verify(verifier.get(), &result, &empty_call, 1), PAIRLANE_OK);
  for (const pairlane_item& item : items) {
    EXPECT_EQ(pairlane_verify(verifier.get(), &result, &item, 1), PAIRLANE_ERROR_ARGUMENT);
    EXPECT_EQ(result.verdict, PAIRLANE_UNPROCESSED);
  }
}

}  // namespace
}  // namespace pairlane
