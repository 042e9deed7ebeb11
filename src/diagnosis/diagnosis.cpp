#include "diagnosis/diagnosis.h"

#include <algorithm>
#include <array>

namespace poslab {
namespace {

void revoke_clearing(Diagnosis& found) {
  found.rule_out_clearing();
  std::erase_if(found.remarks, [](const Text& remark) { return remark.id().starts_with("checked."); });
}

}  // namespace

std::string id_of(Subject subject) {
  constexpr std::array ids = {"table", "frequencies", "slopes", "rotation",  "cache",
                              "bias",  "window",      "mask",   "positions", "zeros"};
  return ids.at(static_cast<size_t>(subject));
}

std::string id_of(Conclusion conclusion) {
  constexpr std::array ids = {"convention", "mistake", "unknown"};
  return ids.at(static_cast<size_t>(conclusion));
}

Text Difference::sentence() const {
  return place.empty() ? msg("differs.plain", title, found, expected)
                       : msg("differs.at", title, found, expected, place);
}

Conclusion Diagnosis::verdict() const {
  if (has_mistake()) return Conclusion::mistake;
  return spec.empty() ? Conclusion::unknown : Conclusion::convention;
}

double Diagnosis::max_error() const {
  return std::max<double>(other_error, largest(difference(given, reference)));
}

Text Diagnosis::headline() const {
  if (has_mistake() && !unless.empty()) return msg("verdict.either", title_of(mistake), unless);
  if (has_mistake()) return msg("verdict.mistake", title_of(mistake));
  if (!lead.empty()) return lead;
  if (spec.empty()) return msg("verdict.unknown");
  return msg(is_cleared ? "verdict.cleared" : "verdict.convention", msg("subject." + id_of(subject)), spec,
             max_error());
}

Text Diagnosis::explanation() const {
  std::vector<Text> parts = {headline()};
  if (has_mistake()) parts.push_back(sign_of(mistake));
  for (const Difference& one : differences) parts.push_back(one.sentence());
  parts.insert(parts.end(), remarks.begin(), remarks.end());
  if (has_mistake()) parts.push_back(msg("verdict.fix", fix_of(mistake)));
  return sentences(parts);
}

void Diagnosis::blame(Mistake found, const Text& sound_if) {
  mistake = found;
  unless = sound_if;
  revoke_clearing(*this);
}

void Diagnosis::add_mistake(Mistake found) {
  if (has_mistake()) {
    remarks.push_back(msg("remark.also", title_of(found)));
  } else {
    blame(found);
  }
}

void Diagnosis::clear() {
  is_cleared = true;
  const bool is_rope = spec.starts_with("rope");
  remarks.push_back(msg(is_rope ? "checked.rope" : "checked.encoding"));
}

void Diagnosis::rule_out_clearing() {
  is_cleared = false;
  assumed.clear();
}

void Diagnosis::describe_only() {
  revoke_clearing(*this);
  if (verdict() == Conclusion::convention) remarks.push_back(msg("remark.described"));
}

void Diagnosis::assume(const Text& note) {
  notes.push_back(note);
  if (is_cleared || !assumed.empty()) assumed.emplace_back(note.id().substr(note.id().rfind('.') + 1));
  is_cleared = false;
}

void Diagnosis::withhold(const Text& reason) {
  blame(Mistake::none);
  spec.clear();
  lead = reason;
}

void Diagnosis::withhold_comparison(const Text& reason, const std::string& followed) {
  remarks = {followed.empty() ? Text() : msg("remark.follows", followed)};
  differences.clear();
  withhold(reason);
}

}  // namespace poslab
