// CSV and its relatives, as spreadsheets and pandas save them.
#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "formats/array.h"
#include "formats/decimal_style.h"
#include "formats/printed.h"
#include "formats/printed_value.h"

namespace poslab {
namespace {

struct Line {
  int number;
  std::string_view text;
};

// What spreadsheets and pandas leave in place of a number. It must not pass for a comment or a heading.
bool starts_with_gap(std::string_view line) {
  const std::string cell = lowercase(trim(line.substr(0, line.find_first_of(",;|\t"))));
  constexpr std::array gaps = {"n/a",     "na",    "null",    "none",  "#n/a",
                               "#div/0!", "#num!", "#value!", "#ref!", "#name?"};
  return std::ranges::count(gaps, cell) > 0 || trim(line) == "\"\"";
}

std::vector<Line> filled_lines(std::string_view text) {
  std::vector<Line> lines;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const bool blank = line.find_first_not_of(" \t\r,;|\"") == std::string_view::npos;
    if ((!blank && !line.starts_with('#')) || starts_with_gap(line)) lines.push_back({number, line});
  }
  return lines;
}

// No table has two columns of whole numbers, so "0,8660" on a line of its own is one number.
bool is_comma_column(const std::vector<Line>& lines) {
  bool has_fraction = false;
  for (const Line& line : lines) {
    const std::string_view text = trim(line.text);
    if (std::ranges::count(text, ',') > 1 || text.find('.') != std::string_view::npos) return false;
    has_fraction = has_fraction || text.size() - std::min(text.find(','), text.size()) > 3;
  }
  return has_fraction;
}

// Judged by the last line, since a title or a header may hold anything.
char separator_of(const std::vector<Line>& lines) {
  const std::string_view last = trim(lines.back().text);
  for (const char separator : {'\t', ';', '|'}) {
    if (last.find(separator) != std::string_view::npos) return separator;
  }
  return last.find(',') != std::string_view::npos && !is_comma_column(lines) ? ',' : ' ';
}

std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c != separator || quoted) {
      cells.back() += c;
    } else if (separator != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  while (cells.size() > 1 && cells.back().empty()) cells.pop_back();
  return cells;
}

DecimalStyle style_of(const std::vector<Line>& lines, char separator) {
  DecimalStyle style;
  const auto may_hold_comma = [&](const Line& line) {
    return line.text.find(separator == ',' ? '"' : ',') != std::string_view::npos;
  };
  if (std::ranges::none_of(lines, may_hold_comma)) return style;
  for (const Line& line : lines) {
    for (const std::string& cell : cells_of(line.text, separator)) style.learn_from(cell);
  }
  return style;
}

std::vector<std::string> plain_cells(const Line& line, char separator, const DecimalStyle& style,
                                     const std::string& name) {
  std::vector<std::string> cells = cells_of(line.text, separator);
  for (std::string& cell : cells) {
    auto plain = style.plain(cell);
    if (!plain) fail("error.ambiguous_comma", name, line.number, excerpt(cell));
    cell = std::move(*plain);
  }
  return cells;
}

bool is_label(const std::string& cell) { return !parse_cell(cell) && !is_ellipsis(cell); }

bool is_words(std::vector<std::string> cells) {
  std::erase_if(cells, is_ellipsis);
  const auto numbers =
      std::ranges::count_if(cells, [](const std::string& cell) { return parse_cell(cell).has_value(); });
  return 2 * numbers < std::ssize(cells) - std::ranges::count(cells, "");
}

// pandas heads the columns 0, 1, 2 and so on. A first row of "0,1" could also be sin 0 and cos 0.
bool numbers_columns(std::span<const std::string> cells, const std::vector<std::string>& next) {
  const bool labelled = !parse_cell(cells[0]);
  if (labelled) cells = cells.subspan(1);
  cells = {cells.begin(), std::ranges::find_if(cells, is_ellipsis)};
  if (cells.empty()) return false;
  const int first = cells[0] == "1" && cells.size() > 2 ? 1 : 0;
  for (int i = 0; i < std::ssize(cells); ++i) {
    if (labelled ? parse_cell(cells[i]) != first + i : cells[i] != std::to_string(first + i)) return false;
  }
  return cells.size() != 2 || (next.size() >= 2 && parse_cell(next[next.size() - 2]) == 0.0F);
}

