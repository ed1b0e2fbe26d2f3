#include "records/text_input.h"

#include <iconv.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <cstring>
#include <string>
#include <utility>

#include "fields/errors.h"
#include "fields/limits.h"
#include "fields/text.h"
#include "records/json_parser.h"

namespace pairlane::records {
namespace {

constexpr size_t kBlockBytes = size_t{64} << 10;
// A buffer that doubled all the way would hold the largest window twice while it moved. So beyond
// this size it takes its last room at once, whose pages cost nothing until they are used.
constexpr size_t kLargestDoubledBytes = size_t{8} << 20;
constexpr size_t kLargestWindowBytes = kMaxRecordBytes + 2 * kMaxLookaheadBytes;

// Reads UTF-16 as UTF-8, into buffers that hold a character at least.
class Utf16Source final : public Source {
 public:
  // `start` has been read from the source already, and holds the byte order mark.
  Utf16Source(Source& source, std::string_view start)
      : source_(&source),
        units_(start),
        converter_(iconv_open("UTF-8", start.front() == '\xff' ? "UTF-16LE" : "UTF-16BE")) {
    if (reinterpret_cast<intptr_t>(converter_) == -1)
      throw InputError("is UTF-16, which iconv cannot read here");
  }
  Utf16Source(const Utf16Source&) = delete;
  Utf16Source& operator=(const Utf16Source&) = delete;
  ~Utf16Source() override { iconv_close(converter_); }

  size_t read(std::span<char> buffer) override {
    while (true) {
      if (const size_t count = convert(buffer); count > 0 || ended_) return count;
      const size_t count = source_->read(buffer);
      units_.append(buffer.data(), count);
      ended_ = count == 0;
      if (ended_ && !units_.empty()) units_ = "\xdc\xdc";  // What was cut short is a broken unit.
    }
  }

 private:
  size_t convert(std::span<char> buffer) {
    char* in = units_.data();
    char* out = buffer.data();
    size_t left = units_.size();
    size_t room = buffer.size();
    while (iconv(converter_, &in, &left, &out, &room) == SIZE_MAX && errno == EILSEQ && room > 0) {
      *out++ = '\xff';  // No UTF-8 holds this byte, so a broken unit is not taken for text.
      --room;
      in += 2;
      left -= 2;
    }
    units_.erase(0, units_.size() - left);
    return buffer.size() - room;
  }

  Source* source_;
  std::string units_;  // Read, but not yet converted.
  iconv_t converter_;
  bool ended_ = false;
};

}  // namespace

TextInput::TextInput(Source& source) : source_(&source) {
  while (end_ < 2 && extend()) {
  }
  if (window().starts_with("\xff\xfe") || window().starts_with("\xfe\xff")) {
    decoder_ = std::make_unique<Utf16Source>(source, window());
    source_ = decoder_.get();
    end_ = 0;
  }
  skip_byte_order_mark();
}

bool TextInput::extend() {
  // A terminal that has reported its end would wait again if asked again.
  if (ended_) return false;
  if (start_ > 0) std::memmove(buffer_.data(), window().data(), window().size());
  end_ -= std::exchange(start_, 0);
  if (end_ > kLargestDoubledBytes) buffer_.reserve(kLargestWindowBytes);
  buffer_.resize(std::max(buffer_.size(), end_ + kBlockBytes + JsonParser::kPaddingBytes));

  const std::span<char> room = std::span(buffer_).subspan(end_, kBlockBytes);
  const size_t count = source_->read(room);
  if (returns_end_lines_) std::ranges::replace(room.first(count), '\r', '\n');
  end_ += count;
  ended_ = count == 0;
  return !ended_;
}

void TextInput::consume(size_t count) {
  assert(count <= window().size());
  const std::string_view passed = window().substr(0, count);
  for (size_t at = passed.find('\n'); at < count; at = passed.find('\n', at + 1)) ++line_number_;
  start_ += count;
}

std::optional<TextInput::Line> TextInput::peek_line(size_t offset, size_t limit) {
  if (offset > limit) return Line{.text = {}, .end = offset, .whole = false};
  size_t feed = window().find('\n', offset);
  while (feed == std::string_view::npos && window().size() <= limit) {
    const size_t searched = window().size();
    if (!extend()) break;
    feed = window().find('\n', searched);
  }

  const std::string_view text = window();
  if (feed <= limit) return Line{.text = text.substr(offset, feed - offset), .end = feed + 1};
  if (text.size() > limit) {
    return Line{.text = text.substr(offset, limit - offset), .end = limit, .whole = false};
  }
  if (offset == text.size()) return std::nullopt;
  return Line{.text = text.substr(offset), .end = text.size()};
}

void TextInput::skip_line() {
  size_t feed = window().find('\n');
  while (feed == std::string_view::npos) {
    consume(window().size());
    if (!extend()) return;
    feed = window().find('\n');
  }
  consume(feed + 1);
}

bool TextInput::skip_byte_order_mark() {
  while (!window().starts_with(kByteOrderMark)) {
    if (!kByteOrderMark.starts_with(window()) || !extend()) return false;
  }
  consume(kByteOrderMark.size());
  return true;
}

void TextInput::treat_returns_as_line_feeds() {
  returns_end_lines_ = true;
  std::ranges::replace(std::span(buffer_).first(end_), '\r', '\n');
}

}  // namespace pairlane::records
