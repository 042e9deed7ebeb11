// Known mistakes as changes to a recipe. One that gives every number names the mistake. Where the expected
// recipe does so too, it is something that the numbers cannot show.
#pragma once

#include <optional>
#include <vector>

#include "diagnosis/recipe.h"

namespace poslab {

struct Slip {
  Mistake mistake;
  Recipe recipe;
  std::optional<Spec> follows;  // if a spec can say it
};

/// In RoPE's settings and formula. The arguments are those of `recipe_for`.
std::vector<Slip> rope_slips(const Spec& rope, Subject subject, int cols, Shape head);

/// Blames `mistake`. If such numbers can be sound practice, the verdict also says when, and how to tell.
void blame_unless_sound(Mistake mistake, Diagnosis& found);

/// Says which of the `unseen` mistakes the numbers would not have shown.
void remark_unseen(std::vector<Mistake> unseen, Diagnosis& found);

}  // namespace poslab
