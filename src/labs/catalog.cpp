#include "labs/catalog.h"

#include "labs/shared/myths.h"
#include "labs/shared/named_tables.h"

namespace poslab {

#define LAB(id) Lab id##_lab();
#include "labs/list.inc"
#undef LAB

const Catalog& catalog() {
  static const Catalog all = [] {
    Catalog::Contents contents{
        .default_lab = "encodings",
        .front_lab = "start",
        .tours = {"intro", "lecture"},
        .myths = known_myths(),
        .busy_messages = {"finding.working", "finding.measuring", "finding.training_table", "runs.training",
                          "download.progress", "download.reading", "recurrent.picture.learning",
                          "start.caption.training"},
        .prepare = order_tables};
#define LAB(id) contents.labs.push_back(id##_lab());
#include "labs/list.inc"
#undef LAB
    return Catalog(std::move(contents));
  }();
  return all;
}

}  // namespace poslab
