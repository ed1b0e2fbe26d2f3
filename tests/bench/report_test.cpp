// The reports' structure and arithmetic, on made-up times.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "bench/papers/timings.h"
#include "bench/report/rows.h"
#include "bench/study/bhattacharya.h"
#include "bench/study/sections.h"

namespace pairlane::bench {
namespace {

testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no " << part << " in " << text;
}

std::string cells(const Row& row) {
  Names texts;
  for (const Cell& cell : row) texts.push_back(cell.text);
  return joined(texts);
}

const Host kHost = {"Test CPU", 2, "g++ 1", "0.1", "abc", ""};

TEST(Figures, KeepThreeDigits) {
  EXPECT_EQ(cells({figure(0.012345), figure(9.996), figure(99.96), figure(0), whole(-123456.7)}),
            "0.0123, 10.0, 100, 0, -123,457");
  EXPECT_EQ(cells({duration(3.14159), duration(999.6), duration(2.5e9), change(0.975)}),
            "3.14 ns, 1.00 µs, 2,500 ms, -2.5%");
}

TEST(Table, AlignsTextAndGivesJsonTheNumbers) {
  const std::vector<Table> tables = {
      {"t", "Title", {"Name", "Time"}, {{"a", duration(1500)}, {"longer", "-"}}, {"A \"note\"."}}};
  EXPECT_EQ(as_text(tables),
            "Title\n\n  Name       Time\n  a       1.50 µs\n  longer        -\n\nA \"note\".\n");
  EXPECT_EQ(as_json(tables), R"({"table":"t","title":"Title","columns":["Name","Time"],)"
                             R"("rows":[["a",1500],["longer","-"]],"notes":["A \"note\"."]})"
                             "\n");
}

TEST(Plot, LeavesOutALabelThatWouldRunIntoTheLast) {
  const Series series = {.label = "", .colour = "", .points = {{1000, 1}, {9000, 2}}};
  const std::string svg = as_svg({"", "", {"", true, {1000, 1100, 9000}}, {}, {series}});
  EXPECT_TRUE(contains(svg, ">1,000</text>"));
  EXPECT_FALSE(contains(svg, ">1,100</text>"));
  EXPECT_TRUE(contains(svg, ">9,000</text>"));
}

std::vector<Measurement> two_rows() {
  return {{{"pairing", "bn254", "avx2", "auto", "auto", 8, 2},
           Timing{5, 2000, 1900, 0.03, {6000, std::nullopt, std::nullopt}}},
          {{"pairing", "bn254", "avx512"}, std::nullopt, "it needs IFMA"}};
}

TEST(Rows, CarryTheirHostAndLeaveOutWhatIsUnknown) {
  EXPECT_EQ(rows_as_json(two_rows(), kHost),
            R"({"level":"end-to-end","operation":"pairing","curve":"bn254","kernel":"avx2",)"
            R"("mode":"auto","variant":"auto","batch":8,"threads":2,"ns_per_item":2000,)"
            R"("best_ns_per_item":1900,"items_per_second":500000,"ns_per_batch":32000,)"
            R"("repetitions":5,"spread":0.03,"clock":"wall","cycles_per_item":6000,)"
            R"("cpu":"Test CPU","compiler":"g++ 1","version":"0.1","commit":"abc"})"
            "\n"
            R"({"level":"end-to-end","operation":"pairing","curve":"bn254","kernel":"avx512",)"
            R"("mode":"auto","variant":"auto","batch":1,"threads":1,"not_run":"it needs IFMA",)"
            R"("cpu":"Test CPU","compiler":"g++ 1","version":"0.1","commit":"abc"})"
            "\n");
  const Table table = rows_as_table(two_rows(), kHost);
  ASSERT_EQ(table.rows.size(), 1);
  EXPECT_EQ(cells(table.rows[0]), "pairing, bn254, avx2, 8, 2, 500,000, 2.00 µs, 3.0%, 6,000");
  EXPECT_EQ(table.columns.back(), "Cycles");
  EXPECT_EQ(table.notes.at(0), "Not run: avx512, since it needs IFMA.");
}

