// Numbers in text of any origin. They stand in brackets, or else in lines, and all around them is label.
#include "formats/printed.h"

#include <algorithm>
#include <exception>

#include "base/error.h"
#include "base/strings.h"
#include "formats/labelled_line.h"
#include "formats/named_arrays.h"
#include "formats/printed_value.h"

namespace poslab {
namespace {

std::string without_colours(std::string_view text) {
  std::string plain;
  for (size_t at = text.find("\x1B["); at != std::string_view::npos; at = text.find("\x1B[")) {
    plain += text.substr(0, at);
    text.remove_prefix(std::min(text.find_first_not_of("0123456789;?", at + 2), text.size() - 1) + 1);
  }
  return plain += text;
}

// "[rank3]", or torchrun's "[default3]", near the start of a line.
std::string_view rank_tag(std::string_view line) {
  constexpr size_t longest_prefix = 80;
  line = line.substr(0, longest_prefix);
  const size_t at = std::min({line.find("[rank"), line.find("[Rank"), line.find("[default")});
  const size_t end = line.find(']', at);
  return end == std::string_view::npos ? "" : line.substr(at, end + 1 - at);
}

// Every process of a run prints its own copy, and their lines may alternate. Lines keep their numbers,
// and come out with LF.
std::string of_first_rank(std::string_view text, std::vector<Text>& notes) {
  std::string kept;
  std::string_view first;
  bool has_others = false;
  for (const std::string_view line : split_lines(text)) {
    const std::string_view tag = rank_tag(line);
    if (first.empty()) first = tag;
    if (tag.empty() || tag == first) {
      kept += line;
    } else {
      has_others = true;
    }
    kept += '\n';
  }
  if (has_others) notes.push_back(msg("read.one_rank", excerpt(first)));
  return kept;
}

int64_t numbers_in(std::string_view text, int64_t enough) {
  int64_t count = 0;
  while (!text.empty() && count < enough) {
    if (take_value(text)) {
      ++count;
    } else {
      text.remove_prefix(first_word(text).size());
    }
  }
  return count;
}

// The title of a table may have brackets too. Then more numbers follow them than they hold.
bool has_brackets_only_in_title(std::string_view text) {
  const size_t first = text.find_first_of("[{(");
  if (first == std::string_view::npos) return true;
  const size_t last = text.find_last_of("[]{}()");
  const size_t end = text.find('\n', last);
  if (first == 0 || end == std::string_view::npos || text.find_first_of("]})", last) != last ||
      std::min(text.find("tensor("), text.find("array(")) != std::string_view::npos)
    return false;
  const std::string_view rest = text.substr(end);
  const int64_t inside = numbers_in(text.substr(first, last - first), limits::table_cells);
  return without_closing_prose(rest).size() == rest.size() && numbers_in(rest, inside + 1) > inside;
}

Printout as_table(std::string_view text, const std::string& name) {
  const std::string_view rows = without_closing_prose(text);
  Printout printout;
  printout.arrays.push_back({"", parse_delimited(rows, name)});
  const std::string_view rest = trim(text.substr(rows.size()));
  if (!rest.empty() && !rest.starts_with('#'))
    printout.notes.push_back(msg("read.passed_over", excerpt(rest)));
  return printout;
}

// CSV has its own rules for headings, indices and commas. They come first unless the text has the marks of
// labels, which they would take for a heading and lose a row with.
Printout in_lines(std::string_view text, const std::string& name) {
  const bool has_marks = text.find_first_of(":=[") != std::string_view::npos;
  std::exception_ptr refusal;
  if (has_marks) {
    try {
      Printout labelled = labelled_rows(text, name);
      if (!labelled.arrays.empty() && !labelled.is_table) return labelled;
    } catch (const Error&) {
      refusal = std::current_exception();
    }
  }
  if (refusal && text.starts_with('[')) std::rethrow_exception(refusal);
  try {
    return as_table(text, name);
  } catch (const Error& error) {
    const bool is_spreadsheet = text.find_first_of(",;\t") != std::string_view::npos;
    if (refusal && (!is_spreadsheet || error.text().id() == "error.no_numbers_in"))
      std::rethrow_exception(refusal);
    if (has_marks || text.find_first_of(",;") != std::string_view::npos) throw;
    refusal = std::current_exception();
  }
  try {
    Printout labelled = labelled_rows(text, name);
    if (!labelled.arrays.empty() && !labelled.is_table) return labelled;
  } catch (const Error&) {
    std::rethrow_exception(refusal);
  }
  std::rethrow_exception(refusal);
}

}  // namespace

std::vector<Array> parse_printed(std::string_view text, const std::string& name) {
  std::vector<Text> notes;
  const std::string cleaned = of_first_rank(without_colours(text), notes);
  text = trim(cleaned);
  Printout printout = has_brackets_only_in_title(text) ? Printout{} : bracketed_arrays(text, name);
  if (printout.arrays.empty()) printout = in_lines(text, name);

  std::vector<NamedArray> found;
  for (PrintedArray& printed : printout.arrays)
    found.push_back({printed.name, [&] { return std::move(printed.array); }});
  std::vector<Array> arrays = pick_arrays(found, Naming::labels, name);
  if (!notes.empty()) arrays[0].has_more = true;  // from other ranks
  notes.insert(notes.end(), printout.notes.begin(), printout.notes.end());
  arrays[0].notes.insert(arrays[0].notes.end(), notes.begin(), notes.end());
  return arrays;
}

}  // namespace poslab
