// Writes docs/reference/gpu-table.md, keys.md and instructions.md from the presets, the schema and the decoders. They
// must match the files, unless HEDDLE_WRITE_DOCS is set, which rewrites those.
#include <set>

#include "isa/amdgcn/decode.hpp"
#include "isa/support/regex.hpp"
#include "isa/support/text.hpp"
#include "sim/config/presets.hpp"
#include "sim/config/schema.hpp"
#include "tests/support/fixtures.hpp"

namespace heddle::test {
namespace {

void check_page(const std::string& name, const std::string& title, const std::string& body) {
  const fs::path path = test_file("../docs/reference/" + name);
  const std::string page =
      fmt::format("# {}\n\n<!-- Generated: run the tests with HEDDLE_WRITE_DOCS=1. -->\n\n{}", title, body);
  if (std::getenv("HEDDLE_WRITE_DOCS") != nullptr) write_file(path, page);
  CHECK(read_file(path) == page);
}

std::string row(const std::vector<std::string>& cells) { return "| " + join(cells, " | ") + " |\n"; }
std::string heading(const std::vector<std::string>& cells) {
  return row(cells) + row(std::vector<std::string>(cells.size(), "---"));
}

// "`a`, `b`"
std::string code_list(const std::vector<std::string>& names) { return "`" + join(names, "`, `") + "`"; }

bool decodes(const std::string& statement, const std::string& target) {
  DeviceMemory memory(1 << 30);
  try {
    load_module({"", read_file(ptx(statement)), ""}, target_named(target), memory)->kernel("test");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// Each line of the file is an instruction's name, a colon, and an example of it.
std::string ptx_table() {
  const std::vector<std::string> targets = {"sm_10", "sm_13", "sm_20", "sm_75", "sm_80", "sm_86", "sm_90"};
  std::vector<std::vector<std::string>> first_on(targets.size() + 1);
  for (const std::string& line : split(read_file(test_file("docs/ptx_examples.txt")), '\n')) {
    const size_t colon = line.find(": ");
    const auto first = std::ranges::find_if(
        targets, [&](const std::string& target) { return decodes(line.substr(colon + 1), target); });
    first_on[first - targets.begin()].push_back(line.substr(0, colon));
  }
  std::string table = heading({"Runs from", "Instructions"});
  for (size_t at = 0; at < first_on.size(); ++at) {
    if (!first_on[at].empty())
      table += row({at < targets.size() ? "`" + targets[at] + "`" : "Refused", code_list(first_on[at])});
  }
  return table;
}

// Every value of the bits that hold an opcode, each with a few plausible operands and then padding.
std::vector<u32> candidate_encodings() {
  constexpr u32 kNop = 0xbf800000;
  std::vector<u32> words;
  const auto add = [&](u32 first, u32 second) { words.insert(words.end(), {first, second, kNop, kNop}); };
  for (u32 opcode = 0; opcode < 256; ++opcode) {
    for (const u32 first :
         {0xbe800000 | opcode << 8, 0xbe800083 | opcode << 8, 0x7e000100 | opcode << 9, 0x7e000000 | opcode << 9})
      add(first, kNop);
  }
  for (u32 high = 0; high < 0xc000; high += high < 0x7c00 ? 0x200 : 1) {
    for (const u32 low : {0x0000U, 0x0001U, 0x0100U}) add(high << 16 | low, kNop);
  }
  for (u32 high = 0xc000; high < 0xf800; ++high) {
    for (const u32 second : {0U, 0x100U, 0x20100U, 0x1c020100U, 0x04020100U}) add(high << 16, second);
    add(high << 16 | 0x4000, 0x1c020100);
    for (const u32 segment : {0x4000U, 0x8000U}) {
      if (high >> 10 == 0x37) add(high << 16 | segment, 0);
    }
  }
  return words;
}

// Whether each of the target's instructions decodes in some form.
std::map<std::string, bool> amd_instructions(const Target& target) {
  static const std::vector<u32> kWords = candidate_encodings();
  const u32 lanes = target.is_rdna() ? 32 : 64;
  std::map<std::string, bool> supported;
  for (const amdgcn::Line& line : amdgcn::disassemble(std::as_bytes(std::span(kWords)), 0, target, lanes)) {
    std::string name = line.text.substr(0, line.text.find(' '));
    if (name.ends_with("_e32") || name.ends_with("_e64")) name.resize(name.size() - 4);
    if (line.address % 16 != 0 || name == ".long" || supported[name]) continue;
    try {
      amdgcn::Mode mode;
      amdgcn::decode_line(line, target, lanes, mode);
      supported[name] = true;
    } catch (const Unsupported& problem) {
      // An operand that happens to be wrong, or an instruction for the other size of wave.
      supported[name] = problem.what.find("waves of") != std::string::npos;
    }
  }
  return supported;
}

std::string amd_tables() {
  const Regex graphics("image|format|^exp|interp|cube|gws|ordered|^lds_|_gs_|bvh|mullit|pkaccum|screen|addtid");
  std::string counts = heading({"Target", "Supported", "Refused", "Graphics, also refused"});
  std::set<std::string> refused;
  for (const std::string& name : supported_targets()) {
    if (target_named(name).is_nvidia() || target_named(name).is_read_as_text()) continue;
    std::array<u32, 3> count{};
    for (const auto& [instruction, is_supported] : amd_instructions(target_named(name))) {
      const size_t refusal = graphics.search(instruction) ? 2 : 1;
      const size_t kind = is_supported ? 0 : refusal;
      ++count.at(kind);
      if (kind == 1)
        refused.insert(
            Regex("^(s_(buffer_)?atomic|s_buffer_load|s_(buffer_|scratch_)?store|s_scratch_load|ds_\\w+_src2)_.*")
                .replace(instruction, "$1_*"));
    }
    counts += row({"`" + name + "`", std::to_string(count[0]), std::to_string(count[1]), std::to_string(count[2])});
  }
  return counts + "\nThose refused on any target, graphics aside:\n\n" + code_list({refused.begin(), refused.end()}) +
         "\n";
}

}  // namespace

TEST_CASE("The table of GPUs is current") {
  std::string table = heading(
      {"Preset", "Card", "Target", "Cores", "MHz", "FP32", "FP64", "Matrix", "L1", "L2", "L3", "Memory", "GB/s"});
  for (const std::string& name : preset_names()) {
    const GpuConfig gpu = load_config(name);
    const auto rate = [&](Unit unit) {
      return gpu.peak_tflops(unit) > 0 ? fmt::format("{:.4g}", gpu.peak_tflops(unit)) : "-";
    };
    const auto size = [](u64 bytes) { return bytes != 0 ? size_text(bytes) : "-"; };
    table +=
        row({"`" + name + "`", gpu.description, "`" + gpu.chip.target + "`", count_of(gpu.chip.cores, gpu.terms.core),
             fmt::format("{}", gpu.core_mhz), rate(Unit::Fp32), rate(Unit::Fp64), rate(Unit::Matrix), size(gpu.l1.size),
             size(gpu.l2.size), size(gpu.l3.size), size(gpu.dram.size), fmt::format("{:.0f}", gpu.dram_gb_per_s())});
  }
  check_page(
      "gpu-table.md", "Presets",
      "Rates are peak TFLOPS of multiply-adds; Matrix is for FP16. CDNA 2 and 3 double the FP32 rate with packed "
      "instructions. On RDNA, the L1 here is what AMD calls the L0.\n\n" +
          table);
}

TEST_CASE("The reference of keys and counters is current") {
  GpuConfig a100 = load_config("a100");
  GpuConfig mi100 = load_config("mi100");
  const std::vector<Key> others = schema_of(mi100);
  std::string page = "## Config keys\n\n" + heading({"Key", "Unit or choices", "a100", "mi100", "Meaning"});
  for (const Key& key : schema_of(a100))
    page += row({"`" + key.name + "`", key.limits.choices.empty() ? key.unit : code_list(key.limits.choices),
                 key.text(), std::ranges::find(others, key.name, &Key::name)->text(), key.meaning});
  page +=
      "\n## Counters\n\nA profiler's name is its nearest counter, whose unit may differ: a share may be a percentage, "
      "and rocprof counts sizes in KiB and caches in requests.\n\n" +
      heading({"Counter", "Unit", "Meaning", "Nsight Compute", "rocprof"});
  const auto code = [](std::string_view name) { return name.empty() ? "" : fmt::format("`{}`", name); };
  for (const Reading& reading : readings_of({}, true))
    page += row({code(reading.name), reading.unit, reading.meaning, code(reading.profilers.nsight_compute),
                 code(reading.profilers.rocprof)});
  check_page("keys.md", "Keys and counters", page);
}

TEST_CASE("The tables of instructions are current") {
  check_page("instructions.md", "Instruction support",
             "A kernel that has a refused instruction or modifier is refused when it loads, with a list of them.\n\n## "
             "PTX\n\n" +
                 ptx_table() +
                 "\n## AMD\n\nThese count the instructions that LLVM's disassembler knows, which starts at GCN 3.\n\n" +
                 amd_tables());
}

}  // namespace heddle::test
