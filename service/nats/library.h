// The NATS C client, loaded on first use. Linking it would load OpenSSL into every run of the
// program, which takes longer than to verify a signature.
#pragma once

#include <nats/nats.h>

#include <memory>

// The library's function of that name, with the type that its header gives it.
#define NATS(name) pairlane::service::find_function<decltype(::name)>(#name)

namespace pairlane::service {

// In libnats or what it links. Throws std::runtime_error if the library is not installed.
void* find_symbol(const char* name);

template <class Function>
Function* find_function(const char* name) {
  return reinterpret_cast<Function*>(find_symbol(name));
}

struct NatsDeleter {
  void operator()(jsCtx* context) const { NATS(jsCtx_Destroy)(context); }
  void operator()(jsMsgMetaData* facts) const { NATS(jsMsgMetaData_Destroy)(facts); }
  void operator()(jsStreamInfo* info) const { NATS(jsStreamInfo_Destroy)(info); }
  void operator()(natsConnection* connection) const { NATS(natsConnection_Destroy)(connection); }
  void operator()(natsMsg* message) const { NATS(natsMsg_Destroy)(message); }
  void operator()(natsMsgList* list) const { NATS(natsMsgList_Destroy)(list); }
  void operator()(natsOptions* options) const { NATS(natsOptions_Destroy)(options); }
  void operator()(natsStatistics* statistics) const { NATS(natsStatistics_Destroy)(statistics); }
  void operator()(natsSubscription* source) const { NATS(natsSubscription_Destroy)(source); }
};

// Owns an object of the library.
template <class Object>
using NatsHandle = std::unique_ptr<Object, NatsDeleter>;

}  // namespace pairlane::service
