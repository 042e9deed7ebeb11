#include "apps/commands/checkpoint_flags.h"

#include <algorithm>

#include "base/error.h"

namespace poslab {

CheckpointFlags CheckpointFlags::read(std::string_view command, Fields fields, Context& context) {
  // The JavaScript API adds `revision`, which is no flag.
  const std::string revision = field(fields, "revision");
  std::erase_if(fields, [](const auto& item) { return item.first == "revision"; });
  const Values values(find_command(command).parameters, fields);
  CheckpointFlags flags{.values = values,
                        .model = {.path = needed(values, "folder"), .revision = revision},
                        .operation = OperationSettings::from(values)};
  const int vocabulary = api::vocabulary_size(flags.model, context);
  const bool has_ids = !values.text("ids").empty();
  const bool has_text = !values.text("text").empty();
  if (has_ids && has_text) fail("error.text_and_ids");
  if (flags.operation.encoding && flags.operation.kind != OperationKind::rope) fail("error.encoding_unused");
  if (const CacheKind cache = CacheSettings::from(values).kind;
      cache != CacheKind::window && cache != CacheKind::sinks)
    refuse_without(values, {"window"}, "cache window|sinks");
  if (has_ids) flags.input = parse_indices("ids", values.text("ids"), vocabulary);
  if (has_text) flags.input = values.text("text");
  return flags;
}

std::vector<Parameter> checkpoint_parameters(const std::vector<Parameter>& own) {
  std::vector<Parameter> all = {{.key = "folder", .kind = Kind::folder, .label = "param.model_folder"},
                                {.key = "text"},
                                {.key = "ids"}};
  all.insert(all.end(), own.begin(), own.end());
  for (const Parameter& parameter : operation_parameters()) all.push_back(parameter);
  all.push_back(lang_parameter());
  return all;
}

void refuse_without(const Values& values, std::initializer_list<std::string_view> keys,
                    std::string_view needed) {
  for (const std::string_view key : keys) {
    if (field(values.changed(), key).empty()) continue;
    std::string flag(key);
    std::ranges::replace(flag, '_', '-');
    fail("error.flag_unused", flag, needed);
  }
}

}  // namespace poslab
