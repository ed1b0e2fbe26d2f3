// The service's other text: the jobs and results that travel by NATS, pins, queries and bodies. Two
// bytes choose which, and the operator's pins.
#include "records/results.h"
#include "service/api/body.h"
#include "service/api/query.h"
#include "service/http/message.h"
#include "service/nats/job_format.h"
#include "tests/fuzz/choices.h"
#include "tests/fuzz/record_text.h"

namespace pairlane::fuzz {
namespace {

using records::Label;
using records::RawRecord;

// The claim, or the reason why there is none.
std::string meaning_of(const RawRecord& record, const Pins& pins, Label& label) {
  const std::optional<Claim> claim = read_claim(record, pins, label);
  return claim ? spelled(*claim) : std::string(name(label.refusal->reason()));
}

void check_verdict_travels(const Label& label) {
  const std::vector<Outcome> outcomes(label.refusal ? 0 : 1, {Reason::kEquationFails});
  const auto verdict = service::read_result(service::result_text({label}, outcomes), 1).at(0);
  require(verdict.reason == (label.refusal ? label.refusal->reason() : Reason::kEquationFails) &&
              verdict.scheme == label.scheme,
          "a verdict arrives as it was sent");
}

// As `submit` sends a record that it could read, and as a worker takes it.
void check_record_travels(const RawRecord& record, const Pins& pins) {
  Label label;
  const std::string meaning = meaning_of(record, pins, label);
  check_verdict_travels(label);
  if (label.refusal) return;

  std::string job = service::header_line({.pins = records::pin_texts(pins),
                                          .table = std::nullopt,
                                          .cells = service::has_cells(record.value)});
  service::append_record_line(job, record.value);
  std::string_view lines = job;
  const service::JobHeader header = service::take_header(lines);
  std::vector<std::string> arrived;
  for_each_job_record(lines, header, [&](const RawRecord& remote) {
    arrived.push_back(meaning_of(remote, records::pins_from(header.pins), label));
  });
  require(arrived == std::vector{meaning}, "a record means the same to a worker");
}

void check_submitted_file(std::string_view file, const Pins& pins) {
  records::MemorySource source(file);
  try {
    const auto reader = open_reader(source, records::claim_dialect());
    for (RawRecord record; reader->next(record);) check_record_travels(record, pins);
  } catch (const InputError& error) {
    require_printable(error.what());
  }
}

std::string spelled_pins(const Pins& pins) {
  return service::header_line({.pins = records::pin_texts(pins), .table = std::nullopt});
}

void check_narrowed(const Pins& fixed, const Pins& pins) {
  const auto is_kept = [&](const auto& setting) {
    const Setting* after = pins.settings.find(*setting->option);
    return after != nullptr && after->text == setting->text;
  };
  require((!fixed.scheme || fixed.scheme == pins.scheme) &&
              std::ranges::all_of(fixed.settings.all(), is_kept),
          "a caller overrides no pin");
  require(pins.allow_unsafe == fixed.allow_unsafe &&
              (pins.any_scheme == fixed.any_scheme || !fixed.pins_something()),
          "a caller loosens no pin");
  const std::optional<std::string> tag = pinned_text(pins, "dst");
  require(!fixed.scheme || pinned_text(fixed, "dst") || !tag || tag == default_dst(*fixed.scheme),
          "a caller does not override the tag of a pinned scheme");
  require(spelled_pins(records::pins_from(records::pin_texts(pins))) == spelled_pins(pins),
          "reading pins undoes writing them");
}

void check_any_job(std::string_view job, const Pins& fixed) {
  const service::JobHeader header = service::take_header(job);
  const std::string line = header_line(header);
  std::string_view rest = line;
  require(header_line(service::take_header(rest)) == line && rest.empty(),
          "reading a header undoes writing it");
  Pins pins;
  try {
    pins = narrowed(fixed, header.pins);
  } catch (const std::invalid_argument& error) {
    require_printable(error.what());
    return;
  }
  check_narrowed(fixed, pins);
  ptrdiff_t count = 0;
  for_each_job_record(job, header, [&](const RawRecord& record) {
    check_record_travels(record, pins);
    ++count;
  });
  require(count == std::ranges::count(job, '\n'), "each line of a job is one record");
}

void check_any_result(std::string_view text, size_t count) {
  const std::vector<service::RemoteVerdict> verdicts = service::read_result(text, count);
  require(verdicts.size() == count, "each record has one verdict");
  for (const service::RemoteVerdict& verdict : verdicts) {
    require_printable(verdict.message);
    require(
        verdict.reason != Reason::kValid || std::cmp_equal(std::ranges::count(text, '\n'), count),
        "a record is valid only by a line of its own");
  }
}

void check_pair_query(std::string_view text, const records::PairPins& fixed) {
  const PairingCurve curve = service::read_query(text, fixed).pins.curve;
  require(fixed.curve == nullptr || curve == fixed.curve, "a caller overrides no curve");
}

void check_key_query(std::string_view text) {
  const service::KeyRange range = service::read_key_range(text);
  require(
      range.count <= service::KeyRange::kMostKeys && range.first_index + range.count >= range.count,
      "a range of keys is short, and does not wrap round");
  require(service::read_expected_index(text).value_or(0) == range.first_index,
          "both routes for keys read the same index");
}

void check_body(std::string_view media_type, std::string_view body, const Pins& pins) {
  const auto meanings = [&](std::string_view text, service::Layout layout) {
    const size_t reserved_bytes = parsing_bytes(text, layout);
    std::vector<std::string> found;
    for_each_record(text, layout, records::claim_dialect(), [&](const RawRecord& record) {
      require(record.bytes <= reserved_bytes, "memory is reserved for each record's text");
      Label label;
      found.push_back(meaning_of(record, pins, label));
      return true;
    });
    return found;
  };
  const service::Layout layout = service::layout_of(media_type, body);
  const std::vector<std::string> found = meanings(body, layout);
  if (layout != service::Layout::kObject) return;
  require(meanings("[" + std::string(trim(body)) + "]", service::Layout::kArray) == found,
          "an object means the same in an array");
}

}  // namespace

void fuzz_jobs(ByteView input) {
  Choices choices(input);
  const size_t kind = choices.below(8);
  const size_t number = choices.below(some_pins().size());
  const Pins& pins = some_pins()[number];
  const std::string_view text = choices.rest_as_text();
  if (kind == 0) check_submitted_file(text, pins);
  try {
    if (kind == 1) check_any_job(text, pins);
    if (kind == 2) check_any_result(text, number);
    if (kind == 3) check_narrowed(pins, service::read_query(text, pins).pins);
    if (kind == 4) check_body("application/json", text, pins);
    if (kind == 5) check_body(service::kLinesMediaType, text, pins);
    if (kind == 6) check_pair_query(text, {number % 2 == 0 ? nullptr : &bls12_381()});
    if (kind == 7) check_key_query(text);
  } catch (const service::FormatError& error) {
    require_printable(error.what());
  } catch (const service::Problem& problem) {
    require(problem.response().status == service::Status::kBadRequest, "bad text earns a 400");
    require_printable(problem.what());
  }
}

}  // namespace pairlane::fuzz
