// Holds the OpenAPI document to what the server does, in both directions.
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "records/json_parser.h"
#include "schemes/registry.h"
#include "service/api/routes.h"
#include "tests/service/http_client.h"

namespace pairlane::service {
namespace {

using Kind = Value::Kind;

const Value* find(const Value& object, std::string_view name) {
  const auto member = std::ranges::find(object.children, name, &Value::name);
  return member == object.children.end() ? nullptr : &*member;
}

std::span<const Value> entries(const Value& object, std::string_view name) {
  const Value* member = find(object, name);
  return member == nullptr ? std::span<const Value>() : member->children;
}

bool has_type(const Value& value, const Value& type) {
  const std::map<Kind, std::string_view> names = {{Kind::kNull, "null"},
                                                  {Kind::kInteger, "integer"},
                                                  {Kind::kString, "string"},
                                                  {Kind::kArray, "array"},
                                                  {Kind::kObject, "object"}};
  const std::string_view name = names.at(value.kind);
  return type.text == name || std::ranges::count(type.children, name, &Value::text) > 0;
}

class OpenApi : public testing::Test {
 protected:
  OpenApi() {
    write_file(token_file_, "t");
    EXPECT_FALSE(parser_.parse(openapi_document(), document_));
  }

  // Follows the names, and every reference on the way. Throws if one leads nowhere.
  [[nodiscard]] const Value& at(const Value& start, const Words& names = {}) const {
    if (const Value* reference = find(start, "$ref")) {
      const std::string path(reference->text.substr(std::string_view("#/components/").size()));
      const size_t slash = path.find('/');
      return at(document_,
                Words{"components", path.substr(0, slash), path.substr(slash + 1)} + names);
    }
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is part of the document.
    if (names.empty()) return start;
    const Value* member = find(start, names[0]);
    if (member == nullptr) throw std::runtime_error("the document lacks " + names[0]);
    return at(*member, {names.begin() + 1, names.end()});
  }

  // Stricter than JSON Schema: a member that is not described does not conform.
  [[nodiscard]] bool conforms(const Value& value, const Value& reference) const {
    const Value& schema = at(reference);
    if (schema.children.empty()) return true;
    const auto fits = [&](const Value& choice) { return conforms(value, choice); };
    if (const Value* choices = find(schema, "oneOf")) {
      return std::ranges::count_if(choices->children, fits) == 1;
    }
    if (const Value* choices = find(schema, "anyOf")) {
      return std::ranges::any_of(choices->children, fits);
    }
    if (const Value* choices = find(schema, "enum")) {
      return std::ranges::count(choices->children, value.text, &Value::text) == 1;
    }
    const auto is_present = [&](const Value& name) { return find(value, name.text) != nullptr; };
    const auto is_described = [&](const Value& child) {
      const Value* parts = find(schema, value.kind == Kind::kArray ? "items" : "properties");
      if (parts == nullptr) return true;
      const Value* part = value.kind == Kind::kArray ? parts : find(*parts, child.name);
      return part != nullptr && conforms(child, *part);
    };
    return has_type(value, at(schema, {"type"})) &&
           std::ranges::all_of(entries(schema, "required"), is_present) &&
           std::ranges::all_of(value.children, is_described);
  }

  void check_body(const Value& described, std::string media_type, const std::string& body) const {
    media_type = media_type.substr(0, media_type.find(';'));
    const Value& schema = at(described, {"content", media_type, "schema"});
    if (!media_type.ends_with("json")) return;
    records::JsonParser parser;
    for (const std::string& text : media_type.ends_with("ndjson") ? lines_of(body) : Words{body}) {
      Value value;
      EXPECT_FALSE(parser.parse(text, value));
      EXPECT_TRUE(conforms(value, schema)) << text;
    }
  }

  // Makes the request, whose response must be as described and have this status.
  void check(const RunningServer& server, const std::string& request, int status) {
    SCOPED_TRACE(request.substr(0, request.find('\r')));
    const size_t start = request.find('/');
    const std::string path = request.substr(start, request.find_first_of("? ", start) - start);
    Reply reply = server.ask(request);
    ASSERT_EQ(reply.status, status) << reply.body;
    const Value& described = at(document_, {"paths", path, request[0] == 'G' ? "get" : "post",
                                            "responses", std::to_string(status)});
    check_body(described, reply.headers["Content-Type"], reply.body);
    for (const Value& header : entries(described, "headers")) {
      EXPECT_TRUE(reply.headers.contains(std::string(header.name)));
    }
    statuses_seen_.insert(std::to_string(status));
  }

