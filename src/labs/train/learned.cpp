#include "labs/train/learned.h"

#include <algorithm>

#include "base/numbers.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/table.h"
#include "labs/shared/axes.h"
#include "labs/shared/named_tables.h"
#include "labs/train/contestant_recipe.h"

namespace poslab {
namespace {

struct LearnedHead {
  int head;
  Text place;
  std::vector<std::pair<std::string, double>> numbers;
};

bool has_numbers(const Encoding& block) { return block.bias && !block.bias->named_numbers(0).empty(); }

// Those whose bias has numbers to learn, block by block, as the first run left them.
std::vector<LearnedHead> learned_heads(const Contestant& contestant) {
  const std::vector<double>& weights = contestant.runs[0]->result.weights;
  if (weights.empty()) return {};
  const TransformerRecipe recipe = recipe_of(contestant);
  if (std::ranges::none_of(recipe.spec.encodings(), has_numbers)) return {};
  const auto model = recipe.model(weights);
  const std::vector<Encoding>& blocks = model->encodings();
  std::vector<LearnedHead> all;
  for (int block = 0; block < std::ssize(blocks); ++block) {
    if (!has_numbers(blocks[block])) continue;
    for (int head = 0; head < recipe.config.heads; ++head)
      all.push_back({.head = head,
                     .place = blocks.size() == 1 ? Text(head) : msg("train.learned.place", head, block),
                     .numbers = blocks[block].bias->named_numbers(head)});
  }
  return all;
}

}  // namespace

void add_learned_table(const std::vector<Contestant>& field, Report& report) {
  const auto learner = std::ranges::find_if(
      field, [](const Contestant& contestant) { return !contestant.runs[0]->result.table.empty(); });
  if (learner == field.end()) return;
  const TransformerRecipe recipe = recipe_of(*learner);
  const MatrixPtr table = share(learner->runs[0]->result.table);
  const Matrix start = recipe.spec.table()->codes({table->rows(), table->cols()});

  Figure note{.id = "learned", .title = msg("train.learned"), .body = Note{msg("train.learned.note")}};
  if (learner->runs[0]->done && learner->error().empty())
    note.actions = table_actions(trained_table_id(learner->recipe), table->rows(), table->cols());
  report.add(std::move(note));
  report.add({.id = "learned.table",
              .title = msg("train.learned.table"),
              .span = 6,
              .body = Heatmap{.values = table, .rows = position_axis(), .cols = column_axis()}});
  report.add(
      {.id = "learned.change",
       .title = msg("train.learned.change"),
       .span = 6,
       .body = Heatmap{
           .values = share(difference(*table, start)), .rows = position_axis(), .cols = column_axis()}});
}

void add_learned_numbers(const std::vector<Contestant>& field, Report& report) {
  Table table{.header = {msg("param.encoding"), msg("param.head")}};
  const size_t labels = table.header.size();
  std::vector<std::string> names;  // a column for each that some formula uses
  for (const Contestant& contestant : field) {
    for (const LearnedHead& learned : learned_heads(contestant)) {
      std::vector<Cell> row = {{learned.head == 0 ? contestant.name : Text()}, {learned.place}};
      for (const auto& [name, value] : learned.numbers) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
        row.resize(labels + names.size());
        row[labels + (std::ranges::find(names, name) - names.begin())] = {significant(value, 4)};
      }
      table.rows.push_back(std::move(row));
    }
  }
  if (table.rows.empty()) return;
  table.header.insert(table.header.end(), names.begin(), names.end());
  for (std::vector<Cell>& row : table.rows) row.resize(table.header.size());
  report.add({.id = "learned.numbers",
              .title = msg("train.learned.numbers"),
              .caption = msg("train.learned.numbers.caption"),
              .body = std::move(table)});
}

}  // namespace poslab
