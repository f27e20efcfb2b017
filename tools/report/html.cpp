// The report as one page: the files of page/ and the data that they draw.
#include <nlohmann/json.hpp>
#include <numeric>

#include "isa/program/labels.hpp"
#include "isa/support/text.hpp"
#include "sim/chip/occupancy.hpp"
#include "sim/power/by_instruction.hpp"
#include "sim/stats/bottleneck.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/energy.hpp"
#include "tools/report/names.hpp"
#include "tools/report/rates.hpp"
#include "tools/report/report.hpp"
#include "tools/report/source_files.hpp"
#include "tools/report/steps.hpp"

namespace heddle {
namespace {

using Json = nlohmann::json;

// Less costly kernels are left out to stay below this.
constexpr size_t kMostBytes = 4'500'000;

// No text of the user's can end the script element that holds this.
std::string embedded(const Json& json) {
  std::string text;
  for (const char letter : json.dump(-1, ' ', false, Json::error_handler_t::replace))
    text += letter == '<' ? "\\u003c" : std::string(1, letter);
  return text;
}

// Of very long code, only what ran most.
Json code_json(const Profile& profile, const std::vector<f64>& joules, SourceFiles& files) {
  constexpr size_t kMostInstructions = 15000;
  const std::vector<Instruction>& code = profile.launch.kernel->code;
  const std::vector<InstructionProfile> counts = profile.instructions();
  std::vector<size_t> order(code.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t pc) { return code[pc].text.empty(); });
  std::ranges::stable_sort(order, std::greater{}, [&](size_t pc) { return counts[pc].executions; });
  order.resize(std::min(order.size(), kMostInstructions));
  std::ranges::sort(order);
  Json rows = Json::array();
  for (const size_t pc : order) {
    const InstructionProfile& count = counts[pc];
    rows.push_back({pc, code[pc].text, files.use(code[pc].source), code[pc].source.line, code[pc].op_count,
                    count.executions, count.issues, count.lanes, count.conflicts, count.requests, count.stalls,
                    files.use_stack(code[pc].source), std::llround(1e12 * joules[pc])});
  }
  return rows;
}

// Occupancy as one of the launch's three demands changes.
Json occupancy_json(const Launch& launch, const LaunchResult& result, const GpuConfig& config) {
  constexpr u64 kPoints = 128;
  const auto curve = [&](u64 step, u64 most, u64 now, const auto& change) {
    std::set<u64> values = {now};
    for (u64 value = step; value <= most; value += step) values.insert(value);
    Json points = Json::array();
    for (const u64 value : values) {
      Kernel kernel;
      kernel.warp_size = launch.kernel->warp_size;
      kernel.resources = {result.occupancy.registers, result.resources.scalar_registers};
      Launch varied;
      varied.kernel = &kernel;
      varied.block = launch.block;
      varied.dynamic_shared_bytes = result.shared_bytes;
      change(varied, kernel.resources, value);
      try {
        points.push_back({value, occupancy_of(varied, config).theoretical});
      } catch (const InputError&) {
        points.push_back({value, 0});
      }
    }
    return Json{{"now", now}, {"points", points}};
  };
  const u64 most_shared = std::min(config.shared.max_per_block, config.shared.size);
  return {{"threads", curve(result.warp_size, config.core.max_block_threads, launch.threads_per_block(),
                            [](Launch& varied, Resources&, u32 value) { varied.block = {value, 1, 1}; })},
          {"registers", curve(divide_up<u64>(config.registers.max_per_thread, kPoints), config.registers.max_per_thread,
                              result.occupancy.registers,
                              [](Launch&, Resources& resources, u32 value) { resources.vector_registers = value; })},
          {"shared", curve(std::max<u64>(most_shared / kPoints, 1), most_shared, result.shared_bytes,
                           [](Launch& varied, Resources&, u32 value) { varied.dynamic_shared_bytes = value; })}};
}

Json memory_json(const Counters& counters, const GpuConfig& config) {
  const u64 l1_sector = config.l1.sector_bytes;
  const u64 sector = config.l2.sector_bytes;
  Json levels = Json::array();
  const auto add = [&](const std::string& name, u64 size, u64 bytes, u64 hits, u64 lookups) {
    if (size != 0)
      levels.push_back({{"name", name}, {"size", size}, {"bytes", bytes}, {"hits", hits}, {"lookups", lookups}});
  };
  add(config.cluster_cache.size != 0 ? "L0" : "L1", config.l1.size,
      (counters.at("l1.load_sectors") + counters.at("l1.store_sectors")) * l1_sector, counters.at("l1.load_hits"),
      counters.at("l1.load_sectors"));
  add("L1", config.cluster_cache.size, counters.at("cluster_cache.sectors") * sector, counters.at("cluster_cache.hits"),
      counters.at("cluster_cache.sectors"));
  add("L2", config.l2.size, counters.at("l2.sectors") * sector, counters.at("l2.hits"), counters.at("l2.lookups"));
  add("Infinity Cache", config.l3.size, counters.at("l3.sectors") * sector, counters.at("l3.hits"),
      counters.at("l3.sectors"));
  add("DRAM", config.dram.size, counters.at("dram.read_bytes") + counters.at("dram.write_bytes"),
      counters.at("dram.row_hits"), counters.at("dram.requests"));
  return {{"levels", levels},
          {"read", counters.at("dram.read_bytes")},
          {"written", counters.at("dram.write_bytes")},
          {"passes", counters.at("shared.passes")},
          {"conflicts", counters.at("shared.bank_conflicts")}};
}

Json energy_json(const Energy& energy, const GpuConfig& config) {
  Json json = {{"joules", energy.total_j()}, {"watts", energy.average_w()}, {"components", Json::array()}};
  for (const auto& [name, joules] : energy.components) {
    if (joules != 0) json["components"].push_back({name, component_in_words(name, config), joules});
  }
  return json;
}

Json followed_json(const Recording::Series& series, const Reported& run) {
  const Profile& profile = series.profile;
  const size_t number = series.followed.value_or(0);
  const std::vector<Activity> activity = profile.activity();
  const CoreProfile& chosen = profile.cores[profile.focus.core];
  Json json = {{"launch", number},           {"cycles", run.results[number].cycles},
               {"core", profile.focus.core}, {"stretch", bit(activity[0].shift)},
               {"issues", Json::array()},    {"moreIssues", chosen.ran_out_of_issues},
               {"steps", Json::array()},     {"warp", profile.focus.warp}};
  for (const Activity& core : activity) json["activity"].push_back(core.issues);
  for (const auto& [slot, pc, block, warp, delay] : chosen.issues)
    json["issues"].push_back({slot, pc, block, warp, delay.issue, delay.issue - delay.pipe_ready,
                              delay.pipe_ready - delay.ready, delay.ready - delay.since, delay.reason,
                              delay.pipe_reason});
  for (const CoreProfile& core : profile.cores) {
    if (core.steps.empty()) continue;
    const Kernel& kernel = *profile.launch.kernel;
    json.update(steps_json(core, kernel, run.variables ? run.variables(kernel) : Variables{}));
    json["moreSteps"] = core.ran_out_of_steps;
    json["block"] = describe(profile.launch.position_of(core.stepped_block.value_or(0)));
  }
  return json;
}

Json series_json(const Recording::Series& series, const Reported& run) {
  const GpuConfig& config = run.config;
  const Profile& profile = series.profile;
  const LaunchResult result = sum_of(series, run.results);
  const Waves waves(result, config);
  const LocalTraffic local(result.counters);
  const Energy energy = energy_of(total_of(result), config);
  SourceFiles files;
  Json json = {
      {"kernel", short_name(result.kernel)},
      {"wholeName", result.kernel},
      {"waves", {waves.count(), waves.last_share()}},
      {"local", {local.read, local.written}},
      {"isa", result.isa},
      {"grid", result.grid},
      {"block", result.block},
      {"launches", result.launches},
      {"lanes", result.warp_size},
      {"cycles", result.cycles},
      {"instructions", result.counters.warp_instructions},
      {"threadInstructions", result.counters.thread_instructions},
      {"laneSlots", result.counters.lane_slots},
      {"slots", result.counters.at("vliw.bundles") != 0 ? static_cast<f64>(result.counters.at("vliw.slots_filled")) /
                                                              static_cast<f64>(result.counters.at("vliw.slots_offered"))
                                                        : 0},
      {"ipc", instructions_per_cycle({result.cycles, result.counters}, config)},
      {"flops", result.counters.at("flops")},
      {"verdict", verdict_of(result, config).text},
      {"stalls", result.counters.stall_cycles},
      {"code", code_json(profile, energy_by_instruction(energy, profile, config), files)},
      {"labels", labels_of(*profile.launch.kernel)},
      {"energy", energy_json(energy, config)},
      {"memory", memory_json(result.counters, config)},
      {"advice", Json::array()},
      {"occupancy", occupancy_json(profile.launch, result, config)}};
  json["occupancy"].update({{"theoretical", result.occupancy.theoretical},
                            {"blocks", result.occupancy.blocks_per_core},
                            {"achieved", achieved_occupancy(result.counters, config)},
                            {"limiter", limiter_in_words(result.occupancy, config)}});
  for (const Load& load : loads_of(result, config)) json["loads"].push_back({load.name, load.share});
  for (const Advice& advice : advice_for(result, profile, config))
    json["advice"].push_back({advice.topic, advice.text, files.use(advice.line), advice.line.line});
  json["files"] = files.files_json();
  json["frames"] = files.frames_json();
  if (series.followed) json["followed"] = followed_json(series, run);
  return json;
}

Json gpu_json(const GpuConfig& config) {
  Json json = {{"name", config.name},
               {"description", config.description},
               {"trust", config.trust},
               {"terms",
                {{"core", config.terms.core},
                 {"warp", config.terms.warp},
                 {"shared", config.terms.shared},
                 {"processor", config.processor_term()}}},
               {"mhz", config.core_mhz},
               {"limitWatts", config.power.limit_w},
               {"energyBasis", config.energy.basis},
               {"sustained", sustained_text(config)},
               {"dramGbps", config.dram_gb_per_s()},
               {"banks", config.shared.banks},
               {"sectorBytes", config.l1.sector_bytes},
               {"lineBytes", config.l1.line_bytes},
               {"sharedBytes", config.shared.size},
               {"cores", config.chip.cores},
               {"slotsPerScheduler", divide_up(config.core.max_warps, config.core.schedulers)},
               {"schedulers", config.core.schedulers * config.chip.cores_per_processor},
               {"issueInterval", config.core.issue_interval},
               {"masksByCode", config.core.divergence == "exec_mask"}};
  for (u32 core = 0; core < config.chip.processors(); ++core) json["clusterOf"].push_back(config.chip.cluster_of(core));
  for (const auto& [name, unit] :
       {std::pair{"FP32", Unit::Fp32}, {"FP64", Unit::Fp64}, {"FP16 matrix", Unit::Matrix}}) {
    if (config.peak_tflops(unit) != 0) json["peaks"].push_back({name, config.peak_tflops(unit) * 1e3});
  }
  return json;
}

// `places` gives each kernel's number. The timeline shows the outer levels, and of those the longest spans.
Json ranges_json(const ProgramTrace& trace, const Reported& run, const std::map<std::string, size_t>& places) {
  constexpr size_t kMostRows = 3000;
  constexpr size_t kMostSpans = 2000;
  constexpr u32 kLevelsDrawn = 4;
  const RangeTable table(run.ranges, run.results);
  const size_t listed = std::min(table.rows.size(), kMostRows);
  Json json = {{"rows", Json::array()}, {"spans", Json::array()}, {"leftOut", table.rows.size() - listed}};
  for (const RangeRow& row : std::span(table.rows).first(listed))
    json["rows"].push_back({cut_short(row.name), row.depth, row.calls, row.total.launches, row.total.cycles,
                            row.total.flops, places.at(row.costliest_kernel())});
  std::vector<RangeSpan> spans = range_spans(run.ranges, trace);
  std::erase_if(spans, [&](const RangeSpan& span) {
    return span.range->depth >= kLevelsDrawn || table.row_of.at(span.range) >= listed;
  });
  std::ranges::stable_sort(spans, std::greater{}, [](const RangeSpan& span) { return span.end - span.start; });
  for (const RangeSpan& span : std::span(spans).first(std::min(spans.size(), kMostSpans)))
    json["spans"].push_back({table.row_of.at(span.range), span.start, span.end});
  return json;
}

// Of a long program, the timeline shows the longest spans.
Json program_json(const ProgramTrace& trace, const Reported& run) {
  constexpr size_t kMostSpans = 5000;
  std::vector<Span> spans = trace.spans;
  std::ranges::stable_sort(spans, std::greater{}, [](const Span& span) { return span.end - span.start; });
  spans.resize(std::min(spans.size(), kMostSpans));
  Json json = {{"cycles", trace.end},
               {"works", kWorkNames},
               {"leftOut", trace.spans.size() - spans.size()},
               {"kernels", Json::array()},
               {"spans", Json::array()}};
  std::map<std::string, size_t> places;
  for (const auto& [sum, untimed] : kernel_rows(run.results)) {
    places[sum.kernel] = json["kernels"].size();
    json["kernels"].push_back({short_name(sum.kernel), sum.launches, untimed, sum.cycles,
                               sum.counters.warp_instructions, busiest_part(sum, run.config), sum.counters.at("flops"),
                               sum.kernel});
  }
  // Links come after the last card, as if each were one of its streams.
  std::map<std::pair<u32, u32>, std::string> rows;
  const auto add = [&](const Span& span, u64 what, const std::string& name) {
    rows[{span.card, span.stream}] = name;
    json["spans"].push_back({span.work, name, span.start, span.end, what});
  };
  for (const Span& span : spans)
    add(span, span.work == Work::Kernel ? places[run.results[span.launch].kernel] : span.bytes,
        fmt::format("{}stream {}", run.config.system.cards > 1 ? fmt::format("GPU {}, ", span.card) : "", span.stream));
  for (const LinkUse& use : std::span(trace.links).first(std::min(trace.links.size(), kMostSpans)))
    add({Work::ToPeer, use.from * kMostCards + use.to, use.start, use.end, 0, 0, kMostCards}, use.bytes,
        link_name(use));
  json["ranges"] = ranges_json(trace, run, places);
  json["rows"] = Json::array();
  for (const auto& [place, name] : rows) json["rows"].push_back(name);
  return json;
}

}  // namespace

