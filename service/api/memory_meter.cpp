#include "service/api/memory_meter.h"

#include <algorithm>
#include <string>

#include "schemes/catalogue.h"

namespace pairlane::service {
namespace {

// An entry of a list becomes bytes on the heap, or an Integer.
constexpr size_t kBytesPerEntry = 96;
// The points, hashes and terms that the verifier makes of one record follow its cost; or its
// entries, if those are cheap to decode.
constexpr size_t kWorkingBytesPerCost = 3072;
constexpr size_t kWorkingBytesPerEntry = 1024;
// A record that takes no more is within an ordinary batch, whose memory is no request's.
constexpr size_t kBatchBytes = size_t{4} << 20;

struct Content {
  size_t bytes = 0;
  size_t entries = 0;

  void add(const Value& value) {
    bytes += value.text.size();
    entries += value.children.size();
    for (const Value& child : value.children) add(child);
  }
};

bool is_list_of_indices(const Value& member) {
  return std::ranges::any_of(all_fields(), [&](const Field* field) {
    return field->type == Field::Type::kIntegerList && field->name == member.name;
  });
}

// An id is kept, put into the response and copied to be sent. An escape has six characters.
size_t bytes_to_echo(std::string_view id) {
  const auto may_be_escaped = [](uint8_t c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
  return 3 * (id.size() + 5 * std::ranges::count_if(id, may_be_escaped));
}

Content content_of(const Value& record) {
  Content content{.bytes = record.text.size()};
  for (const Value& member : record.children) {
    if (!member.children.empty() && is_list_of_indices(member)) {
      content.bytes += sizeof(uint64_t) * member.children.size();
    } else {
      content.add(member);
    }
  }
  if (const Value* id = first_member(record, kIdField)) content.bytes += bytes_to_echo(id->text);
  return content;
}

}  // namespace

void reserve(Reservation& memory, size_t bytes) {
  if (!memory.could_ever_hold(bytes)) {
    throw Problem(Status::kContentTooLarge, "too_many_records",
                  "this request needs more memory than the server allows; send less at a time");
  }
  if (!memory.try_grow_to(bytes)) throw buffers_full();
}

// Small bodies share a parser, whose memory is no request's.
MemoryMeter::MemoryMeter(Exchange& exchange, Layout layout)
    : exchange_(&exchange),
      passing_bytes_(exchange.body.size()),
      kept_bytes_(exchange.head.query.size() + exchange.head.media_type.size() +
                  exchange.head.bearer_token.size()) {
  if (passing_bytes_ > MemoryBudget::kSmallBytes) {
    passing_bytes_ += parsing_bytes(exchange.body, layout);
  }
  reserve(exchange.memory, passing_bytes_ + kept_bytes_);
}

void MemoryMeter::add(const records::RawRecord& record, size_t fixed_bytes) {
  const Content content = content_of(record.value);
  last_entries_ = content.entries;
  // A job may keep its own copy of a pin in the query, such as a tag.
  const size_t pin_bytes = exchange_->head.query.size();
  kept_bytes_ += fixed_bytes + pin_bytes + content.bytes + content.entries * kBytesPerEntry;
  reserve(exchange_->memory, passing_bytes_ + kept_bytes_);
}

void MemoryMeter::add_job(size_t cost) {
  const size_t bytes = std::max(cost * kWorkingBytesPerCost, last_entries_ * kWorkingBytesPerEntry);
  if (bytes <= kBatchBytes) return;
  working_bytes_ += bytes;
  most_working_bytes_ = std::max(most_working_bytes_, bytes);
}

void MemoryMeter::start_work(size_t threads) {
  std::string().swap(exchange_->body);
  const size_t bytes = kept_bytes_ + std::min(working_bytes_, threads * most_working_bytes_);
  reserve(exchange_->memory, bytes);
  exchange_->memory.set(bytes);
}

}  // namespace pairlane::service
