#include "labs/attention/stack_pass.h"
#include "pictures.h"

namespace poslab {

TEST_CASE("costs: a large layer goes to a job, which gives the same numbers") {
  const Scene scene =
      catalog().scene(read_link("lab=order&dim=144&through=block&encoding=rope&head=1&causal=true"));
  Context context;
  Assets assets(context.tables);
  CHECK(catalog().run(scene, assets).waiting);
  CHECK(assets.pending().at(0).kind == LayerRequest::name);

  const Report report = finished_report(catalog(), scene, context);
  const LayerOptions options{
      .dim = 144, .attention = {.heads = 2, .mask = {.causal = true}}, .whole_block = true};
  const LayerPass direct = run_layer({"dog", "bites", "man"}, scene.spec().encoding(), options);
  CHECK(gap(cells(report, "weights.first"), direct.heads[1].weights) == 0);
  CHECK(gap(cells(report, "outputs.first"), direct.output) == 0);
}

TEST_CASE("sweep: a large stack goes to a job, whose first attention is the sentence's own") {
  const Scene scene = catalog().scene(read_link("lab=attention&dim=144&head=1"));
  LayerSetup setup = LayerSetup::of(scene, {"a", "b", "c"}, 4);
  setup.padding = 1;
  setup.masks_padding = true;
  setup.traced_head = 1;
  Context context;
  Assets assets(context.tables);
  const StackRequest request{"alibi", setup};
  CHECK_THROWS_AS(finished(request, assets), Unfinished);
  assets.end_run();
  finish_jobs(assets, context);
  const LayerPass direct = run_layer(setup.words, Spec::parse("alibi").encoding(), setup.options(), 1);
  CHECK(gap(finished(request, assets).stages.at(StackPass::stages_before_blocks).weights,
            direct.heads[1].weights) < 1e-6);
  CHECK(!figure(report_of("lab=attention&dim=144&part=whole_model"), "picture").caption.empty());
}

}  // namespace poslab