// Over a single column, "about 1" or "~1" may be its first value as well as its heading.
bool may_be_value(std::string_view line) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) || c > 127; };
  if (std::ranges::none_of(line, is_letter))
    return line.find_first_of("0123456789") != std::string_view::npos;
  std::vector<std::string> words = cells_of(trim(line), ' ');
  if (words.size() == 1) words = cells_of(words[0], ' ');  // it was quoted
  const auto last = parse_cell(words.back());
  // Frequencies and slopes begin at 1 or below, so "base: 10000" and "layer 0" are none.
  const bool is_likely = last && *last != 0 && std::abs(*last) <= 1;
  const bool is_title =
      words.back() == "1" && std::isupper(static_cast<unsigned char>(words[0][0]));  // "Table 1"
  if (line.find_first_of(":=") != std::string_view::npos) return is_likely && !is_title;
  if (words.size() != 2) return false;
  constexpr std::array hedges = {"about", "approx", "approx.", "around", "ca.", "roughly", "约", "大约"};

  return parse_cell(words[0]) || (last && std::ranges::count(hedges, lowercase(words[0])) > 0) ||
         (is_likely && !is_title);
}

// MATLAB and LibTorch print a factor, "1.0e+03 *", over numbers that they have divided by it.
bool is_common_factor(std::string_view line) {
  line = trim(line);
  return line.ends_with('*') && parse_cell(line.substr(0, line.size() - 1));
}

// The last of `lines` is the first row. No number that it depends on may have passed for a heading.
void check_headings(std::span<const Line> lines, size_t width, const std::string& name) {
  for (const Line& line : lines) {
    if (is_common_factor(line.text)) fail("error.common_factor", name, line.number);
  }
  if (lines.size() < 2) return;
  const Line& above = lines[lines.size() - 2];
  // The separator is judged by the last line, and a row that is cut short has none.
  for (const char separator : {'\t', ';', '|', ','}) {
    const std::vector<std::string> cells = cells_of(above.text, separator);
    const bool is_row = cells.size() > 1 &&
                        above.text.find_first_of(separator == ',' ? "." : ".,") != std::string_view::npos &&
                        std::none_of(cells.begin() + 1, cells.end(), [](std::string cell) {
                          std::ranges::replace(cell, ',', '.');
                          return is_label(cell);
                        });
    if (is_row && lines.back().text.find(separator) == std::string_view::npos)
      fail("error.ragged_line", name, lines.back().number, width, cells.size());
  }
  if (width == 1 && above.number + 1 == lines.back().number && may_be_value(above.text))
    fail("error.heading_or_value", name, above.number, excerpt(trim(above.text)));
}

// Without commas or tabs, lines of which only the last is shorter are one list.
bool is_wrapped(std::span<const Line> lines, char separator, size_t width, size_t last_width) {
  return separator == ' ' && last_width < width &&
         std::ranges::none_of(
             lines,
             [](const Line& line) {
               return trim(line.text).find_first_of(",;|\t\"") != std::string_view::npos;
             });
}

void note_cut(int64_t& cut, int64_t at, const std::string& name) {
  if (cut >= 0 && cut != at) fail("error.shortened", name);
  cut = at;
}

bool counts_rows(ConstView table, int column) {
  for (int r = 0; r < table.rows; ++r) {
    if (table(r, column) != std::floor(table(0, column)) + static_cast<float>(r)) return false;
  }
  return table.rows > 1;
}

}  // namespace