  records::JsonParser parser_;
  Value document_;
  std::set<std::string> statuses_seen_;
  const IndexedRecords records_{2, 1};
  const std::string token_file_ = records_.folder.path() / "token";
  const std::string token_ = "Authorization: Bearer t\r\n";
  const Words guarded_ = {"--require-token", "--token-file", token_file_};
};

TEST_F(OpenApi, ItHasExactlyTheRoutesAndTheirParametersAndGuards) {
  const RunningServer server(guarded_ + Words{"--keys", records_.table});
  EXPECT_EQ(server.ask(get("/openapi.json")).body, openapi_document());
  size_t operations = 0;
  for (const Value& path : entries(document_, "paths")) operations += path.children.size();
  EXPECT_EQ(operations, kRoutes.size());

  for (const RouteFacts& route : kRoutes) {
    const std::string path(route.path);
    const auto request = [&](const std::string& query, const std::string& headers) {
      return route.takes_body ? post(path + query, good_record(), headers)
                              : get(path + query, headers);
    };
    const Value& methods = at(document_, {"paths", path});
    const Value& operation = at(methods, {route.takes_body ? "post" : "get"});
    check(server, request("", token_), 200);
    check(server, request("", ""), find(operation, "security") ? 401 : 200);
    Reply wrong_method = server.ask("PUT" + get(path, token_).substr(3));
    EXPECT_TRUE(is_problem(wrong_method, 405, "method_not_allowed"));
    const std::string& allowed = wrong_method.headers["Allow"];
    EXPECT_EQ(allowed.starts_with("GET, HEAD"), find(methods, "get") != nullptr);
    EXPECT_EQ(allowed.ends_with("POST"), find(methods, "post") != nullptr);

    for (const Value& parameter : entries(operation, "parameters")) {
      const std::string query = '?' + std::string(at(parameter, {"name"}).text) + '=';
      check(server, request(query + std::string(at(parameter, {"example"}).text), token_), 200);
      check(server, request(query, token_), 400);
    }
  }
}

TEST_F(OpenApi, ItDescribesTheRecordsOfEveryScheme) {
  for (const Scheme scheme : all_schemes()) {
    check_body(at(document_, {"paths", "/v1/verify", "post", "requestBody"}),
               "application/x-ndjson",
               sample({"--count", "1", "--scheme", std::string(name(scheme))}));
  }
}

TEST_F(OpenApi, EveryStatusThatItDescribesHappensAsDescribed) {
  RunningServer server(
      guarded_ + Words{"--keys", records_.table, "--max-body", "64K", "--shutdown-delay", "1000"});
  const std::string records = records_.with_keys + records_.with_indices + "{\"id\":\"a\"}\n";
  const std::string pairs =
      sample({"--curve", "bn254", "--count", "1"}) + R"({"g1":null,"g2":null})";
  for (const auto& [path, lines] : {std::pair{"/v1/verify", records}, {"/v1/pair", pairs}}) {
    check_body(at(document_, {"paths", path, "post", "requestBody"}), "application/x-ndjson",
               lines);
    check(server, post(path, lines, token_ + kLines), 200);
    check(server, post(path, '[' + lines_of(lines)[0] + ",{}]", token_), 200);
  }
  for (const char* path : {"/v1/verify", "/v1/pair", "/v1/keys"}) {
    check(server, post(path, "{", token_), 400);
    check(server, post(path, "{}"), 401);
    check(server, post_head(path, 1 << 20, token_), 413);
    check(server, post(path, "{}", "Content-Encoding: br\r\n"), 415);
    check(server, post(path, "{}", "Expect: wonders\r\n"), 417);
    check(server, post(path, "{}", repeated("A: b\r\n", 5000)), 431);
  }
  check(server, post("/v1/keys", "[\"00\"]", token_), 400);
  check(RunningServer(guarded_), post("/v1/keys", "[]", token_), 404);
  const IndexedRecords many(16, 1);
  check(RunningServer(guarded_ +
                      Words{"--keys", many.table, "--max-body", "1K", "--max-buffered", "4K"}),
        get("/v1/keys", token_), 413);
  check(RunningServer({"--read-timeout", "0.05"}), post_head("/v1/verify", 1), 408);

  const std::string deposit = sample({"--count", "1", "--scheme", "eth-deposit"});
  const std::string unsigned_deposit =
      sample({"--count", "1", "--scheme", "eth-deposit", "--invalid", "1"});
  check(server, post("/v1/verify", deposit + deposit + unsigned_deposit, token_ + kLines), 200);

  std::filesystem::remove(records_.table);
  check(server, post("/v1/keys", good_record(), token_), 409);
  write_file(records_.table, "damaged");
  check(server, post("/v1/keys", good_record(), token_), 500);
  server.signal(SIGTERM);
  server.await_err("stopping");
  check(server, get("/readyz"), 503);

  for (const Value& response : at(document_, {"components", "responses"}).children) {
    EXPECT_TRUE(statuses_seen_.contains(std::string(response.name))) << response.name;
  }
}

}  // namespace
}  // namespace pairlane::service
