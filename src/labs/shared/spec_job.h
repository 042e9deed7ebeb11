// For jobs whose request has an `encoding`, which may name a table.
#pragma once

#include "labs/shared/named_tables.h"
#include "runtime/jobs.h"

namespace poslab {

/// A worker has a store of its own, so a job that names a table fetches it first, a step at a time.
inline bool has_table(const std::string& encoding, Subjobs& subjobs) {
  if (!order_tables({{"encoding", encoding}}, subjobs.assets())) return true;
  subjobs.step();
  return false;
}

/// A job that is one call of `Result compute(const Request&, const Spec&)`, once the spec has its table.
template <JobRequest Request, auto compute>
JobKind spec_job_kind() {
  class SpecJob {
   public:
    SpecJob(Request request, Context& context)
        : request_(std::move(request)), tables_(context.tables), subjobs_(context) {}

    void step(JobState<typename Request::Result>& state) {
      if (!has_table(request_.encoding, subjobs_)) return;
      state.result = compute(request_, tables_.resolve(Spec::parse(request_.encoding)));
      state.done = true;
    }

   private:
    Request request_;
    const TableStore& tables_;
    Subjobs subjobs_;
  };
  return job_kind<Request, SpecJob>();
}

}  // namespace poslab
