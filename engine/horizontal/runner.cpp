#include "engine/horizontal/runner.h"

#include <cassert>
#include <utility>

#include "engine/numbers/big_integer.h"

namespace pairlane::horizontal {
namespace {

// No number starts with such a word: as a limb it is far too large, and as a double it is NaN.
constexpr uint64_t kNodeTag = 0xfff8'0000;

constexpr Runner::Key kProductKey = uint64_t{1} << 63;

Runner::Key sum_key(int j, int k) {
  constexpr int kBits = 30;
  constexpr uint64_t kMask = (uint64_t{1} << kBits) - 1;
  assert(std::abs(j) < 1 << (kBits - 1) && std::abs(k) < 1 << (kBits - 1));
  return uint64_t{3} << 62 | (static_cast<uint64_t>(j) & kMask) << kBits |
         (static_cast<uint64_t>(k) & kMask);
}

}  // namespace

Recorder::Recorder(const Runner& runner)
    : runner_(runner), recording_{Graph(runner.p(), runner.machine().limits())} {
  assert(current_ == nullptr);
  current_ = this;
}

NodeId Recorder::read(const Slot& slot) {
  if (slot.words[0] >> 32 == kNodeTag) return static_cast<NodeId>(slot.words[0]);
  return graph().constant(runner_.residue_of(slot));
}

void Recorder::write(Slot& slot, NodeId node) { slot = {{kNodeTag << 32 | node}}; }

void Recorder::add_argument(std::span<Slot> slots) {
  for (size_t i = 0; i < slots.size(); ++i) {
    const NodeId input = graph().input();
    recording_.inputs[input] = {arguments_added_, static_cast<uint16_t>(i)};
    write(slots[i], input);
  }
  ++arguments_added_;
}

void Recorder::add_outputs(std::span<const Slot> slots) {
  for (size_t i = 0; i < slots.size(); ++i) {
    const NodeId node = graph().reduce(read(slots[i]));
    const auto input = recording_.inputs.find(node);
    const Place place = {arguments_read_, static_cast<uint16_t>(i)};
    if (input == recording_.inputs.end() || input->second != place)
      recording_.outputs.push_back({place, node});
  }
  ++arguments_read_;
}

std::unique_ptr<const Program> Recorder::compile() {
  return runner_.machine().compile(std::move(recording_));
}

Runner::Runner(const Integer& p, std::unique_ptr<const Machine> machine)
    : p_(p), machine_(std::move(machine)), radix_inverse_(times_radix(1, -1)) {}

Runner::~Runner() {
  for (const auto& head : buckets_) {
    for (const Entry* entry = head.load(); entry != nullptr;)
      delete std::exchange(entry, entry->next);
  }
}

Integer Runner::times_radix(int k, int power) const {
  const mpz_class prime = to_mpz(p_);
  return to_integer(modulo(k * power_mod(to_mpz(machine_->radix()), power, prime), prime));
}

Integer Runner::residue_of(const Slot& number) const {
  return to_integer(to_mpz(machine_->store(number)) * to_mpz(radix_inverse_) % to_mpz(p_));
}

// Threads that race to record a step each keep their own copy, which does no harm.
const Program& Runner::keep(Key key, std::unique_ptr<const Program> program) const {
  auto* entry = new Entry{key, std::move(program), bucket(key).load()};
  while (!bucket(key).compare_exchange_weak(entry->next, entry)) {
  }
  return *entry->program;
}

void Runner::binary(Key key, Slot& out, const Slot& a, const Slot& b, const auto& node_of) const {
  const auto write_node = [&](Recorder& recorder, Slot& to, const Slot& x, const Slot& y) {
    const NodeId first = recorder.read(x);
    Recorder::write(to, node_of(recorder.graph(), first, recorder.read(y)));
  };
  if (Recorder* recorder = Recorder::current()) return write_node(*recorder, out, a, b);

  const auto record = [&] {
    Recorder recorder(*this);
    std::array<Slot, 3> slots{};
    recorder.add_argument({&slots[0], 1});
    recorder.add_argument({&slots[1], 1});
    write_node(recorder, slots[2], slots[0], slots[1]);
    for (const Slot& slot : slots) recorder.add_outputs({&slot, 1});
    return recorder.compile();
  };
  const std::array arguments = {const_cast<Slot*>(&a), const_cast<Slot*>(&b), &out};
  program(key, record).run(arguments.data(), 1);
}

void Runner::sum(Slot& out, int j, const Slot& a, int k, const Slot& b) const {
  binary(sum_key(j, k), out, a, b,
         [=](Graph& graph, NodeId x, NodeId y) { return graph.sum(j, x, k, y); });
}

void Runner::product(Slot& out, const Slot& a, const Slot& b) const {
  binary(kProductKey, out, a, b,
         [](Graph& graph, NodeId x, NodeId y) { return graph.product(x, y); });
}

void Runner::reduced_product(Slot& out, const Slot& a, const Slot& b) const {
  product(out, a, b);
  if (Recorder::current() != nullptr) reduce(out, out);
}

void Runner::reduce(Slot& out, const Slot& a) {
  if (Recorder* recorder = Recorder::current()) {
    Recorder::write(out, recorder->graph().reduce(recorder->read(a)));
  } else {
    out = a;
  }
}

}  // namespace pairlane::horizontal
