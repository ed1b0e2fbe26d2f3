#include "records/results.h"

#include <fmt/core.h>

#include "fields/text.h"
#include "records/pair_record.h"
#include "schemes/registry.h"

namespace pairlane::records {
namespace {

ByteView signer(const Label& label) {
  return label.remarks ? ByteView(label.remarks->signer) : ByteView();
}

void open_result(std::string& out, const Label& label) {
  out += '{';
  if (label.id.empty()) return;
  out += "\"id\":";
  out += label.id;
  out += ',';
}

}  // namespace

std::string message_for(const Label& label, const Outcome& outcome) {
  if (label.refusal) return label.refusal->what();
  const bool knows_more = label.remarks && label.remarks->message;
  return knows_more ? label.remarks->message(outcome) : message_of(outcome);
}

void append_json_result(std::string& out, const Label& label, const Outcome& outcome,
                        std::span<const Warning> warnings, std::string_view file) {
  open_result(out, label);
  // The names of schemes, verdicts and reasons need no escapes.
  if (label.scheme) out.append(R"("scheme":")").append(name(*label.scheme)).append("\",");
  out.append(R"("verdict":")").append(name(outcome.verdict())).append("\"");
  if (!outcome.valid()) {
    out.append(R"(,"reason":")").append(name(outcome.reason)).append(R"(","message":)");
    append_json_string(out, message_for(label, outcome));
    if (!file.empty()) append_json_string(out.append(R"(,"file":)"), file);
    if (label.id.empty() || !file.empty()) out += fmt::format(R"(,"line":{})", label.line);
    if (label.entry > 0) out += fmt::format(R"(,"entry":{})", label.entry);
  }
  if (!signer(label).empty()) append_hex_member(out, "pubkey", signer(label));
  if (label.remarks) out += label.remarks->members;
  if (!warnings.empty()) {
    out += R"(,"warnings":)";
    append_json_array(out, warnings, [](std::string& text, const Warning& warning) {
      append_json_string(text, warning.code);
    });
  }
  out += '}';
}

void append_json_result(std::string& out, const Label& label, const PairResult& result,
                        std::string_view file) {
  if (!result.outcome.valid()) {
    append_json_result(out, label, result.outcome, {}, file);
    return;
  }
  open_result(out, label);
  out += "\"gt\":";
  append_value(out, result);
  out += '}';
}

void append_json_output(std::string& out, const Label& label, ByteView output) {
  open_result(out, label);
  out += "\"output\":";
  append_json_hex(out, output);
  out += '}';
}

std::string place_for_people(std::string_view file, const Label& label) {
  std::string place = fmt::format("{}:{}: ", file, label.line);
  if (label.entry > 0) place += fmt::format("entry {}: ", label.entry);
  if (!label.id.empty()) place += fmt::format("id {}: ", label.id);
  return place;
}

std::string failure_for_people(std::string_view file, const Label& label, const Outcome& outcome) {
  std::string text = place_for_people(file, label);
  if (!signer(label).empty()) text += fmt::format("key 0x{}: ", hex_digits(signer(label)));
  return text + fmt::format("{} ({}): {}", name(outcome.verdict()), name(outcome.reason),
                            message_for(label, outcome));
}

void append_kernel_members(std::string& out, const Kernel& selected) {
  std::vector<std::string_view> runnable;
  for (const Kernel* kernel : all_kernels()) {
    if (kernel->runs_here()) runnable.push_back(kernel->name);
  }
  out += fmt::format(R"(,"kernel":"{}","kernels":)", best_kernel().name);
  append_json_array(out, runnable, append_json_string);
  out += fmt::format(R"(,"selected":"{}")", selected.name);
}

}  // namespace pairlane::records
