#include "service/http/request_parser.h"

// Beast asserts that five bytes of a last chunk have arrived, which four may disprove.
#define BOOST_DISABLE_ASSERTS
#include <fmt/core.h>

#include <algorithm>
#include <boost/beast/http/basic_parser.hpp>
#include <boost/version.hpp>
#include <limits>
#include <optional>

#include "fields/text.h"

namespace pairlane::service {
namespace {

namespace http = boost::beast::http;
using boost::beast::error_code;
using BeastText = boost::beast::string_view;

std::string_view plain(BeastText text) { return {text.data(), text.size()}; }

// A tab is white space: RFC 9110, section 5.6.4.
bool is_control(unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; }

// Of a name or an address, and a port: RFC 3986, section 3.2.
bool is_of_host(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
         std::string_view("-._~!$&'()*+,;=%:[]").find(c) != std::string_view::npos;
}

[[noreturn]] void refuse_framing(const std::string& detail) {
  throw Problem(Status::kBadRequest, "bad_framing", detail);
}

[[noreturn]] void refuse_header_size(std::string_view part, size_t limit) {
  throw Problem(Status::kHeaderFieldsTooLarge, "headers_too_large",
                fmt::format("{} exceed the limit of {} bytes", part, limit));
}

template <class Error = http::error>
bool is_about_framing(error_code error) {
  if constexpr (requires { Error::multiple_content_length; }) {  // Not in Boost 1.74.
    if (error == Error::multiple_content_length) return true;
  }
  return error == Error::bad_content_length || error == Error::bad_transfer_encoding;
}

// Reads one request. Its callbacks throw Problem straight through Beast, which is then discarded.
class BeastParser final : public http::basic_parser<true> {
 public:
  explicit BeastParser(size_t body_limit_bytes) : body_limit_bytes_(body_limit_bytes) {
    // Beast's limit on headers holds for each call, not for their sum. We keep both limits.
    header_limit(std::numeric_limits<uint32_t>::max());
    body_limit(std::numeric_limits<uint64_t>::max());
  }

  // Returns how many bytes were used, which is 0 if Beast needs more.
  size_t feed(std::string_view input) {
    error_code error;
    size_t used = 0;
    try {
      used = put(boost::asio::const_buffer(input.data(), input.size()), error);
    } catch (const std::length_error&) {  // A folded line outgrew Beast's buffer.
      error = http::error::bad_obs_fold;
    }
    if (!error || error == http::error::need_more) return used;
    if (is_header_done() || is_about_framing(error)) {
      refuse_framing("the end of the body cannot be told: " + error.message());
    }
    throw Problem(Status::kBadRequest, "bad_http", "this is not HTTP/1.1: " + error.message());
  }

  RequestHead take_head() { return std::move(head_); }
  void collect_body_in(std::string& body) { body_ = &body; }

 private:
  void on_request_impl(http::verb /*verb*/, BeastText method, BeastText target, int version,
                       error_code& /*error*/) override {
    version_ = version;
    head_.method = plain(method);
    std::string_view path = plain(target);
    if (const size_t mark = path.find('?'); mark != std::string_view::npos) {
      head_.query = path.substr(mark + 1);
      path = path.substr(0, mark);
    }
    // Proxies may send the whole URL.
    if (path.starts_with("http://") || path.starts_with("https://")) {
      path.remove_prefix(std::min(path.find('/', path.find("//") + 2), path.size()));
    }
    head_.path = path;
  }

  void on_field_impl(http::field field, BeastText name, BeastText text,
                     error_code& /*error*/) override {
    if (is_header_done()) return;  // A trailer, before Boost 1.90.
    const std::string_view value = plain(text);
    switch (field) {
      case http::field::content_length:
      case http::field::transfer_encoding:
        read_framing(field, value);
        break;
      case http::field::host:
        allow_once(has_host_, name);
        if (std::ranges::all_of(value, is_of_host)) break;
        throw Problem(Status::kBadRequest, "bad_http", "Host cannot be " + excerpt(value));
      case http::field::content_type:
        allow_once(has_media_type_, name);
        head_.media_type = lower_case(trim(value.substr(0, value.find(';'))));
        break;
      case http::field::authorization:
        allow_once(has_authorization_, name);
        read_authorization(value);
        break;
      case http::field::content_encoding:
        if (lower_case(value) == "identity") break;
        throw Problem(Status::kUnsupportedMediaType, "unsupported_encoding",
                      "send the body uncompressed, not as " + excerpt(value));
      case http::field::expect:
        if (lower_case(value) != "100-continue") {
          throw Problem(Status::kExpectationFailed, "unknown_expectation",
                        "only 100-continue can be expected, not " + excerpt(value));
        }
        head_.expects_continue = version_ >= 11;
        break;
      default:
        break;
    }
  }

