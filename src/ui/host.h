// What the interface needs from the browser or the desktop, and what it tells them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "plot/geometry.h"
#include "plot/painter.h"

namespace poslab {

/// One character, in device pixels. `left` and `top` are from the pen, on the baseline.
struct Glyph {
  float advance = 0;
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  bool coloured = false;
  std::vector<uint8_t> rgba;
};

enum class Picking : uint8_t { file, folder, paste };

class Host {
 public:
  virtual ~Host() = default;

  /// `character` may be several code points, such as a joined emoji. `font.size` is the em, in device pixels.
  virtual Glyph rasterize(std::string_view character, Font font) = 0;

  /// Whether the host lays real text inputs over the page, for IME, phone keyboards and paste.
  virtual bool draws_fields() const = 0;

  // These three return what to tell the user, if anything.
  virtual Text save(const std::string& name, std::string_view bytes) = 0;
  virtual Text share() = 0;
  virtual Text copy(const std::string& text) = 0;

  /// Without a dialog, a path is typed.
  virtual bool has_file_dialog() const = 0;
  /// Asks for the value of the parameter `key`. Returns it if it is known at once, and otherwise nothing.
  virtual std::string pick(const std::string& key, Picking how) = 0;

  virtual bool has_full_screen() const = 0;
  virtual void toggle_full_screen() = 0;

  /// Opens a scene in a playground of its own, beside the page that embeds this one. False if it cannot.
  virtual bool open_apart(const std::string& /*link*/) { return false; }

  virtual bool has_guide() const { return false; }
  virtual void open_guide(const std::string& /*chapter*/) {}
};

/// A drawn thing, described so that the host can lay an HTML element over it. `Widgets::activate` is the way
/// back.
struct Twin {
  std::string id;
  // heading, subheading, text, status, alert, button, opener, checkbox, slider, select, field, number,
  // progress, play, scrubber, handle, figure, or plot (a figure that takes keys)
  std::string role;
  Rect area;
  std::string label;
  std::string value;
  std::string hint;  // a field's placeholder, a slider's value in words, or a figure's summary
  std::vector<std::string> options;
  int steps = 0;       // of a slider or a scrubber, whose value counts them
  bool on = false;     // pressed, open or checked; a field that was refused; a figure that zooms
  bool grabs = false;  // a finger on it must not scroll the page
};

}  // namespace poslab