std::string html_report(const Reported& run, const Recording& recording, const std::vector<Check>& checks,
                        const std::vector<Finding>& findings) {
  Json data = {{"gpu", gpu_json(run.config)}, {"tools", run.tools()},     {"cycles", total_of(run.results).cycles},
               {"notes", Json::array()},      {"warnings", run.warnings}, {"series", Json::array()}};
  for (size_t stall = 0; stall < kStalls; ++stall)
    data["stalls"].push_back({describe(static_cast<Stall>(stall)).name, describe(static_cast<Stall>(stall)).meaning});
  if (run.process > 1) data["process"] = run.process;
  if (run.sampled) data["sampled"] = sampling_of(run.results).fraction;
  for (const Check& check : checks) data["notes"].push_back({check.status, check.name, check.message});
  for (const Finding& finding : findings) data["notes"].push_back({Check::Status::Failed, "", finding.message});

  const std::vector<const Recording::Series*> ranked = recording.ranked(run.results);
  if (run.program != nullptr) data["program"] = program_json(*run.program, run);
  size_t bytes = embedded(data).size();
  for (const Recording::Series* series : ranked) {
    Json json = series_json(*series, run);
    bytes += embedded(json).size();
    if (bytes > kMostBytes && !data["series"].empty()) break;
    data["series"].push_back(std::move(json));
  }
  data["leftOut"] = ranked.size() - data["series"].size();

  const fs::path folder = data_directory() / "page";
  std::string scripts;
  for (const char* name : {"draw", "colours", "program", "verdict", "code", "inlined", "charts", "energy", "chip",
                           "timeline", "registers", "stepper", "main"})
    scripts += read_file(folder / (name + std::string(".js")));
  return fmt::format(fmt::runtime(read_file(folder / "report.html")),
                     fmt::arg("style", read_file(folder / "report.css")), fmt::arg("data", embedded(data)),
                     fmt::arg("scripts", scripts));
}

}  // namespace heddle
