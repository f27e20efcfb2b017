#include "isa/toolchain/variables.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/MemoryBuffer.h>

namespace heddle {
namespace {

namespace dwarf = llvm::dwarf;
using llvm::DWARFDie;
using llvm::StringRef;
using Sections = llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>>;

void ignore(llvm::Error error) { llvm::consumeError(std::move(error)); }

StringRef without_comment(StringRef line) { return line.split("//").first.trim(); }

std::vector<StringRef> instructions_in(StringRef ptx) {
  std::vector<StringRef> instructions;
  for (const StringRef line : llvm::split(ptx, '\n')) {
    const StringRef text = without_comment(line);
    if (text.ends_with(";") && !text.starts_with(".")) instructions.push_back(text);
  }
  return instructions;
}

// PTX spells DWARF out as numbers. Its registers each hold one value, so addresses in the code are not needed.
Sections assemble_sections(StringRef ptx) {
  std::map<StringRef, std::string> contents;
  std::map<StringRef, u64> labels;
  std::string* section = nullptr;
  for (const StringRef line : llvm::split(ptx, '\n')) {
    auto [word, rest] = llvm::getToken(without_comment(line));
    u32 bits = 0;
    if (word == ".section") {
      labels[rest.trim()] = 0;
      section = &contents[rest.trim().ltrim('.')];
    } else if (section != nullptr && word.consume_back(":")) {
      labels[word] = section->size();
      // A list of locations needs a base address, which PTX's unit does not give.
      if (word.contains("debug_loc")) section->append(sizeof(Address), '\xff').append(sizeof(Address), '\0');
    } else if (section != nullptr && word.consume_front(".b") && !word.getAsInteger(10, bits) && bits <= 64) {
      for (const StringRef item : llvm::split(rest.trim(), ',')) {
        u64 value = 0;
        if (item.getAsInteger(10, value)) value = labels.contains(item) ? labels.at(item) : 1;
        section->append(reinterpret_cast<const char*>(&value), bits / 8);
      }
    }
  }
  Sections sections;
  for (const auto& [name, bytes] : contents) sections[name] = llvm::MemoryBuffer::getMemBufferCopy(bytes);
  return sections;
}

// AMD numbers its registers as LLVM's AMDGPU guide says. For PTX, the number is the name's letters.
std::string register_numbered(u64 number) {
  constexpr u64 kSgprs = 32;
  constexpr u64 kNarrowVgprs = 1536;
  constexpr u64 kWideVgprs = 2560;
  if (number >= kSgprs && number < kSgprs + 64) return fmt::format("s{}", number - kSgprs);
  for (const u64 first : {kNarrowVgprs, kWideVgprs}) {
    if (number >= first && number < first + 256) return fmt::format("v{}", number - first);
  }
  std::string name;
  for (; number != 0; number >>= 8) name.insert(name.begin(), static_cast<char>(number));
  return name.starts_with('%') ? name : "";
}

// Empty unless the expression is all of one register. Clang follows one of AMD's with its address space.
std::string register_of(llvm::ArrayRef<u8> expression) {
  constexpr std::array<u8, 4> kAmdEnding = {0, dwarf::DW_OP_lit1, dwarf::DW_OP_swap, dwarf::DW_OP_xderef};
  const llvm::DataExtractor bytes(expression, true, sizeof(Address));
  u64 offset = 0;
  const u8 operation = bytes.getU8(&offset);
  const u64 number = bytes.getULEB128(&offset);
  const llvm::ArrayRef<u8> rest = expression.drop_front(offset);
  const bool is_whole =
      (operation == dwarf::DW_OP_regx && rest.empty()) || (operation == dwarf::DW_OP_bregx && rest.equals(kAmdEnding));
  return is_whole ? register_numbered(number) : "";
}

// Its kind and size, through typedefs and qualifiers. The size is zero unless it is a number or a pointer.
std::pair<char, u32> type_of(DWARFDie die) {
  constexpr u32 kDeepest = 16;
  for (u32 depth = 0; depth < kDeepest; ++depth) {
    const std::optional<llvm::DWARFFormValue> type = die.findRecursively(dwarf::DW_AT_type);
    die = type ? die.getAttributeValueAsReferencedDie(*type) : DWARFDie();
    if (!die) break;
    if (die.getTag() == dwarf::DW_TAG_pointer_type) return {'p', sizeof(Address)};
    if (die.getTag() == dwarf::DW_TAG_array_type || die.getTag() == dwarf::DW_TAG_reference_type) break;
    if (die.getTag() != dwarf::DW_TAG_base_type) continue;
    const u64 encoding = dwarf::toUnsigned(die.find(dwarf::DW_AT_encoding), 0);
    const char integer = encoding == dwarf::DW_ATE_signed ? 'i' : 'u';
    return {encoding == dwarf::DW_ATE_float ? 'f' : integer, dwarf::toUnsigned(die.find(dwarf::DW_AT_byte_size), 0)};
  }
  return {'u', 0};
}

u64 file_of(const DWARFDie& die) { return dwarf::toUnsigned(die.findRecursively(dwarf::DW_AT_decl_file), 0); }

// Only those of the kernel's own file, and so none of a library's.
void add_variables(const DWARFDie& scope, u64 file, std::vector<VariableLocation>& found) {
  for (DWARFDie die = scope.getFirstChild(); die && !die.isNULL(); die = die.getSibling()) {
    add_variables(die, file, found);
    const auto [type, bytes] = type_of(die);
    if (!die.find(dwarf::DW_AT_location) || die.getShortName() == nullptr || file_of(die) != file || bytes < 4)
      continue;
    const auto locations = llvm::expectedToStdOptional(die.getLocations(dwarf::DW_AT_location));
    for (const llvm::DWARFLocationExpression& location : locations.value_or(llvm::DWARFLocationExpressionsVector())) {
      if (const std::string name = register_of(location.Expr); !name.empty())
        found.push_back({die.getShortName(), type, bytes, name, location.Range ? location.Range->LowPC : 0});
    }
  }
}

// LLVM's children() runs off the end of a unit that is cut short, so these loops test each entry.
std::vector<VariableLocation> variables_in(llvm::DWARFContext& context, const std::string& kernel_symbol) {
  std::vector<VariableLocation> found;
  for (const auto& unit : context.compile_units()) {
    const DWARFDie top = unit->getUnitDIE(false);
    if (!top) continue;
    for (DWARFDie function = top.getFirstChild(); function && !function.isNULL(); function = function.getSibling()) {
      if (function.isSubprogramDIE() && StringRef(function.getName(llvm::DINameKind::LinkageName)) == kernel_symbol)
        add_variables(function, file_of(function), found);
    }
  }
  return found;
}

}  // namespace

Variables variables_of(const std::string& kernel_symbol, const Target& target, const Binary& plain,
                       const Binary& described) {
  if (target.is_nvidia()) {
    if (instructions_in(plain.content) != instructions_in(described.content)) return {};
    const Sections sections = assemble_sections(described.content);
    return {variables_in(*llvm::DWARFContext::create(sections, sizeof(Address), true, ignore, ignore), kernel_symbol),
            {}};
  }
  const auto object =
      llvm::expectedToStdOptional(llvm::object::ObjectFile::createELFObjectFile({described.content, ""}));
  if (!object) return {};
  const auto context = llvm::DWARFContext::create(**object, llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                                  nullptr, "", ignore, ignore);
  Variables variables{variables_in(*context, kernel_symbol), {}};
  DeviceMemory scratch(kNever, target.pointer_bytes());
  if (!variables.locations.empty())
    variables.amd_kernel = load_module(described, target, scratch)->kernel(kernel_symbol);
  return variables;
}

}  // namespace heddle
