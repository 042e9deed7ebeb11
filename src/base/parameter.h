// A parameter is declared once. Widgets, links, flags, help and validation all read the declaration.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"

namespace poslab {

/// Keys with their values as text: a link, a set of flags, or a change to a scene.
using Fields = std::vector<std::pair<std::string, std::string>>;

enum class Kind : uint8_t {
  integer,
  real,
  reals,  // up to `most_reals`, separated by commas
  flag,
  choice,
  text,
  encoding,   // one spec
  encodings,  // specs separated by ";"
  file,       // a path, or the name of something that was dropped or pasted
  folder,
};

inline constexpr size_t most_reals = 6;

enum class Placement : uint8_t {
  main,    // always visible
  more,    // behind "More"
  figure,  // in the figure that names it
  hidden,  // set by pointing at a figure, or from outside
};

struct Range {
  double low = 0;
  double high = 0;
};

struct Parameter {
  std::string key;
  Kind kind = Kind::text;
  Text initial;  // a message, where it depends on the language; an empty integer or spec is left to its user
  Range range;   // the accepted numbers
  Range slider;  // the part of them that a slider covers, if not all
  bool logarithmic = false;
  std::vector<std::string>
      choices;  // each labelled by the message choice.KEY.CHOICE; or the schemes on offer
  Placement placement = Placement::main;
  std::string label;                // a message id, if not param.KEY
  std::vector<std::string> resets;  // keys that an edit of this one makes stale
  bool is_lasting = false;          // it says where things come from, as a file does
  std::string describes;            // a key whose value this one is about, and goes with when it is replaced
  bool has_open_default = false;    // a lab may have a better one, so a value that is given is always written

  bool outlasts_presets() const { return is_lasting || kind == Kind::file || kind == Kind::folder; }
  Text title() const { return msg(label.empty() ? "param." + key : label); }
  Text title_of(const std::string& choice) const { return msg("choice." + key + "." + choice); }

  /// The one spelling of `typed`. Fails with the cause if it is not a value of this parameter.
  std::string canonical(std::string_view typed) const;
};

/// Validated values for a list of parameters, which must outlive them.
class Values {
 public:
  /// Later fields override earlier ones. Fails on a key that is not declared.
  Values(const std::vector<Parameter>& parameters, const Fields& fields, Lang lang = Lang::en);

  const std::vector<Parameter>& parameters() const { return *parameters_; }
  const Parameter* find(std::string_view key) const;

  const std::string& text(std::string_view key) const;
  double real(std::string_view key) const;
  int64_t whole(std::string_view key) const { return static_cast<int64_t>(real(key)); }
  /// A size or an index. One past 2^30, as a pin may be, reads as 2^30: beyond any end, with room for a sum.
  int count(std::string_view key) const;
  bool flag(std::string_view key) const { return text(key) == "true"; }

  /// The values that differ from their defaults or close an open one, in the order of declaration.
  const Fields& changed() const { return changed_; }

 private:
  const std::vector<Parameter>* parameters_;
  std::vector<std::string> values_;  // one for each parameter
  Fields changed_;
};

/// Fails on a web address: a link that names a file must never cause a request.
std::string local_path(std::string_view typed);

/// The last value given for `key`, or else `otherwise`.
std::string field(const Fields& fields, std::string_view key, std::string_view otherwise = {});

/// Reads "2, 1, 0" as whole numbers from 0 to `count` - 1. `key` names the list in messages.
std::vector<int> parse_indices(std::string_view key, std::string_view list, int count);

}  // namespace poslab
