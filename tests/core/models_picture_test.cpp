// The jobs' results are made here. tests/cli/models.test.ts ties the arcs to a checkpoint's attention.
#include "labs/models/jobs.h"
#include "labs/models/views.h"
#include "labs/shared/jobs.h"
#include "numeric/kernels.h"
#include "numeric/random.h"
#include "pictures.h"
#include "pretrained/prediction.h"

namespace poslab {
namespace {

// As if each job had ended with `result`.
Report report_given(const std::string& link, const auto& result) {
  Context context;
  Assets assets(context.tables);
  const Scene scene = catalog().scene(read_link("lab=models&folder=model&figures=picture&" + link));
  Report report = catalog().run(scene, assets);
  while (!assets.pending().empty()) {
    assets.deliver(assets.pending()[0].id, pack(JobUpdate{.status = {.done = true}, .result = pack(result)}));
    report = catalog().run(scene, assets);
  }
  return report;
}

ModelRun run_over(const Words& tokens, int layers, int heads) {
  const auto count = static_cast<int>(tokens.size());
  ModelRun run{.kind = OutputKind::class_label,
               .spec = "learned",
               .layers = layers,
               .heads = heads,
               .most_positions = 512,
               .sentences = {2, Outcome{tokens, {{{2, 0}, {0, 1}}}}},
               .names = {{0, "POSITIVE"}, {1, "NEGATIVE"}}};
  Random random(0);
  for (const int stage : {0, 1}) {
    run.offset_weights[stage] = Matrix(layers * heads, head_offsets.size(), 0.1F);
    run.attention[stage] = random.normal(count, count);
    for (int query = 0; query < count; ++query) softmax(run.attention[stage].row(query));
  }
  return run;
}

// Two turns of a helix, in the first three of six columns.
ModelTable helix_table(int rows) {
  Matrix values(rows, 6);
  for (int p = 0; p < rows; ++p) {
    const float along = static_cast<float>(p) / static_cast<float>(rows);
    values(p, 0) = 3 * std::cos(12.6F * along);
    values(p, 1) = 2 * std::sin(12.6F * along);
    values(p, 2) = along;
  }
  const TableAnalysis analysis{.components = principal_components(values, leading_components),
                               .spectrum = {1}};
  return {.table = {.values = values}, .own = analysis, .waves = analysis};
}

}  // namespace

TEST_CASE("models picture: without a model it has no numbers, orders nothing, and keeps the download") {
  for (const std::string view : {"run", "table"}) {
    Context context;
    Assets assets(context.tables);
    assets.can_download = true;
    const Scene scene = catalog().scene(read_link("lab=models&figures=picture&view=" + view));
    const Report report = catalog().run(scene, assets);
    CHECK(assets.pending().empty());
    CHECK(figure(report, "download").actions.at(0).download->bytes > 0);
    const Report page = catalog().run(catalog().scene(read_link("lab=models&view=" + view)), assets);
    CHECK(figure(page, "picture").actions.at(0).download->name ==
          figure(page, "download").actions.at(0).download->name);
    for (const MarkNode* mark : marks_of(picture(report))) {
      if (std::string_view(mark->shape) == "arc") CHECK(mark->values.empty());
    }
  }
  for (const std::string scene :
       {"", "view=table", "text=&second=", "positions=shuffle&second=",
        "positions=rope&text=Donaudampfschifffahrtsgesellschaftskapitän+b+c+d+e+f+g+h+i+j"}) {
    INFO(scene);
    CHECK(layout_faults("lab=models&" + scene) == "");
  }
}

TEST_CASE("models picture: each arc is its weight, and what is not drawn is accounted for") {
  const ModelRun run = run_over(Words(20, "word"), 2, 2);
  const Report report = report_given("query=1", run);
  for (const int stage : {0, 1}) {
    double sum = mark_in(report, "outside").values[stage];
    for (int key = 0; key < 12; ++key) {
      const double weight = mark_in(report, mark_id(mark_id("arc", stage), key)).values[0];
      CHECK(weight == run.attention[stage](1, key));
      sum += weight;
    }
    CHECK(sum == Approx(1));
  }
}

TEST_CASE("models: positions that are kept are told once, and a blank sentence is none") {
  const Report report = report_given("positions=keep", run_over(Words(4, "word"), 2, 2));
  for (const Text& text : {report.finding, figure(report, "picture").caption}) {
    const std::string words = text.in(Lang::en);
    CHECK(words.find("As trained") == words.rfind("As trained"));
  }
  CHECK(has(report.finding.in(Lang::en), "Change the positions to compare"));

  Context context;
  const Assets assets(context.tables);
  CHECK(run_request(catalog().scene({{"lab", "models"}, {"second", " "}}), {}, assets).sentences.size() == 1);
}

TEST_CASE("models picture: it fits one token, long words and 64 heads") {
  const std::string long_texts = "text=" + std::string(60, 'w') + "&second=" + std::string(60, 'm');
  for (const Lang lang : {Lang::en, Lang::zh}) {
    CHECK(layout_faults(report_given("", run_over({"a"}, 1, 1)), lang) == "");
    CHECK(layout_faults(report_given("query=99&head=63&layer=20&" + long_texts,
                                     run_over(Words(30, "internationalization"), 24, 64)),
                        lang) == "");
  }
}

TEST_CASE("models picture: the helix is the components, turned without being stretched") {
  const ModelTable found = helix_table(32);
  const Matrix& scores = found.own.components.scores;
  const auto seen = [&](const std::string& view) {
    return mark_in(report_given("view=table&pos=5&" + view, found), "position").values;
  };
  CHECK(seen("yaw=0&pitch=0")[0] == Approx(scores(0, 5)));
  CHECK(seen("yaw=0&pitch=0")[1] == Approx(scores(1, 5)));
  CHECK(seen("yaw=90&pitch=0")[0] == Approx(scores(2, 5)));
  // Two views at right angles see all three coordinates between them.
  const std::vector<double> front = seen("yaw=40&pitch=25");
  CHECK(std::hypot(front[0], front[1], seen("yaw=40&pitch=-65")[1]) ==
        Approx(std::hypot(scores(0, 5), scores(1, 5), scores(2, 5))));

  const Report report = report_given("view=table&yaw=170&pitch=0", found);
  CHECK(has(figure(report, "picture").caption.in(Lang::en), "three of 6 dimensions"));
  CHECK(mark_in(report, "share.0").values[0] == found.own.components.shares[0]);
  const MarkNode& space = mark_in(report, "space");
  const double reach = space.values[1];
  CHECK(space.drag({}, {reach, -2 * reach}) == Fields{{"yaw", "-100"}, {"pitch", "90"}});
  CHECK(layout_faults(report, Lang::en) == "");
  CHECK(layout_faults(report_given("view=table", helix_table(1)), Lang::zh) == "");
}

TEST_CASE("models picture: patches make a line for each row, and T5 has a curve of biases") {
  ModelTable patches = helix_table(16);
  patches.table.side = 4;
  CHECK(mark_in(report_given("view=table", patches), "line.4").values.size() == 2 * 4);

  const ModelTable t5{.table = {.values = Random(0).normal(32, 2), .bias = "t5"}};
  const Report report = report_given("view=table&head=1", t5);
  const std::vector<double>& points = mark_in(report, "bias").values;
  const size_t middle = points.size() / 2 - 1;
  CHECK(points[middle] == 0);
  CHECK(points[middle + 1] == t5.table.values(0, 1));
  CHECK(layout_faults(report, Lang::en) == "");
}

}  // namespace poslab
