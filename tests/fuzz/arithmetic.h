// The parts of the targets `fields` and `backends` that have files of their own.
#pragma once

#include "tests/fuzz/choices.h"

namespace pairlane::fuzz {

void check_machine(Choices& choices);
void check_eta_field(Choices& choices);
void check_eta_pairing(Choices& choices);

}  // namespace pairlane::fuzz
