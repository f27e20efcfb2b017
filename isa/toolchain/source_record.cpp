#include "isa/toolchain/source_record.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <span>

#include "isa/support/text.hpp"

namespace heddle {
namespace {

using llvm::StringRef;

constexpr StringRef kSeparator("\0", 1);

// A file's changes show in its own time of change, and a folder's new and lost names in the folder's.
std::string stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return "absent";
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

// Some file systems keep times only to two seconds.
bool is_settled(const std::string& path, std::chrono::system_clock::time_point by) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && status.st_ctim.tv_sec + 2 < std::chrono::system_clock::to_time_t(by);
}

// Adds the folder of anything that might be the name of a header, such as `sys` for <sys/stat.h>.
void add_named_folders(StringRef text, std::set<std::string>& folders) {
  for (const StringRef line : llvm::split(text, '\n')) {
    if (!line.contains('/') || (!line.contains('#') && !line.contains_insensitive("include"))) continue;
    llvm::SmallVector<StringRef> pieces;
    llvm::SplitString(line, pieces, "<>\"()=");
    for (const StringRef piece : pieces) {
      if (piece.contains('/')) folders.insert(piece.rsplit('/').first.str());
    }
  }
}

fs::path nearest_folder(fs::path path) {
  for (std::error_code is_absent; !fs::is_directory(path, is_absent) && path.has_relative_path();)
    path = path.parent_path();
  return path;
}

// It covers all else in the record too.
std::string seal_of(const std::vector<std::string>& fields) {
  std::string all;
  for (size_t at = 0; at < fields.size(); ++at) all += fields[at] + (at < 2 ? "" : stamp_of(fields[at])) + '\n';
  return digest(all);
}

}  // namespace

// The fields are the digests, whether all are known, the files, an empty one, the folders, and the seal.
std::optional<std::string> record_of(const Sources& sources, const Job& job, const std::vector<fs::path>& searched,
                                     std::chrono::system_clock::time_point started) {
  const auto has_settled = [&](const std::string& path) { return is_settled(path, started); };
  if (searched.size() == job.include_dirs.size() || !std::ranges::all_of(sources.files, has_settled))
    return std::nullopt;
  std::vector<std::string> texts = job.arguments;
  for (std::string& word : texts) word.insert(0, "#");
  texts.push_back(job.wrapper);
  std::set<fs::path> bases(searched.begin(), searched.end());
  for (const fs::path& file : sources.files) bases.insert(file.parent_path());
  // A folder that each run saves into never settles, and the rest of this takes a while.
  if (!std::ranges::all_of(bases, has_settled, nearest_folder)) return std::nullopt;
  for (const fs::path& file : sources.files) texts.push_back(read_file(file));
  std::set<std::string> named = {"."};
  for (const StringRef text : texts) {
    if (text.contains("__DATE__") || text.contains("__TIME__") || text.contains("__TIMESTAMP__")) return std::nullopt;
    add_named_folders(text, named);
  }
  std::set<std::string> folders;
  for (const fs::path& base : bases) {
    for (const std::string& name : named) {
      const auto [folder, is_new] = folders.insert(nearest_folder(base / name));
      if (is_new && !has_settled(*folder)) return std::nullopt;
    }
  }
  // A newer GCC brings a folder of headers beside the old one's, which clang would then choose.
  for (const fs::path& base : std::span(searched).subspan(job.include_dirs.size()))
    folders.insert(nearest_folder(base.parent_path()));

  std::vector<std::string> fields = {sources.digests, sources.are_all_known ? "known" : "unknown"};
  fields.insert(fields.end(), sources.files.begin(), sources.files.end());
  fields.emplace_back();
  fields.insert(fields.end(), folders.begin(), folders.end());
  const std::string seal = seal_of(fields);
  if (!std::ranges::all_of(folders, has_settled) || !std::ranges::all_of(sources.files, has_settled))
    return std::nullopt;
  fields.push_back(seal);
  return llvm::join(fields, kSeparator);
}

std::optional<Sources> sources_in(const std::string& record) {
  std::vector<std::string> fields;
  for (const StringRef field : llvm::split(record, kSeparator)) fields.push_back(field.str());
  if (fields.size() < 4) return std::nullopt;
  const std::string seal = std::move(fields.back());
  fields.pop_back();
  if (seal != seal_of(fields)) return std::nullopt;
  return Sources{
      {fields.begin() + 2, std::find(fields.begin() + 2, fields.end(), "")}, fields[0], fields[1] == "known"};
}

}  // namespace heddle
