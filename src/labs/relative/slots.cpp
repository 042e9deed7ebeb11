#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "labs/relative/picture.h"

namespace poslab {
namespace {

using namespace marks;

constexpr int near_key = 8;  // up to this offset, each position is drawn as a slot

// The largest offset that the row has room for. It has just two values, so that the row holds still under a
// drag.
int room_for_key(const WordPair& words) { return words.offset <= near_key ? near_key : farthest_key; }

float chip_width(const std::string& word) { return word.size() > 4 ? 88 : 44; }

// Stacked, the query stands above the slots and the key below.
Mark slot_row(const WordPair& words, const PositionPage& page, bool is_stacked) {
  const double room = room_for_key(words);
  const Range positions{page.first - 0.5, page.last() + room + 0.5};
  Marks parts;
  const auto add_slot = [&](double left, double right) {
    const double half = is_stacked ? 0.2 : 1;
    parts.push_back(region({left, -half}, {right, half}).role(Role::muted).opacity(0.7F));
  };
  if (room == near_key) {
    for (const double p : counting(page.count + near_key, page.first)) add_slot(p - 0.45, p + 0.45);
  } else {
    add_slot(positions.low, positions.high);
  }

  const auto add_word = [&](const std::string& id, const std::string& word, Coord at, Role role,
                            const Drag& drag) {
    const Mark chip = token(word)
                          .id(id)
                          .role(role)
                          .value(at.x)
                          .drags(drag)
                          .note(msg("relative.picture." + id + ".note", word, at.x))
                          .sized(is_stacked ? 0 : chip_width(word), is_stacked ? 28 : 40);
    if (is_stacked) parts.push_back(dot({at.x, 0}).role(role));
    parts.push_back(place(at, chip));
  };
  const double lift = is_stacked ? 0.68 : 0;
  add_word("query", words.query_word, {page.now, lift}, Role::query, page.sliding());
  add_word("key", words.key_word, {page.now + words.offset, -lift}, Role::key,
           [now = page.now, room](Coord at, Coord /*moved*/) {
             return Fields{{"offset", exact_number(std::clamp(std::round(at.x - now), 0.0, room))}};
           });
  return plane({.range = positions, .ticks = true}, {}, parts).sized(0, is_stacked ? 84 : 48).grows();
}

}  // namespace

PositionPage query_page(const Scene& scene) {
  constexpr int positions_in_page = 16;
  return PositionPage::holding(scene.real("pos"), 0, last_query_position + 1, positions_in_page);
}

Text with_sign(int offset) { return (offset > 0 ? "+" : "") + format_fixed(offset); }

std::optional<Player> query_player(const Words& words, int query) {
  const auto count = static_cast<int>(words.size());
  if (count < 2) return {};
  return Player{.key = "query",
                .stops = counting(count),
                .now = static_cast<double>(query),
                .label = msg("relative.picture.player", words[query], query),
                .seconds = std::min(12 / static_cast<float>(count), 1.0F)};
}

std::string other_word(const Words& words, int t, std::string_view taken) {
  Words candidates(words.begin() + t, words.end());
  candidates.insert(candidates.end(), words.begin(), words.begin() + t);
  candidates.insert(candidates.end(), {"A", "B", "C"});
  return *std::ranges::find_if(candidates, [&](const std::string& word) {
    return !same_word(word, words[t]) && !same_word(word, taken);
  });
}

Mark word_slots(const WordPair& words, const PositionPage& page) {
  const Text apart = msg("relative.picture.apart", words.offset);
  const Text places = msg("relative.picture.places", page.now, page.now + words.offset, apart);
  Mark stacked = column({heading(places), slot_row(words, page, true)}).spaced(0, 2);
  if (words.offset == 0) return stacked;
  // In one line, where that leaves room for both words.
  const float needed = (chip_width(words.query_word) + chip_width(words.key_word)) / 2;
  const float least =
      needed * static_cast<float>(page.count + room_for_key(words)) / static_cast<float>(words.offset);
  const Mark level = column({gap(0, 26), slot_row(words, page, false)})
                         .spaced(0, 0)
                         .links({brace("query", "key").id("apart").tag(apart)})
                         .at_least(std::max(least, 560.0F));
  return either({level, stacked});
}

}  // namespace poslab
