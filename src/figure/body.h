// The contract of a kind of figure. A kind is a plain struct, which says what its numbers mean, and the
// functions beside it that FigureKind names. Nothing lists the kinds: the screen, SVG, text, JSON, CSV and
// the twin for screen readers all go through Body.
#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <utility>

#include "figure/canvas.h"
#include "formats/json_writer.h"
#include "numeric/matrix.h"

namespace poslab {

class Scene;

/// The state in which a figure is exported.
struct Exported {
  Lang lang = Lang::en;
  const Focus& pins;
};

struct Traits {
  bool prose = false;  // its title is a heading, its inputs come first, and it is not offered for export
  bool zoomable = false;
  bool draws_readout = false;  // itself, beside what is pointed at, so none is written below it
};

/// `draw` goes down from the top of `box`, as far as it needs. `summary` is the figure in a sentence, for
/// those who cannot see it. `write_json` adds members to the figure's object, "kind" first.
template <class Kind>
concept FigureKind = requires(const Kind& kind, const Canvas& canvas, JsonWriter& json, const Exported& as) {
  { draw(canvas, kind, Rect{}) } -> std::same_as<Placed>;
  { summary(kind) } -> std::same_as<Text>;
  write_json(json, kind, as);
};

// A kind may also have its own of these. Each default does nothing.

Traits traits(const FigureKind auto& /*kind*/) { return {}; }
/// Works out, once, what the lab left open, such as the top of a colour scale.
void settle(FigureKind auto& /*kind*/) {}
/// Pins what the scene's parameters point at in the figure.
void pin(const FigureKind auto& /*kind*/, const Scene& /*scene*/, Focus& /*pins*/) {}
/// The value and arithmetic of what `focus` picks out.
Text readout(const FigureKind auto& /*kind*/, const Focus& /*focus*/) { return {}; }
/// Where the arrow keys take the focus.
Focus stepped(const FigureKind auto& /*kind*/, const Focus& /*focus*/, Step /*step*/) { return {}; }

/// A kind that has `to_csv` can be saved as .csv. It starts with a header.
template <class Kind>
concept HasCsv = requires(const Kind& kind, const Exported& as) {
  { to_csv(kind, as) } -> std::same_as<std::string>;
};

/// A kind that has `to_matrix` can be saved as .npy.
template <class Kind>
concept HasMatrix = requires(const Kind& kind, const Focus& pins) {
  { to_matrix(kind, pins) } -> std::same_as<Matrix>;
};

/// The functions above, for a figure whose kind is known only at run time.
class AnyKind {
 public:
  virtual ~AnyKind() = default;

  virtual Placed draw_on(const Canvas& canvas, Rect box) const = 0;
  virtual Text in_words() const = 0;
  virtual void add_json(JsonWriter& json, const Exported& as) const = 0;
  virtual Traits kind_traits() const = 0;
  virtual void add_pins(const Scene& scene, Focus& pins) const = 0;
  virtual Text readout_at(const Focus& focus) const = 0;
  virtual Focus step_from(const Focus& focus, Step step) const = 0;
  virtual bool has_csv() const = 0;
  virtual std::string csv(const Exported& as) const = 0;
  virtual bool has_matrix() const = 0;
  virtual Matrix matrix(const Focus& pins) const = 0;
};

/// A figure's data, of any kind. It never changes, so copies share it.
class Body {
 public:
  template <class Kind>
    requires(!std::same_as<Kind, Body>)
  Body(Kind data) : held_(new Held<Kind>(std::move(data))) {}

  const AnyKind* operator->() const { return held_.get(); }

  /// Null if it is of another kind.
  template <FigureKind Kind>
  const Kind* as() const {
    const auto* held = dynamic_cast<const Held<Kind>*>(held_.get());
    return held ? &held->data : nullptr;
  }

 private:
  template <FigureKind Kind>
  struct Held final : AnyKind {
    Kind data;

    explicit Held(Kind&& given) : data(std::move(given)) { settle(data); }

    Placed draw_on(const Canvas& canvas, Rect box) const override { return draw(canvas, data, box); }
    Text in_words() const override { return summary(data); }
    void add_json(JsonWriter& json, const Exported& as) const override { write_json(json, data, as); }
    Traits kind_traits() const override { return traits(data); }
    void add_pins(const Scene& scene, Focus& pins) const override { pin(data, scene, pins); }
    Text readout_at(const Focus& focus) const override { return readout(data, focus); }
    Focus step_from(const Focus& focus, Step step) const override { return stepped(data, focus, step); }
    bool has_csv() const override { return HasCsv<Kind>; }
    std::string csv([[maybe_unused]] const Exported& as) const override {
      if constexpr (HasCsv<Kind>) return to_csv(data, as);
      return {};
    }
    bool has_matrix() const override { return HasMatrix<Kind>; }
    Matrix matrix([[maybe_unused]] const Focus& pins) const override {
      if constexpr (HasMatrix<Kind>) return to_matrix(data, pins);
      return {};
    }
  };

  std::shared_ptr<const AnyKind> held_;
};

}  // namespace poslab
