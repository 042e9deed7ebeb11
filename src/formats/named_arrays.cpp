#include "formats/named_arrays.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>

#include "base/error.h"
#include "base/strings.h"

namespace poslab {
namespace {

struct NameMeaning {
  std::string_view role;
  std::string stem;  // the rest of the name: what it is the "before" of
};

NameMeaning meaning_of(std::string_view name) {
  // In "layers.0.fc_in.weight", only the last part says what the tensor is.
  const size_t last = name.find_last_of("./") + 1;
  std::vector<std::string> words = words_of_name(name.substr(last));
  const std::string path(name.substr(0, last));
  if (is_among(join(words, "_"), "pos positions position position_ids pos_ids cache_position input_pos"))
    return {"positions", path};

  NameMeaning meaning;
  const auto take = [&](std::string_view role, std::string_view anywhere, std::string_view at_end = {}) {
    for (size_t i = 0; i < words.size() && meaning.role.empty(); ++i) {
      if (!is_among(words[i], anywhere) && (i + 1 < words.size() || !is_among(words[i], at_end))) continue;
      meaning.role = role;
      words.erase(words.begin() + static_cast<ptrdiff_t>(i));
    }
  };
  take("cos", "cos cosine cosines");
  take("sin", "sin sine sines");
  take("before", "before unrotated original", "in input pre orig raw");
  take("after", "after rotated roped", "out output post");
  take("before", "pre");
  take("after", "post", "rot rope rotary embed emb");
  std::erase_if(words, [](const std::string& word) { return is_among(word, "rope rotary rotation cached"); });
  meaning.stem = path + join(words, "_");
  return meaning;
}

using Picked = std::vector<size_t>;

// The first two that share a stem, but the queries' before any others. "q" is the "before" of "q_rot".
Picked pair_among(const std::vector<NameMeaning>& meanings, std::string_view first, std::string_view second) {
  std::map<std::string, size_t> firsts;
  Picked all_firsts;
  Picked all_seconds;
  for (size_t i = 0; i < meanings.size(); ++i) {
    if (meanings[i].role == first) all_firsts.push_back(i);
    if (meanings[i].role == second) all_seconds.push_back(i);
  }
  for (const size_t i : all_firsts) firsts.emplace(meanings[i].stem, i);
  for (size_t i = 0; i < meanings.size() && first == "before"; ++i) {
    if (meanings[i].role.empty() && !meanings[i].stem.empty()) firsts.emplace(meanings[i].stem, i);
  }
  Picked pair;
  for (const size_t i : all_seconds) {
    const auto partner = firsts.find(meanings[i].stem);
    if (partner == firsts.end()) continue;
    if (meanings[i].stem.empty() || is_among(meanings[i].stem, "q xq query queries"))
      return {partner->second, i};
    if (pair.empty()) pair = {partner->second, i};
  }
  if (!pair.empty() || all_firsts.size() != 1 || all_seconds.size() != 1) return pair;
  // "input" and "q_out" belong together, but "q_before" and "k_after" do not.
  const bool is_plain = meanings[all_firsts[0]].stem.empty() || meanings[all_seconds[0]].stem.empty();
  return is_plain ? Picked{all_firsts[0], all_seconds[0]} : Picked{};
}

bool is_about_positions(std::string_view name) {
  if (name.ends_with(".weight")) name.remove_suffix(name.size() - name.rfind('.'));
  return is_among(join(words_of_name(name.substr(name.find_last_of("./") + 1)), "_"),
                  "inv_freq inv_freqs freqs freqs_cis rope_freqs slopes alibi alibi_slopes pe wpe pos_emb "
                  "pos_embed pos_embedding pos_encoding pos_table embed_positions position_embedding "
                  "position_embeddings positional_embedding positional_encoding");
}

std::string listed_names(const std::vector<NamedArray>& found, const Picked& which) {
  constexpr size_t most_names = 8;
  constexpr size_t longest_name = 40;
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(which.size(), most_names); ++i) {
    // Long names differ at their ends.
    const std::string_view whole = found[which[i]].name;
    const size_t dot = whole.size() > longest_name ? whole.find('.', whole.size() - longest_name) : 0;
    names.push_back(dot > 0 && dot < whole.size() ? "…" + excerpt(whole.substr(dot + 1)) : excerpt(whole));
  }
  if (which.size() > most_names) names.emplace_back("…");
  return join(names, ", ");
}

template <class Test>
Picked those_that(size_t count, Test test) {
  Picked picked(count);
  std::iota(picked.begin(), picked.end(), 0);
  std::erase_if(picked, [&](size_t i) { return !test(i); });
  return picked;
}

// When no two names make a pair.
Picked without_roles(const std::vector<NamedArray>& found, const std::vector<NameMeaning>& meanings,
                     Naming naming, const std::string& name) {
  const size_t count = found.size();
  if (count == 1) return {0};
  const auto called = [&](std::string_view key) {
    return those_that(count, [&](size_t i) { return lowercase(found[i].name) == key; });
  };
  if (const Picked data = called("data"); naming == Naming::keys && !data.empty()) return {data.back()};
  Picked others = those_that(count, [&](size_t i) { return meanings[i].role != "positions"; });
  if (others.size() == 1) return others;
  if (count == 2 && naming == Naming::labels) return {0, 1};
  if (const Picked first = called("arr_0"), second = called("arr_1");
      count == 2 && !first.empty() && !second.empty())
    return {first[0], second[0]};

  // Each layer of a checkpoint may hold its own copy.
  const Picked plain = those_that(count, [&](size_t i) { return is_about_positions(found[i].name); });
  const auto is_copy = [&](size_t i) {
    return without_counts(found[i].name) == without_counts(found[plain[0]].name);
  };
  // Such names differ only in their counts, so the shorter has the lower.
  const auto layer = [&](size_t i) { return std::pair(found[i].name.size(), found[i].name); };
  if (!plain.empty() && std::ranges::all_of(plain, is_copy)) return {std::ranges::min(plain, {}, layer)};
  const Picked all = those_that(count, [](size_t /*i*/) { return true; });
  fail("error.which_list", name, count, listed_names(found, plain.empty() ? all : plain));
}

}  // namespace

