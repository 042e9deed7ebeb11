// What a lab needs that does not fit in a link: the results of jobs, and what the user has agreed to
// download.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/job.h"
#include "encoding/table_store.h"
#include "formats/packing.h"

namespace poslab {

/// A job for the host to run.
struct JobOrder {
  int id = 0;
  std::string kind;     // the name of its request
  std::string request;  // packed
  bool reads_files = false;
};

/// What a host brings back from a job, packed.
struct JobUpdate {
  JobStatus status;
  std::string result;  // packed, or empty if the job has not started
};

class Assets {
 public:
  explicit Assets(TableStore& tables, int first_id = 0) : tables_(tables), next_id_(first_id) {}

  TableStore& tables() const { return tables_; }

  /// What the job has found so far, which is nothing at first. Asking is what orders it.
  template <JobRequest Request>
  const JobState<typename Request::Result>& job(const Request& request) {
    return state_of(request, false);
  }

  /// The same for a job that reads files. It starts afresh when they change, and if it fails, so does this.
  template <JobRequest Request>
  const JobState<typename Request::Result>& file_job(const Request& request) {
    const auto& state = state_of(request, true);
    state.throw_if_failed();
    return state;
  }

  /// A name may now stand for other contents.
  void files_changed();
  int files_revision() const { return files_revision_; }

  /// Only a click agrees. No link can.
  void agree(const std::string& download, int64_t bytes) { agreed_[download] = bytes; }
  std::optional<int64_t> agreed(const std::string& download) const;
  bool can_download = false;
  bool agree_to_all = false;
  /// How many bytes of each model the host has kept from earlier downloads, by its address.
  std::map<std::string, int64_t> cached;

  /// These bracket the run of a lab. Unfinished jobs that it no longer asks for are then dropped.
  void begin_run();
  void end_run();

  std::vector<JobOrder> pending() const;
  /// `update` is a packed JobUpdate. If it is damaged, asking for the job fails.
  void deliver(int id, std::string_view update);

  /// Over the jobs that the last run asked for, if it asked for any.
  std::optional<double> progress() const;

  /// Forgets them, so that the next run orders them afresh, and asks again before any download.
  void forget_wanted();

 private:
  /// Makes the JobState of one kind of job, from its packed result.
  using Decoder = std::shared_ptr<JobStatus> (*)(std::string_view result);

  struct Entry {
    JobOrder order;
    int files_revision = 0;
    Decoder decode = nullptr;
    std::shared_ptr<JobStatus> state;  // decoded once for each delivery
    size_t bytes = 0;
    Text damage;          // why a delivery could not be read
    bool asked = false;   // by the run in progress
    bool wanted = false;  // by the last run that succeeded
  };

  template <class Result>
  static std::shared_ptr<JobStatus> decode(std::string_view result) {
    auto state = std::make_shared<JobState<Result>>();
    if (!result.empty()) state->result = unpack<Result>(result);
    return state;
  }

  template <class Request, class Result = Request::Result>
  const JobState<Result>& state_of(const Request& request, bool reads_files) {
    return static_cast<const JobState<Result>&>(
        ask(Request::name, pack(request), reads_files, decode<Result>));
  }

  const JobStatus& ask(std::string_view kind, const std::string& request, bool reads_files, Decoder decoder);

  TableStore& tables_;
  std::list<Entry> entries_;
  int next_id_;
  int files_revision_ = 0;
  std::map<std::string, int64_t> agreed_;
};

}  // namespace poslab
