// Transformer-XL's score as four parts, and which of them each change to the two words reaches.
#include <array>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "labs/relative/picture.h"

namespace poslab {
namespace {

using namespace marks;

struct ScorePart {
  const char* name;
  char left, right;  // the letters of its dot product
};
constexpr std::array<ScorePart, 4> score_parts = {{{"content", 'q', 'k'},
                                                   {"position", 'q', 'r'},
                                                   {"global_content", 'u', 'k'},
                                                   {"global_position", 'v', 'r'}}};

using PartValues = std::array<double, score_parts.size()>;

Mark part_letter(char letter) {
  Mark mark = variable(std::string(1, letter));
  if (letter == 'q') mark.role(Role::query);
  if (letter == 'k') mark.role(Role::key);
  if (letter == 'r') mark.role(Role::position);
  return mark;
}

class PartsPicture {
 public:
  PartsPicture(const Scene& scene, const Spec& spec, const Words& words, const WordPair& pair)
      : pair_(pair),
        hook_(with_stand_ins(spec.encoding().offsets, 1, pair.shape.dim)),
        page_(query_page(scene)) {
    constexpr int slide = 5;
    const auto at = static_cast<int>(page_.now);
    const int key_at = at + pair.offset;
    const std::string& query = pair.query_word;
    const std::string& key = pair.key_word;
    const std::string other = other_word(words, 1 % static_cast<int>(words.size()), query);
    trials_ = {{"now", msg("relative.parts.now"), values(query, at, key, key_at)},
               {"slid", msg("relative.parts.slid", slide), values(query, at + slide, key, key_at + slide)},
               {"moved", msg("relative.parts.moved"), values(query, at, key, key_at + 1)},
               {"new_query", msg("relative.parts.new_query", excerpt(other)), values(other, at, key, key_at)},
               {"new_key", msg("relative.parts.new_key", excerpt(other)), values(query, at, other, key_at)}};
  }

  Figure figure() const {
    const Mark legend = label(msg("relative.parts.legend")).small().role(Role::muted);
    return {
        .caption = msg("relative.parts.caption"),
        .body =
            Diagram{
                .root = column({word_slots(pair_, page_), either({wide(), narrow()}), legend}).spaced(0, 14),
                .about = msg("relative.parts.about", pair_.query_word, pair_.key_word, trials_[0].score())},
        .player = page_.player()};
  }

 private:
  struct Trial {
    std::string id;
    Text title;
    PartValues parts;

    double score() const { return std::accumulate(parts.begin(), parts.end(), 0.0); }
  };

  PartValues values(const std::string& query, int query_at, const std::string& key, int key_at) const {
    const Matrix q = pair_.queries_of({query});
    const Matrix k = pair_.keys_of({key});
    const OffsetVectors own = hook_->vectors(std::array<int64_t, 1>{key_at - query_at}, 0);
    const auto scaled = [](const Matrix& a, const Matrix& b) {
      return dot(a.row(0), b.row(0)) / std::sqrt(a.cols());
    };
    return {scaled(q, k), scaled(q, own.r), scaled(own.u, k), scaled(own.v, own.r)};
  }

  // In the first row each number has a frame. Below it, only those that differ from it have.
  Mark number(const Trial& trial, const std::string& name, double value, double now, bool is_wide) const {
    const bool is_first = &trial == trials_.data();
    const bool stands_out = is_first || value != now;
    Mark mark = stands_out ? token(brief_number(value)).bold() : label(brief_number(value)).role(Role::muted);
    if (stands_out && !is_first) mark.role(Role::accent);
    if (stands_out) mark.sized(is_wide ? 84 : 58, is_wide ? 32 : 28);
    if (!is_wide) mark.small();
    return mark.id(trial.id + "." + name).value(value);
  }

  Marks numbers(const Trial& trial, bool is_wide) const {
    Marks all;
    for (size_t i = 0; i < score_parts.size(); ++i) {
      all.push_back(number(trial, score_parts[i].name, trial.parts[i], trials_[0].parts[i], is_wide));
      if (is_wide) all.push_back(label(i + 1 < score_parts.size() ? "+" : "=").role(Role::muted));
    }
    return all;
  }
  Mark total(const Trial& trial, bool is_wide) const {
    return number(trial, "score", trial.score(), trials_[0].score(), is_wide);
  }
  static Mark score_title() { return heading(msg("axis.score")).explains("score"); }

  static Marks titles(bool is_wide) {
    Marks all;
    for (const ScorePart& part : score_parts) {
      const std::string id = std::string("relative.parts.") + part.name;
      const Mark product = group({part_letter(part.left), label("·"), part_letter(part.right)});
      const Mark name = heading(msg(id)).note(msg(id + ".note"));
      all.push_back(is_wide ? block(column({name, formula({product})}).spaced(0, 2)).sized(156)
                            : column({product, name}).spaced(0, 2));
      if (is_wide) all.emplace_back();
    }
    return all;
  }

  Mark wide() const {
    std::vector<Marks> rows = {titles(true)};
    rows[0].insert(rows[0].begin(), Mark());
    rows[0].push_back(score_title());
    for (const Trial& trial : trials_) {
      Marks& cells = rows.emplace_back(numbers(trial, true));
      cells.insert(cells.begin(), label(trial.title).aligned(Align::right));
      cells.push_back(total(trial, true));
    }
    return grid(rows).spaced(10, 8).at_least(780);
  }

  // What changed, and the score, stand above the four parts.
  Mark narrow() const {
    const auto line = [](const Marks& cells) {
      Marks even;
      for (const Mark& one : cells) even.push_back(column({gap(70, 0).at_least(68), one}).spaced(0, 0));
      return row(even).spaced(3, 0);
    };
    Marks lines = {line(titles(false))};
    for (const Trial& trial : trials_) {
      const Mark top = row({label(trial.title).small().bold().aligned(Align::left).grows(), score_title(),
                            total(trial, false)});
      lines.push_back(panel(column({top, line(numbers(trial, false))}).spaced(0, 4)).spaced(6, 6));
    }
    return column(lines).spaced(0, 6);
  }

  const WordPair& pair_;
  std::shared_ptr<const OffsetHook> hook_;  // of one head
  PositionPage page_;
  std::vector<Trial> trials_;
};

}  // namespace

Figure parts_picture(const Scene& scene, const Spec& spec, const Words& words, const WordPair& pair) {
  return PartsPicture(scene, spec, words, pair).figure();
}

}  // namespace poslab