  // Beast itself would take an unknown transfer coding for no body, and the body for a request.
  void read_framing(http::field field, std::string_view value) {
    if (std::exchange(has_framing_, true)) {
      refuse_framing("give Content-Length or Transfer-Encoding, and only once");
    }
    if (field == http::field::content_length) {
      head_.body_bytes = parse_decimal(value);
      if (!head_.body_bytes) refuse_framing("Content-Length must be one decimal number");
      check_body_size(*head_.body_bytes);
    } else if (lower_case(value) == "chunked" && version_ >= 11) {
      head_.body_bytes.reset();
    } else {
      refuse_framing("the only transfer coding is HTTP/1.1's chunked");
    }
  }

  void read_authorization(std::string_view value) {
    constexpr std::string_view kBearer = "bearer ";
    if (lower_case(value.substr(0, kBearer.size())) != kBearer) return;
    head_.bearer_token = trim(value.substr(kBearer.size()));
  }

  static void allow_once(bool& seen, BeastText name) {
    if (!std::exchange(seen, true)) return;
    throw Problem(Status::kBadRequest, "bad_http", fmt::format("{} is given twice", plain(name)));
  }

  void check_body_size(uint64_t more_bytes) {
    if (more_bytes > body_limit_bytes_ - announced_bytes_) {
      throw Problem(Status::kContentTooLarge, "body_too_large",
                    fmt::format("the body exceeds the limit of {} bytes", body_limit_bytes_));
    }
    announced_bytes_ += more_bytes;
  }

  void on_header_impl(error_code& /*error*/) override {
    if (version_ >= 11 && !has_host_) {  // RFC 9112, section 3.2.
      throw Problem(Status::kBadRequest, "bad_http", "a request of HTTP/1.1 needs Host");
    }
    head_.keep_alive = keep_alive();
  }

  size_t on_body_impl(BeastText bytes, error_code& /*error*/) override {
    body_->append(plain(bytes));
    return bytes.size();
  }

  // Beast lets a quoted extension hold a line break, where a proxy may see the end of the line.
  void on_chunk_header_impl(uint64_t size, BeastText extensions, error_code& /*error*/) override {
    if (std::ranges::any_of(extensions, is_control)) {
      refuse_framing("a chunk's extensions hold a control character");
    }
    check_body_size(size);
  }

  size_t on_chunk_body_impl(uint64_t /*remaining*/, BeastText bytes, error_code& error) override {
    return on_body_impl(bytes, error);
  }

  void on_response_impl(int /*status*/, BeastText /*reason*/, int /*version*/,
                        error_code& /*error*/) override {}
  void on_body_init_impl(const boost::optional<uint64_t>& /*length*/,
                         error_code& /*error*/) override {}
#if BOOST_VERSION >= 109000
  void on_trailer_field_impl(http::field /*field*/, BeastText /*name*/, BeastText /*text*/,
                             error_code& /*error*/) override {}
#endif
  void on_finish_impl(error_code& /*error*/) override {}

  size_t body_limit_bytes_;
  RequestHead head_;
  std::string* body_ = nullptr;
  uint64_t announced_bytes_ = 0;
  int version_ = 0;  // 10 or 11.
  bool has_framing_ = false;
  bool has_host_ = false;
  bool has_media_type_ = false;
  bool has_authorization_ = false;
};

}  // namespace

struct RequestParser::State {
  HttpLimits limits;
  std::optional<BeastParser> parser = std::nullopt;  // Empty between requests.
  size_t room = 0;  // For the head, and later for whatever comes before the body's next byte.
};

RequestParser::RequestParser(const HttpLimits& limits) : state_(std::make_unique<State>()) {
  state_->limits = limits;
}

RequestParser::~RequestParser() = default;

bool RequestParser::read_head(std::string_view& input, RequestHead& head) {
  auto& [limits, parser, room] = *state_;
  if (!parser) {
    // Empty lines may come before a request: RFC 9112, section 2.2.
    while (input.starts_with("\r\n")) input.remove_prefix(2);
    if (input.empty() || input == "\r") return false;
    parser.emplace(limits.body_bytes);
    room = limits.header_bytes;
  }
  const size_t used = parser->feed(input.substr(0, room));
  input.remove_prefix(used);
  room -= used;
  if (parser->is_header_done()) {
    head = parser->take_head();
    room = limits.header_bytes;
    return true;
  }
  if (input.size() >= room) {
    refuse_header_size("the request line and headers", limits.header_bytes);
  }
  return false;
}

bool RequestParser::read_body(std::string_view& input, std::string& body) {
  std::optional<BeastParser>& started = state_->parser;
  if (!started) throw std::logic_error("a body was read before its head");
  BeastParser& parser = *started;
  const size_t most_bytes = state_->limits.header_bytes;
  size_t& room = state_->room;
  parser.collect_body_in(body);
  while (!parser.is_done()) {
    // Beast takes trailers of any length: in one piece, or in later releases line by line.
    const size_t body_bytes = body.size();
    const size_t used = input.empty() || room == 0 ? 0 : parser.feed(input.substr(0, room));
    input.remove_prefix(used);
    room = body.size() > body_bytes ? most_bytes : room - used;
    if (used > 0) continue;
    if (input.size() < room) return false;
    refuse_header_size("a chunk's extensions or the trailers", most_bytes);
  }
  state_->parser.reset();
  return true;
}

}  // namespace pairlane::service
