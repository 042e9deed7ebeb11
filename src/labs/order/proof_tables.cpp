#include "labs/order/proof_tables.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "figure/diagram/node.h"
#include "labs/order/equations.h"
#include "labs/order/picture.h"
#include "labs/shared/pictures.h"
#include "labs/shared/vivid_limit.h"

namespace poslab {
namespace {

using namespace marks;

// A word is known by its place in the first sentence.
class ProofTables {
 public:
  ProofTables(const Scene& scene, const TwoOrders& both, ProofMoment now)
      : both_(both),
        now_(now),
        claim_(both, now.step),
        window_(Window::around(scene.count("token"), both.first.count(), most_ordered_tokens)),
        whole_block_(scene.text("through") == "block"),
        place_in_second_(both.first.count()) {
    for (int t = 0; t < both.second.count(); ++t) {
      const int word = both.matching.order[t];
      place_in_second_[word] = t;
      if (word >= window_.first && word < window_.end()) after_.push_back(word);
    }
    for (int word = window_.first; word < window_.end(); ++word) before_.push_back(word);
  }

  Mark whole() const {
    constexpr std::array<float, most_ordered_tokens> wide_cell = {56, 56, 56, 44, 34, 29, 25};
    const float side = wide_cell[window_.count - 1];
    // Level with the cells, which stand under the heads of their columns.
    const auto lowered = [](const Mark& sign) { return column({gap(0, 16), sign}); };
    const Mark wide =
        grid(
            {{{}, {}, {}, times_transpose(), moves_columns(now_.step) ? column_crossing(side) : row_remark()},
             {table(Table::permutation, side), lowered(times()), table(Table::original, side), gap(52, 0),
              table(Table::moving, side), lowered(comparison()), table(Table::actual, side)},
             {gap(0, 8)},
             {name(Table::permutation),
              {},
              name(Table::original),
              {},
              name(Table::moving),
              {},
              name(Table::actual)}})
            .spaced(8, 2)
            .at_least(few() ? 760 : 1000)
            .links(crossings());
    const auto pair = [&](Table left, const Mark& sign, Table right) {
      const float small = narrow_side();
      return row({column({table(left, small), name(left)}), sign, column({table(right, small), name(right)})})
          .spaced(4, 8);
    };
    const Mark narrow = column({pair(Table::permutation, times(), Table::original), times_transpose(),
                                pair(Table::moving, comparison(), Table::actual)})
                            .spaced(0, 18);
    return column({either({wide, narrow}), window_.remark(), derivation()}).spaced(0, 10);
  }

 private:
  enum class Table : uint8_t { permutation, original, moving, actual };
  static constexpr std::array table_names = {"p", "original", "moving", "actual"};
  static constexpr float numbered_side = 42;  // a larger cell has its number written on it

  bool few() const { return window_.count <= 4; }
  bool is_done() const {
    return now_.moved == (moves_columns(now_.step) ? MovedByP::columns : MovedByP::rows);
  }
  static float least_side(float side) { return side > numbered_side ? numbered_side : 0.6F * side; }
  // Four words fit two tables abreast only if each is one character. Larger tables go one under another.
  float narrow_side() const {
    constexpr size_t character_bytes = 3;
    const auto is_long = [&](int word) { return both_.first.tokens[word].size() > character_bytes; };
    if (window_.count <= 3) return 33;
    return few() && std::ranges::any_of(before_, is_long) ? 44 : 24;
  }

  float once(MovedByP moved) const { return now_.moved >= moved ? 1 : 0.2F; }

  // Many words leave no room for their names over the columns, so those bear their numbers.
  Mark column_head(int word, float side) const {
    Mark head = few() ? token(both_.first.tokens[word]) : label(word).role(Role::muted);
    head->font_size = side > numbered_side ? 13 : 11;
    return head.sized(side, 22).at_least(least_side(side));
  }

  Mark row_head(int word, float side) const {
    const std::string& text = both_.first.tokens[word];
    const float width = few() ? 1.1F * side + 4 : 58;
    return token(few() ? text : std::to_string(word) + " " + text)
        .small()
        .sized(width, std::min(side, 32.0F))
        .at_least(std::min(width, few() ? 38.0F : 50.0F));
  }

  Mark entry(Table table, int query, int key, float side) const {
    if (table == Table::permutation) {
      if (query != key) return cell(0, 1, "0").sized(side, side).at_least(least_side(side)).opacity(0.5F);
      return block(label("1").bold().role(Role::accent))
          .value(1)
          .role(Role::accent)
          .spaced(0, 0)
          .sized(side, side)
          .at_least(least_side(side))
          .note(msg("order.permuting.one", both_.first.tokens[key], key, place_in_second_[key]));
    }
    const float original = claim_.original(query, key);
    const float value =
        table == Table::actual ? claim_.actual(place_in_second_[query], place_in_second_[key]) : original;
    const bool is_weight = now_.step == ProofStep::weights;
    const Text number = is_weight ? whole_percent(value) : format_fixed(value, 2);
    const bool has_room = side > numbered_side && std::abs(value) < 10;
    Mark mark =
        cell(value, is_weight ? 1 : claim_.size, has_room ? number : Text(),
             is_weight ? Meaning::probability : Meaning::signed_value)
            .small()
            .sized(side, side)
            .at_least(least_side(side))
            .note(msg("order.permuting.cell", both_.first.tokens[query], both_.first.tokens[key], number));
    return is_rounding(std::abs(value - original), claim_.size) ? mark : mark.role(Role::bad);
  }

