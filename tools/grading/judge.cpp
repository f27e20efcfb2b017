#include "tools/grading/judge.hpp"

#include <fcntl.h>
#include <llvm/ADT/ScopeExit.h>
#include <sys/resource.h>
#include <unistd.h>

#include <boost/algorithm/string/erase.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "sim/config/presets.hpp"
#include "sim/system/plugins.hpp"
#include "tools/launch/checking.hpp"
#include "tools/launch/expectations.hpp"
#include "tools/study/simulation.hpp"

namespace heddle::grading {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lab, edited, launch, is_program, needs_proof, takes_seed, gpus, set, files, given)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, lab, answer, seed, memory_mib, folder, cache, returns_cache, password)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Figure, name, value, bound, is_met)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, gpu, is_right, has_bug, figures, problems)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verdict, outcomes, cache)

namespace {

using Json = nlohmann::json;

// Far longer than any lab's starter.
constexpr Cycles kMostCycles = 3'000'000;

// CBOR, since files and compilers' messages need not be UTF-8.
std::string bytes_of(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

class Judge {
 public:
  explicit Judge(const Task& task) : task_(task), lab_(task.lab) {
    Files files = lab_.files;
    files[lab_.edited] = task.answer;
    write_files(lab_folder_, files);
    write_files(cache_folder_, task.cache);
    setenv("HEDDLE_CACHE", cache_folder_.c_str(), 1);
  }

  Verdict verdict() {
    Verdict verdict;
    for (const std::string& gpu : lab_.gpus) {
      verdict.outcomes.push_back(outcome_on(gpu));
      if (!verdict.outcomes.back().is_right) break;
    }
    if (task_.returns_cache) verdict.cache = read_files(cache_folder_);
    return verdict;
  }

 private:
  // While the answer is compiled, nothing is there to be included but what the student was given.
  template <class Action>
  auto without_teachers_files(const Action& action) {
    Files hidden = lab_.files;
    std::erase_if(hidden, [&](const auto& file) { return lab_.given.contains(file.first); });
    const Files cache = read_files(cache_folder_);
    fs::remove_all(cache_folder_);
    for (const auto& [name, content] : hidden) fs::remove(lab_folder_ / name);
    setenv("HEDDLE_CACHE", (folder_ / "answers-cache").c_str(), 1);
    const auto restore = llvm::scope_exit([&] { setenv("HEDDLE_CACHE", cache_folder_.c_str(), 1); });
    auto result = action();
    write_files(lab_folder_, hidden);
    write_files(cache_folder_, cache);
    return result;
  }

  Outcome outcome_on(const std::string& gpu) {
    Outcome outcome;
    outcome.gpu = gpu;
    try {
      if (lab_.is_plugin() && gpu == lab_.gpus.front()) {
        without_teachers_files([&] {
          load_plugin(lab_folder_ / lab_.edited);
          return true;
        });
      }
      if (lab_.is_program) {
        run_program(outcome);
      } else {
        run_launch_file(outcome);
      }
    } catch (const std::bad_alloc&) {
      outcome.problems.push_back(fmt::format("it needs more than {} MiB of memory", task_.memory_mib));
    } catch (const std::exception& error) {
      outcome.problems.emplace_back(error.what());
    }
    for (std::string& problem : outcome.problems) boost::erase_all(problem, (lab_folder_ / "").string());
    return outcome;
  }

  void run_launch_file(Outcome& outcome) {
    const GpuConfig config = load_config(outcome.gpu, lab_.set);
    SessionOptions options{.max_cycles = kMostCycles};
    if (lab_.takes_seed) options.overrides.params = {read_assignment("--seed", fmt::format("seed={}", task_.seed))};
    options.compile = [&](const fs::path& file, const Target& target, CompileOptions how) {
      how.drops_printf = true;
      return without_teachers_files([&] { return build(file, target, how); });
    };
    for (const Finding& finding : find_bugs(lab_folder_ / lab_.launch, config, options))
      outcome.problems.push_back(finding.message);
    outcome.has_bug = !outcome.problems.empty();
    Session session(lab_folder_ / lab_.launch, config, options);
    Expectations expectations(session);
    session.run();
    const std::vector<Check> checks = expectations.check();
    outcome.is_right = true;
    for (const Check& check : checks) {
      const bool has_passed = check.status == Check::Status::Passed;
      if (!has_passed) outcome.problems.push_back(check.message);
      if (check.figure) outcome.figures.push_back({check.name, check.figure->value, check.figure->bound, has_passed});
      outcome.is_right &= has_passed || check.figure.has_value();
    }
  }

  // The proof may have lines of a figure's name, its value and its greatest allowed value.
  void run_program(Outcome& outcome) {
    const Simulation simulation{.launch = {},
                                .gpu = outcome.gpu,
                                .set = lab_.set,
                                .isa = "ptx",
                                .max_cycles = kMostCycles,
                                .command = {"./check"},
                                .folder = lab_folder_};
    const GpuConfig config = load_config(outcome.gpu, lab_.set);
    write_program(lab_folder_ / simulation.command[0], lab_folder_ / lab_.launch, config.target(),
                  {.warp_size = config.core.warp_size, .drops_printf = true});
    const TemporaryDirectory folder;
    const fs::path proof = folder.path() / "proof";
    setenv("HEDDLE_PROOF", proof.c_str(), 1);
    setenv("HEDDLE_SEED", std::to_string(task_.seed).c_str(), 1);
    simulation.run();
    outcome.is_right = !lab_.needs_proof || fs::exists(proof);
    if (!outcome.is_right) outcome.problems.emplace_back("the program ended before its checks did");
    std::istringstream lines(fs::exists(proof) ? read_file(proof) : "");
    for (Figure figure; lines >> figure.name >> figure.value >> figure.bound; outcome.figures.push_back(figure)) {
      figure.is_met = figure.value <= figure.bound;
      if (!figure.is_met)
        outcome.problems.push_back(fmt::format("{} is {}, but its max is {}", figure.name, figure.value, figure.bound));
    }
  }

  const Task& task_;
  const Lab& lab_;
  fs::path folder_ = task_.folder;
  fs::path lab_folder_ = folder_ / "lab";
  fs::path cache_folder_ = folder_ / "cache";
};

void limit(decltype(RLIMIT_DATA) resource, rlim_t most) {
  const rlimit both{most, most};
  setrlimit(resource, &both);
}

}  // namespace

std::string encoded(const Task& task) { return bytes_of(task); }

std::optional<Verdict> verdict_in(const std::string& output, const Task& task) {
  // An answer that is native code can write here too, so nothing is parsed unless it starts with the password.
  if (!output.starts_with(task.password)) return std::nullopt;
  try {
    return Json::from_cbor(output.substr(task.password.size())).get<Verdict>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

void be_judge() {
  constexpr rlim_t kLargestFile = rlim_t{128} << 20;
  constexpr rlim_t kMostFiles = 128;
  const auto task = Json::from_cbor(std::cin).get<Task>();
  // What an answer prints goes nowhere.
  FILE* const verdicts = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  const int nothing = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) dup2(nothing, stream);
  limit(RLIMIT_DATA, rlim_t{task.memory_mib} << 20);
  limit(RLIMIT_FSIZE, kLargestFile);
  limit(RLIMIT_NOFILE, kMostFiles);
  limit(RLIMIT_CORE, 0);
  const std::string output = task.password + bytes_of(Judge(task).verdict());
  std::fwrite(output.data(), 1, output.size(), verdicts);
  _exit(std::fclose(verdicts));
}

}  // namespace heddle::grading
