// Arrays and JSON, in the forms that people really have.
#include <bit>

#include "base/limits.h"
#include "formats/array.h"
#include "formats/files.h"
#include "formats/npy.h"
#include "pretrained/config.h"
#include "support.h"

namespace poslab {
namespace {

constexpr std::array<float, 6> six_numbers = {0.5F, -1, 0.25F, 2, -0.125F, 1.5F};

Array only_array(const std::string& bytes) {
  const std::vector<Array> arrays = parse_arrays(bytes, "file");
  REQUIRE(arrays.size() == 1);
  return arrays[0];
}

void check_reads_six(const std::string& bytes, const std::vector<int64_t>& shape = {2, 3}) {
  INFO(bytes);
  const Array array = only_array(bytes);
  CHECK(array.shape == shape);
  CHECK(std::ranges::equal(array.values, six_numbers));
}

void check_refused(const std::string& bytes, const char* cause) {
  INFO(bytes.substr(0, 100));
  CHECK(refusal([&] { parse_arrays(bytes, "file"); }) == Contains(cause));
}

std::string npy_file(const std::string& type, const std::string& shape, bool fortran = false,
                     char version = 1) {
  const std::string header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                             ", 'shape': (" + shape + "), }\n";
  std::string bytes = "\x93NUMPY" + std::string{version, '\0', static_cast<char>(header.size())} +
                      std::string(version == 1 ? 1 : 3, '\0') + header;
  const std::array<uint64_t, 6> halves = {0x3800, 0xBC00, 0x3400, 0x4000, 0xB000, 0x3E00};
  const int size = type[2] - '0';
  for (int i = 0; i < 6; ++i) {
    const int cell = fortran ? i % 2 * 3 + i / 2 : i;
    const uint64_t bits = size == 2   ? halves.at(cell)
                          : size == 4 ? std::bit_cast<uint32_t>(six_numbers[cell])
                                      : std::bit_cast<uint64_t>(double{six_numbers[cell]});
    for (int b = 0; b < size; ++b)
      bytes += static_cast<char>(bits >> 8 * (type[0] == '>' ? size - 1 - b : b));
  }
  return bytes;
}

std::string in_utf16(std::string_view ascii, bool big) {
  std::string bytes = big ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

}  // namespace

TEST_CASE(".npy in each float type, byte order, axis order and version") {
  for (const char* type : {"<f2", ">f2", "<f4", ">f4", "<f8", ">f8"}) {
    for (const bool fortran : {false, true}) {
      check_reads_six(npy_file(type, "2, 3", fortran));
      check_reads_six(npy_file(type, "1, 2, 3", fortran, 2));
      check_reads_six(npy_file(type, "2, 1, 3", fortran, 3));
    }
  }
  check_reads_six(npy_file("<f4", "6,"), {6});
  check_reads_six(write_npy(Matrix(2, 3, {six_numbers.begin(), six_numbers.end()})));
}

TEST_CASE("a complex .npy gets a last axis of two") {
  const auto as_complex = [](std::string bytes, const std::string& type) {
    return bytes.replace(bytes.find("'descr': ") + 8, 6, type);
  };
  check_reads_six(as_complex(npy_file("<f4", "3,"), " '<c8'"), {3, 2});
  check_reads_six(as_complex(npy_file(">f8", "1, 3"), "'>c16'"), {3, 2});
}

TEST_CASE("a damaged .npy is refused") {
  const std::string whole = npy_file("<f4", "2, 3");
  for (size_t size = 6; size < whole.size(); ++size) check_refused(whole.substr(0, size), "cut short");
  check_refused(npy_file("<U4", "2, 3"), "type “<U4”");
  check_refused(npy_file("<f4", "2, -3"), "damaged");
  check_refused(npy_file("<f4", "0, 3"), "empty");
  check_refused(npy_file("<f4", "100000, 100000"), "67,108,864");
}

TEST_CASE("CSV and TSV as spreadsheets, pandas and NumPy save them") {
  const std::string plain = "0.5,-1,0.25\n2,-0.125,1.5\n";
  for (const std::string& text : std::vector<std::string>{
           plain, "\xEF\xBB\xBF" + plain, in_utf16(plain, true), in_utf16(plain, false), "a,b,c\n" + plain,
           "0,1,2\n" + plain, "Table 1\n\na,b,c\n" + plain, "2024 export\n" + plain, "# saved\n" + plain,
           "```csv\n" + plain + "```\n", ",0,1,2\n0,0.5,-1,0.25\n1,2,-0.125,1.5",
           ",0.0,1.0,2.0\n0,0.5,-1,0.25\n1,2,-0.125,1.5",
           "pos,a,b,c\r\n1,0.5,-1,0.25\r\n2,2,-0.125,1.5\r\n,,,\r\n",
           "word,a,b,c\n猫,0.5,-1,0.25\n狗,2,-0.125,1.5", "0,5;-1;0,25\n2;-0,125;1,5",
           "0.5\t−1\t0.25\r2\t−0.125\t1.5", "5e-01 -1e+00  2.5e-01\n2e+00 -1.25e-01 1.5e+00",
           "\"0,5\",\"-1\",\"0,25\"\n\"2\",\"-0,125\",\"1,5\""})
    check_reads_six(text);
  check_reads_six("inv_freq\n0,5\n-1\n0,25\n2\n-0,125\n1,5", {6});
  CHECK(only_array("a,pos\n0.5,0\n0.5,1\n0.5,2\n0.5,3").values == std::vector(4, 0.5F));
  CHECK(only_array("0,0,0\n1,1,1\n2,2,2").shape == std::vector<int64_t>{3, 3});
  CHECK(only_array("pos,a,b\n0,0.5,1\n1,0.25,1").notes.size() == 2);
}

TEST_CASE("a bad cell is named, and never passed over as a heading or a comment") {
  check_refused("#DIV/0!,1,2.5\n3,4,5.5", "Line 1 of “file” has “#DIV/0!” in cell 1");
  check_refused("0.5,1,oops\n3,4,5.5", "Line 1 of “file” has “oops” in cell 3");
  check_refused("inv_freq\nn/a\n0.1\n0.01", "Line 2 of “file” has “n/a”");
  check_refused("inv_freq\n1.0\n\"\"\n0.01", "Line 3");
  check_refused("a,b,note\n0.5,1,fine\n2,3,good", "“fine” in cell 3");
  check_refused("0.5,1,2\n3,4,5\n6,7.5", "Line 3 of “file” has 2 cells");
  check_refused("a,b\n", "no row of numbers");
}

TEST_CASE("JSON, and what PyTorch and NumPy print") {
  for (const char* text :
       {"[[0.5, -1, 0.25], [2, -0.125, 1.5]]",
        R"({"pe": [[[0.5, -1, 0.25], [2, -0.125, 1.5]]], "name": "x"})",
        R"({"z": [7, 8], "DATA": [[0.5, -1, 0.25], [2, -0.125, 1.5]]})",
        R"({"l.10.pe": [7, 8], "l.2.pe": [[0.5, -1, 0.25], [2, -0.125, 1.5]], "l.3.pe": [9, 9]})",
        R"({"rows": 2, "cols": 3, "data": [0.5, -1, 0.25, 2, -0.125, 1.5]})",
        R"({"shape": [2, 3], "data": [0.5, -1, 0.25, 2, -0.125, 1.5]})",
        "```json\n[[0.5, -1, 0.25], [2, -0.125, 1.5]]\n```", "[0.5, -1, 0.25]\n[2, -0.125, 1.5]",
        "tensor([[ 0.5000, -1.0000,  0.2500],\n        [ 2.0000, -0.1250,  1.5000]], device='cuda:0')",
        ">>> pe[:2]\ntensor([[[5.0e-01, -1.0e+00,\n 0.25], [2., -0.125, 1.5]]], grad_fn=<SliceBackward0>)",
        "tensor([[0.5, -1, 0.25], [2, -0.125, 1.5]]) torch.Size([2, 3])",
        "[[ 0.5   -1.     0.25 ]\n [ 2.    -0.125  1.5  ]]",
        "array([[ 0.5  , -1.   ,  0.25 ],\n       [ 2.   , -0.125,  1.5  ]], dtype=float32)"})
    check_reads_six(text);
  CHECK(parse_arrays(R"({"after": [3, 4], "before": [1, 2]})", "file").at(1).values ==
        std::vector<float>{3, 4});
  CHECK(only_array("tensor([-inf, inf])").values == std::vector{-HUGE_VALF, HUGE_VALF});
}

TEST_CASE("other files get a message that names the cause") {
  check_refused("tensor([[0.0, 1.0], [0.8", "ends before");
  check_refused(R"({"data": [1, 2)", "ends before");
  check_refused("[[1, 2], [3]]", "differ in length");
  check_refused(R"({"shape": [2, 2], "data": [1, 2, 3]})", "2 × 2, but holds 3");
  check_refused(R"({"a": [1], "b": [2]})", "holds 2 lists");
  check_refused(R"({"model_type": "llama"})", "poslab inspect");
  check_refused("PK\x03\x04", "archive");
  check_refused(" \n", "empty");
}

TEST_CASE("nesting stops at 64, and a config at 4 MB") {
  const auto nested = [](size_t depth) { return std::string(depth, '[') + "1" + std::string(depth, ']'); };
  CHECK(only_array(nested(64)).values == std::vector<float>{1});
  CHECK(parse_json(nested(64), "file").items.size() == 1);
  for (const size_t depth : {65, 100000}) {
    check_refused(nested(depth), "more than 64 deep");
    CHECK(refusal([&] { parse_json(nested(depth), "file"); }) == Contains("more than 64 deep"));
  }
  HeldFiles files;
  files.hold("huge-config", std::string(limits::config_bytes + 1, ' '));
  CHECK(refusal([&] { Config::read(files, "huge-config"); }) ==
        Contains("limit for such a file is 4,194,304"));
}

TEST_CASE("a config reads the same in each ordinary form") {
  const std::string text = "{\r\n\t\"model_type\": \"llama\"\r\n}\r\n";
  for (const std::string& bytes :
       {text, "\xEF\xBB\xBF" + text, in_utf16(text, false), "// mine\n" + text, "```json\n" + text + "```"})
    CHECK(Config(parse_json(bytes, "file")).family() == "llama");
  CHECK(refusal([] { parse_json("\n{\n\"a\": 1,\n}", "file"); }) == Contains("line 4"));
}

}  // namespace poslab
