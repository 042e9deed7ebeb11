#include "encoding/table_store.h"

#include <map>
#include <mutex>

namespace poslab {
namespace {

std::mutex mutex;
std::map<std::string, std::shared_ptr<const Matrix>> tables;

}  // namespace

void store_table(const std::string& id, Matrix table) {
  const std::scoped_lock lock(mutex);
  tables[id] = std::make_shared<const Matrix>(std::move(table));
}

void forget_tables() {
  const std::scoped_lock lock(mutex);
  tables.clear();
}

std::shared_ptr<const Matrix> stored_table(const std::string& id) {
  const std::scoped_lock lock(mutex);
  const auto found = tables.find(id);
  return found == tables.end() ? nullptr : found->second;
}

}  // namespace poslab