Array parse_delimited(std::string_view text, const std::string& name) {
  std::vector<Line> lines = filled_lines(text);
  const bool goes_on = !lines.empty() && is_ellipsis(trim(lines.back().text));
  if (goes_on) lines.pop_back();
  if (lines.empty()) fail("error.no_numbers_in", name, excerpt(text));
  const char separator = separator_of(lines);
  const DecimalStyle style = style_of(lines, separator);
  const auto cells_at = [&](size_t i) {
    return plain_cells(lines[std::min(i, lines.size() - 1)], separator, style, name);
  };

  size_t top = 0;
  const size_t last_width = cells_at(lines.size()).size();
  const auto is_heading = [&](const std::vector<std::string>& cells) {
    const bool has_word = (is_label(cells[0]) && !cells[0].empty()) || is_label(cells.back());
    const bool is_shape =
        cells[0].ends_with(':') && names_a_shape(cells[0]) && !is_label(cells_at(lines.size())[0]);
    return is_shape || is_words(cells) || (cells.size() != last_width && has_word);
  };
  const auto heads = [&](size_t i) {
    return i < lines.size() && !starts_with_gap(lines[i].text) && is_heading(cells_at(i));
  };
  // In a single column, the empty row under a title is written as "".
  while (heads(top) || (heads(top + 1) && trim(lines[top].text) == "\"\"")) ++top;
  if (top == lines.size()) fail("error.no_numbers_in", name, excerpt(lines[0].text));
  check_headings(std::span(lines).first(top + 1), cells_at(top).size(), name);
  if (top + 1 < lines.size() &&
      !is_wrapped(std::span(lines).subspan(top), separator, cells_at(top).size(), last_width) &&
      numbers_columns(cells_at(top), cells_at(top + 1)))
    ++top;

  Array array{.cuts = {-1, -1}};
  const std::vector<std::string> first = cells_at(top);
  const size_t width = first.size() - std::ranges::count_if(first, is_ellipsis);
  const bool labelled = width > 1 && is_label(first[0]) && is_label(cells_at(top + 1)[0]);
  const bool wrapped = !labelled && std::ranges::none_of(first, is_ellipsis) &&
                       is_wrapped(std::span(lines).subspan(top), separator, width, last_width);
  check_array_size(static_cast<double>(lines.size() - top) * (static_cast<double>(width) - 1), name);
  int64_t rows = 0;
  for (size_t i = top; i < lines.size(); ++i) {
    std::vector<std::string> cells = cells_at(i);
    const auto gap = std::ranges::find_if(cells, is_ellipsis) - cells.begin();
    const size_t gaps = std::erase_if(cells, is_ellipsis);
    if (cells.empty() && !wrapped) {
      note_cut(array.cuts[0], rows, name);
      continue;
    }
    if (gaps > 1 || (gaps > 0 && (wrapped || cells.size() != width))) fail("error.shortened", name);
    if (gaps > 0) note_cut(array.cuts[1], gap - (labelled ? 1 : 0), name);
    if (cells.size() != width && (!wrapped || i + 1 < lines.size()))
      fail("error.ragged_line", name, lines[i].number, cells.size(), width);
    for (size_t c = labelled ? 1 : 0; c < cells.size(); ++c) {
      const auto value = parse_cell(cells[c]);
      if (!value) fail("error.not_number_at", name, lines[i].number, c + 1, excerpt(cells[c]));
      array.values.push_back(*value);
    }
    ++rows;
  }
  if (goes_on && wrapped) fail("error.shortened", name);
  if (goes_on) note_cut(array.cuts[0], rows, name);
  if (array.values.empty()) fail("error.no_numbers_in", name, excerpt(lines[0].text));
  if (top > 0) array.notes.push_back(msg("read.heading", lines[top].number));
  array.shape = {rows, static_cast<int64_t>(width - (labelled ? 1 : 0))};
  if (wrapped) {
    array.shape = {1, std::ssize(array.values)};
    array.notes.push_back(msg("read.wrapped"));
    return array;
  }

  // In the encoding `integer`, every column counts the rows.
  ConstView table = array.view();
  const auto counts = [&](int column) {
    ConstView unbroken = table;
    if (array.cuts[0] > 1) unbroken.rows = static_cast<int>(array.cuts[0]);
    return counts_rows(unbroken, column);
  };
  const bool is_integer = table.cols > 2 && counts(table.cols - 1) && table(0, 0) == table(0, table.cols - 1);
  while (!is_integer && table.cols > 1 && counts(0)) {
    table = table.col_block(1, table.cols - 1);
    if (array.cuts[1] > 0) --array.cuts[1];
  }
  if (!is_integer && table.cols > 1 && table.rows > 3 && array.cuts[1] < 0 && counts(table.cols - 1))
    table = table.col_block(0, table.cols - 1);
  if (std::cmp_less(table.cols, width)) array.notes.push_back(msg("read.index"));
  const Matrix kept(table);
  array.shape[1] = kept.cols();
  array.values.assign(kept.values().begin(), kept.values().end());
  return array;
}

}  // namespace poslab
