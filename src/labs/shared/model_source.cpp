#include "labs/shared/model_source.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "formats/files.h"

namespace poslab {
namespace {

// The sizes of the presets, so that they can be offered with no request. A job that needs more asks again.
struct KnownSize {
  std::string_view model;
  int64_t table, run;
};
constexpr KnownSize known_sizes[] = {
    {"distilbert/distilbert-base-uncased-finetuned-sst-2-english", 1'572'864, 268'051'596},
    {"distilbert/distilgpt2", 3'145'728, 329'005'560},
    {"HuggingFaceTB/SmolLM2-135M-Instruct", 0, 271'134'572},
    {"sentence-transformers/all-MiniLM-L6-v2", 786'432, 90'727'751},
    {"openai-community/gpt2", 3'145'728, 0},
    {"google-bert/bert-base-uncased", 1'572'864, 0},
    {"FacebookAI/roberta-base", 1'572'864, 0},
    {"openai/whisper-tiny", 688'128, 0},
    {"google/vit-base-patch16-224", 602'112, 0},
    {"google-t5/t5-small", 1024, 0}};

bool is_made_of(std::string_view text, std::string_view signs) {
  return !text.empty() && text.find("..") == std::string_view::npos &&
         std::ranges::all_of(text, [&](unsigned char c) {
           return (c < 0x80 && std::isalnum(c)) || signs.find(static_cast<char>(c)) != std::string_view::npos;
         });
}

std::string_view without_slash(std::string_view text) {
  return text.substr(0, text.find_last_not_of('/') + 1);
}

// Half a percent more is not worth a question.
bool is_much_more(int64_t bytes, int64_t than) { return bytes > than + than / 200; }

// Without its button, an embedded figure could never appear.
Figure download_figure(const Text& title, const Text& note) {
  return {.id = "download", .title = title, .body = Note{note}, .always_shown = true};
}

}  // namespace

ModelSource::ModelSource(const Fields& fields) : path_(local_path(field(fields, "folder"))) {
  if (!path_.empty()) {
    fields_ = {{"folder", path_}};
    return;
  }
  const std::string hub(without_slash(trim(field(fields, "hub", usual_hub))));
  const size_t scheme = hub.starts_with("https://") ? 8 : hub.starts_with("http://") ? 7 : hub.size();
  if (!is_made_of(hub.substr(scheme), "-_.:/") || hub[scheme] == '/') fail("error.hub_address", excerpt(hub));
  model_ = without_slash(trim(field(fields, "model")));
  if (model_.starts_with(usual_hub)) model_.erase(0, usual_hub.size() + 1);
  if (!is_made_of(model_, "-_./") || model_[0] == '/' || std::ranges::count(model_, '/') > 1)
    fail("error.model_name", excerpt(model_));
  host_ = hub.substr(scheme, hub.find('/', scheme) - scheme);
  path_ = hub + "/" + model_ + "/resolve/main";
  fields_ = {{"model", model_}};
  if (hub != usual_hub) fields_.emplace_back("hub", hub);
}

Text ModelSource::name() const {
  return model_.empty() ? file_name(path_) : model_.substr(model_.find('/') + 1);
}

std::optional<AgreedCheckpoint> ModelSource::agreed(const Assets& assets, Wanted wanted) const {
  if (model_.empty()) return AgreedCheckpoint{.path = path_};
  const std::optional<int64_t> bytes = assets.agreed(download(wanted));
  if (!bytes) return {};
  return AgreedCheckpoint{.path = path_, .allowed = bytes};
}

Figure ModelSource::offer(const Assets& assets, Wanted wanted, std::optional<DownloadSize> needs) const {
  const Text title = msg(wanted == Wanted::table ? "download.table.title" : "download.run.title");
  if (!assets.can_download) return download_figure(title, msg("download.elsewhere", model_));
  const auto* known = std::ranges::find(known_sizes, model_, &KnownSize::model);
  int64_t bytes = known == std::end(known_sizes) ? 0 : wanted == Wanted::table ? known->table : known->run;
  if (needs) bytes = needs->bytes;
  // A run reads nearly all of a model, so the count tells. It cannot tell whether a table is among the bytes.
  const auto cached = assets.cached.find(path_);
  const bool is_cached = cached != assets.cached.end() && !is_much_more(bytes, cached->second);
  const std::string kind = bytes == 0                ? "download.look_up"
                           : wanted == Wanted::table ? "download.table"
                           : is_cached               ? "download.cached"
                                                     : "download.run";
  const Text ranges = needs && !needs->seekable ? msg("download.no_ranges") : Text();
  Figure figure = download_figure(title, sentences({msg(kind + ".note", host_, model_), ranges}));
  figure.actions = {{.label = msg(kind, format_bytes(static_cast<double>(bytes))),
                     .selected = true,
                     .download = Download{download(wanted), bytes}}};
  return figure;
}

Report ModelSource::progress(const Loading& loading) const {
  Report report = waiting_report();
  if (loading.bytes_in_all > 0) {
    report.finding = msg(model_.empty() ? "download.reading" : "download.progress",
                         format_bytes(static_cast<double>(loading.bytes_read)),
                         format_bytes(static_cast<double>(loading.bytes_in_all)));
    report.add(download_figure(name(), model_.empty() ? Text() : msg("download.kept")));
  }
  return report;
}

std::optional<DownloadSize> AgreedCheckpoint::shortfall(int64_t bytes, bool seekable) const {
  if (!allowed || !is_much_more(bytes, *allowed)) return {};
  return DownloadSize{.bytes = bytes, .seekable = seekable};
}

void read_some(TensorReader& reader, Loading& loading, JobStatus& status) {
  const auto report = [&] {
    loading.bytes_read = reader.bytes_read();
    loading.bytes_in_all = reader.bytes_in_all();
    status.progress =
        0.95 * static_cast<double>(loading.bytes_read) / static_cast<double>(loading.bytes_in_all);
  };
  report();
  reader.read_piece();
  report();
}

}  // namespace poslab
