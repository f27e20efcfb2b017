#include "isa/ptx/syntax.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "isa/ptx/tokens.hpp"
#include "isa/support/text.hpp"

namespace heddle::ptx {
namespace {

class Parser {
 public:
  Parser(const std::string& text, const std::string& file_name) : tokens_(text, file_name) { file_.name = file_name; }

  File parse_file() {
    if (tokens_.peek() != ".version") tokens_.fail("this is not PTX, which starts with .version");
    while (!tokens_.peek().empty()) parse_top_level();
    return std::move(file_);
  }

 private:
  // Keeps hostile nesting from overflowing the stack.
  static constexpr u32 kDeepest = 200;

  bool at_any(std::initializer_list<std::string_view> words) const {
    return std::ranges::count(words, tokens_.peek()) != 0;
  }

  void parse_top_level() {
    if (at_any({".version", ".target"})) {
      tokens_.skip_line();
    } else if (tokens_.accept(".address_size")) {
      if (tokens_.take_integer() != 64) tokens_.fail("only .address_size 64 is supported");
    } else if (tokens_.accept(".file")) {
      const u32 number = tokens_.take_integer();
      // A folder may come before the name.
      std::string quoted = tokens_.take();
      if (tokens_.peek().starts_with('"')) quoted = tokens_.take();
      file_.source_files.emplace(number, quoted.substr(1, quoted.size() - 2));
      while (tokens_.accept(",")) tokens_.take();
    } else if (tokens_.accept(".section")) {
      skip_past("}");
    } else if (tokens_.accept(".pragma")) {
      skip_past(";");
    } else if (at_any({".visible", ".extern", ".weak", ".common"})) {
      tokens_.take();
    } else if (at_any({".entry", ".func"})) {
      parse_function();
    } else if (at_any({".global", ".const", ".shared"})) {
      std::ranges::move(parse_variables(), std::back_inserter(file_.variables));
    } else {
      tokens_.fail_expecting("a function or a variable");
    }
  }

  void skip_past(std::string_view last) {
    while (!tokens_.accept(last)) tokens_.take();
  }

  void parse_function() {
    Function function;
    function.is_kernel = tokens_.take() == ".entry";
    function.results = parse_parameters();
    function.name = take_name();
    function.parameters = parse_parameters();
    while (tokens_.peek().starts_with('.')) parse_tuning(function);
    if (tokens_.accept(";")) return;
    source_file_ = source_line_ = 0;
    function.body = parse_scope(0);
    file_.functions.push_back(std::move(function));
  }

  void parse_tuning(Function& function) {
    if (tokens_.accept(".maxntid") || tokens_.accept(".reqntid")) {
      function.max_threads = tokens_.take_integer();
      while (tokens_.accept(",")) function.max_threads *= tokens_.take_integer();
    } else if (tokens_.accept(".minnctapersm")) {
      function.min_blocks = tokens_.take_integer();
    } else if (tokens_.accept(".maxnreg")) {
      function.max_registers = tokens_.take_integer();
    } else if (tokens_.accept(".reqnctapercluster")) {
      for (u32& size : function.cluster)
        size = &size == function.cluster.data() || tokens_.accept(",")
                   ? std::clamp<u64>(tokens_.take_integer(), 1, 1024)
                   : 1;
    } else if (tokens_.accept(".maxclusterrank")) {
      tokens_.take_integer();
    } else if (tokens_.accept(".pragma")) {
      skip_past(";");
    } else if (!tokens_.accept(".noreturn") && !tokens_.accept(".explicitcluster")) {
      function.other_directives.push_back(tokens_.take());
      while (!tokens_.peek().starts_with('.') && !at_any({"{", ";"})) tokens_.take();
    }
  }

  std::vector<Declaration> parse_parameters() {
    std::vector<Declaration> parameters;
    if (!tokens_.accept("(") || tokens_.accept(")")) return parameters;
    do {
      parameters.push_back(parse_declarator(parse_qualifiers()));
    } while (tokens_.accept(","));
    tokens_.expect(")");
    return parameters;
  }

  std::vector<Declaration> parse_variables() {
    const Declaration common = parse_qualifiers();
    std::vector<Declaration> variables;
    do {
      variables.push_back(parse_declarator(common));
    } while (tokens_.accept(","));
    tokens_.expect(";");
    return variables;
  }

