// Every call fits in the stack that pairlane.h asks for.
#include <pthread.h>

#include <algorithm>
#include <functional>

#include "groups/membership.h"
#include "tests/capi/decoded_harness.h"
#include "tests/capi/scheme_items.h"

namespace pairlane {
namespace {

constexpr size_t kPromisedBytes = 96 << 10;

// Runs the calls on a thread whose stack is painted, and sees how much of the paint is gone.
void expect_to_fit(const std::string& what, std::function<void()> calls) {
  constexpr char kPaint = '#';
  std::string stack(1 << 20, kPaint);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  ASSERT_EQ(pthread_attr_setstack(&attributes, stack.data(), stack.size()), 0);
  const auto start = [](void* function) -> void* {
    EXPECT_NO_THROW((*static_cast<std::function<void()>*>(function))());
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &calls), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  EXPECT_LE(stack.size() - stack.find_first_not_of(kPaint), kPromisedBytes) << what;
}

// Calls work(verifier, name) for each kernel that runs here, in each of its modes but auto.
void in_every_mode(pairlane_verifier_options options, const auto& work) {
  for (const char* kernel : {"avx512", "avx512f", "avx2", "sse2", "neon", "scalar"}) {
    options.kernel = kernel;
    for (options.mode = PAIRLANE_MODE_VERTICAL; options.mode <= PAIRLANE_MODE_RNS; ++options.mode) {
      pairlane_verifier* made = nullptr;
      const pairlane_status status = pairlane_verifier_new(&made, &options);
      if (status == PAIRLANE_ERROR_UNSUPPORTED) continue;
      check(status);
      const Handle<pairlane_verifier> verifier(made, pairlane_verifier_free);
      work(made, kernel + (" in mode " + std::to_string(options.mode)));
    }
  }
}

struct GeneratorPairs {
  explicit GeneratorPairs(const char* name) {
    check(pairlane_curve_find(&curve, name));
    g1.resize(pairlane_curve_g1_size(curve));
    g2.resize(pairlane_curve_g2_size(curve));
    check(pairlane_curve_generators(curve, g1.data(), g1.size(), g2.data(), g2.size()));
    pairs.assign(2, {bytes_of(g1), bytes_of(g2)});
  }

