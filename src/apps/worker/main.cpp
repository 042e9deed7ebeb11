// The module of the page's workers: the jobs, without the labs' figures or the commands. web/page/job-loop.ts
// drives it.
#include <emscripten/bind.h>

#include "apps/bindings/convert.h"
#include "apps/bindings/js_files.h"
#include "base/shipped.h"
#include "numeric/panels.h"
#include "runtime/jobs.h"

namespace poslab {
namespace {

bool advance_job(RunningJob& job, double seconds) {
  job.advance(seconds);
  return job.status().done;
}

emscripten::val job_update(const RunningJob& job) { return bytes_to_js(job.update()); }

emscripten::val text_named(const std::string& name) { return bytes_to_js(shipped_text(name).value_or("")); }

}  // namespace

EMSCRIPTEN_BINDINGS(jobs) {
  emscripten::class_<RunningJob>("RunningJob")
      .constructor<std::string, std::string, Context&>()
      .function("advance", advance_job)
      .function("update", job_update);
  emscripten::function("shippedText", text_named);
  emscripten::function("weightsProductSlot", weights_product_slot);
  emscripten::class_<Context>("Context").constructor(&make_context);
}

}  // namespace poslab