  Declaration parse_qualifiers() {
    Declaration declaration;
    while (tokens_.peek().starts_with('.')) {
      for (const std::string& word : split(tokens_.take(), '.')) {
        if (declaration.space.empty()) {
          declaration.space = word;
        } else if (word == "align") {
          const u32 alignment = tokens_.take_integer();
          if (!std::has_single_bit(alignment)) tokens_.fail("an alignment must be a power of two");
          if (!declaration.is_pointer) declaration.alignment = alignment;
        } else if (word == "ptr") {
          declaration.is_pointer = true;
        } else if (word == "attribute") {
          skip_past(")");
        } else if (const std::optional<Type> type = type_named(word)) {
          declaration.type = *type;
        } else if (!declaration.is_pointer) {
          tokens_.fail("declarations with ." + word + " are not supported");
        }
      }
    }
    declaration.alignment = std::max(declaration.alignment, declaration.type.bytes());
    return declaration;
  }

  Declaration parse_declarator(Declaration declaration) {
    declaration.name = take_name();
    if (tokens_.accept("<")) {
      declaration.range = tokens_.take_integer();
      tokens_.expect(">");
    }
    while (tokens_.accept("[")) {
      declaration.elements *= tokens_.peek() == "]" ? 0 : tokens_.take_integer();
      tokens_.expect("]");
    }
    if (tokens_.accept("=")) flatten(parse_term(0), declaration.initialiser);
    if (declaration.elements == 0) declaration.elements = declaration.initialiser.size();
    if (declaration.initialiser.size() > declaration.elements)
      tokens_.fail(declaration.name + " has too many initial values");
    return declaration;
  }

  static void flatten(const Term& term, std::vector<Term>& into) {
    if (term.kind != Term::Kind::List) into.push_back(term);
    for (const Term& part : term.parts) flatten(part, into);
  }

  std::vector<Statement> parse_scope(u32 depth) {
    if (depth > kDeepest) tokens_.fail("braces are nested too deeply");
    std::vector<Statement> body;
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      if (tokens_.peek() == "{") {
        body.push_back({.kind = Statement::Kind::Scope, .body = parse_scope(depth + 1)});
      } else if (tokens_.accept(".loc")) {
        parse_location();
      } else if (tokens_.accept(".pragma")) {
        skip_past(";");
      } else if (at_any({".reg", ".param", ".local", ".shared"})) {
        const u32 line = tokens_.line();
        for (Declaration& variable : parse_variables()) {
          body.push_back({.kind = Statement::Kind::Variable, .variable = std::move(variable), .line = line});
        }
      } else {
        body.push_back(parse_statement());
      }
    }
    return body;
  }

  // Code inlined from another file is charged to the line that called it.
  void parse_location() {
    const u32 file = tokens_.take_integer();
    const u32 line = tokens_.take_integer();
    tokens_.take_integer();
    const bool inlined = tokens_.accept(",");
    if (inlined) tokens_.skip_line();
    if (line == 0 || (inlined && file != source_file_)) return;
    source_file_ = file;
    source_line_ = line;
  }

  Statement parse_statement() {
    const std::string_view first = tokens_.peek();
    Statement statement{.line = tokens_.line(), .source_file = source_file_, .source_line = source_line_};
    if (tokens_.accept("@")) statement.guard = parse_term(0);
    statement.name = take_name();
    if (tokens_.accept(":")) {
      statement.kind = Statement::Kind::Label;
      if (tokens_.accept(".branchtargets")) {
        statement.operands = parse_terms(0);
        tokens_.expect(";");
      }
      // A call's own arguments say which functions it could reach.
      if (at_any({".callprototype", ".calltargets"})) skip_past(";");
      return statement;
    }
    if (tokens_.peek() != ";") statement.operands = parse_terms(0);
    statement.text = tokens_.text_since(first);
    tokens_.expect(";");
    return statement;
  }

  std::vector<Term> parse_terms(u32 depth) {
    std::vector<Term> terms;
    do {
      terms.push_back(parse_term(depth));
      if (tokens_.accept("|")) terms.back() = {.kind = Term::Kind::Pair, .parts = {terms.back(), parse_term(depth)}};
    } while (tokens_.accept(","));
    return terms;
  }

