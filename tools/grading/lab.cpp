#include "tools/grading/lab.hpp"

#include "isa/support/inputs.hpp"
#include "isa/support/regex.hpp"
#include "isa/support/text.hpp"
#include "sim/config/presets.hpp"
#include "tools/launch/launch_file.hpp"
#include "tools/launch/workloads.hpp"

namespace heddle::grading {
namespace {

// Follows a lab's files to those that they name.
class Collector {
 public:
  Collector(const fs::path& folder, Lab& lab) : folder_(folder), lab_(lab) {}

  void add(const fs::path& written, bool is_given) {
    const fs::path path = written.lexically_normal();
    std::error_code is_no_path;
    if (!fs::is_regular_file(folder_ / path, is_no_path) || path.is_absolute() || *path.begin() == "..") return;
    const bool is_newly_given = is_given && lab_.given.insert(path).second;
    if (lab_.files.contains(path) && !is_newly_given) return;
    note_input(folder_ / path);
    const std::string& text = lab_.files[path] = read_file(folder_ / path);
    if (path.extension() == ".yaml" || path.extension() == ".yml") {
      add_named(read_document(folder_ / path), path.parent_path(), path == lab_.launch);
      return;
    }
    static const Regex kInclude(R"(^\s*#\s*include\s*["<]([^">]{1,200})[">])");
    for (const std::string& line : split(text, '\n')) {
      const Match found = line.starts_with('#') ? kInclude.search(line.substr(0, kLongestLine)) : Match{};
      if (!found) continue;
      add(path.parent_path() / found.str(1), is_given);
      for (const fs::path& include_dir : include_dirs_) add(include_dir / found.str(1), is_given);
    }
  }

 private:
  static constexpr size_t kLongestLine = 300;

  // The exercise's source is compiled together with the answer, so it cannot be kept from it.
  void add_named(const Node& node, const fs::path& base, bool is_exercise) {
    if (node.kind == Node::Kind::Map) {
      for (const Node& folder : node.optional("include_dirs").one_or_more())
        include_dirs_.push_back(base / folder.scalar);
    }
    if (node.kind == Node::Kind::Scalar && node.key != "save")
      add(base / node.scalar, is_exercise && node.key == "source");
    for (const Node& child : node.children) add_named(child, base, is_exercise);
  }

  const fs::path& folder_;
  Lab& lab_;
  std::vector<fs::path> include_dirs_;
};

}  // namespace

Files read_files(const fs::path& folder) {
  Files files;
  if (!fs::exists(folder)) return files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry);
  }
  return files;
}

void write_files(const fs::path& folder, const Files& files) {
  for (const auto& [name, content] : files) {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, content);
  }
}

Lab read_lab(const std::string& name) {
  const fs::path folder = fs::exists(fs::path(name) / kLabName) ? fs::path(name) : find_launch_file(name).parent_path();
  if (!fs::exists(folder / kLabName)) throw InputError("{} is not a lab, for it has no {}", name, kLabName);
  note_input(folder / kLabName);
  const Node root = read_document(folder / kLabName);
  root.allow_only({"edit", "launch", "program", "gpus", "set", "proof"});
  Lab lab;
  lab.is_program = root.find("program") != nullptr;
  const auto file_named = [&](const char* key) {
    const fs::path path = fs::path(root.at(key).text()).lexically_normal();
    if (path.is_absolute() || *path.begin() == ".." || !fs::is_regular_file(folder / path))
      root.at(key).fail(fmt::format("there is no {} in the lab's folder", path.string()));
    return path.string();
  };
  lab.edited = file_named("edit");
  lab.launch = file_named(lab.is_program ? "program" : "launch");
  if (const Node* proof = root.find("proof")) {
    if (!lab.is_program) proof->fail("proof is for a program, and this lab has a launch file");
    lab.needs_proof = proof->flag();
  }
  for (const Node& gpu : root.at("gpus").one_or_more()) {
    gpu.blame([&] { return load_config(gpu.text()); });
    lab.gpus.push_back(gpu.scalar);
  }
  if (lab.gpus.empty()) root.at("gpus").fail("a lab needs at least one GPU");
  for (const Node& entry : root.optional("set").entries()) lab.set.push_back(entry.key + "=" + entry.text());
  Collector collector(folder, lab);
  collector.add(lab.launch, lab.is_program);
  collector.add(lab.edited, true);
  lab.takes_seed =
      lab.is_program || LaunchFile(folder / lab.launch, load_config(lab.gpus[0]), {}).parameters.has("seed");
  return lab;
}

}  // namespace heddle::grading
