#include "tokenizers/older_files.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "tokenizers/word_rules.h"

namespace poslab {
namespace {

Json& member(Json& object, std::string_view key) { return *std::ranges::find(object.items, key, &Json::key); }

// Of two members with one key, the later counts.
void put(Json& object, const std::string& key, Json value) {
  value.key = key;
  object.items.push_back(std::move(value));
}

std::vector<std::string> lines_of(Files& files, const std::string& path) {
  const std::string text = decode_text(read_file(files, path, limits::json_bytes));
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n'))
    lines.emplace_back(line.substr(0, line.find_last_not_of('\r') + 1));
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

// Settings give a token as its text, or as an object with its options.
const std::string& content_of(const Json& token) {
  return token["content"] ? token["content"].text : token.text;
}

Json token_entry(const Json& token, bool special) {
  Json entry{.type = Json::Type::object};
  put(entry, "special", {Json::Type::flag, special ? 1.0 : 0.0});
  put(entry, "content", {Json::Type::text, 0, content_of(token)});
  for (const Json& option : token.items) put(entry, option.key, option);
  return entry;
}

std::vector<Json> special_tokens(const Json& settings) {
  std::vector<Json> all;
  for (const char* key :
       {"bos_token", "eos_token", "unk_token", "sep_token", "pad_token", "cls_token", "mask_token"}) {
    if (settings[key]) all.push_back(token_entry(settings[key], true));
  }
  for (const char* key : {"extra_special_tokens", "additional_special_tokens"}) {
    for (const Json& token : settings[key].items) all.push_back(token_entry(token, true));
  }
  return all;
}

// In the order in which Transformers adds them. `numbered` is added_tokens.json.
std::vector<Json> tokens_to_add(const Json& settings, const Json& numbered) {
  const std::vector<Json> specials = special_tokens(settings);
  std::set<std::string> special_texts;
  for (const Json& token : specials) special_texts.insert(content_of(token));
  std::map<double, Json> by_number;
  for (const Json& token : settings["added_tokens_decoder"].items)
    by_number[parse_number(token.key).value_or(0)] = token_entry(token, false);
  for (const Json& token : numbered.items)
    by_number[token.number] =
        token_entry({Json::Type::text, 0, token.key}, special_texts.contains(token.key));
  std::vector<Json> all;
  for (auto& [number, token] : by_number) all.push_back(std::move(token));
  all.insert(all.end(), specials.begin(), specials.end());
  return all;
}

// A token that the vocabulary lacks gets the next id, whatever number its file gives it.
void add_tokens(Json& root, std::vector<Json> tokens) {
  std::map<std::string, double> ids;
  for (const Json& entry : root["model"]["vocab"].items) ids[entry.key] = entry.number;
  std::set<std::string> added;
  for (Json& token : tokens) {
    const std::string content = content_of(token);
    if (content.empty() || !added.insert(content).second) continue;
    put(token, "id",
        {Json::Type::number, ids.try_emplace(content, static_cast<double>(ids.size())).first->second});
    member(root, "added_tokens").items.push_back(std::move(token));
  }
}

// The added tokens that go before and after every text. Either may be null.
void add_template(Json& root, const Json& opening, const Json& closing) {
  Json processor = parse_json(R"({"type": "TemplateProcessing", "special_tokens": {}, "single":
      [{"SpecialToken": {"id": "opening"}}, {"Sequence": {}}, {"SpecialToken": {"id": "closing"}}]})",
                              {});
  for (const Json& token : root["added_tokens"].items) {
    Json ids{.type = Json::Type::object};
    put(ids, "ids", {.type = Json::Type::array, .items = {token["id"]}});
    if (content_of(token) == content_of(opening)) put(member(processor, "special_tokens"), "opening", ids);
    if (content_of(token) == content_of(closing)) put(member(processor, "special_tokens"), "closing", ids);
  }
  put(root, "post_processor", std::move(processor));
}

Json from_word_list(Files& files, const std::string& path, const Json& settings) {
  Json root =
      parse_json(R"({"model": {"type": "WordPiece", "vocab": {}}, "normalizer": {"type": "BertNormalizer"},
      "pre_tokenizer": {"type": "BertPreTokenizer"}, "added_tokens": []})",
                 {});
  std::vector<Json>& words = member(member(root, "model"), "vocab").items;
  for (std::string& line : lines_of(files, path))
    words.push_back({Json::Type::number, static_cast<double>(words.size()), {}, std::move(line)});
  put(member(root, "model"), "unk_token", {Json::Type::text, 0, content_of(settings["unk_token"])});
  put(member(root, "normalizer"), "lowercase", settings["do_lower_case"]);
  put(member(root, "normalizer"), "strip_accents", settings["strip_accents"]);
  put(member(root, "normalizer"), "handle_chinese_chars", settings["tokenize_chinese_chars"]);
  return root;
}

