#include "runtime/thumbnails.h"

#include <utility>

#include "scene/common.h"

namespace poslab {

// Its jobs share the host with the scene's, so their ids start far from those.
Thumbnails::Thumbnails(const Catalog& catalog, TableStore& tables)
    : catalog_(catalog), assets_(tables, /*first_id=*/1 << 30) {}

bool Thumbnails::advance(Lang lang) {
  resting_ = awaits_lab_ = false;
  if (std::exchange(lang_, lang) != lang) reports_.clear();
  if (reports_.size() == catalog_.labs().size() || !assets_.pending().empty()) return false;

  const Lab& lab = catalog_.labs()[reports_.size()];
  Fields fields = {{"lab", lab.id}, {"lang", common::lang_code(lang)}, {"figures", std::string(picture_id)}};
  fields.insert(fields.end(), lab.thumbnail.begin(), lab.thumbnail.end());
  Report report;
  try {
    report = catalog_.run(catalog_.scene(fields), assets_);
  } catch (const TextAwaited&) {
    awaits_lab_ = true;
    return false;
  } catch (const std::exception&) {
    assets_.forget_wanted();  // The lab says why once it is opened. Here it goes without a picture.
  }
  if (!assets_.pending().empty()) return false;
  std::erase_if(report.figures, [](const Figure& figure) { return figure.id != picture_id; });
  reports_.push_back(std::move(report));
  return true;
}

const Report* Thumbnails::of(const Lab& lab, Lang lang) const {
  const auto index = static_cast<size_t>(&lab - catalog_.labs().data());
  const bool is_done = lang == lang_ && index < reports_.size();
  return is_done && !reports_[index].figures.empty() ? &reports_[index] : nullptr;
}

}  // namespace poslab
