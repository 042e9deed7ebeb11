// A lab answers one question: it is parameters, presets, and a function from a scene to a report.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "figure/report.h"
#include "runtime/assets.h"
#include "scene/scene.h"

namespace poslab {

/// A "try this": the lab's defaults with these changes.
struct Preset {
  std::string id;
  std::vector<std::pair<std::string, Text>> changes;
  std::string reveals;  // the figure that shows its point, if that is not the picture
  bool is_myth = false;

  /// The message preset.LAB.ID, or the claim of the myth.
  Text title(const std::string& lab) const;
};

/// Something that tutorials often say. Its claim is the message choice.myth.ID.
struct Myth {
  std::string id;
  std::vector<Text> (*measure)();  // the arguments of the message myth.ID, which refutes it
};

/// A preset that puts the myth `id` to the test.
Preset myth(const std::string& id, std::vector<std::pair<std::string, Text>> changes);

/// Files, or one folder, that were dropped on the page or pasted into it.
struct Drop {
  std::vector<std::string> names;
  bool is_folder = false;
};

/// How long a lab's jobs take, which decides the buttons that it gets.
enum class Work : uint8_t {
  brief,
  lasting,   // keeps room for Pause and Cancel
  training,  // the same, and Start over
};

/// Figures that the page shows, and computes, only once the reader opens them. Its title is the message
/// section.LAB.ID.
struct Section {
  std::string id;
  std::vector<std::string> figures;

  /// The scene's `open` names it, or says "all". A scene that names its `figures` has no closed sections.
  bool is_open(const Scene& scene) const;
};

/// Its messages are lab.ID (a short name), lab.ID.question and lab.ID.intro.
struct Lab {
  std::string id;
  std::string group;  // headed by the message group.GROUP
  std::vector<Parameter> parameters;
  std::vector<Preset> presets;
  std::vector<std::string> figures;  // the ids that `figures=` may name
  std::vector<Section> sections;     // a figure that is in none is always on the page
  std::vector<std::string> upfront;  // the ids of at most three controls that stand beside the picture
  Report (*run)(const Scene& scene, Assets& assets);
  Work work = Work::brief;
  Fields thumbnail;  // changes that make its picture in the gallery quicker, or more telling

  /// The values that open a drop here, if this lab can read it. `present` may be another lab's scene.
  std::optional<Fields> (*take)(const Drop& drop, const Scene& present) = nullptr;
  /// Whether a safetensors file that is dropped on it is numbers to read, and not part of a model.
  bool reads_tensors = false;
};

/// The fields of `scene` after `change`, less any values that the change makes stale. Another lab starts
/// afresh, and so does a `tour` or a `slide` that comes without a `lab`.
Fields changed(const Scene& scene, const Fields& change);

/// The fields that open `lab` afresh, or one of its presets, with the reader's keys of `scene`. Within one
/// lab they keep its files too, unless the preset names them.
Fields opening(const Scene& scene, const std::string& lab, const Preset& preset = {});

}  // namespace poslab
