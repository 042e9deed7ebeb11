// The module behind the Python package. It runs in wasmtime, with no JavaScript.
#include <chrono>
#include <cstring>

#include "apps/cli/command_line.h"
#include "apps/commands/attention.h"
#include "apps/commands/command.h"
#include "apps/python/host.h"
#include "base/error.h"
#include "base/numbers.h"
#include "formats/npy.h"
#include "numeric/panels.h"
#include "scene/common.h"

namespace poslab {
namespace {

using host::Message;

// Each is a file of bare numbers.
class PythonArrays final : public AttentionArrays {
 public:
  explicit PythonArrays(Files& files) : files_(files) {}

  std::optional<int64_t> size(const std::string& name) const override {
    const std::optional<FileInfo> found = files_.find(name);
    const int64_t number_size = name == "positions" ? sizeof(double) : sizeof(float);
    return found ? std::optional(found->size / number_size) : std::nullopt;
  }
  void copy(const std::string& name, std::span<float> to) const override {
    read_into(name, std::as_writable_bytes(to));
  }
  std::vector<double> positions() const override {
    std::vector<double> numbers(size("positions").value_or(0));
    read_into("positions", std::as_writable_bytes(std::span(numbers)));
    return numbers;
  }

 private:
  void read_into(const std::string& name, std::span<std::byte> to) const {
    std::memcpy(to.data(), read_range(files_, name, 0, std::ssize(to)).data(), to.size());
  }

  Files& files_;
};

// Its arguments are the fields named "argument", in order.
std::string python_message(const Fields& fields) {
  std::vector<Text> arguments;
  for (const auto& [key, value] : fields) {
    if (key == "argument") arguments.emplace_back(value);
  }
  return Text("python." + field(fields, "id"), arguments).in(common::lang_of(fields));
}

// Any answer cancels the work.
void tell(const std::string& kind, const std::string& news) {
  if (!host::ask({kind, news}).empty()) throw Error(Text());
}

Message results_of(const std::string& function, const std::string& format, const Fields& fields,
                   Context& context) {
  // Each report costs a trip to Python, so they are spaced out.
  std::chrono::steady_clock::time_point next_report;
  const auto progress = [&](double share) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_report && share < 1) return;
    next_report = now + std::chrono::milliseconds(50);
    tell("progress", exact_number(share));
  };
  const auto text = [](std::string_view piece) { tell("text", std::string(piece)); };

  if (function == "message") return {python_message(fields)};
  if (function == "attention") return {write_npy(attention_of(fields, PythonArrays(context.files)))};
  if (function == "figure") return shown_as({Format::json, Format::svg}, fields, context, progress);
  const Command& command = find_command(function);
  return {command.run(fields, command.format_named(format), context, {.progress = progress, .text = text})};
}

// A call is a function, a format, and then keys and values in turn. For "command_line" those are its words.
Message outcome_of(const Message& call, Context& context) {
  const std::span rest = std::span(call).subspan(2);
  if (call[0] == "command_line") {
    const int status = run_command_line(rest, std::make_unique<host::PythonFiles>(), host::write_file);
    return {"results", std::to_string(status)};
  }
  Fields fields;
  for (size_t i = 0; i + 1 < rest.size(); i += 2) fields.emplace_back(rest[i], rest[i + 1]);
  try {
    context.tables.clear();  // their files may have changed since the last call
    Message results = results_of(call[0], call[1], fields, context);
    results.insert(results.begin(), "results");
    return results;
  } catch (const std::exception& problem) {
    return {"error", explain(problem).in(common::lang_of(fields))};
  }
}

}  // namespace
}  // namespace poslab

/// Asks Python for a call, and tells it the outcome.
extern "C" [[clang::export_name("serve")]] void serve() {
  using namespace poslab;
  static Context context(std::make_unique<host::PythonFiles>());
  host::ask(outcome_of(host::ask({"call"}), context));
}

extern "C" [[clang::export_name("weights_product_slot")]] uintptr_t slot() {
  return poslab::weights_product_slot();
}