std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = ' ';
  for (const unsigned char c : name) {
    if (std::isalnum(c)) {
      if (!std::isalnum(previous) || (std::islower(previous) && std::isupper(c))) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    previous = c;
  }
  return words;
}

std::string without_counts(std::string_view text) {
  std::string pattern;
  for (const unsigned char c : text) {
    if (std::isspace(c)) continue;
    if (!std::isdigit(c)) {
      pattern += static_cast<char>(c);
    } else if (!pattern.ends_with('0')) {
      if (pattern.ends_with('-')) pattern.pop_back();
      pattern += '0';
    }
  }
  return pattern;
}

std::string_view role_in_name(std::string_view name) { return meaning_of(name).role; }

std::vector<Array> pick_arrays(const std::vector<NamedArray>& found, Naming naming, const std::string& name) {
  const size_t count = found.size();
  if (count == 0) fail("error.no_arrays", name);
  if (count > 2 && std::ranges::count(found, "", &NamedArray::name) > 0) fail("error.many_arrays", name);
  std::vector<NameMeaning> meanings;
  for (const NamedArray& array : found) meanings.push_back(meaning_of(array.name));

  std::vector<std::string_view> roles = {"before", "after", "positions"};
  Picked picked = pair_among(meanings, "before", "after");
  if (picked.empty()) {
    roles = {"cos", "sin", "positions"};
    picked = pair_among(meanings, "cos", "sin");
  }
  if (picked.empty()) {
    picked = without_roles(found, meanings, naming, name);
    // Alone, "pos_embed" is not the "after" of anything, and "sin_table" may hold cosines too.
    const NameMeaning& only = meanings[picked[0]];
    const bool is_spelled =
        only.role == "positions" || lowercase(found[picked[0]].name).find(only.role) != std::string::npos;
    const bool is_named = picked.size() == 1 && only.stem.empty() && is_spelled;
    roles = {is_named ? only.role : "", ""};
  } else {
    const Picked positions = those_that(count, [&](size_t i) { return meanings[i].role == "positions"; });
    if (!positions.empty()) picked.push_back(positions[0]);
  }

  std::vector<Array> arrays;
  for (size_t i = 0; i < picked.size(); ++i) arrays.emplace_back(found[picked[i]].read()).role = roles[i];
  const Picked rest = those_that(count, [&](size_t i) { return std::ranges::count(picked, i) == 0; });
  if (!rest.empty())
    arrays[0].notes.push_back(msg("read.picked", listed_names(found, picked), listed_names(found, rest)));
  arrays[0].has_more = !rest.empty();
  return arrays;
}

}  // namespace poslab
