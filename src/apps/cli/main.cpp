#include <vector>

#include "apps/cli/command_line.h"
#include "apps/commands/files.h"

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  return poslab::run_command_line(words, poslab::disk_files(), poslab::write_file);
}
