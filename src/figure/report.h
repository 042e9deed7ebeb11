// What a lab has to say about a scene.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "figure/figure.h"

namespace poslab {

/// How the scene's other values bear on the control of one parameter.
struct ControlHint {
  bool unused = false;
  std::string placeholder;           // what an empty text or an open default stands for
  std::vector<double> stops;         // the values that a slider may take now, rising; empty for any
  std::vector<std::string> upfront;  // the options of an encoding that are not tucked away
};

struct Report {
  Text finding;
  std::vector<Figure> figures;
  std::vector<std::pair<std::string, double>> measures;  // the finding's numbers, for programs
  std::map<std::string, ControlHint, std::less<>> hints;
  std::vector<std::string>
      upfront;  // the controls beside the picture, where they are not the lab's usual ones
  Focus pins;
  std::vector<std::string> specs;  // the encodings on show, where the scene's own keys do not say
  bool waiting = false;  // for a file, which may yet be refused. Without figures, those on show stay.

  void add(Figure figure);
  void unused(const std::vector<std::string>& keys);
};

/// For while a file is being read.
Report waiting_report();

}  // namespace poslab
