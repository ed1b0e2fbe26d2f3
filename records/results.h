// Results as text. None ends in a line feed. For a refused record, pass outcome_of(refusal).
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/outcome.h"
#include "dispatch/kernel.h"
#include "pairings/pairing.h"
#include "records/label.h"

namespace pairlane::records {

inline Outcome outcome_of(const Refusal& refusal) { return {.reason = refusal.reason()}; }

// Of a failure.
std::string message_for(const Label& label, const Outcome& outcome);

// {"id":7,"scheme":"min-pk-pop","verdict":"valid"}. A failure names its file, if one is given.
void append_json_result(std::string& out, const Label& label, const Outcome& outcome,
                        std::span<const Warning> warnings = {}, std::string_view file = {});

// {"id":7,"gt":["0x...", ...]}, or a verdict if there is no value.
void append_json_result(std::string& out, const Label& label, const PairResult& result,
                        std::string_view file = {});

// {"id":7,"output":"0x..."}
void append_json_output(std::string& out, const Label& label, ByteView output);

// "votes.json:1: entry 8: id 7: ". The file's name must be safe to print.
std::string place_for_people(std::string_view file, const Label& label);

// votes.jsonl:8: id 7: invalid (equation_fails): the pairing equation does not hold
std::string failure_for_people(std::string_view file, const Label& label, const Outcome& outcome);

// Appends ,"kernel":...,"kernels":[...],"selected":..., as `info` and /v1/info have them.
void append_kernel_members(std::string& out, const Kernel& selected);

}  // namespace pairlane::records