TEST(Rows, SayWhenTheMachineWasBusy) {
  const auto note = [](double waiting) {
    return method_note(std::vector{Measurement{{}, Timing{.waiting = waiting}}});
  };
  EXPECT_TRUE(contains(note(0.4), "waited for a CPU 40% of the time"));
  EXPECT_FALSE(contains(note(0.01), "busy"));
}

TEST(Rows, CsvCellsCannotBecomeFormulas) {
  const Host hostile = {"=SUM(1,\"2\")", 1, " @cmd", "+1", "-a\nb", ""};
  const std::string csv = rows_as_csv(two_rows(), hostile);
  EXPECT_TRUE(csv.starts_with("level,operation,curve,scheme,kernel,"));
  EXPECT_TRUE(contains(csv, R"csv(,wall,6000,,,"'=SUM(1,""2"")","' @cmd",'+1,'-a)csv"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 3);
}

// A pairing takes 1000 µs without SIMD and 400 horizontally. A vertical register of eight takes
// 1100. RNS takes 396, which is within the noise of horizontal. Time grows as the square of the
// field's length, and a second thread adds a half.
class MadeUpStudy : public testing::Test {
 protected:
  MadeUpStudy() {
    plan_.subjects = {{"bn254"}};
    plan_.widest = "avx512";
    plan_.families = {{{"bn158"}, {"bn318"}}};
    for (const char* curve : {"bn254", "bn158", "bn318"}) {
      for (const Method& method : Plan::methods("avx512")) {
        for (const size_t batch : Plan::batches({curve})) add({curve}, method, "pairing", batch, 1);
        add({curve}, method, "pairing", Plan::kFullBatch, 2);
        add({curve}, method, "field-product", Plan::kFullBatch, 1);
      }
    }
    measurements_.push_back({{"pairing", "bn254", "neon"}, std::nullopt, "it is <elsewhere>"});
  }

  void add(const Subject& subject, const Method& method, const std::string& operation, size_t batch,
           size_t threads) {
    double us = 1100 * std::ceil(batch / 8.0) / batch;
    if (method.mode != "vertical") us = method.mode == "rns" ? 396 : 400;
    if (method.is_baseline()) us = 1000;
    us *= std::pow(field_bits(subject.curve) / 254.0, 2) / (threads == 2 ? 1.5 : 1);
    measurements_.push_back({Plan::make_case(subject, method, operation, batch, threads),
                             Timing{5, 1e3 * us, 0, 0.01}});
  }

  Section section(std::string_view name) {
    for (const Section& made : study_sections(plan_, measurements_, kHost)) {
      if (made.table.name == name) return made;
    }
    throw std::out_of_range("no such section");
  }

  void set_vertical_us(size_t batch, double us) {
    const Case subject = Plan::make_case({"bn254"}, {"avx512", "vertical"}, "pairing", batch);
    std::ranges::find(measurements_, subject, &Measurement::subject)->timing =
        Timing{5, 1e3 * us, 0, 0.01};
  }

  Plan plan_{{.kernels = {"avx512", "neon"}}, 2};
  std::vector<Measurement> measurements_;
};

TEST_F(MadeUpStudy, OpensWithTheWinners) {
  const Table winners = study_sections(plan_, measurements_, kHost).at(0).table;
  ASSERT_EQ(winners.rows.size(), 1);
  EXPECT_EQ(cells(winners.rows[0]),
            "bn254, avx512, rns = horizontal, vertical by 2.88×, 3, 396, 138");
  EXPECT_TRUE(contains(as_svg(section("batch").plots.at(0)), "crossover: 3"));
}

TEST_F(MadeUpStudy, WinnersFollowTheData) {
  const auto winners = [&] { return cells(section("winners").table.rows.at(0)); };
  set_vertical_us(2, 395);
  set_vertical_us(9, 397);
  EXPECT_TRUE(contains(winners(), "×, 3, 396")) << "a tie is neither a win nor a loss";
  set_vertical_us(9, 500);
  EXPECT_TRUE(contains(winners(), ", 3, for good from 12,"));
  set_vertical_us(64, 500);
  EXPECT_TRUE(contains(winners(), ", 3, but not for good,"));
  for (const size_t batch : Plan::batches({"bn254"})) set_vertical_us(batch, 5000);
  EXPECT_EQ(winners(), "bn254, avx512, rns = horizontal, rns = horizontal, never, 396, 396");
  EXPECT_FALSE(section("batch").plots.at(0).mark);
}

TEST_F(MadeUpStudy, CallsNoTieWhenTheNoiseIsUnknown) {
  for (Measurement& measurement : measurements_) {
    if (measurement.timing) measurement.timing->spread.reset();
  }
  const Table winners = section("winners").table;
  EXPECT_EQ(winners.rows.at(0).at(2).text, "rns by 1.01×");
  EXPECT_TRUE(contains(joined(winners.notes), "too few to know the noise"));
}

// A comb takes 1200 without SIMD and 600 horizontally. Vertically it takes these on eta2-1223.
Table combs_with_vertical(double on_sse2, double on_avx2) {
  std::vector<Measurement> measurements;
  const auto add = [&](const Method& method, double ns) {
    measurements.push_back(
        {Plan::make_case({"eta2-1223", "comb"}, method), Timing{5, ns, 0, 0.01}});
  };
  add({}, 1200);
  for (const auto& [kernel, ns] : {std::pair("sse2", on_sse2), {"avx2", on_avx2}}) {
    add({kernel, "horizontal"}, 600);
    add({kernel, "vertical"}, ns);
  }
  return against_bhattacharya(measurements);
}

TEST(Bhattacharya, ADifferenceIsPlacedAndExplained) {
  const Table table = combs_with_vertical(400, 900);
  ASSERT_EQ(table.rows.size(), 2);
  EXPECT_EQ(cells(table.rows[1]),
            "eta2-1223, avx2, vertical by 1.07×, horizontal by 1.50×, 1.40×, 2.00×, 1.49×, 1.33×");
  EXPECT_TRUE(contains(table.notes.at(0),
                       "This run differs. Vertical loses for eta2-1223 on avx2. Vertical wins for "
                       "eta2-1223 on sse2."));
  EXPECT_TRUE(table.notes.at(1).starts_with("Why"));
}

TEST(Bhattacharya, AnAgreementOrATieIsNoDifference) {
  const std::string agreeing = joined(combs_with_vertical(400, 300).notes);
  EXPECT_TRUE(contains(agreeing, "This run agrees."));
  EXPECT_FALSE(contains(agreeing, "Why"));
  EXPECT_TRUE(contains(
      combs_with_vertical(400, 603).notes.at(0),
      "does not confirm it everywhere. Vertical is level within the noise for eta2-1223 on avx2."));
}

TEST_F(MadeUpStudy, ComputesSpeedUpsAndScaling) {
  EXPECT_EQ(cells(section("operations").table.rows.at(0)),
            "bn254, field-product, 1.00 ms, 2.50×, 2.53×, 7.27×");
  EXPECT_EQ(cells(section("pairings").table.rows.back()),
            "bn254, avx512, vertical, 1,100, 0.909×, 138, 7.27×");
  EXPECT_EQ(cells(section("threads").table.rows.back()),
            "bn254, scalar, non-SIMD, 1,000, 1,500, 75%");
  EXPECT_TRUE(contains(section("field-size").table.notes.back(), "non-SIMD 2.0, horizontal 2.0"));
  const Series::Point full = section("pairings").plots.at(0).series.back().points.at(7);
  EXPECT_DOUBLE_EQ(full.x, 1100);
  EXPECT_DOUBLE_EQ(full.y, 8 / 1100e-6);
}

TEST_F(MadeUpStudy, ThePageEscapesItsText) {
  Host hostile = kHost;
  hostile.cpu = "<script>alert(\"&\")</script>";
  std::vector<Section> sections = study_sections(plan_, measurements_, hostile);
  sections.at(0).table.rows.at(0).at(0) = hostile.cpu;
  Plot& plot = sections.at(1).plots.at(0);
  plot.id = plot.title = plot.x.label = plot.series.at(0).label = hostile.cpu;
  const std::string html = as_html(hostile.cpu, sections);
  EXPECT_TRUE(contains(html, "<p>&#60;script&#62;alert(&#34;&#38;&#34;)&#60;/script&#62;, 2 CPUs"));
  EXPECT_TRUE(contains(html, "Not run: neon, since it is &#60;elsewhere&#62;."));
  EXPECT_FALSE(contains(html, "<script"));
}

TEST(Study, PlansOnlyWhatExistsAndSurvivesARunOfNothing) {
  const Plan plan({.curves = {"eta3-509"}, .kernels = {"sse2"}}, 6);
  EXPECT_EQ(plan.threads, (std::vector<size_t>{1, 2, 4, 6}));
  std::vector<Measurement> measurements;
  for (const Case& subject : plan.cases()) {
    EXPECT_NE(subject.mode, "rns");
    EXPECT_EQ(subject.variant, "comb");
    measurements.push_back({subject, std::nullopt, "it is emulated by QEMU"});
  }
  const std::vector<Section> sections = study_sections(plan, measurements, kHost);
  ASSERT_EQ(sections.size(), 1);
  EXPECT_EQ(sections[0].table.notes.back(), "Not run: sse2, since it is emulated by QEMU.");
}

TEST(Papers, OpenWithCyclesAndSayWhereTheyCameFrom) {
  const auto table_of = [](const Events& events) {
    const Timing timing = {.ns = 1e6, .events = events, .cycles = Cycles{3e6, 1.2e6}};
    const Case subject = {"pairing", "bn254n", "scalar", "vertical", "projective"};
    return paper_timings(std::vector{Measurement{subject, timing}}).at(0);
  };
  const Table clocked = table_of({});
  EXPECT_EQ(cells(clocked.rows.at(0)),
            "bn254b, Beuchat et al., 2,330,000, not run, not run, not run, not run");
  EXPECT_EQ(cells(clocked.rows.at(1)),
            "bn254n, Azarderakhsh et al., 1,500,000, 3,000,000, 2.00×, 1,200,000, 0.800×");
  EXPECT_TRUE(contains(clocked.notes.back(), "about 3.00 GHz"));
  EXPECT_TRUE(contains(table_of({3e6}).notes.back(), "The processor counted"));
}

// Every case takes 1 ms, but for affine ones, which gain from sharing, and AVX2, which is not run.
TEST(Papers, SetTheirTimesBesideOurs) {
  std::vector<Measurement> measurements;
  for (const Case& subject : paper_cases()) {
    const double ns = subject.variant == "affine" ? 0.9e6 + 0.3e6 / subject.batch : 1e6;
    if (subject.kernel != "avx2") measurements.push_back({subject, Timing{3, ns}});
  }
  const std::vector<Table> tables = paper_timings(measurements);
  const auto row = [&](std::string_view name, size_t index) {
    return cells(std::ranges::find(tables, name, &Table::name)->rows.at(index));
  };
  EXPECT_TRUE(
      row("azarderakhsh-x86", 0).starts_with("bn254n, projective, assembly, 625 µs, 1.00 ms"));
  EXPECT_EQ(row("affine-crossover", 1),
            "bn254n, scalar, 1.00, 1.20×, 1.05×, 0.975×, 0.938×, 0.919×, 4");
  EXPECT_TRUE(row("beuchat", 3).starts_with("pairing, 2,330,000, 832 µs, 1.00 ms"));
  EXPECT_EQ(row("bhattacharya-pairings", 4),
            "eta2-1223, avx2 vertical, 8.77 ms, 1.49×, not run, not run");
  EXPECT_EQ(row("bhattacharya-pairings", 7),
            "eta3-509, sse2 vertical, 8.03 ms, 2.16×, 1.00 ms, 1.00×");
}

}  // namespace
}  // namespace pairlane::bench