  Mark vector_row(Table table, int word, float side) const {
    const std::span<const float> original = claim_.original.row(word);
    const std::span<const float> values =
        table == Table::actual ? claim_.actual.row(place_in_second_[word]) : original;
    const auto agree = [&](float a, float b) { return is_rounding(std::abs(a - b), claim_.size); };
    return strip(values, vector_limit_)
        .sized(side > numbered_side || !few() ? 164 : 100, side)
        .role(std::ranges::equal(values, original, agree) ? Role::plain : Role::bad);
  }

  // P has the words of the second sentence down its side, and those of the first across.
  Mark table(Table table, float side) const {
    const bool rows_stay =
        table == Table::original || (table == Table::moving && now_.moved == MovedByP::nothing);
    const bool columns_move =
        table == Table::actual || (table == Table::moving && now_.moved == MovedByP::columns);
    const Order& rows = rows_stay ? before_ : after_;
    const Order& columns = columns_move ? after_ : before_;
    const bool square = table == Table::permutation || moves_columns(now_.step);
    const std::string id = table_names[static_cast<size_t>(table)];

    std::vector<Marks> lines = {{gap(0, 22)}};
    for (size_t c = 0; square && c < columns.size(); ++c)
      lines[0].push_back(column_head(columns[c], side).id(id + ".column", columns[c]));
    for (size_t r = 0; r < rows.size(); ++r) {
      const int word = rows[r];
      Marks line = {row_head(word, side).id(id + ".row", word).focus("token", word)};
      if (table == Table::permutation && window_.is_whole()) line[0].sorts(static_cast<int>(r));
      for (size_t c = 0; square && c < columns.size(); ++c)
        line.push_back(entry(table, word, columns[c], side).id(mark_id(id, word), columns[c]));
      if (!square) line.push_back(vector_row(table, word, side).id(id, word));
      lines.push_back(line);
    }
    return grid(lines).spaced(2, 2).opacity(table == Table::permutation ? once(MovedByP::rows) : 1);
  }

  Mark name(Table table) const {
    std::string letters = matrix_letter(now_.step);
    if (table == Table::permutation) letters = "P";
    if (table == Table::actual) letters += "'";
    if (table == Table::moving && now_.moved != MovedByP::nothing) letters.insert(0, "P");
    if (table == Table::moving && now_.moved == MovedByP::columns) letters += "P^";
    Mark words = heading(msg(std::string("order.permuting.") + table_names[static_cast<size_t>(table)]));
    if (table == Table::permutation) words.explains("permutation_matrix");
    return column({matrix_product(letters).large(), words}).spaced(0, 0);
  }

  Mark times() const { return label("×").large().opacity(once(MovedByP::rows)); }

  // It is not drawn as a table: it only moves the columns, as P does the rows.
  Mark times_transpose() const {
    if (!moves_columns(now_.step)) return {};
    return row({label("×"), matrix_product("P^")}).large().spaced(4, 0).opacity(once(MovedByP::columns));
  }

  Mark comparison() const {
    const char* verdict_sign = claim_.holds() ? "=" : "≠";
    Mark sign =
        label(is_done() ? verdict_sign : "?").large().bold().sized(16).id("comparison").value(claim_.gap);
    const Role verdict_role = claim_.holds() ? Role::good : Role::bad;
    return sign.role(is_done() ? verdict_role : Role::muted);
  }

  // As high as `column_crossing`, so that the tables hold still from step to step.
  Mark row_remark() const {
    return column({gap(0, 34), heading(msg("order.permuting.rows_only")).role(Role::accent).sized(0, 24)})
        .spaced(0, 0)
        .opacity(once(MovedByP::rows));
  }

  // The columns in their first order, over the table in which they move.
  Mark column_crossing(float side) const {
    Marks heads = {row_head(before_[0], side).sized(0, 1).opacity(0)};  // keeps them over their columns
    for (const int word : before_) heads.push_back(column_head(word, side).id("was.column", word));
    return column({row(heads).spaced(2, 0), gap(0, 36)}).spaced(0, 0).opacity(once(MovedByP::columns));
  }

  Marks crossings() const {
    Marks lines;
    for (const int word : before_) {
      const std::string row_id = mark_id("original", word);
      lines.push_back(flow(moves_columns(now_.step) ? mark_id(row_id, before_.back()) : row_id,
                           mark_id("moving.row", word), {}, Route::across));
      lines.push_back(flow(mark_id("was.column", word), mark_id("moving.column", word), {}, Route::down)
                          .opacity(once(MovedByP::columns)));
    }
    for (Mark& line : lines) line.role(Role::accent).headed();
    return lines;
  }

  Mark derivation() const {
    const Text said = claim_.holds() ? msg("order.permuting.holds")
                                     : msg("order.permuting.fails", format_number(claim_.gap, 2));
    const Mark outcome =
        row({verdict(claim_.holds()), label(said).role(claim_.holds() ? Role::good : Role::bad)})
            .spaced(6, 0)
            .opacity(is_done() ? 1 : 0);
    return panel(wrapping({claim_derivation(now_.step, whole_block_), outcome}).spaced(36, 6))
        .spaced(16, 4)
        .sized(0, 58)
        .grows()
        .reveals("proof");
  }

  const TwoOrders& both_;
  ProofMoment now_;
  ProofClaim claim_;
  float vector_limit_ = vivid_limit(claim_.original);
  Window window_;
  bool whole_block_;
  Order place_in_second_;  // of each word
  Order before_, after_;   // the words that are drawn, in the order of each sentence
};

}  // namespace

Mark proof_tables(const Scene& scene, const TwoOrders& both, ProofMoment now) {
  return ProofTables(scene, both, now).whole();
}

}  // namespace poslab