Json from_merges(Files& files, const std::vector<std::string>& paths, const Json& settings) {
  Json root = parse_json(R"({"model": {"type": "BPE", "vocab": {}, "merges": []},
      "pre_tokenizer": {"type": "ByteLevel"}, "added_tokens": []})",
                         {});
  member(member(root, "model"), "vocab").items = read_json(files, paths[0], limits::json_bytes).items;
  for (std::string& line : lines_of(files, paths[1])) {
    if (!line.starts_with("#version"))
      member(member(root, "model"), "merges").items.push_back({Json::Type::text, 0, std::move(line)});
  }
  put(member(root, "pre_tokenizer"), "add_prefix_space", settings["add_prefix_space"]);
  return root;
}

void split_as_qwen(Json& root) {
  Json steps = parse_json(R"({"type": "Sequence", "pretokenizers": [{"type": "Split", "pattern": {}}]})", {});
  std::vector<Json>& list = member(steps, "pretokenizers").items;
  put(member(list[0], "pattern"), "Regex", {Json::Type::text, 0, std::string(qwen_pattern)});
  list.push_back(root["pre_tokenizer"]);
  put(list[1], "use_regex", {Json::Type::flag, 0});
  put(root, "pre_tokenizer", std::move(steps));
  put(root, "normalizer", parse_json(R"({"type": "NFC"})", {}));
}

// These files do not say how a text is split. That is in the code of the class that they name.
std::string_view checked_class(const Json& settings) {
  std::string_view name = settings["tokenizer_class"].text;
  if (name.ends_with("Fast")) name.remove_suffix(std::string_view("Fast").size());
  constexpr std::array known = {
      "", "BertTokenizer", "DistilBertTokenizer", "ElectraTokenizer", "GPT2Tokenizer", "Qwen2Tokenizer"};
  if (std::ranges::count(known, name) == 0) fail("error.tokenizer_kind", excerpt(name));
  if (settings["split_special_tokens"].flag_or(false)) fail("error.tokenizer_kind", "split_special_tokens");
  return name;
}

// Transformers goes by the model's type where no class is named, and for Qwen2 whichever is.
bool is_qwen_class(std::string_view name, Files& files, const std::string& folder) {
  if (name == "Qwen2Tokenizer") return true;
  const std::string path = folder + "/config.json";
  if (!files.find(path)) return false;
  const Json config =
      parse_json(read_file(files, path, limits::config_bytes), file_name(path), JsonNumbers::python);
  return config["model_type"].text == "qwen2" || (config["model_type"].text == "qwen3" && name.empty());
}

Json usual_tokens(bool is_word_list, bool is_qwen) {
  return parse_json(
      is_word_list
          ? R"({"unk_token": "[UNK]", "sep_token": "[SEP]", "pad_token": "[PAD]", "cls_token": "[CLS]", "mask_token": "[MASK]"})"
      : is_qwen
          ? R"({"eos_token": "<|endoftext|>", "unk_token": "<|endoftext|>", "pad_token": "<|endoftext|>"})"
          : R"({"bos_token": "<|endoftext|>", "eos_token": "<|endoftext|>", "unk_token": "<|endoftext|>"})",
      {});
}

}  // namespace

std::vector<std::string> older_files_in(Files& files, const std::string& folder) {
  std::vector<std::string> paths;
  const auto add = [&](const char* name) {
    const bool found = files.find(folder + name).has_value();
    if (found) paths.push_back(folder + name);
    return found;
  };
  if (!add("/vocab.txt") && !(add("/vocab.json") && add("/merges.txt"))) return {};
  for (const char* name : {"/tokenizer_config.json", "/special_tokens_map.json", "/added_tokens.json"})
    add(name);
  return paths;
}

Json from_older_files(Files& files, const std::vector<std::string>& paths) {
  const auto optional_json = [&](std::string_view name) {
    const auto path =
        std::ranges::find_if(paths, [&](const std::string& known) { return known.ends_with(name); });
    return path == paths.end() ? Json() : read_json(files, *path, limits::json_bytes);
  };
  const bool is_word_list = paths[0].ends_with(".txt");
  Json settings{.type = Json::Type::object};
  const auto add_settings = [&](std::string_view name) {
    const Json more = optional_json(name);
    settings.items.insert(settings.items.end(), more.items.begin(), more.items.end());
  };
  add_settings("/tokenizer_config.json");
  // That list takes the place of the other two files.
  const bool has_list = bool{settings["added_tokens_decoder"]};
  if (!has_list) add_settings("/special_tokens_map.json");
  const std::string_view name = checked_class(settings);
  const bool is_qwen = !is_word_list && is_qwen_class(name, files, paths[0].substr(0, paths[0].rfind('/')));
  const Json usual = usual_tokens(is_word_list, is_qwen);
  settings.items.insert(settings.items.begin(), usual.items.begin(), usual.items.end());

  Json root = is_word_list ? from_word_list(files, paths[0], settings) : from_merges(files, paths, settings);
  if (is_qwen) split_as_qwen(root);
  add_tokens(root, tokens_to_add(settings, has_list ? Json() : optional_json("/added_tokens.json")));
  if (is_word_list) {
    add_template(root, settings["cls_token"], settings["sep_token"]);
  } else {
    add_template(root, settings["add_bos_token"].flag_or(false) ? settings["bos_token"] : Json(),
                 settings["add_eos_token"].flag_or(false) ? settings["eos_token"] : Json());
  }
  return root;
}

}  // namespace poslab
