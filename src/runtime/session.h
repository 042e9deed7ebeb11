// The scene on show and its report. A change that fails leaves both as they were.
#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "runtime/catalog.h"
#include "runtime/context.h"
#include "runtime/thumbnails.h"
#include "runtime/touring.h"

namespace poslab {

/// When a lab's figures stand in sections that open. They never do in a scene that names its `figures`.
enum class Folds : uint8_t {
  always,
  if_asked,  // by the scene's `open`. An embed without it has always shown every figure, and still does.
  never,
};

/// What becomes of the scene's other values, if a change does not work with them.
enum class Stale : uint8_t {
  refuses,  // for what is being typed, which may be half done
  gives_way,
};

class Session {
 public:
  explicit Session(const Catalog& catalog, Context& context, Lang lang = Lang::en);

  const Catalog& catalog() const { return catalog_; }
  const Lab& lab() const { return catalog_.find(scene_.lab()); }
  const Scene& scene() const { return scene_; }
  const Report& report() const { return report_; }

  /// The scene's tour, which has no slides if it has none.
  const Tour& tour() const { return tour_; }
  /// The text of the last tour that was not built in, so that leaving it does not lose it.
  const std::string& own_tour() const { return own_tour_; }
  Thumbnails& thumbnails() { return thumbnails_; }
  const Thumbnails& thumbnails() const { return thumbnails_; }

  /// For the address.
  std::string link() const { return link_; }
  /// For others: a tour that is being edited from its start, and a lab that is being explored without its
  /// tour.
  std::string link_to_share() const;

  /// Why the last change failed. Empty if it worked.
  const Text& error() const { return error_; }

  /// Counts the reports so far.
  int revision() const { return revision_; }

  /// Counts the links, changes and files that the host has given.
  int outside_edits() const { return outside_edits_; }

  void set_folds(Folds folds);
  bool has_folds() const { return has_folds(scene_); }
  /// Null for a figure that is in none.
  const Section* section_of(std::string_view figure) const;
  std::vector<const Section*> closed_sections() const;
  Text title_of(const Section& section) const;
  /// The change that opens or closes one section.
  Fields folding(const Section& section, bool open) const;

  /// Runs `fields` for the next scene, so that a failure in making them is caught too.
  bool open(const std::function<Fields()>& fields, Stale stale = Stale::refuses);
  /// Which values gave way to the last change, if any did.
  const Text& news() const { return news_; }

  /// On a page, the name of a text that the scene last asked for needs first. The host downloads it, and
  /// then has that scene opened, or refused if the text did not arrive.
  const std::string& awaited() const { return awaited_; }
  void resume(bool arrived);

  /// A link without a language keeps the present one.
  bool open_link(std::string_view link);
  /// The same for a page or a window of its own, which opens the first screen if there is no link at all.
  bool open_address(std::string_view link);
  /// Opens the bytes of a tour's file at its first slide.
  bool open_tour_file(std::string_view bytes);
  bool change(const Fields& change);
  bool change_by_link(std::string_view link);

  /// Opens files that were dropped, picked or pasted: as the value of `key`, or wherever they belong.
  bool take_files(const std::vector<std::string>& names, bool is_folder, const std::string& key = {});
  void allow_downloads() { assets_.can_download = true; }
  void set_cached(const std::string& path, int64_t bytes) {
    if (std::exchange(assets_.cached[path], bytes) != bytes) stale_ = true;
  }
  void agree(const Download& download);

  /// The jobs that the host should be running, or holding while `paused`. It drops any others.
  std::vector<JobOrder> jobs() const;
  void deliver(int id, std::string_view update);

  /// Brings the report up to date with what has been delivered.
  void refresh();

  std::optional<double> progress() const { return assets_.progress(); }
  bool paused() const { return paused_; }
  void pause(bool paused);

  /// Cancels the scene's jobs and forgets their results. They start again once it is no longer paused.
  void clear_jobs();

  /// For a host that cannot run jobs: pauses, and says why.
  void halt(const std::string& cause);

 private:
  bool has_folds(const Scene& scene) const;
  bool try_to_open(const Fields& wanted);
  void show(Scene next);
  void say_paused();
  void fall_back(const std::exception& problem);

  const Catalog& catalog_;
  Assets assets_;
  Thumbnails thumbnails_;
  Folds folds_ = Folds::always;
  bool stale_ = false;
  bool paused_ = false;
  Scene scene_;
  Report report_;
  std::string link_;
  Tour tour_;
  std::string own_tour_;
  Fields settled_;  // the last scene that was not waiting for a file
  std::pair<Fields, Stale> postponed_;
  Text news_;
  std::string awaited_;
  Text error_;
  int revision_ = 0;
  int outside_edits_ = 0;
};

}  // namespace poslab
