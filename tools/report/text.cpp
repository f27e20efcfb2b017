#include "isa/support/text.hpp"

#include <algorithm>
#include <cmath>

#include "sim/stats/bottleneck.hpp"
#include "tools/report/energy.hpp"
#include "tools/report/names.hpp"
#include "tools/report/rates.hpp"
#include "tools/report/report.hpp"

namespace heddle {
namespace {

// "16 × 16 threads"
std::string shape(const Dim3& size, const std::string& noun) {
  if (volume(size) == size[0]) return count_of(size[0], noun);
  return fmt::format("{} × {}{} {}s", size[0], size[1], size[2] > 1 ? fmt::format(" × {}", size[2]) : "", noun);
}

std::string shape(const LaunchResult& result) {
  return shape(result.grid, "block") + " of " + shape(result.block, "thread");
}

// ", in 4.74 waves, the last 74% full"
std::string waves_text(const LaunchResult& result, const GpuConfig& config) {
  const Waves waves(result, config);
  if (waves.blocks < waves.slots)
    return fmt::format(", {} of a wave", waves.count() < 0.005 ? "under 1%" : percent(waves.count()));
  return fmt::format(
      ", in {}{}", count_of(waves.whole_count(), "wave"),
      waves.last_blocks() == waves.slots ? "" : fmt::format(", the last {} full", percent(waves.last_share())));
}

// ", 241 TFLOP/s"
std::string rate_text(const LaunchResult& result, const GpuConfig& config) {
  const f64 tflops = tflops_of({result.cycles, result.counters}, config);
  if (tflops == 0) return "";
  return tflops < 0.9995 ? fmt::format(", {:.3g} GFLOP/s", 1e3 * tflops)
                         : fmt::format(", {:.{}f} TFLOP/s", tflops, tflops < 100 ? 1 : 0);
}

std::string row(const std::string& label, const std::string& text) { return fmt::format("  {:<15}{}\n", label, text); }

// Launches of one kernel and shape are added up. The costliest comes first.
std::vector<LaunchResult> summed(const std::vector<LaunchResult>& results) {
  std::vector<LaunchResult> sums;
  LaunchSums by_shape;
  for (const LaunchResult& result : results) by_shape.add(result, sums);
  std::ranges::stable_sort(sums, std::greater{}, [](const LaunchResult& sum) {
    return std::pair(sum.cycles, sum.timed ? 0 : sum.counters.warp_instructions);
  });
  return sums;
}

std::string overview(const std::vector<LaunchResult>& sums, const Reported& run) {
  constexpr size_t kMostRows = 3;
  const auto cost = [&](const Total& total) {
    return run.timed ? duration_text(run.config.microseconds(total.cycles))
                     : with_commas(total.counters.warp_instructions) + " instr.";
  };
  std::string text =
      fmt::format("  {:>18}  in {} launches\n", cost(total_of(sums)), with_commas(count_launches(sums, run.timed)));
  const size_t listed = sums.size() > kMostRows ? kMostRows - 1 : sums.size();
  for (const LaunchResult& sum : std::span(sums).first(listed)) {
    text += fmt::format("  {:>18}  {} × {}, {}\n", cost({sum.cycles, sum.counters}), with_commas(sum.launches),
                        short_name(sum.kernel), shape(sum));
  }
  if (sums.size() > listed) text += fmt::format("  {:>18}  and {} more, all in --json\n", "", sums.size() - listed);
  return text;
}

std::string resource_rows(const LaunchResult& result, const GpuConfig& config) {
  const Occupancy& occupancy = result.occupancy;
  const std::string achieved =
      result.timed ? percent(achieved_occupancy(result.counters, config)) + " of a possible " : "up to ";
  std::string needs =
      fmt::format("{}{} a thread, {} of {} a block", result.resources.estimated ? "about " : "",
                  count_of(occupancy.registers, "register"), size_text(result.shared_bytes), config.terms.shared);
  if (result.resources.local_bytes != 0) needs += fmt::format(", {} local", size_text(result.resources.local_bytes));
  if (const LocalTraffic local(result.counters); local.read + local.written != 0)
    needs += fmt::format(" ({} read, {} written)", size_text(local.read), size_text(local.written));
  return row("Occupancy", fmt::format("{}{}: {} per {}, limited by {}", achieved, percent(occupancy.theoretical),
                                      count_of(occupancy.blocks_per_core, "block"), config.processor_term(),
                                      limiter_in_words(occupancy, config))) +
         row("Needs", needs);
}

// A launch is not charged for what it leaves in the L2, which flatters a large L2 and a small output.
std::string unwritten_row(const LaunchResult& result, const GpuConfig& config) {
  constexpr f64 kWorthSaying = 0.1;
  const f64 microseconds = write_back_microseconds(result.counters, config);
  if (result.launches > 1 || microseconds < kWorthSaying * config.microseconds(result.cycles)) return "";
  return row("Left dirty", fmt::format("{} in the L2, which would take another {} to write back",
                                       size_text(result.counters.at("l2.dirty_bytes")), duration_text(microseconds)));
}

std::string counter_rows(const LaunchResult& result, const GpuConfig& config) {
  const Counters& counters = result.counters;
  const std::vector<Reading> readings = readings_of(counters, result.timed);
  const auto rate = [&](std::string_view name) {
    return percent(std::ranges::find(readings, name, &Reading::name)->value());
  };
  const std::string issued = count_of(counters.warp_instructions, config.terms.warp + " instruction");
  if (!result.timed)
    return row("Work", fmt::format("{}, SIMT efficiency {}", issued, rate("simt_efficiency"))) +
           resource_rows(result, config);

  std::vector<std::string> hits;
  if (config.l1.size != 0) hits.push_back((config.cluster_cache.size != 0 ? "L0 " : "L1 ") + rate("l1.hit_rate"));
  if (config.cluster_cache.size != 0) hits.push_back("L1 " + rate("cluster_cache.hit_rate"));
  if (config.l2.size != 0) hits.push_back("L2 " + rate("l2.hit_rate"));
  if (config.l3.size != 0) hits.push_back("Infinity Cache " + rate("l3.hit_rate"));
  const f64 microseconds = config.microseconds(result.cycles);
  const auto dram_bytes = static_cast<f64>(counters.at("dram.read_bytes") + counters.at("dram.write_bytes"));
  return row("Time", fmt::format("{} ({} at {:.0f} MHz){}", duration_text(microseconds),
                                 count_of(result.cycles, "cycle"), config.core_mhz, rate_text(result, config))) +
         row("Work", fmt::format("{}, IPC {:.2f} per {}, SIMT efficiency {}", issued,
                                 instructions_per_cycle({result.cycles, counters}, config), config.terms.core,
                                 rate("simt_efficiency"))) +
         (counters.at("vliw.bundles") == 0
              ? ""
              : row("Slots", fmt::format("{} utilised: {:.2f} of 5 in a bundle", rate("slot_utilisation"),
                                         static_cast<f64>(counters.at("vliw.slots_filled")) /
                                             static_cast<f64>(counters.at("vliw.bundles"))))) +
         resource_rows(result, config) +
         row("Bank conflicts",
             counters.at("shared.passes") == 0
                 ? "none"
                 : fmt::format("{} of {} {} passes", with_commas(counters.at("shared.bank_conflicts")),
                               with_commas(counters.at("shared.passes")), config.terms.shared)) +
         row("Cache hits", hits.empty() ? "no caches" : join(hits, ", ")) +
         row("DRAM", fmt::format("{} read, {} written, {:.0f} GB/s", size_text(counters.at("dram.read_bytes")),
                                 size_text(counters.at("dram.write_bytes")), dram_bytes / microseconds / 1e3)) +
         row("Energy", energy_text(energy_of(total_of(result), config), config)) + unwritten_row(result, config);
}

std::string bars(const LaunchResult& result, const GpuConfig& config) {
  constexpr size_t kRows = 4;
  constexpr u32 kWidth = 10;
  const std::vector<Load> loads = loads_of(result, config);
  const auto stalls = stall_shares(result.counters);
  std::string text = fmt::format("\n  {:<44}Where {}s stalled\n", "Share of peak", config.terms.warp);
  for (size_t at = 0; at < kRows; ++at) {
    text += fmt::format("  {} {:>4} {:<28}{} {:>4} {}\n", bar(loads[at].share, kWidth), percent(loads[at].share),
                        loads[at].name, bar(stalls[at].second, kWidth), percent(stalls[at].second),
                        describe(stalls[at].first).name);
  }
  return text;
}

}  // namespace

std::string duration_text(f64 microseconds) {
  if (microseconds < 1e3) return fmt::format("{:.2f} µs", microseconds);
  return microseconds < 1e6 ? fmt::format("{:.3f} ms", microseconds / 1e3)
                            : fmt::format("{:.3f} s", microseconds / 1e6);
}

std::string findings_text(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings) {
    text += fmt::format("heddle: {}\n", finding.message);
    if (finding.count > 1) text += fmt::format("  and {} more like it\n", with_commas(finding.count - 1));
  }
  return text;
}