  Term parse_term(u32 depth) {
    if (depth > kDeepest) tokens_.fail("brackets are nested too deeply");
    if (at_any({"{", "("})) {
      const std::string_view closer = tokens_.take() == "{" ? "}" : ")";
      Term list{.kind = Term::Kind::List};
      if (tokens_.peek() != closer) list.parts = parse_terms(depth + 1);
      tokens_.expect(closer);
      return list;
    }
    if (tokens_.accept("[")) {
      Term address = parse_term(depth + 1);
      address.kind = Term::Kind::Address;
      if (tokens_.accept(",")) address.parts = parse_terms(depth + 1);
      tokens_.expect("]");
      return address;
    }
    const bool minus = tokens_.accept("-");
    if (!tokens_.peek().empty() && llvm::isDigit(tokens_.peek()[0])) return parse_number(minus);
    const bool negated = minus || tokens_.accept("!");
    Term term{.kind = Term::Kind::Name, .name = take_name(), .negated = negated};
    // LLVM puts debugging labels between the lines of a call.
    if (tokens_.accept(":")) return parse_term(depth + 1);
    // Global and constant addresses are generic already.
    if (term.name == "generic" && tokens_.accept("(")) {
      term.name = take_name();
      tokens_.expect(")");
    }
    if (tokens_.accept("+") || tokens_.peek() == "-") term.value = parse_number(tokens_.accept("-")).value;
    return term;
  }

  Term parse_number(bool negative) {
    const std::string word = lower_case(tokens_.peek());
    const bool single = word.starts_with("0f");
    std::optional<u64> bits;
    if (single || word.starts_with("0d")) {
      bits = parse_integer("0x" + word.substr(2));
    } else if (word.starts_with("0x") || word.find_first_of(".e") == std::string::npos) {
      const u64 value = tokens_.take_integer();
      return {.value = negative ? -value : value};
    } else if (const std::optional<f64> real = parse_real(word)) {
      bits = std::bit_cast<u64>(*real);
    }
    if (!bits) tokens_.fail_expecting("a number");
    tokens_.take();
    return {.kind = single ? Term::Kind::Single : Term::Kind::Double,
            .value = *bits ^ (negative ? bit(single ? 31 : 63) : 0)};
  }

  std::string take_name() {
    const char first = tokens_.peek().empty() ? ' ' : tokens_.peek()[0];
    if (!llvm::isAlpha(first) && first != '_' && first != '$' && first != '%') tokens_.fail_expecting("a name");
    return tokens_.take();
  }

  Tokens tokens_;
  File file_;
  u32 source_file_ = 0;
  u32 source_line_ = 0;
};

}  // namespace

std::string Type::name() const {
  if (kind == 'p') return "pred";
  if (kind == 't') return "tf32";
  if (!is_short_float()) return kind + std::to_string(bits);
  return std::string(kind == 'h' ? "bf16" : "f16") + (is_pair ? "x2" : "");
}

std::optional<Type> type_named(const std::string& name) {
  for (const Type type : {Type{'p', 1}, Type{'t', 32}, Type{'h', 16}, Type{'h', 32, true}, Type{'f', 32, true}}) {
    if (name == type.name()) return type;
  }
  if (name.find_first_of("busf") != 0) return std::nullopt;
  for (const u32 bits : {8, 16, 32, 64}) {
    if (name.substr(1) == std::to_string(bits)) return Type{name[0], bits};
  }
  return std::nullopt;
}

u64 literal_bits(const Term& term, Type type) {
  if (type.kind == 'p') return term.value != 0 ? ~u64{0} : 0;
  if (type.kind != 'f' || type.is_short_float() || (term.kind == Term::Kind::Single && type.bits == 32))
    return term.value;
  auto real = std::bit_cast<f64>(term.value);
  if (term.kind == Term::Kind::Integer) real = static_cast<f64>(static_cast<i64>(term.value));
  if (term.kind == Term::Kind::Single) real = std::bit_cast<f32>(static_cast<u32>(term.value));
  return type.bits == 64 ? std::bit_cast<u64>(real) : std::bit_cast<u32>(static_cast<f32>(real));
}

Address File::address_of_function(const std::string& function) const {
  constexpr Address kFirst = 0x1000;
  const auto found = std::ranges::find(functions, function, &Function::name);
  return found == functions.end() ? 0 : kFirst + 16 * (found - functions.begin());
}

SourceLine File::source_of(const Statement& statement) const {
  const auto found = source_files.find(statement.source_file);
  return found != source_files.end() ? SourceLine{found->second, statement.source_line}
                                     : SourceLine{name, statement.line};
}

File parse(const std::string& text, const std::string& file_name) { return Parser(text, file_name).parse_file(); }

}  // namespace heddle::ptx
