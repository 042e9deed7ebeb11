// The one exception that bad input raises.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace poslab {

/// What went wrong, for a caller that acts on it.
enum class Fault : uint8_t { bad_input, missing_file };

class Error : public std::exception {
 public:
  explicit Error(Text text, Fault fault = Fault::bad_input)
      : text_(std::move(text)), english_(text_.in(Lang::en)), fault_(fault) {}
  Fault fault() const { return fault_; }
  const Text& text() const { return text_; }
  const char* what() const noexcept override { return english_.c_str(); }

 private:
  Text text_;
  std::string english_;
  Fault fault_;
};

template <class... Arguments>
[[noreturn]] void fail(std::string_view id, const Arguments&... arguments) {
  throw Error(msg(id, arguments...));
}

template <class... Arguments>
[[noreturn, gnu::noinline]] void fail(const char* id, const Arguments&... arguments) {
  fail(std::string_view(id), arguments...);
}

/// The user's input as a message may quote it: one short line of valid UTF-8.
std::string excerpt(std::string_view input);

/// "Did you mean ...?" when a name in `known` is close to `typed`, or else the whole list.
Text suggestion(std::string_view typed, const std::vector<std::string>& known);

/// What to tell the user about any exception, running out of memory included.
Text explain(const std::exception& problem);
/// What `work` has to tell, or else why it failed. For code that is built without `catch`.
Text or_explained(const std::function<Text()>& work);
Fault fault_of(const std::exception& problem);

}  // namespace poslab