std::string verdict_of_check(const std::vector<Finding>& findings) {
  return findings.empty() ? "Passed: --check found no bugs. It looked for races, lost updates, missing fences and "
                            "waits, uninitialised reads, shared overruns, misaligned accesses, divergent barriers and "
                            "shuffles from inactive lanes.\n"
                          : fmt::format("FAILED: --check found {}.\n", count_of(findings.size(), "bug"));
}

std::string bar(f64 share, u32 width) {
  std::string text;
  for (u32 at = 0; at < width; ++at) text += at < std::lround(share * width) ? "█" : "░";
  return text;
}

std::string text_report(const Reported& run, const std::vector<Check>& checks) {
  const GpuConfig& config = run.config;
  const std::vector<LaunchResult> sums = summed(run.results);
  const std::string program = run.program != nullptr ? program_text(*run.program, run.results, config) +
                                                           ranges_text({run.ranges, run.results}, run.results, config)
                                                     : "";
  if (sums.empty()) return "No kernel was launched.\n" + program;
  const LaunchResult& costliest = sums.front();
  const std::string compiler = run.tools();
  std::set<std::string> isas;
  for (const LaunchResult& sum : sums) isas.insert(sum.isa);
  std::string text = fmt::format("{} ({}), running {}{}{}\n", config.description, config.name,
                                 join({isas.begin(), isas.end()}, " and "), compiler.empty() ? "" : " from " + compiler,
                                 costliest.timed ? "" : ", without timing");
  if (costliest.timed) text += fmt::format("This GPU is {}.\n", config.trust);
  if (config.boost_mhz != 0) text += sustained_text(config) + "\n";
  if (const auto [fraction, error] = sampling_of(run.results); run.sampled)
    text += fmt::format("Sampled: {:.3g}% of the instructions were timed, for an error of about {:.1f}%.{}\n",
                        100 * fraction, 100 * error, run.program != nullptr ? "" : " Outputs are skipped.");
  text += run.program == nullptr && sums.size() > 1 ? overview(sums, run) : program;
  text += fmt::format("\n{}: {}{}{}\n", short_name(costliest.kernel),
                      costliest.launches > 1 ? with_commas(costliest.launches) + " launches, each " : "",
                      shape(costliest), waves_text(costliest, config));
  text += counter_rows(costliest, config);
  if (costliest.timed) text += bars(costliest, config) + "\n" + verdict_of(costliest, config).text + "\n";
  constexpr std::array kMarks = {"Passed", "FAILED", "Skipped"};
  for (const Check& check : checks) {
    // Why a check failed goes to standard error.
    text += fmt::format("{}: {}.\n", kMarks.at(static_cast<size_t>(check.status)),
                        check.status == Check::Status::Failed ? check.name : check.message);
  }
  return text;
}

}  // namespace heddle
