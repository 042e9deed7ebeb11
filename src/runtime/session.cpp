#include "runtime/session.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "runtime/giving_way.h"
#include "scene/common.h"
#include "scene/link.h"

namespace poslab {

Session::Session(const Catalog& catalog, Context& context, Lang lang)
    : catalog_(catalog),
      assets_(context.tables),
      thumbnails_(catalog, context.tables),
      scene_(catalog_.scene({{"lang", common::lang_code(lang)}})),
      report_(catalog_.run(scene_, assets_, Catalog::Sections::open)),
      link_(scene_.link()),
      settled_(scene_.fields()) {}

void Session::set_folds(Folds folds) {
  folds_ = folds;
  stale_ = true;
}

bool Session::has_folds(const Scene& scene) const {
  if (folds_ == Folds::never || !scene.chosen("figures").empty()) return false;
  return folds_ == Folds::always || tour_mode(scene) != TourMode::none || !scene.chosen("open").empty();
}

const Section* Session::section_of(std::string_view figure) const {
  for (const Section& section : lab().sections) {
    if (std::ranges::count(section.figures, figure) > 0) return &section;
  }
  return nullptr;
}

std::vector<const Section*> Session::closed_sections() const {
  std::vector<const Section*> closed;
  for (const Section& section : lab().sections) {
    if (has_folds() && !section.is_open(scene_)) closed.push_back(&section);
  }
  return closed;
}

Text Session::title_of(const Section& section) const {
  return msg("section." + scene_.lab() + "." + section.id);
}

Fields Session::folding(const Section& section, bool open) const {
  std::vector<std::string> ids;
  for (const Section& other : lab().sections) {
    if (&other == &section ? open : other.is_open(scene_)) ids.push_back(other.id);
  }
  if (ids.empty() && folds_ == Folds::if_asked) ids.emplace_back("none");
  return {{"open", ids.size() == lab().sections.size() && open ? "all" : join(ids, ",")}};
}

void Session::show(Scene next) {
  Report report =
      catalog_.run(next, assets_, has_folds(next) ? Catalog::Sections::open : Catalog::Sections::all);
  if (report.waiting && report.figures.empty() && next.lab() == scene_.lab()) {
    report_.finding = report.finding;
    for (const auto& [key, hint] : report.hints) report_.hints[key].unused = hint.unused;
  } else {
    report_ = std::move(report);
    if (!report_.waiting) settled_ = next.fields();
  }
  scene_ = std::move(next);
  ++revision_;
}

// A lab knows only that its jobs are unfinished, and says that they are running.
void Session::say_paused() {
  if (!paused_) return;
  const std::function<Text(const Text&)> reworded = [&](const Text& text) {
    if (std::ranges::count(catalog_.busy_messages(), text.id()) > 0) return msg("ui.not_running");
    if (text.id().empty()) return text;
    std::vector<Text> arguments;
    for (const Text& argument : text.arguments()) arguments.push_back(reworded(argument));
    return Text(std::string(text.id()), std::move(arguments));
  };
  report_.finding = reworded(report_.finding);
  for (Figure& figure : report_.figures) {
    figure.caption = reworded(figure.caption);
    if (figure.player) figure.player->label = reworded(figure.player->label);
    if (const Note* note = figure.body.as<Note>()) figure.body = Note{reworded(note->body)};
  }
}

// All else is kept, unless it is a spec that names the file.
static Fields without_files(const Scene& scene) {
  Fields fields = scene.fields();
  const size_t files = std::erase_if(fields, [&](const auto& item) {
    const Parameter* parameter = scene.find(item.first);
    return parameter && !item.second.empty() &&
           (parameter->kind == Kind::file || parameter->kind == Kind::folder);
  });
  return files > 0 ? fields : opening(scene, scene.lab());
}

// A file is refused only after its scene was opened.
void Session::fall_back(const std::exception& problem) {
  Fields fields = settled_;
  // A link whose files are not here opens its lab, where they can be chosen again.
  const bool is_missing = fault_of(problem) == Fault::missing_file;
  if (is_missing && catalog_.scene(settled_).lab() != scene_.lab()) fields = without_files(scene_);
  if (!open([&] { return fields; })) {
    assets_.forget_wanted();
    open([&] { return fields; });
  }
  error_ = sentences({explain(problem), is_missing ? msg("error.file_not_kept") : Text()});
}

bool Session::try_to_open(const Fields& wanted) {
  try {
    Scene next = catalog_.scene(wanted);
    const std::vector<JobOrder> before = assets_.pending();
    const std::string tour = next.text("tour");
    const bool is_own = !tour.empty() && !catalog_.is_built_in(tour);
    Tour next_tour = tour.empty() ? Tour() : catalog_.tour(tour);
    if (is_own && tour != scene_.text("tour")) check_slides(catalog_, next_tour, next.lang());
    std::string link = shortest_link(catalog_, next);
    show(std::move(next));
    link_ = std::move(link);
    tour_ = std::move(next_tour);
    if (is_own) own_tour_ = tour;
    paused_ = paused_ && std::ranges::equal(before, assets_.pending(), {}, &JobOrder::id, &JobOrder::id);
    say_paused();
    error_ = {};
  } catch (const TextAwaited& text) {
    awaited_ = text.name;
    error_ = {};
  } catch (const std::exception& problem) {
    error_ = explain(problem);
  }
  return error_.empty();
}

bool Session::open(const std::function<Fields()>& fields, Stale stale) {
  awaited_.clear();
  news_ = {};
  Fields wanted;
  try {
    wanted = fields();
  } catch (const std::exception& problem) {
    error_ = explain(problem);
    return false;
  }
  postponed_ = {wanted, stale};
  if (try_to_open(wanted) || stale == Stale::refuses) return error_.empty();

  const Text cause = error_;
  for (const std::vector<std::string>& keys : keys_to_give_up(scene_, wanted)) {
    Fields fewer = wanted;
    std::erase_if(fewer, [&](const auto& item) { return std::ranges::count(keys, item.first) > 0; });
    if (!try_to_open(fewer)) continue;
    std::vector<Text> titles;
    for (const std::string& key : keys) titles.push_back(scene_.find(key)->title());
    news_ = msg("ui.gave_way", listed(titles));
    return true;
  }
  error_ = cause;
  return false;
}

void Session::resume(bool arrived) {
  if (awaited_.empty()) return;
  if (arrived) {
    open([&] { return postponed_.first; }, postponed_.second);
  } else {
    error_ = msg("ui.not_downloaded", std::exchange(awaited_, {}));
  }
}

bool Session::open_link(std::string_view link) {
  ++outside_edits_;
  return open([&] {
    Fields fields = read_link(link);
    fields.emplace(fields.begin(), "lang", scene_.text("lang"));
    return fields;
  });
}

bool Session::open_address(std::string_view link) {
  const bool is_bare = trim(link).empty() || trim(link) == "#";
  return open_link(is_bare ? write_link({{"lab", catalog_.front_lab()}}) : link);
}

bool Session::open_tour_file(std::string_view bytes) {
  ++outside_edits_;
  return open([&] { return changed(scene_, {{"tour", tour_in_file(bytes)}}); });
}

std::string Session::link_to_share() const {
  const TourMode mode = tour_mode(scene_);
  if (mode == TourMode::explore) return catalog_.scene(changed(scene_, out_of(tour_, scene_))).link();
  if (mode == TourMode::edit)
    return write_link({{"tour", scene_.text("tour")}, {"lang", scene_.text("lang")}});
  return link_;
}

bool Session::change_by_link(std::string_view link) {
  ++outside_edits_;
  return open([&] { return changed(scene_, read_link(link)); }, Stale::gives_way);
}

bool Session::change(const Fields& change) {
  ++outside_edits_;
  return open([&] { return changed(scene_, change); }, Stale::gives_way);
}

bool Session::take_files(const std::vector<std::string>& names, bool is_folder, const std::string& key) {
  ++outside_edits_;
  assets_.files_changed();
  return open([&] {
    return changed(scene_,
                   key.empty() ? catalog_.dropping(scene_, {names, is_folder}) : Fields{{key, names.at(0)}});
  });
}

void Session::agree(const Download& download) {
  assets_.agree(download.name, download.bytes);
  paused_ = false;
}

std::vector<JobOrder> Session::jobs() const {
  constexpr size_t most_at_once = 8;
  std::vector<JobOrder> orders = assets_.pending();
  for (const JobOrder& order : thumbnails_.jobs()) orders.push_back(order);
  orders.resize(std::min(orders.size(), most_at_once));
  return orders;
}

void Session::deliver(int id, std::string_view update) {
  if (std::ranges::count(thumbnails_.jobs(), id, &JobOrder::id) > 0) return thumbnails_.deliver(id, update);
  assets_.deliver(id, update);
  stale_ = true;
}

void Session::refresh() {
  if (!std::exchange(stale_, false)) return;
  try {
    show(scene_);
    say_paused();
  } catch (const std::exception& problem) {
    fall_back(problem);
  }
}

void Session::pause(bool paused) {
  paused_ = paused;
  stale_ = true;
  error_ = {};
}

void Session::clear_jobs() {
  assets_.forget_wanted();
  stale_ = paused_ = true;
}

void Session::halt(const std::string& cause) {
  stale_ = paused_ = true;
  error_ = msg("error.no_worker", excerpt(cause));
}

}  // namespace poslab
