#include "training/grammar.h"

#include <array>

#include "base/strings.h"
#include "numeric/random.h"

namespace poslab {
namespace {

struct Word {
  std::string chinese;
  std::string english;
  std::string other;  // a person as an object, or a verb after he, she or an animal
  bool third = false;
};

std::vector<std::vector<SentencePair>> write_all() {
  const std::vector<Word> people = {{"我", "I", "me"},          {"你", "you", "you"},
                                    {"我们", "we", "us"},       {"他", "he", "him", true},
                                    {"她", "she", "her", true}, {"猫", "cat", "cat", true},
                                    {"狗", "dog", "dog", true}, {"老鼠", "mouse", "mouse", true}};
  const std::vector<Word> verbs = {{"爱", "love", "loves"},
                                   {"恨", "hate", "hates"},
                                   {"追", "chase", "chases"},
                                   {"咬", "bite", "bites"},
                                   {"看见", "see", "sees"}};
  const std::vector<Word> postures = {
      {"坐在", "sit", "sits"}, {"站在", "stand", "stands"}, {"睡在", "sleep", "sleeps"}};
  const std::vector<Word> things = {
      {"帽子", "hat"}, {"桌子", "table"}, {"椅子", "chair"}, {"床", "bed"}, {"车", "car"}};
  const std::vector<Word> sides = {{"上", "on"}, {"下", "under"}, {"里", "in"}, {"旁边", "beside"}};
  const std::vector<Word> times = {{"今天", "today"}, {"现在", "now"}, {"每天", "daily"}};

  std::vector<std::vector<SentencePair>> patterns(4);
  const auto write = [&](size_t pattern, const Words& chinese, const Words& english) {
    // A fifth is held out, and with it the two sentences that the lab opens on.
    const std::string text = join(chinese, "");
    patterns[pattern].push_back(
        {chinese, english,
         Random(0).stream(text).below(5) == 0 || text == "猫坐在帽子上" || text == "我恨你"});
  };
  for (const Word& who : people) {
    const auto does = [&](const Word& verb) { return who.third ? verb.other : verb.english; };
    const auto each_place = [&](const auto& visit) {
      for (const Word& thing : things) {
        for (const Word& side : sides) visit(thing, side);
      }
    };
    for (const Word& posture : postures) {
      each_place([&](const Word& thing, const Word& side) {
        write(0, {who.chinese, posture.chinese, thing.chinese, side.chinese},
              {who.english, does(posture), side.english, thing.english});
      });
    }
    for (const Word& verb : verbs) {
      for (const Word& whom : people) {
        write(1, {who.chinese, verb.chinese, whom.chinese}, {who.english, does(verb), whom.other});
        for (const Word& when : times)
          write(2, {who.chinese, when.chinese, verb.chinese, whom.chinese},
                {who.english, does(verb), whom.other, when.english});
        each_place([&](const Word& thing, const Word& side) {
          write(3, {who.chinese, "在", thing.chinese, side.chinese, verb.chinese, whom.chinese},
                {who.english, does(verb), whom.other, side.english, thing.english});
        });
      }
    }
  }
  return patterns;
}

}  // namespace

const std::vector<std::vector<SentencePair>>& toy_sentences() {
  static const auto all = write_all();
  return all;
}

}  // namespace poslab
