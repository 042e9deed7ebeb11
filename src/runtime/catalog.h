// All that the framework knows of the labs. It is given them, and names none.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/lab.h"
#include "runtime/tour.h"

namespace poslab {

/// Thrown on a page that has yet to download this `shipped_text`.
struct TextAwaited {
  std::string name;
};

class Catalog {
 public:
  struct Contents {
    std::vector<Lab> labs;
    std::string default_lab;         // of a link that names none
    std::string front_lab;           // of a page that is opened with no link at all
    std::vector<std::string> tours;  // those that are built in, the shortest first
    std::vector<Myth> myths;
    std::vector<std::string> busy_messages;  // those that say that a job is running
    /// Orders what any scene may need before its lab can run. Until that is here, returns what to show.
    std::optional<Report> (*prepare)(const Fields& fields, Assets& assets) = nullptr;
  };

  /// Whose figures a report has. Only a page has sections that are closed.
  enum class Sections : uint8_t { all, open };

  explicit Catalog(Contents contents);

  const std::vector<Lab>& labs() const { return contents_.labs; }
  const Lab& find(std::string_view id) const;
  /// The lab that the fields name, or the default one.
  const Lab& lab_in(const Fields& fields) const;

  const std::vector<std::string>& busy_messages() const { return contents_.busy_messages; }
  const std::string& front_lab() const { return contents_.front_lab; }
  /// The one that follows from its question. Null after the last.
  const Lab* lab_after(const Lab& lab) const { return &lab == &labs().back() ? nullptr : &lab + 1; }

  const std::vector<std::string>& tour_names() const { return contents_.tours; }
  bool is_built_in(std::string_view tour) const;
  /// `tour` is the name of one that is built in, or the text of a tour's file.
  Tour tour(std::string_view tour) const;

  /// Validates the fields against their lab. With a `tour` and no `lab`, they change the scene of its
  /// `slide`.
  Scene scene(const Fields& given) const;

  /// The lab's report, with its pins settled and only the chosen figures kept.
  Report run(const Scene& scene, Assets& assets, Sections sections = Sections::all) const;

  /// The change that opens a drop: in the present lab if it can read it, or else in the first that can.
  Fields dropping(const Scene& scene, const Drop& drop) const;

 private:
  Fields with_slide(const Fields& fields) const;

  Contents contents_;
};

}  // namespace poslab