  const pairlane_curve* curve = nullptr;
  Bytes g1, g2;
  std::vector<pairlane_pair> pairs;
};

void expect_pairings_to_fit(const char* curve, const pairlane_verifier_options& options) {
  const GeneratorPairs given(curve);
  size_t judged = 0;
  in_every_mode(options, [&](const pairlane_verifier* verifier, const std::string& name) {
    expect_to_fit(curve + (" on " + name), [&] {
      pairlane_result result{};
      Bytes gt(pairlane_curve_gt_size(given.curve));
      check(pairlane_compute_pairings(verifier, &result, gt.data(), gt.size(), given.curve,
                                      given.pairs.data(), 1));
      const pairlane_product product = {given.pairs.data(), given.pairs.size()};
      check(pairlane_check_products(verifier, &result, given.curve, &product, 1));
      judged += result.verdict == PAIRLANE_INVALID ? 1 : 0;
    });
  });
  EXPECT_GT(judged, 0) << curve;
}

TEST(Stack, HoldsPairingsOnEveryShapeOfCurve) {
  auto options = sized<pairlane_verifier_options>();
  for (const char* curve : {"bls12-381", "bn254", "bn254n", "bn638"}) {
    for (const pairlane_coordinates coordinates :
         {PAIRLANE_COORDINATES_PROJECTIVE, PAIRLANE_COORDINATES_JACOBIAN,
          PAIRLANE_COORDINATES_AFFINE}) {
      options.coordinates = coordinates;
      options.flags =
          coordinates == PAIRLANE_COORDINATES_AFFINE ? PAIRLANE_VERIFIER_EXACT_PAIRINGS : 0;
      expect_pairings_to_fit(curve, options);
    }
  }
}

TEST(Stack, HoldsEtaPairings) {
  auto options = sized<pairlane_verifier_options>();
  options.flags = PAIRLANE_VERIFIER_TRUSTED_PAIRS;
  expect_pairings_to_fit("eta2-1223", options);
  options.multiplier = PAIRLANE_MULTIPLIER_COMB;
  expect_pairings_to_fit("eta2-1223", options);
  expect_pairings_to_fit("eta3-509", options);
}

TEST(Stack, HoldsSignatures) {
  Samples few(3, {.invalid_fraction = 0.4});
  few.add(kMinSigPop, {.shape = BlsShape::kFastAggregate, .signers = 3}, 2);
  in_every_mode(sized<pairlane_verifier_options>(), [&](auto* verifier, const std::string& name) {
    expect_to_fit(name, [&] { EXPECT_EQ(verify(verifier, few.items), few.expected); });
  });
  const Samples many(2 * kFewestToScreen + 1, {.invalid_fraction = 0.01});
  in_every_mode(sized<pairlane_verifier_options>(), [&](auto* verifier, const std::string& name) {
    if (!name.ends_with(std::to_string(PAIRLANE_MODE_VERTICAL))) return;
    expect_to_fit(name, [&] { EXPECT_EQ(verify(verifier, many.items), many.expected); });
  });
  expect_to_fit("many",
                [&] { EXPECT_EQ(verify(new_verifier().get(), many.items), many.expected); });
}

TEST(Stack, HoldsBlobsAndCells) {
  Items few;
  for (const Scheme scheme : {kKzg, kKzgBlob, kKzgCells}) few.add(scheme);
  in_every_mode(sized<pairlane_verifier_options>(), [&](auto* verifier, const std::string& name) {
    expect_to_fit(name, [&] { EXPECT_EQ(verify(verifier, few.items), few.expected); });
  });
  Items many;
  many.add(kKzgCells, {.blobs = kFewestToScreen / 2});
  expect_to_fit("many",
                [&] { EXPECT_EQ(verify(new_verifier().get(), many.items), many.expected); });
}

void use_group(const GroupUnderTest& g, const Bytes& element, size_t terms) {
  const std::vector elements(terms, element);
  const std::vector scalars(terms, Bytes(20, 0xa5));
  const auto results = g.combine(pairlane_group_multi_scalar, elements, scalars).results;
  EXPECT_NE(results[0].verdict, PAIRLANE_MALFORMED);
  g.combine(pairlane_group_add, elements);
  g.each(pairlane_group_negate, {element});
}

TEST(Stack, HoldsGroupOperations) {
  for (const char* curve : {"bls12-381", "bn254", "bn638"}) {
    const GeneratorPairs given(curve);
    std::array groups = {GroupUnderTest(curve, 1), GroupUnderTest(curve, 2),
                         GroupUnderTest(curve, 3)};
    Bytes one(groups[2].size);
    one[one.size() / 12 - 1] = 1;
    in_every_mode(sized<pairlane_verifier_options>(), [&](auto* verifier, const std::string& name) {
      for (GroupUnderTest& g : groups) g.verifier = verifier;
      const bool vertical = name.ends_with(std::to_string(PAIRLANE_MODE_VERTICAL));
      expect_to_fit(curve + (" on " + name), [&] {
        for (const size_t terms : {size_t{2}, vertical ? kFewestToScreen : 1}) {
          use_group(groups[0], given.g1, terms);
          use_group(groups[1], given.g2, terms);
        }
        use_group(groups[2], one, 2);
        if (given.g1.size() == 96) groups[1].each(pairlane_group_map, {Bytes(96, 1)});
      });
    });
  }
}

TEST(Stack, HoldsDecodedValuesAndTheirSums) {
  const Samples samples(1, {});
  const std::vector points(kFewestToScreen, samples.items[0].signature);
  constexpr pairlane_scheme kScheme = PAIRLANE_SCHEME_MIN_PK_POP;
  in_every_mode(sized<pairlane_verifier_options>(), [&](auto* verifier, const std::string& name) {
    expect_to_fit(name, [&] {
      const auto values = decode_with(pairlane_decode_signatures, kScheme, points).values;
      pairlane_decoded_g2 sum;
      for (const size_t count : {size_t{3}, values.size()}) {
        check(pairlane_aggregate_decoded_signatures(verifier, &sum, sizeof(sum), nullptr, kScheme,
                                                    pointers_to(values).data(), count));
      }
    });
  });
}

TEST(Stack, HoldsTheDefinitionOfACurve) {
  const GeneratorPairs given("bn254b");
  const auto define = [&](const std::string& u) {
    auto parameters = sized<pairlane_curve_parameters>();
    parameters.name = "mine";
    parameters.u = u.c_str();
    parameters.b = 5;
    parameters.beta = -5;
    parameters.xi[1] = 1;
    parameters.g1 = bytes_of(given.g1);
    parameters.g2 = bytes_of(given.g2);
    const pairlane_curve* curve = nullptr;
    return pairlane_curve_define(&curve, &parameters);
  };
  expect_to_fit("good", [&] { check(define("2^62-2^54+2^44")); });
  expect_to_fit("huge", [&] { EXPECT_EQ(define("3^8192"), PAIRLANE_ERROR_REFUSED); });
  expect_to_fit("nested",
                [&] { EXPECT_EQ(define(std::string(2000, '(')), PAIRLANE_ERROR_ARGUMENT); });
}

// Workers get the default stack. Its guard is wide, so that no frame steps over it.
TEST(Stack, OfAWorkerNeedBeNoLarger) {
  const Samples samples(20);
  pthread_attr_t usual;
  pthread_attr_t small;
  pthread_getattr_default_np(&usual);
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, std::max<size_t>(kPromisedBytes, PTHREAD_STACK_MIN));
  pthread_attr_setguardsize(&small, 1 << 20);
  ASSERT_EQ(pthread_setattr_default_np(&small), 0);
  const auto scheduler = new_scheduler(2);
  pthread_setattr_default_np(&usual);

  pairlane_request* request = nullptr;
  check(pairlane_submit_items(scheduler.get(), &request, samples.items.data(), samples.items.size(),
                              nullptr));
  EXPECT_EQ(reasons(await(request)), samples.expected);
  pairlane_request_free(request);
}

}  // namespace
}  // namespace pairlane
