// All that the user chose, as one validated value.
#pragma once

#include <string>
#include <vector>

#include "base/parameter.h"
#include "encoding/table_store.h"

namespace poslab {

class Scene : public Values {
 public:
  /// A common key that this lab has no use for is dropped. Any other unknown key is an error.
  Scene(std::string lab, const std::vector<Parameter>& parameters, const Fields& fields);

  const std::string& lab() const { return lab_; }
  Lang lang() const { return text("lang") == "zh" ? Lang::zh : Lang::en; }
  Spec spec() const { return resolve(Spec::parse(text("encoding"))); }
  std::vector<Spec> specs(std::string_view key = "compare") const;

  /// The scene as a lab gets it: its specs find the tables that they name in `tables`.
  Scene with_tables(const TableStore& tables) const;
  Spec resolve(const Spec& spec) const { return tables_ ? tables_->resolve(spec) : spec; }

  /// Whether `key` differs from its default, or closes an open one.
  bool gives(std::string_view key) const;
  /// With these values for the keys that it does not give.
  Scene with_defaults(Fields defaults) const;

  /// Enough to rebuild the scene. The language is always there, since it picks the example sentences.
  Fields fields() const;
  std::string link() const;

  /// The names in the list `key` (`figures`, `controls` or `open`).
  std::vector<std::string> chosen(std::string_view key) const;
  /// Whether that list has `name`, or is empty.
  bool shows(std::string_view key, std::string_view name) const;

  /// Whether anyone will see the figure of this name. A lab need not compute one that nobody will, but its
  /// finding and its measures must not depend on that.
  bool wants(std::string_view figure) const;
  Scene without_figures(std::vector<std::string> names) const;

 private:
  std::string lab_;
  const TableStore* tables_ = nullptr;
  std::vector<std::string> unwanted_;
};

}  // namespace poslab
