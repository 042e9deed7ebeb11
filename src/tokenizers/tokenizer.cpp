#include "tokenizers/tokenizer.h"

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/unicode.h"
#include "formats/files.h"
#include "tokenizers/characters.h"
#include "tokenizers/older_files.h"

namespace poslab {
namespace {

int id_of(const Json& value) {
  if (!value.is(Json::Type::number) || value.number < 0 || value.number > 1 << 30)
    fail("error.tokenizer_damaged", value.shown());
  return static_cast<int>(value.number);
}

bool is_blank(std::string_view character) {
  return category_of(first_codepoint(character)) == Category::space;
}

}  // namespace

Tokenizer::Tokenizer(const Json& root) {
  const Json& model = root["model"];
  const std::string type = model["type"] ? model["type"].text : model["merges"] ? "BPE" : "WordPiece";
  if (type != "BPE" && type != "WordPiece") fail("error.tokenizer_kind", excerpt(type));
  if (!model["vocab"].is(Json::Type::object)) fail("error.tokenizer_damaged", "vocab");
  vocabulary_.reserve(model["vocab"].items.size());
  for (const Json& entry : model["vocab"].items) tokens_[vocabulary_[entry.key] = id_of(entry)] = entry.key;
  byte_level_ = type == "BPE";
  segment_ = byte_level_ ? byte_pairs(root, vocabulary_) : wordpiece(root, vocabulary_);
  normalize_ = normalizer_of(root);
  for (const Json& added : root["added_tokens"].items) {
    const std::string& content = added["content"].text;
    const bool normalized = added["normalized"].flag_or(!added["special"].flag_or(false));
    const std::string text = normalized ? normalize_(content) : content;
    if (text.empty()) continue;
    specials_.push_back({.text = text,
                         .id = id_of(added["id"]),
                         .eats_before = added["lstrip"].flag_or(false),
                         .eats_after = added["rstrip"].flag_or(false),
                         .single_word = added["single_word"].flag_or(false),
                         .normalized = normalized});
  }
  std::ranges::stable_sort(specials_, std::greater{},
                           [](const Special& special) { return special.text.size(); });
  read_template(root["post_processor"]);
}

void Tokenizer::read_template(const Json& processor) {
  const std::string& type = processor["type"].text;
  if (type == "Sequence") {
    for (const Json& part : processor["processors"].items) read_template(part);
  } else if (type == "BertProcessing" || type == "RobertaProcessing") {
    if (processor["cls"].items.size() != 2 || processor["sep"].items.size() != 2)
      fail("error.tokenizer_damaged", type);
    opening_ = {id_of(processor["cls"].items[1])};
    closing_ = {id_of(processor["sep"].items[1])};
  } else if (type == "TemplateProcessing") {
    std::vector<int>* side = &opening_;
    for (const Json& item : processor["single"].items) {
      if (item["Sequence"]) side = &closing_;
      for (const Json& id : processor["special_tokens"][item["SpecialToken"]["id"].text]["ids"].items)
        side->push_back(id_of(id));
    }
  } else if (processor && type != "ByteLevel") {
    fail("error.tokenizer_kind", excerpt(type));
  }
}

std::vector<std::string> Tokenizer::files_in(Files& files, const std::string& folder) {
  const std::string whole = folder + "/tokenizer.json";
  return files.find(whole) ? std::vector{whole} : older_files_in(files, folder);
}

Tokenizer Tokenizer::read(Files& files, const std::string& folder) {
  const std::vector<std::string> paths = files_in(files, folder);
  if (paths.empty()) fail("error.no_tokenizer");
  return Tokenizer(paths[0].ends_with("/tokenizer.json") ? read_json(files, paths[0], limits::json_bytes)
                                                         : from_older_files(files, paths));
}

std::vector<int> Tokenizer::encode(std::string_view text) const {
  std::vector<int> ids = opening_;
  add_ids(text, false, ids);
  ids.insert(ids.end(), closing_.begin(), closing_.end());
  return ids;
}

// Some special tokens are found in the text as it was typed. The others are found in what lies between
// those, once it is normalised.
void Tokenizer::add_ids(std::string_view text, bool normalized, std::vector<int>& ids) const {
  const auto add_between = [&](std::string_view part) {
    return normalized ? segment_(part, vocabulary_, ids) : add_ids(normalize_(part), true, ids);
  };
  size_t done = 0;
  size_t last_ink = 0;  // the end of the last character that is not a space
  char32_t previous = ' ';
  for (std::string_view rest = text; !rest.empty();) {
    const auto special = std::ranges::find_if(specials_, [&](const Special& known) {
      return known.normalized == normalized && rest.starts_with(known.text);
    });
    const size_t at = text.size() - rest.size();
    const size_t end = at + (special == specials_.end() ? 1 : special->text.size());
    const bool counts = special != specials_.end() &&
                        !(special->single_word && (is_word_character(previous) ||
                                                   is_word_character(first_codepoint(text.substr(end)))));
    if (counts) {
      add_between(text.substr(done, (special->eats_before ? last_ink : at) - done));
      ids.push_back(special->id);
    }
    while (text.size() - rest.size() < end || (counts && special->eats_after && is_blank(rest))) {
      previous = take_codepoint(rest);
      if (category_of(previous) != Category::space) last_ink = text.size() - rest.size();
    }
    if (counts) done = last_ink = text.size() - rest.size();
  }
  add_between(text.substr(done));
}

std::string Tokenizer::bytes(int id) const {
  if (const auto special = std::ranges::find(specials_, id, &Special::id); special != specials_.end())
    return special->text;
  if (!tokens_.contains(id)) return {};
  const std::string& token = tokens_.at(id);
  if (byte_level_) return token_bytes(token);
  return token.starts_with("##") ? token.substr(2) : " " + token;
}

std::string Tokenizer::shown(int id) const {
  if (const auto special = std::ranges::find(specials_, id, &Special::id); special != specials_.end())
    return excerpt(special->text);
  if (!tokens_.contains(id)) return unnamed_token(id);
  const std::string bytes = byte_level_ ? token_bytes(tokens_.at(id)) : tokens_.at(id);
  const bool whole = is_utf8(bytes);
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte == ' ' || byte == '\n') {
      text += byte == ' ' ? "·" : "↵";
    } else if (byte < ' ' || (byte > '~' && !whole)) {
      text += {'<', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16], '>'};
    } else {
      text += static_cast<char>(byte);
    }
  }
  return excerpt(text);
}

}  // namespace poslab
